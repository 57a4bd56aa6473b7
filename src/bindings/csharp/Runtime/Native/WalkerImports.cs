// The functions of walker.h, crowd.h and save.h.
using System;
using System.Runtime.InteropServices;

namespace Navgrid {
    static partial class Native {
        [DllImport(Library)] public static extern void ng_walker_desc_init(out WalkerDesc desc, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_walker_create(NavGrid grid, ref WalkerDesc desc, out IntPtr walker,
            byte[] error);
        [DllImport(Library)] public static extern void ng_walker_destroy(IntPtr walker);
        [DllImport(Library)]
        public static extern Status ng_walker_chase(NavWalker walker, NavWalker quarry, ref PathOptions options,
                                                    byte[] error);
        [DllImport(Library)] public static extern IntPtr ng_walker_state_name(WalkerState state);
        [DllImport(Library)]
        public static extern Status ng_walker_set_goal(NavWalker walker, Vec3 goal, ref PathOptions options,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_follow_field(NavWalker walker, NavField field, ref PathOptions options,
            byte[] error);
        [DllImport(Library)] public static extern void ng_walker_stop(NavWalker walker);
        [DllImport(Library)]
        public static extern Status ng_walker_set_speed(NavWalker walker, double speed, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_set_limits(NavWalker walker, double acceleration, double turnRate,
            byte[] error);
        [DllImport(Library)] public static extern Status ng_walker_push(NavWalker walker, Vec3 offset, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_set_position(NavWalker walker, Vec3 position, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_step(NavWalker walker, NavSearch search, double seconds, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_steer(NavWalker walker, NavSearch search, double seconds,
            out Vec3 velocity, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_report(NavWalker walker, Vec3 position, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_walker_hold_on_link(NavWalker walker, int holds, byte[] error);
        [DllImport(Library)] public static extern Status ng_walker_finish_link(NavWalker walker, byte[] error);
        [DllImport(Library)] public static extern Vec3 ng_walker_position(NavWalker walker);
        [DllImport(Library)] public static extern WalkerState ng_walker_state(NavWalker walker);
        [DllImport(Library)]
        public static extern void ng_walker_get_info(NavWalker walker, out WalkerInfo info, UIntPtr size);
        [DllImport(Library)]
        public static extern UIntPtr ng_walker_copy_route(NavWalker walker, [Out] Vec3[] points, UIntPtr capacity);

        [DllImport(Library)] public static extern void ng_crowd_desc_init(out CrowdDesc desc, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_crowd_create(NavWorld world, ref CrowdDesc desc, out IntPtr crowd, byte[] error);
        [DllImport(Library)] public static extern void ng_crowd_destroy(IntPtr crowd);
        [DllImport(Library)]
        public static extern Status ng_crowd_set_planning_budget(NavCrowd crowd, ulong budget, byte[] error);
        [DllImport(Library)]
        public static extern void ng_crowd_get_info(NavCrowd crowd, out CrowdInfo info, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_crowd_add(NavCrowd crowd, NavWalker walker, out ulong id, byte[] error);
        [DllImport(Library)] public static extern Status ng_crowd_remove(NavCrowd crowd, ulong id, byte[] error);
        [DllImport(Library)] public static extern ulong ng_crowd_next_member(NavCrowd crowd, ulong after);
        [DllImport(Library)] public static extern IntPtr ng_crowd_walker(NavCrowd crowd, ulong id);
        [DllImport(Library)] public static extern ulong ng_walker_member(NavWalker walker);
        [DllImport(Library)]
        public static extern Status ng_crowd_get_member(NavCrowd crowd, ulong id, out MemberInfo info, UIntPtr size,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_crowd_set_weight(NavCrowd crowd, ulong id, double weight, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_crowd_set_pinned(NavCrowd crowd, ulong id, int isPinned, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_crowd_order(NavCrowd crowd, Items group, Vec3 goal, ref PathOptions options,
            OrderFlags flags, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_crowd_step(NavCrowd crowd, double seconds, IntPtr jobs, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_crowd_find_near(NavCrowd crowd, Vec3 point, double distance, [Out] ulong[] ids,
            UIntPtr capacity, out UIntPtr count, byte[] error);

        [DllImport(Library)] public static extern void ng_game_init(out Game game, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_game_save(ref Game game, [Out] byte[] bytes, UIntPtr capacity, out UIntPtr size,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_game_restore(byte[] bytes, UIntPtr size, ref Game game, byte[] error);
        [DllImport(Library)] public static extern void ng_game_destroy(ref Game game);
    }
}
