// The functions of base.h, world.h, link.h and mesh.h.
using System;
using System.Runtime.InteropServices;

namespace Navgrid {
    static partial class Native {
        [DllImport(Library)] public static extern IntPtr ng_version();
        [DllImport(Library)] public static extern Quat ng_quat_from_euler(Vec3 degrees);
        [DllImport(Library)] public static extern Vec3 ng_quat_to_euler(Quat rotation);
        [DllImport(Library)] public static extern Quat ng_quat_multiply(Quat second, Quat first);
        [DllImport(Library)] public static extern Vec3 ng_quat_rotate(Quat rotation, Vec3 vector);
        [DllImport(Library)] public static extern Quat ng_quat_slerp(Quat from, Quat to, double t);

        [DllImport(Library)] public static extern void ng_world_desc_init(out WorldDesc desc, UIntPtr size);
        [DllImport(Library)] public static extern void ng_obstacle_init(out Obstacle obstacle, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_world_desc_check(ref WorldDesc desc, out WorldInfo info, UIntPtr size,
            byte[] error);
        [DllImport(Library)] public static extern Status ng_obstacle_check(ref Obstacle obstacle, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_obstacle_bounds(ref Obstacle obstacle, out Vec3 low, out Vec3 high,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_create(ref WorldDesc desc, out IntPtr world, byte[] error);
        [DllImport(Library)] public static extern void ng_world_destroy(IntPtr world);
        [DllImport(Library)]
        public static extern void ng_world_get_info(NavWorld world, out WorldInfo info, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_world_add(NavWorld world, ref Obstacle obstacle, out ulong id, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_update(NavWorld world, ulong id, ref Obstacle obstacle, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_move(NavWorld world, ulong id, Vec3 position, byte[] error);
        [DllImport(Library)] public static extern Status ng_world_remove(NavWorld world, ulong id, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_get_obstacle(NavWorld world, ulong id, out Obstacle obstacle, UIntPtr size,
            byte[] error);
        [DllImport(Library)] public static extern ulong ng_world_next_obstacle(NavWorld world, ulong id);
        [DllImport(Library)]
        public static extern Status ng_world_write_walkable(NavWorld world, CellRect cells, byte[] walkable,
            byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_write_costs(NavWorld world, CellRect cells, float[] factors, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_read_walkable(NavWorld world, CellRect cells, [Out] byte[] walkable,
            byte[] error);
        [DllImport(Library)] public static extern Status ng_world_begin_batch(NavWorld world, byte[] error);
        [DllImport(Library)] public static extern Status ng_world_end_batch(NavWorld world, byte[] error);
        [DllImport(Library)] public static extern ulong ng_world_revision(NavWorld world);
        [DllImport(Library)] public static extern int ng_world_cell_at(NavWorld world, Vec3 point, ref Cell cell);
        [DllImport(Library)] public static extern Vec3 ng_world_cell_center(NavWorld world, Cell cell);

        [DllImport(Library)] public static extern void ng_link_init(out Link link, UIntPtr size);
        [DllImport(Library)] public static extern Status ng_link_check(ref Link link, double cellSize, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_add_link(NavWorld world, ref Link link, out ulong id, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_update_link(NavWorld world, ulong id, ref Link link, byte[] error);
        [DllImport(Library)] public static extern Status ng_world_remove_link(NavWorld world, ulong id, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_world_get_link(NavWorld world, ulong id, out Link link, UIntPtr size,
            byte[] error);
        [DllImport(Library)] public static extern ulong ng_world_next_link(NavWorld world, ulong id);
        [DllImport(Library)]
        public static extern Status ng_grid_get_join(NavGrid grid, ulong id, out Join found, UIntPtr size,
            byte[] error);
        [DllImport(Library)]
        public static extern UIntPtr ng_path_copy_links(NavPath path, [Out] PathLink[] links, UIntPtr capacity);

        [DllImport(Library)] public static extern void ng_mesh_desc_init(out ModelDesc desc, UIntPtr size);
        [DllImport(Library)] public static extern void ng_heightmap_desc_init(out HeightmapDesc desc, UIntPtr size);
        [DllImport(Library)]
        public static extern Status ng_mesh_create(ref ModelDesc desc, out IntPtr mesh, byte[] error);
        [DllImport(Library)]
        public static extern Status ng_mesh_create_heightmap(ref HeightmapDesc desc, out IntPtr mesh, byte[] error);
        [DllImport(Library)] public static extern IntPtr ng_mesh_retain(IntPtr mesh);
        [DllImport(Library)] public static extern void ng_mesh_release(IntPtr mesh);
        [DllImport(Library)]
        public static extern void ng_mesh_get_info(NavModel mesh, out ModelInfo info, UIntPtr size);
        [DllImport(Library)]
        public static extern UIntPtr ng_mesh_copy_triangles(NavModel mesh, UIntPtr first, UIntPtr count,
            [Out] Vec3[] corners);
    }
}
