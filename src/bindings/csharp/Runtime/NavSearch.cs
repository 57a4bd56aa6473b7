// Searching, and the questions that take a search.
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>How far a body may walk from a point.</summary>
    public partial struct WalkRange {
        public WalkRange(Vec3 from, double cost) : this() {
            From = from;
            Cost = cost;
        }
    }

    /// <summary>Scratch memory for queries on any grid. Each thread needs its own.</summary>
    public sealed class NavSearch : NavHandle {
        public NavSearch(NavWorld world) { Check(ng_search_create(world, out handle, Error)); }
        internal override void Destroy() => ng_search_destroy(handle);

        public Outcome FindPath(NavGrid grid, Vec3 start, Vec3 goal, NavPath path, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_find_path(this, grid, start, goal, ref chosen, path, Error));
            Borrow(null);
            return path.Outcome;
        }

        /// <summary>The same query in slices: Begin, Step until Done, then Finish.</summary>
        public void Begin(NavGrid grid, Vec3 start, Vec3 goal, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_search_begin(this, grid, start, goal, ref chosen, Error));
            Borrow(grid);
        }

        public SearchProgress Step(ulong expansions) {
            Check(ng_search_step(this, expansions, out var progress, Error));
            return progress;
        }

        public Outcome Finish(NavPath path) {
            Check(ng_search_finish(this, path, Error));
            Borrow(null);
            return path.Outcome;
        }

        public ulong Expanded => ng_search_expanded(this);

        /// <summary>A NodeState for each cell, from the current or the last query.</summary>
        public void ReadStates(CellRect cells, byte[] states) =>
            Check(ng_search_read_states(this, cells, Covering(cells, states), Error));

        public void ReadNodes(CellRect cells, SearchNode[] nodes) =>
            Check(ng_search_read_nodes(this, cells, Covering(cells, nodes), Error));

        public void ReadNodes(Floor[] floors, int count, SearchNode[] nodes) {
            using (var pinned = new Pinned(floors, count))
                Check(ng_search_read_floors(this, pinned.Items, Holding(count, nodes), Error));
        }

        /// <summary>The path to whichever of the first goalCount goals is cheapest to reach.</summary>
        public Outcome FindNearest(NavGrid grid, Vec3 start, Vec3[] goals, int goalCount, NavPath path, out int which,
                                   PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            using (var pinned = new Pinned(goals, goalCount)) {
                Check(ng_find_nearest(this, grid, start, pinned.Items, ref chosen, path, out var number, Error));
                which = (int)number;
            }
            return path.Outcome;
        }

        /// <summary>A path of at most this cost to the cell that is furthest from the nearest threat.</summary>
        public Outcome FindEscape(NavGrid grid, Vec3 start, Vec3[] threats, int threatCount, double cost, NavPath path,
                                  PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            using (var pinned = new Pinned(threats, threatCount))
                Check(ng_find_escape(this, grid, start, pinned.Items, cost, ref chosen, path, Error));
            return path.Outcome;
        }

        /// <summary>Writes as many as fit, and returns how many there are.</summary>
        public int FindReachable(NavGrid grid, WalkRange range, Reached[] cells) {
            Check(ng_find_reachable(this, grid, range, cells, Capacity(cells), out var count, Error));
            return (int)count;
        }

        public bool TryGetRandomPoint(NavGrid grid, WalkRange range, ulong seed, out Vec3 point) {
            Check(ng_find_random_point(this, grid, range, seed, out point, out var found, Error));
            if (found == 0) point = range.From;
            return found != 0;
        }

        /// <summary>How many of the first startCount starts this obstacle would cut off from every goal. `cut` gets a
        /// 1 or a 0 for each.</summary>
        public int WouldCutOff(NavGrid grid, Obstacle obstacle, Vec3[] starts, int startCount, Vec3[] goals,
                               Diagonals diagonals = Diagonals.Strict, byte[] cut = null, NavModel model = null) {
            using (var lease = new Lease(model))
            using (var from = new Pinned(starts, startCount))
            using (var to = new Pinned(goals)) {
                var whole = obstacle.With(lease);
                Check(ng_would_cut_off(this, grid, ref whole, from.Items, to.Items, diagonals,
                                       cut == null ? null : Holding(startCount, cut), out var count, Error));
                return (int)count;
            }
        }

        /// <summary>The same on every grid of a world.</summary>
        public int WouldCutOffAny(NavWorld world, Obstacle obstacle, Vec3[] starts, int startCount, Vec3[] goals,
                                  Diagonals diagonals = Diagonals.Strict, byte[] cut = null, NavModel model = null) {
            using (var lease = new Lease(model))
            using (var from = new Pinned(starts, startCount))
            using (var to = new Pinned(goals)) {
                var whole = obstacle.With(lease);
                Check(ng_would_cut_off_any(this, world, ref whole, from.Items, to.Items, diagonals,
                                           cut == null ? null : Holding(startCount, cut), out var count, Error));
                return (int)count;
            }
        }
    }
}
