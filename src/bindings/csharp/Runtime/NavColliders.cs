// Unity's colliders as obstacles.
#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Navgrid {
    /// <summary>Puts colliders into a world, on the layers of their objects. Each mesh is converted once.</summary>
    public sealed class NavColliders : IDisposable {
        readonly NavWorld world;
        readonly Dictionary<object, NavModel> models = new Dictionary<object, NavModel>();
        readonly Dictionary<object, NavModel> hulls = new Dictionary<object, NavModel>();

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

        /// <summary>The model is null but for a mesh or a terrain, and stays this object's.</summary>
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
            if (!known.TryGetValue(mesh, out model)) {
                if (!mesh.isReadable) throw new ArgumentException($"turn on Read/Write for the mesh {mesh.name}");
                known[mesh] = model = ModelOf(mesh, collider.convex);
            }
            var made = Obstacle.Model(place.position, place.lossyScale);
            made.Rotation = place.rotation;
            made.Flags = collider.convex ? ObstacleFlags.None : ObstacleFlags.Hollow;
            return made;
        }

        static NavModel ModelOf(Mesh mesh, bool isConvex) {
            var points = Array.ConvertAll(mesh.vertices, point => (Vec3)point);
            return new NavModel(points, (isConvex ? ConvexHull.Around(points) : null) ?? mesh.triangles);
        }

        // A heightmap has no holes, so a terrain with some is given as triangles over the same square.
        static NavModel ModelOf(TerrainData data) {
            int side = data.heightmapResolution, last = side - 1;
            var heights = data.GetHeights(0, 0, side, side);
            var isSurface = data.GetHoles(0, 0, last, last);
            if (isSurface.Cast<bool>().All(each => each)) return new NavModel(heights);
            var points = new Vec3[side * side];
            var indices = new List<int>();
            for (int n = 0; n < points.Length; n++) {
                int x = n % side, z = n / side;
                points[n] = new Vec3((double)x / last - 0.5, heights[z, x], (double)z / last - 0.5);
                if (x < last && z < last && isSurface[z, x])
                    indices.AddRange(new[] { n, n + side, n + side + 1, n, n + side + 1, n + 1 });
            }
            return new NavModel(points, indices.ToArray());
        }

        // A terrain is neither turned nor scaled with its object.
        Obstacle FromTerrain(TerrainData data, Transform place, out NavModel model) {
            if (!models.TryGetValue(data, out model)) models[data] = model = ModelOf(data);
            Vec3 corner = place.position, size = data.size;
            return Obstacle.Model(new Vec3(corner.X + size.X / 2, corner.Y, corner.Z + size.Z / 2), size);
        }

        /// <summary>The obstacles stay in the world.</summary>
        public void Dispose() {
            foreach (var model in models.Values.Concat(hulls.Values)) model.Dispose();
            models.Clear();
            hulls.Clear();
        }
    }
}
#endif
