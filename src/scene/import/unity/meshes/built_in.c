#include "scene/import/unity/meshes/built_in.h"

#include "scene/import/unity/meshes/draft.h"

enum { CYLINDER_SIDES = 20, ROUND_SIDES = 24, RINGS_A_CAP = 6 };

/* A point of the outline that is turned about y. */
typedef struct ring {
    double radius, y;
} ring;

static ng_vec3 point_on(ring own, double degrees) {
    return ng_quat_rotate(ng_quat_from_euler((ng_vec3){0, degrees, 0}), (ng_vec3){0, own.y, own.radius});
}

/* The rings go upwards. */
static ng_status turn_outline(mesh_draft *draft, const ring *rings, size_t count, int sides, double first_degrees) {
    for (size_t n = 0; n + 1 < count; n++) {
        for (int side = 0; side < sides; side++) {
            double from = first_degrees + 360.0 * side / sides;
            double to = first_degrees + 360.0 * ((side + 1) % sides) / sides;
            const ng_vec3 corners[] = {point_on(rings[n], from), point_on(rings[n], to), point_on(rings[n + 1], to),
                                       point_on(rings[n + 1], from)};
            NG_TRY(ng_draft_add_face(draft, corners, NG_COUNT(corners)));
        }
    }
    return NG_OK;
}

static ng_status add_prism(mesh_draft *draft, double radius, double half_height, int sides, double first_degrees) {
    const ring rings[] = {{0, -half_height}, {radius, -half_height}, {radius, half_height}, {0, half_height}};
    return turn_outline(draft, rings, NG_COUNT(rings), sides, first_degrees);
}

static ng_status add_capsule(mesh_draft *draft, double half_spine) {
    ring rings[2 * (RINGS_A_CAP + 1)];
    for (size_t n = 0; n <= RINGS_A_CAP; n++) {
        ng_vec3 point = point_on((ring){0.5, 0}, 90.0 * (double)n / RINGS_A_CAP);
        rings[n] = (ring){point.x, -half_spine - point.z};
        rings[NG_COUNT(rings) - 1 - n] = (ring){point.x, half_spine + point.z};
    }
    return turn_outline(draft, rings, NG_COUNT(rings), ROUND_SIDES, 0);
}

static ng_status add_shape(mesh_draft *draft, int64_t id) {
    if (id == CUBE_MESH) return add_prism(draft, NG_SQRT2 / 2, 0.5, 4, 45);
    if (id == CYLINDER_MESH) return add_prism(draft, 0.5, 1, CYLINDER_SIDES, 0);
    return add_capsule(draft, id == CAPSULE_MESH ? 0.5 : 0);
}

ng_status ng_unity_make_built_in_mesh(unity_project *project, int64_t id, uint32_t *mesh) {
    mesh_draft draft;
    ng_begin_draft(&draft, project);
    return ng_finish_draft(&draft, add_shape(&draft, id), mesh);
}
