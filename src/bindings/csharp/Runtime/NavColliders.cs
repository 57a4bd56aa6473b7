// Unity's colliders as obstacles.
#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Navgrid {
    /// <summary>
    /// Puts colliders into a world, on the layers of their objects. A mesh or a terrain is read at each call, and is
    /// converted again only if it has changed.
    /// </summary>
    public sealed class NavColliders : IDisposable {
        // A model, and what it was made from. Unity does not say when a mesh or a terrain changes.
        sealed class Converted {
            public NavModel Model;
            public List<Vector3> Points;
            public List<int> Indices;
            public float[,] Heights;
            public bool[,] IsSurface;
        }

        readonly NavWorld world;
        readonly Dictionary<object, Converted> models = new Dictionary<object, Converted>();
        readonly Dictionary<object, Converted> hulls = new Dictionary<object, Converted>();
        // Kept, so that a moving mesh makes no garbage.
        readonly List<Vector3> points = new List<Vector3>();
        readonly List<int> indices = new List<int>(), submesh = new List<int>();

        public NavColliders(NavWorld world) { this.world = world; }

        /// <summary>Returns the obstacle's id. Throws for a kind that it does not know, such as a wheel.</summary>
        public ulong Add(Collider collider, ObstacleFlags flags = ObstacleFlags.None) {
            var obstacle = Convert(collider, out var model);
            obstacle.Flags |= flags;
            return world.Add(obstacle, model);
        }

        /// <summary>After the collider has moved or changed. The obstacle keeps its cost, and stays dynamic.</summary>
        public void Update(ulong id, Collider collider) {
            var before = world.Get(id);
            var obstacle = Convert(collider, out var model);
            obstacle.Flags |= before.Flags & ~ObstacleFlags.Hollow;
            obstacle.Cost = before.Cost;
            obstacle.Priority = before.Priority;
            world.Update(id, obstacle, model);
        }

        /// <summary>The model is null but for a mesh or a terrain. It is this object's, until that changes.</summary>
        public Obstacle Convert(Collider collider, out NavModel model) {
            var place = collider.transform;
            Obstacle made;
            model = null;
            if (collider is BoxCollider box) made = FromBox(box, place);
            else if (collider is SphereCollider sphere) made = FromSphere(sphere, place);
            else if (collider is CapsuleCollider rod)
                made = FromCapsule(place, rod.center, rod.radius, rod.height, rod.direction);
            else if (collider is CharacterController body) made = FromCharacter(body, place);
            else if (collider is MeshCollider mesh) made = FromMesh(mesh, place, out model);
            else if (collider is TerrainCollider terrain) made = FromTerrain(terrain.terrainData, place, out model);
            else throw new ArgumentException($"{collider.name} has an unknown {collider.GetType().Name}");
            made.Layer = (uint)collider.gameObject.layer;
            return made;
        }

        static double Scale(Transform place, int axis) => Math.Abs(place.lossyScale[axis % 3]);

        static Obstacle FromBox(BoxCollider box, Transform place) {
            var size = new Vec3(Math.Abs(box.size.x) * Scale(place, 0), Math.Abs(box.size.y) * Scale(place, 1),
                                Math.Abs(box.size.z) * Scale(place, 2));
            var made = Obstacle.Box(place.TransformPoint(box.center), size);
            made.Rotation = place.rotation;
            return made;
        }

        static Obstacle FromSphere(SphereCollider sphere, Transform place) {
            double scale = Math.Max(Scale(place, 0), Math.Max(Scale(place, 1), Scale(place, 2)));
            return Obstacle.Sphere(place.TransformPoint(sphere.center), Math.Abs(sphere.radius) * scale);
        }

        static Obstacle FromCapsule(Transform place, Vector3 center, double radius, double height, int axis) {
            radius = Math.Abs(radius) * Math.Max(Scale(place, axis + 1), Scale(place, axis + 2));
            height = Math.Max(Math.Abs(height) * Scale(place, axis), 2 * radius);
            var made = Obstacle.Capsule(place.TransformPoint(center), radius, height);
            var ontoAxis = Quat.Euler(axis == 2 ? 90 : 0, 0, axis == 0 ? 90 : 0);
            made.Rotation = ((Quat)place.rotation).After(ontoAxis);
            return made;
        }

        // A controller stands upright however its object is turned.
        static Obstacle FromCharacter(CharacterController body, Transform place) {
            var made = FromCapsule(place, body.center, body.radius, body.height, 1);
            made.Rotation = Quat.Euler(0, 0, 0);
            return made;
        }

        Obstacle FromMesh(MeshCollider collider, Transform place, out NavModel model) {
            var mesh = collider.sharedMesh;
            if (mesh == null) throw new ArgumentException($"{collider.name} has a MeshCollider without a mesh");
            var known = collider.convex ? hulls : models;
            known.TryGetValue(mesh, out var last);
            if (last == null && !mesh.isReadable)
                throw new ArgumentException($"turn on Read/Write for the mesh {mesh.name}");
            if (mesh.isReadable && ReadChanges(mesh, last)) {
                var corners = points.ConvertAll(point => (Vec3)point).ToArray();
                var hull = collider.convex ? ConvexHull.Around(corners) : null;
                var fresh = new NavModel(corners, hull ?? indices.ToArray());
                last?.Model.Dispose();
                last = new Converted { Model = fresh, Points = points.ToList(), Indices = indices.ToList() };
                known[mesh] = last;
            }
            model = last.Model;
            var made = Obstacle.Model(place.position, place.lossyScale);
            made.Rotation = place.rotation;
            made.Flags = collider.convex ? ObstacleFlags.None : ObstacleFlags.Hollow;
            return made;
        }

        // Fills `points` and `indices`, and tells whether they differ from the last, which may be null.
        bool ReadChanges(Mesh mesh, Converted last) {
            mesh.GetVertices(points);
            indices.Clear();
            for (int n = 0; n < mesh.subMeshCount; n++) {
                mesh.GetTriangles(submesh, n);
                foreach (int index in submesh) indices.Add(index);
            }
            bool isSame = last != null && last.Points.Count == points.Count && last.Indices.Count == indices.Count;
            for (int n = 0; isSame && n < indices.Count; n++) isSame = last.Indices[n] == indices[n];
            for (int n = 0; isSame && n < points.Count; n++) isSame = last.Points[n].Equals(points[n]);
            return !isSame;
        }

        static bool AreEqual<T>(T[,] a, T[,] b) where T : IEquatable<T> {
            bool isSame = a.Length == b.Length;
            for (int z = 0, side = a.GetLength(0); isSame && z < side; z++) {
                for (int x = 0; x < side; x++) isSame &= a[z, x].Equals(b[z, x]);
            }
            return isSame;
        }

        // A heightmap has no holes, so a terrain with some is given as triangles over the same square.
        static NavModel ModelOf(float[,] heights, bool[,] isSurface) {
            int side = heights.GetLength(0), last = side - 1;
            if (isSurface.Cast<bool>().All(each => each)) return new NavModel(heights);
            var corners = new Vec3[side * side];
            var triangles = new List<int>();
            for (int n = 0; n < corners.Length; n++) {
                int x = n % side, z = n / side;
                corners[n] = new Vec3((double)x / last - 0.5, heights[z, x], (double)z / last - 0.5);
                if (x < last && z < last && isSurface[z, x])
                    triangles.AddRange(new[] { n, n + side, n + side + 1, n, n + side + 1, n + 1 });
            }
            return new NavModel(corners, triangles.ToArray());
        }

        // A terrain is neither turned nor scaled with its object.
        Obstacle FromTerrain(TerrainData data, Transform place, out NavModel model) {
            int side = data.heightmapResolution;
            var heights = data.GetHeights(0, 0, side, side);
            var isSurface = data.GetHoles(0, 0, side - 1, side - 1);
            models.TryGetValue(data, out var last);
            if (last == null || !AreEqual(last.Heights, heights) || !AreEqual(last.IsSurface, isSurface)) {
                var fresh = ModelOf(heights, isSurface);
                last?.Model.Dispose();
                models[data] = last = new Converted { Model = fresh, Heights = heights, IsSurface = isSurface };
            }
            model = last.Model;
            Vec3 corner = place.position, size = data.size;
            return Obstacle.Model(new Vec3(corner.X + size.X / 2, corner.Y, corner.Z + size.Z / 2), size);
        }

        /// <summary>The obstacles stay in the world.</summary>
        public void Dispose() {
            foreach (var each in models.Values.Concat(hulls.Values)) each.Model.Dispose();
            models.Clear();
            hulls.Clear();
        }
    }
}
#endif
