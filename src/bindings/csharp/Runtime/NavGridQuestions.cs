// What a grid answers without a search.
using System;
using static Navgrid.Native;

namespace Navgrid {
    public sealed partial class NavGrid {
        public bool IsWalkable(Vec3 point) => ng_grid_is_walkable(this, point) != 0;
        /// <summary>An obstacle that blocks the cell at the point, or 0.</summary>
        public ulong Blocker(Vec3 point) => ng_grid_blocker(this, point);
        public bool IsBlockedBy(Vec3 point, ulong obstacle) => ng_grid_is_blocked_by(this, point, obstacle) != 0;

        public bool CanReach(Vec3 from, Vec3 to, Diagonals diagonals = Diagonals.Strict) {
            Check(ng_grid_can_reach(this, from, to, diagonals, out var reaches, Error));
            return reaches != 0;
        }

        public bool LineIsClear(Vec3 from, Vec3 to) {
            Check(ng_grid_line_is_clear(this, from, to, out var clear, Error));
            return clear != 0;
        }

        public bool TryGetNearestWalkable(Vec3 point, double distance, out Vec3 nearest) {
            Check(ng_grid_nearest_walkable(this, point, distance, out nearest, out var found, Error));
            if (found == 0) nearest = point;
            return found != 0;
        }

        /// <summary>Whether a path can start at the point, and if not, why.</summary>
        public Place GetPlace(Vec3 point) {
            Check(ng_grid_get_place(this, point, out var place, Size<Place>.Bytes, Error));
            return place;
        }

        public void ReadPlaces(Vec3[] points, int count, Place[] places) {
            using (var pinned = new Pinned(points, count))
                Check(ng_grid_read_places(this, pinned.Items, Holding(count, places), Size<Place>.Bytes, Error));
        }

        /// <summary>Why there is no path. It maps the world again for abler bodies, so it counts as an edit.</summary>
        public Barrier FindBarrier(Vec3 start, Vec3 goal, PathOptions? options = null,
                                   ulong maxCells = ulong.MaxValue) {
            var chosen = options ?? PathOptions.Default;
            Check(ng_find_barrier(this, start, goal, ref chosen, maxCells, out var found, Size<Barrier>.Bytes, Error));
            return found;
        }

        /// <summary>Where one can start there. Writes as many heights as fit, and returns their number.</summary>
        public int CopyHeights(Vec3 point, double[] heights) =>
            (int)ng_grid_heights_at(this, point, heights, Capacity(heights));

        public bool TryGetGround(Vec3 point, out double height, out Vec3 normal) {
            height = 0;
            normal = new Vec3();
            return ng_grid_ground_at(this, point, out height, out normal) != 0;
        }

        /// <summary>Sends a ray along the ground until it meets what would stop the body.</summary>
        public Contact CastRay(Vec3 from, Vec3 to) {
            Check(ng_grid_cast_ray(this, from, to, out var contact, Size<Contact>.Bytes, Error));
            return contact;
        }

        /// <summary>The same for the body, which stops at its radius.</summary>
        public Contact CastBody(Vec3 from, Vec3 to) {
            Check(ng_grid_cast_body(this, from, to, out var contact, Size<Contact>.Bytes, Error));
            return contact;
        }

        /// <summary>Where the body gets to if it slides along the walls that it meets.</summary>
        public Vec3 Slide(Vec3 from, Vec3 to) {
            Check(ng_grid_slide(this, from, to, out var end, Error));
            return end;
        }
    }
}
