// Triangles and heightmaps.
using System;
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>A mesh that any number of obstacles can share. It may be disposed once they are added.</summary>
    public sealed class NavModel : NavHandle {
        /// <summary>Three indices make a triangle. The arrays are copied.</summary>
        public NavModel(Vec3[] points, int[] indices) {
            if (indices.Length % 3 != 0) throw new ArgumentException("the number of indices is no multiple of three");
            ng_mesh_desc_init(out var desc, Size<ModelDesc>.Bytes);
            using (var corners = new Pinned(points))
            using (var numbers = new Pinned(indices)) {
                desc.Points = corners.Items.First;
                desc.PointCount = corners.Items.Count;
                desc.Indices = numbers.Items.First;
                desc.TriangleCount = (UIntPtr)(indices.Length / 3);
                Check(ng_mesh_create(ref desc, out handle, Error));
            }
        }

        /// <summary>Indexed [z, x], as Unity's terrains are. It spans -0.5 to 0.5 along x and z.</summary>
        public NavModel(float[,] heights) {
            ng_heightmap_desc_init(out var desc, Size<HeightmapDesc>.Bytes);
            desc.Rows = heights.GetLength(0);
            desc.Columns = heights.GetLength(1);
            using (var samples = new Pinned(heights)) {
                desc.Heights = samples.Items.First;
                Check(ng_mesh_create_heightmap(ref desc, out handle, Error));
            }
        }

        internal NavModel(IntPtr shared) { handle = ng_mesh_retain(shared); }
        internal override void Destroy() => ng_mesh_release(handle);

        public ModelInfo Info { get { ng_mesh_get_info(this, out var info, Size<ModelInfo>.Bytes); return info; } }

        /// <summary>Writes three corners for each triangle that fits, and returns their number.</summary>
        public int CopyTriangles(Vec3[] corners, int first = 0) =>
            (int)ng_mesh_copy_triangles(this, (UIntPtr)first, (UIntPtr)(corners.Length / 3), corners);
    }
}
