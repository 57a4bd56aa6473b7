// What is put into a world: obstacles and links.
using System;
using static Navgrid.Native;

namespace Navgrid {
    public partial struct Obstacle {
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
    public partial struct Link {
        public Link(Vec3 from, Vec3 to) {
            ng_link_init(out this, Size<Link>.Bytes);
            From = from;
            To = to;
        }

        /// <summary>Throws if a world with such cells would refuse it.</summary>
        public void Validate(double cellSize) => Check(ng_link_check(ref this, cellSize, Error));
    }
}
