// Flow fields.
using System;
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>The way to the nearest goal from every cell, for any number of walkers.</summary>
    public sealed class NavField : NavHandle {
        /// <summary>With toWalls, a blocked goal stands for the cells round its walls.</summary>
        public NavField(NavGrid grid, Vec3[] goals, Diagonals diagonals = Diagonals.Strict,
                        double range = double.PositiveInfinity, double within = 0, bool toWalls = false) {
            ng_field_options_init(out var options, Size<FieldOptions>.Bytes);
            options.Diagonals = diagonals;
            options.Range = range;
            options.Within = within;
            options.Flags = toWalls ? FieldFlags.ToWalls : FieldFlags.None;
            using (var pinned = new Pinned(goals))
                Check(ng_field_create(grid, pinned.Items, ref options, out handle, Error));
            Adopt(grid);
        }

        internal NavField(IntPtr restored, NavWorld world) {
            handle = restored;
            Adopt(world.Wrap(ng_field_grid(this)));
        }

        internal override void Destroy() => ng_field_destroy(handle);

        /// <summary>Call it once after each frame's edits. It costs nothing if there were none.</summary>
        public void Update() => Check(ng_field_update(this, Error));
        public FieldSample SampleAt(Vec3 point) => ng_field_sample_at(this, point);

        public FieldOptions Options {
            get { ng_field_get_options(this, out var options, Size<FieldOptions>.Bytes); return options; }
        }

        public int CopyGoals(Vec3[] goals) => (int)ng_field_copy_goals(this, goals, Capacity(goals));

        public void SetGoals(params Vec3[] goals) {
            using (var pinned = new Pinned(goals))
                Check(ng_field_set_goals(this, pinned.Items, Error));
        }

        public Outcome FindPath(Vec3 start, NavPath path, PathOptions? options = null) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_field_find_path(this, start, ref chosen, path, Error));
            return path.Outcome;
        }

        public void Read(CellRect cells, FieldSample[] samples) =>
            Check(ng_field_read(this, cells, Covering(cells, samples), Error));

        public void Read(Vec3[] points, int count, FieldSample[] samples) {
            using (var pinned = new Pinned(points, count))
                Check(ng_field_read_points(this, pinned.Items, Holding(count, samples), Error));
        }

        public void Read(Floor[] floors, int count, FieldSample[] samples) {
            using (var pinned = new Pinned(floors, count))
                Check(ng_field_read_floors(this, pinned.Items, Holding(count, samples), Error));
        }
    }
}
