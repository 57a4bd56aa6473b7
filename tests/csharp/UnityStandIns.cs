// As much of Unity's types as the package uses, so that it compiles and runs without Unity.
using System.Collections.Generic;

namespace UnityEngine {
    public struct Vector3 {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float this[int axis] => axis == 0 ? x : axis == 1 ? y : z;
        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
    }

    public struct Quaternion { public float x, y, z, w; }

    public struct LayerMask {
        public int value;
        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int value) => new LayerMask { value = value };
    }

    public class Object { public string name = "thing"; }
    public class GameObject : Object { public int layer; }

    public class Transform {
        public Vector3 position, lossyScale = new Vector3(1, 1, 1);
        public Quaternion rotation = new Quaternion { w = 1 };

        public Vector3 TransformPoint(Vector3 local) {
            var turn = new System.Numerics.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
            var scale = lossyScale;
            var scaled = new System.Numerics.Vector3(local.x * scale.x, local.y * scale.y, local.z * scale.z);
            var turned = System.Numerics.Vector3.Transform(scaled, turn);
            return new Vector3(position.x + turned.X, position.y + turned.Y, position.z + turned.Z);
        }
    }

    public class Mesh : Object {
        public Vector3[] vertices;
        public int[] triangles = { };
        public bool isReadable = true;
        public int subMeshCount => 1;
        public void GetVertices(List<Vector3> into) => Copy(vertices, into);
        public void GetTriangles(List<int> into, int submesh) => Copy(triangles, into);

        static void Copy<T>(T[] items, List<T> into) {
            into.Clear();
            foreach (var item in items) into.Add(item);
        }
    }

    public class TerrainData : Object {
        public float[,] heights;
        public Vector3 size;
        public int heightmapResolution => heights.GetLength(0);
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => (float[,])heights.Clone();

        public System.Func<int, int, bool> isHole = (x, z) => false;
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) {
            var isSurface = new bool[height, width];
            for (int n = 0; n < width * height; n++) isSurface[n / width, n % width] = !isHole(n % width, n / width);
            return isSurface;
        }
    }

    public class Collider : Object {
        public Transform transform = new Transform();
        public GameObject gameObject = new GameObject();
    }

    public class CapsuleLike : Collider { public Vector3 center; public float radius, height; }
    public class BoxCollider : Collider { public Vector3 center, size; }
    public class SphereCollider : Collider { public Vector3 center; public float radius; }
    public class CapsuleCollider : CapsuleLike { public int direction; }
    public class CharacterController : CapsuleLike { }
    public class MeshCollider : Collider { public Mesh sharedMesh; public bool convex; }
    public class TerrainCollider : Collider { public TerrainData terrainData; }
}
