// Sparse worlds: baking, streaming, and building in the background.
using System;
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>Some stale tiles, with a copy of all that they are built from. Commit or dispose it on the thread that
    /// edits the world.</summary>
    public sealed class NavBuild : NavHandle {
        bool isSpent;

        internal NavBuild(NavWorld world, IntPtr made) {
            handle = made;
            Adopt(world);
        }

        internal override void Destroy() {
            if (!isSpent) ng_build_discard(handle);
        }

        // Discarding is an edit, which the finalizer's thread must not make. One that is forgotten is a leak.
        protected override void Dispose(bool disposing) {
            isSpent |= !disposing;
            base.Dispose(disposing);
        }

        public int JobCount => (int)ng_build_job_count(this);

        /// <summary>Builds one tile. Any thread may call it, at the same time as any use of the world.</summary>
        public void RunJob(int number) => ng_build_run_job(this, (uint)number);

        /// <summary>The same for all that are left.</summary>
        public void Run(JobRunner jobs = null) {
            ng_build_run(this, NavJobs.Begin(jobs));
            NavJobs.End();
        }

        /// <summary>Puts the tiles in place, and disposes the build. It counts as an edit.</summary>
        public void Commit() {
            using (this)
            using (var lease = new Lease(this)) {
                isSpent = true;
                Check(ng_build_commit(lease.Address, Error));
            }
        }
    }

    public sealed partial class NavWorld {
        /// <summary>The world that was baked. Unloaded, it has no tiles until they are streamed in.</summary>
        public static NavWorld Open(byte[] baked, OpenFlags flags = OpenFlags.None) {
            ng_open_options_init(out var options, Size<OpenOptions>.Bytes);
            options.Flags = flags;
            Check(ng_world_open(baked, Capacity(baked), ref options, out var made, Error));
            return new NavWorld(made);
        }

        /// <summary>Checks all of a baked world for damage, and returns the notes that were baked with it.</summary>
        public static ArraySegment<byte> NotesOf(byte[] baked) {
            Check(ng_baked_notes(baked, Capacity(baked), out var offset, out var size, Error));
            return new ArraySegment<byte>(baked, (int)offset, (int)size);
        }

        public byte[] Bake(byte[] notes = null) {
            DestroyUnusedGrids();
            var count = (UIntPtr)(notes?.Length ?? 0);
            Check(ng_world_bake(this, notes, count, null, UIntPtr.Zero, out var size, Error));
            var bytes = new byte[(long)size];
            Check(ng_world_bake(this, notes, count, bytes, size, out size, Error));
            return bytes;
        }

        /// <summary>As AddAgent, but none of its tiles is loaded.</summary>
        public NavGrid AddUnloadedAgent(Agent agent) {
            Check(ng_grid_create_unloaded(this, ref agent, out var made, Error));
            return Wrap(made);
        }

        /// <summary>Edits then leave their tiles stale, and queries use the old ones until a build is
        /// committed.</summary>
        public void DeferBuilds(bool defers = true) => Check(ng_world_defer_builds(this, defers ? 1 : 0, Error));

        public NavBuild BeginBuild(int mostTiles = int.MaxValue) {
            Check(ng_build_begin(this, (uint)mostTiles, out var made, Error));
            return new NavBuild(this, made);
        }

        /// <summary>Builds all the stale tiles, and puts them in place.</summary>
        public void Build(JobRunner jobs = null) {
            var status = ng_world_build(this, NavJobs.Begin(jobs), Error);
            NavJobs.End();
            Check(status);
        }
    }

    // Each rectangle of cells stands for the tiles that it reaches into.
    public sealed partial class NavGrid {
        public TilesInfo Tiles {
            get { ng_grid_get_tiles_info(this, out var info, Size<TilesInfo>.Bytes); return info; }
        }

        /// <summary>From the bytes of Bake or WriteTiles. Without any, it builds them.</summary>
        public void LoadTiles(CellRect cells, byte[] baked = null) =>
            Check(ng_grid_load_tiles(this, cells, baked, (UIntPtr)(baked?.Length ?? 0), Error));
        /// <summary>The same, and drops all the others.</summary>
        public void StreamTiles(CellRect cells, byte[] baked = null) =>
            Check(ng_grid_stream_tiles(this, cells, baked, (UIntPtr)(baked?.Length ?? 0), Error));
        public void DropTiles(CellRect cells) => Check(ng_grid_drop_tiles(this, cells, Error));

        public byte[] WriteTiles(CellRect cells) {
            Check(ng_grid_write_tiles(this, cells, null, UIntPtr.Zero, out var size, Error));
            var bytes = new byte[(long)size];
            Check(ng_grid_write_tiles(this, cells, bytes, size, out size, Error));
            return bytes;
        }
    }
}
