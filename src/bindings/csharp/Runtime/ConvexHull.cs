// The convex hull of a mesh, which is the shape that Unity gives a convex collider.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Navgrid {
    // Points are added one by one. They are rounded to whole numbers, so that each test of a side is exact.
    sealed class ConvexHull {
        // The most for which a determinant fits a long.
        const double Steps = 1 << 20;

        readonly List<(long X, long Y, long Z)> points = new List<(long X, long Y, long Z)>();
        readonly List<(int A, int B, int C)> faces = new List<(int A, int B, int C)>();

        ConvexHull(Vec3[] corners) {
            long[] x = Rounded(corners, at => at.X), y = Rounded(corners, at => at.Y), z = Rounded(corners, at => at.Z);
            for (int n = 0; n < corners.Length; n++) points.Add((x[n], y[n], z[n]));
        }

        // Three indices for each face, which points outwards. Null if the corners lie in one plane.
        public static int[] Around(Vec3[] corners) {
            if (corners.Length < 4) return null;
            var hull = new ConvexHull(corners);
            if (!hull.AddTetrahedron()) return null;
            for (int n = 0; n < corners.Length; n++) hull.Add(n);
            return hull.faces.SelectMany(face => new[] { face.A, face.B, face.C }).ToArray();
        }

        static long[] Rounded(Vec3[] corners, Func<Vec3, double> axis) {
            double low = corners.Min(axis), span = corners.Max(axis) - low;
            return Array.ConvertAll(corners, at => span > 0 ? (long)Math.Round((axis(at) - low) / span * Steps) : 0);
        }

        (long X, long Y, long Z) Edge(int from, int to) =>
            (points[to].X - points[from].X, points[to].Y - points[from].Y, points[to].Z - points[from].Z);

        (long X, long Y, long Z) Normal((int A, int B, int C) face) {
            var u = Edge(face.A, face.B);
            var v = Edge(face.A, face.C);
            return (u.Y * v.Z - u.Z * v.Y, u.Z * v.X - u.X * v.Z, u.X * v.Y - u.Y * v.X);
        }

        long HeightOver((int A, int B, int C) face, int point) {
            var normal = Normal(face);
            var way = Edge(face.A, point);
            return normal.X * way.X + normal.Y * way.Y + normal.Z * way.Z;
        }

        // Gives 0 if there is none.
        int FirstPoint(Func<int, bool> suits) => Enumerable.Range(0, points.Count).FirstOrDefault(suits);

        bool AddTetrahedron() {
            int b = FirstPoint(n => !points[n].Equals(points[0]));
            int c = FirstPoint(n => !Normal((0, b, n)).Equals((0L, 0L, 0L)));
            int apex = FirstPoint(n => HeightOver((0, b, c), n) != 0);
            if (apex == 0) return false;
            faces.Add((0, b, c));
            faces.Add((0, c, b));
            Add(apex);
            return true;
        }

        // The faces that the point sees give way to a fan from their rim.
        void Add(int point) {
            var edges = new List<(int From, int To)>();
            faces.RemoveAll(face => {
                if (HeightOver(face, point) <= 0) return false;
                edges.Add((face.A, face.B));
                edges.Add((face.B, face.C));
                edges.Add((face.C, face.A));
                return true;
            });
            var seen = new HashSet<(int From, int To)>(edges);
            foreach (var edge in edges) {
                if (!seen.Contains((edge.To, edge.From))) faces.Add((edge.From, edge.To, point));
            }
        }
    }
}
