// What is put into a world: obstacles and links.
using System;
using static Navgrid.Native;

#pragma warning disable 169, 414, 649 // Some fields are read or written only by the library.

namespace Navgrid {
    public enum Shape : uint { Sphere, Box, Capsule, Model }
    [Flags] public enum ObstacleFlags : uint { None = 0, Dynamic = 1, CostArea = 2, Hollow = 4 }
    [Flags] public enum LinkFlags : uint { None = 0, OneWay = 1 }

    public struct Obstacle {
        uint structSize;
        public Shape Shape;
        public ObstacleFlags Flags;
        public uint Layer;
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Size;
        public double Radius, Height, Cost;
        internal IntPtr Mesh;
        public int Priority;
        uint reserved;

        Obstacle(Shape shape, Vec3 position) {
            ng_obstacle_init(out this, Size<Obstacle>.Bytes);
            Shape = shape;
            Position = position;
        }

        public static Obstacle Sphere(Vec3 position, double radius) =>
            new Obstacle(Shape.Sphere, position) { Radius = radius };
        public static Obstacle Box(Vec3 position, Vec3 size) => new Obstacle(Shape.Box, position) { Size = size };
        public static Obstacle Capsule(Vec3 position, double radius, double height) =>
            new Obstacle(Shape.Capsule, position) { Radius = radius, Height = height };
        /// <summary>Its NavModel is given beside it, wherever it is used.</summary>
        public static Obstacle Model(Vec3 position, Vec3 scale) => new Obstacle(Shape.Model, position) { Size = scale };

        internal Obstacle With(Lease model) {
            var made = this;
            made.Mesh = model.Address;
            return made;
        }

        /// <summary>Throws if a world would refuse it.</summary>
        public void Validate(NavModel model = null) {
            using (var lease = new Lease(model)) {
                var whole = With(lease);
                Check(ng_obstacle_check(ref whole, Error));
            }
        }

        public void GetBounds(out Vec3 low, out Vec3 high, NavModel model = null) {
            using (var lease = new Lease(model)) {
                var whole = With(lease);
                Check(ng_obstacle_bounds(ref whole, out low, out high, Error));
            }
        }
    }

    /// <summary>A way between two points that is not walked, such as a ladder or a teleport.</summary>
    public struct Link {
        uint structSize;
        public LinkFlags Flags;
        public uint Layer;
        uint reserved;
        public Vec3 From, To;
        /// <summary>The default, -1, is its length.</summary>
        public double Cost;

        public Link(Vec3 from, Vec3 to) {
            ng_link_init(out this, Size<Link>.Bytes);
            From = from;
            To = to;
        }

        /// <summary>Throws if a world with such cells would refuse it.</summary>
        public void Validate(double cellSize) => Check(ng_link_check(ref this, cellSize, Error));
    }
}
