// A world, and its edits.
using System;
using System.Collections.Generic;
using static Navgrid.Native;

namespace Navgrid {
    public partial struct WorldDesc {
        public WorldDesc(double sizeX, double sizeZ, double nodeRadius = 0.5) {
            ng_world_desc_init(out this, Size<WorldDesc>.Bytes);
            SizeX = sizeX;
            SizeZ = sizeZ;
            NodeRadius = nodeRadius;
        }

        /// <summary>What a world made from it would be like. Throws if it would be refused.</summary>
        public WorldInfo Validate() {
            Check(ng_world_desc_check(ref this, out var info, Size<WorldInfo>.Bytes, Error));
            return info;
        }
    }

    /// <summary>An edit must not run at the same time as any other use of the world or its grids.</summary>
    public sealed partial class NavWorld : NavHandle {
        readonly List<NavGrid> grids = new List<NavGrid>();
        readonly List<IntPtr> unusedGrids = new List<IntPtr>();
        NavGrid own;

        public NavWorld(WorldDesc desc) {
            Check(ng_world_create(ref desc, out handle, Error));
            if (HasOwnGridAtOnce) own = Wrap(ng_world_grid(this));
        }

        internal NavWorld(IntPtr restored) {
            handle = restored;
            var grid = IntPtr.Zero;
            while ((grid = ng_world_next_grid(this, grid)) != IntPtr.Zero) Wrap(grid);
            if (HasOwnGridAtOnce) own = Wrap(ng_world_grid(this));
        }

        bool HasOwnGridAtOnce => Info.Ground == 0 && (Info.Flags & WorldFlags.Sparse) == 0;

        internal override void Destroy() => ng_world_destroy(handle);

        protected override void Dispose(bool disposing) {
            if (disposing) grids.ForEach(grid => grid.Dispose());
            base.Dispose(disposing);
        }

        internal NavGrid Wrap(IntPtr address) {
            if (address == IntPtr.Zero) throw new NavException(Status.Memory, "the world's own grid cannot be mapped");
            var grid = grids.Find(each => each.DangerousGetHandle() == address);
            if (grid == null) grids.Add(grid = new NavGrid(this, address));
            return grid;
        }

        /// <summary>The grid that Physics.CheckSphere would give. On ground or in a sparse world, its first use counts
        /// as an edit.</summary>
        public NavGrid Grid => own ?? (own = Wrap(ng_world_grid(this)));
        /// <summary>In the order of their making, which a restored world keeps.</summary>
        public IReadOnlyList<NavGrid> Grids => grids;
        public WorldInfo Info { get { ng_world_get_info(this, out var info, Size<WorldInfo>.Bytes); return info; } }
        public ulong Revision => ng_world_revision(this);

        /// <summary>A grid for one size of agent. It lasts as long as the world, or until RemoveAgent.</summary>
        public NavGrid AddAgent(Agent agent) {
            DestroyUnusedGrids();
            Check(ng_grid_create(this, ref agent, out var made, Error));
            return Wrap(made);
        }

        /// <summary>Frees an agent's grid, or leaves that for later if a walker or a field still uses it.</summary>
        public void RemoveAgent(NavGrid grid) {
            if (grid == own || !grids.Remove(grid)) throw new ArgumentException("no agent of this world has it");
            grid.IsRemoved = true;
            grid.Dispose();
            DestroyUnusedGrids();
        }

        // Destroying a grid is an edit, which the finalizer's thread must not make.
        internal void NoteUnused(IntPtr grid) {
            lock (unusedGrids) unusedGrids.Add(grid);
        }

        internal void DestroyUnusedGrids() {
            using (new Lease(this)) {
                lock (unusedGrids) {
                    foreach (var grid in unusedGrids) ng_grid_destroy(grid);
                    unusedGrids.Clear();
                }
            }
        }

        public ulong Add(Obstacle obstacle) => Add(obstacle, null);

        public ulong Add(Obstacle obstacle, NavModel model) {
            using (var lease = new Lease(model)) {
                var whole = obstacle.With(lease);
                Check(ng_world_add(this, ref whole, out var id, Error));
                return id;
            }
        }

        public Obstacle Get(ulong id) {
            Check(ng_world_get_obstacle(this, id, out var obstacle, Size<Obstacle>.Bytes, Error));
            return obstacle;
        }

        /// <summary>A new share in an obstacle's model, or null if it has none.</summary>
        public NavModel GetModel(ulong id) {
            var mesh = Get(id).Mesh;
            return mesh == IntPtr.Zero ? null : new NavModel(mesh);
        }

        /// <summary>One that has a model keeps it.</summary>
        public void Update(ulong id, Obstacle obstacle) {
            obstacle.Mesh = obstacle.Shape == Shape.Model ? Get(id).Mesh : IntPtr.Zero;
            Check(ng_world_update(this, id, ref obstacle, Error));
        }

        public void Update(ulong id, Obstacle obstacle, NavModel model) {
            using (var lease = new Lease(model)) {
                var whole = obstacle.With(lease);
                Check(ng_world_update(this, id, ref whole, Error));
            }
        }

        public void Move(ulong id, Vec3 position) => Check(ng_world_move(this, id, position, Error));
        public void Remove(ulong id) => Check(ng_world_remove(this, id, Error));
        /// <summary>The first for 0, and 0 after the last.</summary>
        public ulong NextObstacle(ulong after) => ng_world_next_obstacle(this, after);

        public ulong AddLink(Link link) {
            Check(ng_world_add_link(this, ref link, out var id, Error));
            return id;
        }

        public Link GetLink(ulong id) {
            Check(ng_world_get_link(this, id, out var link, Size<Link>.Bytes, Error));
            return link;
        }

        public void UpdateLink(ulong id, Link link) => Check(ng_world_update_link(this, id, ref link, Error));
        public void RemoveLink(ulong id) => Check(ng_world_remove_link(this, id, Error));
        public ulong NextLink(ulong after) => ng_world_next_link(this, after);

        public void BeginBatch() => Check(ng_world_begin_batch(this, Error));
        public void EndBatch() => Check(ng_world_end_batch(this, Error));

        /// <summary>Writes a tile map: a byte a cell, 0 for blocked.</summary>
        public void WriteWalkable(CellRect cells, byte[] walkable) =>
            Check(ng_world_write_walkable(this, cells, Covering(cells, walkable), Error));
        public void WriteCosts(CellRect cells, float[] factors) =>
            Check(ng_world_write_costs(this, cells, Covering(cells, factors), Error));
        public void ReadWrittenWalkable(CellRect cells, byte[] walkable) =>
            Check(ng_world_read_walkable(this, cells, Covering(cells, walkable), Error));

        public void ReadWrittenCosts(CellRect cells, float[] factors) =>
            Check(ng_world_read_costs(this, cells, Covering(cells, factors), Error));

        public bool TryGetCell(Vec3 point, out Cell cell) {
            cell = new Cell();
            return ng_world_cell_at(this, point, out cell) != 0;
        }

        public Vec3 CellCenter(Cell cell) => ng_world_cell_center(this, cell);

        /// <summary>The first surface that a straight line in 3D meets.</summary>
        public bool CastRay(Vec3 from, Vec3 to, Layers layers, out RayHit hit) {
            Check(ng_world_cast_ray(this, from, to, layers, out hit, Size<RayHit>.Bytes, Error));
            return hit.Obstacle != 0;
        }
    }
}
