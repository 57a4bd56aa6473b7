// The answer to a query.
using System;
using System.Runtime.InteropServices;
using static Navgrid.Native;

namespace Navgrid {
    /// <summary>The answer to a query. Fill one again and again.</summary>
    public sealed class NavPath : NavHandle {
        public NavPath(NavWorld world) { Check(ng_path_create(world, out handle, Error)); }
        internal override void Destroy() => ng_path_destroy(handle);

        public Outcome Outcome => ng_path_outcome(this);
        public PathInfo Info { get { ng_path_get_info(this, out var info, Size<PathInfo>.Bytes); return info; } }
        public int PointCount => (int)ng_path_point_count(this);

        /// <summary>Writes as many as fit, and returns how many there are.</summary>
        public int CopyPoints(Vec3[] points) => (int)ng_path_copy_points(this, points, Capacity(points));
        public int CopyCells(Cell[] cells) => (int)ng_path_copy_cells(this, cells, Capacity(cells));
        public int CopyHeadings(double[] degrees) => (int)ng_path_copy_headings(this, degrees, Capacity(degrees));
        public int CopyLines(DebugLine[] lines) => (int)ng_path_copy_lines(this, lines, Capacity(lines));
        public int CopyLinks(PathLink[] links) => (int)ng_path_copy_links(this, links, Capacity(links));

        public bool IsWalkable(NavGrid grid, int firstPoint = 0) {
            Check(ng_path_is_walkable(this, grid, (UIntPtr)firstPoint, out var walkable, Error));
            return walkable != 0;
        }

        public Vec3 PointAt(int number) {
            using (new Lease(this)) {
                if (number < 0 || number >= PointCount) throw new ArgumentOutOfRangeException(nameof(number));
                var point = ng_path_points(this) + number * (int)Size<Vec3>.Bytes;
                return new Vec3(NumberAt(point, 0), NumberAt(point, 1), NumberAt(point, 2));
            }
        }

        static double NumberAt(IntPtr point, int axis) =>
            BitConverter.Int64BitsToDouble(Marshal.ReadInt64(point, axis * sizeof(double)));
    }
}
