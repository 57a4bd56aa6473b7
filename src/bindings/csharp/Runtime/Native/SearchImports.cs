// The functions of search.h, path.h and field.h.
using System;
using System.Runtime.InteropServices;

namespace Navgrid {
    static partial class Native {
        [DllImport(Library)] public static extern void ng_options_init(out PathOptions options, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_options_check(ref PathOptions options, NavGrid grid, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_search_create(NavWorld world, out IntPtr search, byte[] error);
        [DllImport(Library)] public static extern void ng_search_destroy(IntPtr search);
        [DllImport(Library)]
        public static extern Status ng_find_path(NavSearch search, NavGrid grid, Vec3 start, Vec3 goal,
            ref PathOptions options, NavPath path, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_search_begin(NavSearch search, NavGrid grid, Vec3 start, Vec3 goal,
            ref PathOptions options, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_search_step(NavSearch search, ulong expansions, out SearchProgress progress,
            byte[] error);
        [DllImport(Library)] public static extern Status ng_search_finish(NavSearch search, NavPath path, byte[] error);
        [DllImport(Library)] public static extern ulong ng_search_expanded(NavSearch search);
        [DllImport(Library)]
        public static extern Status ng_search_read_states(NavSearch search, CellRect cells, [Out] byte[] states,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_search_read_nodes(NavSearch search, CellRect cells, [Out] SearchNode[] items,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_would_cut_off(NavSearch search, NavGrid grid, ref Obstacle obstacle,
            Items starts, Items goals, Diagonals diagonals, [Out] byte[] cut, out UIntPtr cutCount, byte[] error);

        [DllImport(Library)] public static extern Status ng_path_create(NavWorld world, out IntPtr path, byte[] error);
        [DllImport(Library)] public static extern void ng_path_destroy(IntPtr path);
        [DllImport(Library)] public static extern Outcome ng_path_outcome(NavPath path);
        [DllImport(Library)] public static extern void ng_path_get_info(NavPath path, out PathInfo info, UIntPtr size);
        [DllImport(Library)] public static extern UIntPtr ng_path_point_count(NavPath path);
        [DllImport(Library)] public static extern IntPtr ng_path_points(NavPath path);
        [DllImport(Library)]
        public static extern UIntPtr ng_path_copy_points(NavPath path, [Out] Vec3[] points, UIntPtr capacity);
        [DllImport(Library)]
        public static extern UIntPtr ng_path_copy_cells(NavPath path, [Out] Cell[] cells, UIntPtr capacity);
        [DllImport(Library)]
        public static extern UIntPtr ng_path_copy_headings(NavPath path, [Out] double[] degrees, UIntPtr capacity);
        [DllImport(Library)]
        public static extern Status ng_path_is_walkable(NavPath path, NavGrid grid, UIntPtr first, out int walkable,
            byte[] error);
        [DllImport(Library)] public static extern IntPtr ng_outcome_name(Outcome outcome);
        [DllImport(Library)] public static extern IntPtr ng_algorithm_name(Algorithm algorithm);

        [DllImport(Library)] public static extern void ng_field_options_init(out FieldOptions options, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_field_create(NavGrid grid, Items goals, ref FieldOptions options,
            out IntPtr field, byte[] error);
        [DllImport(Library)] public static extern void ng_field_destroy(IntPtr field);
        [DllImport(Library)] public static extern Status ng_field_update(NavField field, byte[] error);
        [DllImport(Library)] public static extern Status ng_field_set_goals(NavField field, Items goals, byte[] error);
        [DllImport(Library)] public static extern FieldSample ng_field_sample_at(NavField field, Vec3 point);
        [DllImport(Library)]
        public static extern Status ng_field_read(NavField field, CellRect cells, [Out] FieldSample[] samples,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_field_find_path(NavField field, Vec3 start, ref PathOptions options,
            NavPath path, byte[] error);
    }
}
