// Unity's colliders and masks, through stand-ins.
using System;
using System.Linq;
using Navgrid;
using UnityEngine;

sealed partial class Tests {
    static readonly Quaternion QuarterTurn = new Quaternion { y = (float)Math.Sqrt(0.5), w = (float)Math.Sqrt(0.5) };

    static bool Near(Vec3 a, Vec3 b) => Near(a.X, b.X) && Near(a.Y, b.Y) && Near(a.Z, b.Z);

    // On an object at (10, 0, 10) that is scaled by (1, 2, -3) and then turned, so that its x points along -z.
    bool Spans(Collider collider, Vec3 wantedLow, Vec3 wantedHigh) {
        collider.transform = new Transform {
            position = new Vector3(10, 0, 10), lossyScale = new Vector3(1, 2, -3), rotation = QuarterTurn
        };
        using (var colliders = new NavColliders(world)) {
            ulong id = colliders.Add(collider);
            world.Get(id).GetBounds(out var low, out var high, world.GetModel(id));
            return Near(low, wantedLow) && Near(high, wantedHigh);
        }
    }

    void colliders_are_scaled_and_turned_by_unitys_rules() {
        var box = new BoxCollider { center = new Vector3(1, 0, 0), size = new Vector3(2, 2, 2) };
        Expect(Spans(box, new Vec3(7, -2, 8), new Vec3(13, 2, 10)));
        Expect(Spans(new SphereCollider { radius = 1 }, new Vec3(7, -3, 7), new Vec3(13, 3, 13)));
        var alongX = new CapsuleCollider { radius = 0.5f, height = 8 };
        Expect(Spans(alongX, new Vec3(8.5, -1.5, 6), new Vec3(11.5, 1.5, 14)));
        var alongZ = new CapsuleCollider { radius = 0.5f, height = 2, direction = 2 };
        Expect(Spans(alongZ, new Vec3(7, -1, 9), new Vec3(13, 1, 11)));
        var squat = new CharacterController { radius = 1, height = 1 };
        Expect(Spans(squat, new Vec3(7, -3, 7), new Vec3(13, 3, 13)));
        var corners = new[] { new Vector3(0, 0, 0), new Vector3(1, 1, 0), new Vector3(0, 0, 1) };
        var mesh = new Mesh { vertices = corners, triangles = new[] { 0, 1, 2 } };
        Expect(Spans(new MeshCollider { sharedMesh = mesh }, new Vec3(7, 0, 9), new Vec3(10, 2, 10)));
        mesh.isReadable = false;
        Thrown<ArgumentException>(() => new NavColliders(world).Add(new MeshCollider { sharedMesh = mesh }));
        Thrown<ArgumentException>(() => new NavColliders(world).Add(new Collider()));
    }

    void a_terrain_is_ground_on_its_layer_and_rises_along_its_second_index() {
        LayerMask mask = 1 << 31;
        var level = new NavWorld(new WorldDesc(20, 20, 0.25) { Ground = mask, Unwalkable = mask });
        var data = new TerrainData { heights = new float[,] { { 0, 1 }, { 0, 1 } }, size = new Vector3(20, 4, 20) };
        new NavColliders(level).Add(new TerrainCollider { terrainData = data, gameObject = { layer = 31 } });
        Expect(level.Grid.TryGetGround(new Vec3(15, 3, 5), out double height, out var normal));
        Expect(Near(height, 3) && normal.X < 0 && level.Info.Ground == Layers.Only(31));
    }

    void a_terrains_hole_is_no_ground() {
        var level = new NavWorld(new WorldDesc(20, 20, 0.25) { Ground = Layers.Only(0) });
        var heights = new float[,] { { 0, 0.5f, 1 }, { 0, 0.5f, 1 }, { 0, 0.5f, 1 } };
        var data = new TerrainData { heights = heights, size = new Vector3(20, 4, 20), isHole = (x, z) => z > x };
        new NavColliders(level).Add(new TerrainCollider { terrainData = data });
        Expect(level.Grid.TryGetGround(new Vec3(15, 3, 5), out double height, out var normal) && Near(height, 3));
        Expect(!level.Grid.TryGetGround(new Vec3(5, 1, 15), out height, out normal));
    }

    static double VolumeOf(NavModel model) {
        var at = new Vec3[3 * model.Info.TriangleCount];
        model.CopyTriangles(at);
        double sum = 0;
        for (int n = 0; n < at.Length; n += 3) {
            Vec3 a = at[n], b = at[n + 1], c = at[n + 2];
            sum += a.X * (b.Y * c.Z - b.Z * c.Y) + a.Y * (b.Z * c.X - b.X * c.Z) + a.Z * (b.X * c.Y - b.Y * c.X);
        }
        return sum / 6;
    }

    // Most points of a lattice lie inside the hull, or in a line or a plane with others. Each comes twice.
    void a_convex_collider_is_the_solid_hull_round_its_mesh() {
        var chance = new Random(1);
        for (int round = 0; round < 50; round++) {
            var points = Enumerable.Range(0, 250).Select(n => new Vector3(n % 5, n / 5 % 5, n / 25 % 5))
                .Where(at => round % 2 == 0 || at.x + at.y + at.z <= 4).OrderBy(at => chance.Next()).ToArray();
            var collider = new MeshCollider { sharedMesh = new Mesh { vertices = points }, convex = true };
            new NavColliders(world).Convert(collider, out var hull);
            Expect(hull.Info.Flags == ModelFlags.HasSolid && Near(VolumeOf(hull), round % 2 == 0 ? 64 : 64.0 / 6));
        }
    }

    void a_flat_mesh_is_its_own_hull() {
        var corners = new[] { new Vector3(0, 0, 0), new Vector3(1, 0, 0), new Vector3(0, 0, 1), new Vector3(1, 0, 1) };
        var mesh = new Mesh { vertices = corners, triangles = new[] { 0, 2, 1, 1, 2, 3 } };
        new NavColliders(world).Convert(new MeshCollider { sharedMesh = mesh, convex = true }, out var hull);
        Expect(hull.Info.TriangleCount == 2);
    }

    void a_moved_collider_keeps_its_flags_and_makes_no_garbage() {
        var colliders = new NavColliders(world);
        var box = new BoxCollider { size = new Vector3(1, 1, 1) };
        ulong id = colliders.Add(box, ObstacleFlags.Dynamic);
        box.transform.position = new Vector3(3.5f, 0, 7.5f);
        Expect(0 == BytesAllocatedBy(() => colliders.Update(id, box)));
        Expect(world.Grid.IsBlockedBy(box.transform.position, id) && world.Get(id).Flags == ObstacleFlags.Dynamic);
    }

    double TopOf(ulong id) {
        world.Get(id).GetBounds(out var low, out var high, world.GetModel(id));
        return high.Y;
    }

    void an_update_sees_what_has_changed_in_a_mesh_or_a_terrain() {
        var colliders = new NavColliders(world);
        var corners = new[] { new Vector3(0, 0, 0), new Vector3(1, 1, 0), new Vector3(0, 0, 1), new Vector3(1, 5, 1) };
        var mesh = new MeshCollider { sharedMesh = new Mesh { vertices = corners, triangles = new[] { 0, 1, 2 } } };
        ulong id = colliders.Add(mesh), twin = colliders.Add(mesh);
        corners[1].y = 2;
        colliders.Update(id, mesh);
        Expect(Near(TopOf(id), 2) && Near(TopOf(twin), 1));
        mesh.sharedMesh.triangles[1] = 3;
        colliders.Update(id, mesh);
        Expect(Near(TopOf(id), 5) && 0 == BytesAllocatedBy(() => colliders.Update(id, mesh)));

        var data = new TerrainData { heights = new float[3, 3], size = new Vector3(4, 8, 4) };
        var terrain = new TerrainCollider { terrainData = data };
        id = colliders.Add(terrain);
        data.heights[2, 2] = 0.5f;
        colliders.Update(id, terrain);
        Expect(Near(TopOf(id), 4));
        data.isHole = (x, z) => x == 1 && z == 1;
        colliders.Update(id, terrain);
        Expect(Near(TopOf(id), 0));
    }
}
