// A grid, and reading its cells.
using System;
using static Navgrid.Native;

namespace Navgrid {
    public sealed partial class NavGrid : NavHandle {
        readonly NavWorld world;
        internal bool IsRemoved;

        internal NavGrid(NavWorld world, IntPtr made) {
            this.world = world;
            handle = made;
            Adopt(world);
        }

        // Otherwise the world destroys it.
        internal override void Destroy() {
            if (IsRemoved) world.NoteUnused(handle);
        }

        public bool BelongsTo(NavWorld other) => ng_grid_world(this) == other.DangerousGetHandle();
        public GridInfo Info { get { ng_grid_get_info(this, out var info, Size<GridInfo>.Bytes); return info; } }

        /// <summary>Makes queries faster. It counts as an edit. Without maxBytes, the index may take 24 bytes a cell or
        /// 32 MiB, whichever is more.</summary>
        public void Prepare(Diagonals diagonals = Diagonals.Strict, long? maxBytes = null) {
            ng_prepare_options_init(out var options, Size<PrepareOptions>.Bytes);
            options.Diagonals = diagonals;
            options.MaxBytes = maxBytes ?? options.MaxBytes;
            Check(ng_grid_prepare(this, ref options, Error));
        }

        /// <summary>The same for Algorithm.Navmesh. This index lasts through every edit.</summary>
        public void PrepareNavmesh() {
            ng_prepare_options_init(out var options, Size<PrepareOptions>.Bytes);
            options.Algorithm = Algorithm.Navmesh;
            Check(ng_grid_prepare(this, ref options, Error));
        }

        /// <summary>False for the grid that a sphere tests.</summary>
        public bool TryGetAgent(out Agent agent) => ng_grid_get_agent(this, out agent, Size<Agent>.Bytes) != 0;
        public bool TryGetPrepareOptions(out PrepareOptions options) =>
            ng_grid_get_prepare_options(this, out options, Size<PrepareOptions>.Bytes) != 0;

        /// <summary>Borders, links and drops to draw. Writes as many as fit, and returns how many there are.</summary>
        public int CopyLines(CellRect cells, DebugLine[] lines) =>
            (int)ng_grid_copy_lines(this, cells, lines, Capacity(lines));

        public void ReadWalkable(CellRect cells, byte[] walkable) =>
            Check(ng_grid_read_walkable(this, cells, Covering(cells, walkable), Error));
        public void ReadCosts(CellRect cells, float[] factors) =>
            Check(ng_grid_read_costs(this, cells, Covering(cells, factors), Error));
        /// <summary>One number, from 1, for all cells that can reach one another. Blocked cells have 0.</summary>
        public void ReadRegions(CellRect cells, uint[] numbers, Diagonals diagonals = Diagonals.Strict) =>
            Check(ng_grid_read_regions(this, cells, diagonals, Covering(cells, numbers), Error));

        /// <summary>Writes as many as fit, and returns how many there are.</summary>
        public int ReadFloors(CellRect cells, Floor[] floors) {
            Check(ng_grid_read_floors(this, cells, floors, Capacity(floors), out var count, Error));
            return (int)count;
        }

        /// <summary>The polygons that reach into some cells. Writes as many triangles as fit, and returns how many
        /// there are.</summary>
        public int ReadNavmesh(CellRect cells, NavmeshTriangle[] triangles, NavmeshFlags flags = NavmeshFlags.None) {
            Check(ng_grid_read_navmesh(this, cells, flags, triangles, Capacity(triangles), out var count, Error));
            return (int)count;
        }

        /// <summary>What changed after a revision of the world. If they do not fit, the last covers the rest.</summary>
        public int CopyChanges(ulong since, GridChange[] changes) =>
            (int)ng_grid_changes(this, since, changes, (uint)changes.Length);

        public Join GetJoin(ulong link) {
            Check(ng_grid_get_join(this, link, out var join, Size<Join>.Bytes, Error));
            return join;
        }
    }
}
