// The functions of grid.h, ground.h and questions.h.
using System;
using System.Runtime.InteropServices;

namespace Navgrid {
    static partial class Native {
        [DllImport(Library)] public static extern IntPtr ng_world_grid(NavWorld world);
        [DllImport(Library)] public static extern void ng_agent_init(out Agent agent, UIntPtr size);
        [DllImport(Library)] public static extern double ng_agent_step(ref Agent agent, Layers ground);
        [DllImport(Library)] public static extern Status ng_agent_check(ref Agent agent, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_create(NavWorld world, ref Agent agent, out IntPtr grid, byte[] error);
        [DllImport(Library)] public static extern void ng_grid_destroy(IntPtr grid);
        [DllImport(Library)] public static extern IntPtr ng_grid_world(NavGrid grid);
        [DllImport(Library)] public static extern IntPtr ng_world_next_grid(NavWorld world, IntPtr grid);
        [DllImport(Library)] public static extern void ng_grid_get_info(NavGrid grid, out GridInfo info, UIntPtr size);
        [DllImport(Library)]
        public static extern void ng_prepare_options_init(out PrepareOptions options, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_grid_prepare(NavGrid grid, ref PrepareOptions options, byte[] error);
        [DllImport(Library)] public static extern int ng_grid_is_walkable(NavGrid grid, Vec3 point);
        [DllImport(Library)] public static extern ulong ng_grid_blocker(NavGrid grid, Vec3 point);
        [DllImport(Library)] public static extern int ng_grid_is_blocked_by(NavGrid grid, Vec3 point, ulong id);
        [DllImport(Library)]
        public static extern Status ng_grid_can_reach(NavGrid grid, Vec3 from, Vec3 to, Diagonals diagonals,
            out int reaches, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_line_is_clear(NavGrid grid, Vec3 from, Vec3 to, out int clear,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_nearest_walkable(NavGrid grid, Vec3 point, double distance,
            ref Vec3 nearest, out int found, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_read_walkable(NavGrid grid, CellRect cells, [Out] byte[] walkable,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_read_costs(NavGrid grid, CellRect cells, [Out] float[] factors,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_read_regions(NavGrid grid, CellRect cells, Diagonals diagonals,
            [Out] uint[] numbers, byte[] error);
        [DllImport(Library)]
        public static extern uint ng_grid_changes(NavGrid grid, ulong since, [Out] GridChange[] changes, uint capacity);

        [DllImport(Library)]
        public static extern Status ng_grid_get_place(NavGrid grid, Vec3 point, out Place place, UIntPtr size,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_find_barrier(NavGrid grid, Vec3 start, Vec3 goal, ref PathOptions options,
                                                    ulong maxCells, out Barrier barrier, UIntPtr size, byte[] error);
        [DllImport(Library)] public static extern IntPtr ng_barrier_name(BarrierKind kind);
        [DllImport(Library)] public static extern IntPtr ng_barrier_setting(BarrierKind kind);
        [DllImport(Library)] public static extern IntPtr ng_place_verdict_name(Verdict verdict);
        [DllImport(Library)]
        public static extern UIntPtr ng_grid_heights_at(NavGrid grid, Vec3 point, [Out] double[] heights,
            UIntPtr capacity);
        [DllImport(Library)]
        public static extern Status ng_grid_read_floors(NavGrid grid, CellRect cells, [Out] Floor[] floors,
            UIntPtr capacity, out UIntPtr count, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_search_read_floors(NavSearch search, Items floors, [Out] SearchNode[] items,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_field_read_floors(NavField field, Items floors, [Out] FieldSample[] samples,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_cast_ray(NavWorld world, Vec3 from, Vec3 to, uint layers, out RayHit hit,
            UIntPtr size, byte[] error);

        [DllImport(Library)]
        public static extern Status ng_grid_cast_ray(NavGrid grid, Vec3 from, Vec3 to, out Contact found, UIntPtr size,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_cast_body(NavGrid grid, Vec3 from, Vec3 to, out Contact found, UIntPtr size,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_grid_slide(NavGrid grid, Vec3 from, Vec3 to, out Vec3 end, byte[] error);
        [DllImport(Library)]
        public static extern int ng_grid_ground_at(NavGrid grid, Vec3 point, ref double height, ref Vec3 normal);
        [DllImport(Library)]
        public static extern Status ng_find_reachable(NavSearch search, NavGrid grid, WalkRange range,
            [Out] Reached[] cells, UIntPtr capacity, out UIntPtr count, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_find_random_point(NavSearch search, NavGrid grid, WalkRange range, ulong seed,
            ref Vec3 point, out int found, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_find_escape(NavSearch search, NavGrid grid, Vec3 start, Items threats,
            double cost, ref PathOptions options, NavPath path, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_find_nearest(NavSearch search, NavGrid grid, Vec3 start, Items goals,
            ref PathOptions options, NavPath path, out UIntPtr which, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_would_cut_off_any(NavSearch search, NavWorld world, ref Obstacle obstacle,
            Items starts, Items goals, Diagonals diagonals, [Out] byte[] cut, out UIntPtr cutCount, byte[] error);
    }
}
