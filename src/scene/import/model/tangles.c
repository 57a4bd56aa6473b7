#include "scene/import/model/tangles.h"

#include "scene/import/model/placement.h"

/* A triangle is long if it spans this share of its mesh's diagonal. Leaves and rocks are smaller. */
#define LONG_SHARE 0.25
/* Floors, walls and ramps may be stacked to any depth. Each is parallel to some axis, to within this. */
#define ALIGNED_SINE 0.002
/* A mesh is scrambled if its long, slanted triangles pass all three. The last spares a tree of large leaf cards. */
enum { MOST_SLANTED = 400, MOST_BOXES = 4, MOST_SQUARE_UNITS = 20000 };

static ng_vec3 size_of(const triangle_list *triangles, size_t first_index) {
    ng_vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t n = first_index; n < triangles->indices.count; n++) {
        ng_vec3 point = triangles->points.items[triangles->indices.items[n]];
        low = (ng_vec3){NG_MIN(low.x, point.x), NG_MIN(low.y, point.y), NG_MIN(low.z, point.z)};
        high = (ng_vec3){NG_MAX(high.x, point.x), NG_MAX(high.y, point.y), NG_MAX(high.z, point.z)};
    }
    return add_scaled(high, low, -1);
}

/* 0 for a triangle that is short or aligned. */
static double slanted_area(const ng_vec3 *points, const uint32_t corners[3], double long_squared) {
    ng_vec3 a = add_scaled(points[corners[1]], points[corners[0]], -1);
    ng_vec3 b = add_scaled(points[corners[2]], points[corners[0]], -1), c = add_scaled(b, a, -1);
    if (NG_MAX(NG_MAX(dot_of(a, a), dot_of(b, b)), dot_of(c, c)) < long_squared) return 0;
    ng_vec3 normal = cross_of(a, b);
    double length = sqrt(dot_of(normal, normal));
    return fmin(fmin(fabs(normal.x), fabs(normal.y)), fabs(normal.z)) <= ALIGNED_SINE * length ? 0 : length / 2;
}

ng_status ng_refuse_tangle(const triangle_list *triangles, size_t first_index) {
    if (triangles->indices.count - first_index <= 3 * MOST_SLANTED) return NG_OK;
    ng_vec3 size = size_of(triangles, first_index);
    size_t count = 0;
    double total = 0;
    for (size_t n = first_index; n < triangles->indices.count; n += 3) {
        double area = slanted_area(triangles->points.items, triangles->indices.items + n,
                                   LONG_SHARE * LONG_SHARE * dot_of(size, size));
        count += area > 0;
        total += area;
    }
    double box_area = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    if (count <= MOST_SLANTED || total <= MOST_BOXES * box_area || total <= MOST_SQUARE_UNITS) return NG_OK;
    return SOURCE_LIMIT(triangles->from, WHOLE_FILE,
                        "a mesh is scrambled: %zu long triangles run through it at all angles; export the model again",
                        count);
}
