// A grid, and reading its cells.
using System;
using static Navgrid.Native;

#pragma warning disable 169, 414, 649 // Some fields are read or written only by the library.

namespace Navgrid {
    public enum Diagonals : uint { Strict, Loose, Always, None }
    public enum Preparation : uint { Unprepared, Prepared, Stale }
    [Flags] public enum ChangeKinds : uint { None = 0, Closed = 1, Opened = 2, Cost = 4, Shape = 8 }
    [Flags] public enum FloorFlags : uint { None = 0, Walkable = 1 }
    [Flags] public enum JoinFlags : uint { None = 0, FromLoose = 1, ToLoose = 2, OtherLayer = 4 }

    public struct GridInfo {
        uint structSize;
        public Preparation Preparation;
        public ulong BlockedCells, IndexBytes;
        public double MinCost, MaxCost;
        public ulong WalkableFloors;
    }

    public struct GridChange {
        public ulong Revision;
        public CellRect Cells;
        public ChangeKinds Kinds;
        uint reserved;
    }

    public struct Floor {
        public Cell Cell;
        public double Height;
        public float Cost;
        public uint Region;
        public FloorFlags Flags;
        uint reserved;
    }

    /// <summary>How a link lies on one grid. It is in use there if it has no flags.</summary>
    public struct Join {
        uint structSize;
        public JoinFlags Flags;
        public Vec3 From, To;
    }

    struct PrepareOptions {
        uint structSize;
        public Diagonals Diagonals;
        public long MaxBytes;
    }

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

        /// <summary>What changed after a revision of the world. If they do not fit, the last covers the rest.</summary>
        public int CopyChanges(ulong since, GridChange[] changes) =>
            (int)ng_grid_changes(this, since, changes, (uint)changes.Length);

        public Join GetJoin(ulong link) {
            Check(ng_grid_get_join(this, link, out var join, Size<Join>.Bytes, Error));
            return join;
        }
    }
}
