#include "scene/import/model/surfaces.h"

/* In the body's radii. What is lower may be a corridor, which has more wall than floor. */
#define HIGHEST_STOREY 12

typedef struct surface_areas {
    ng_vec3 facing;    /* Of the triangles that face most nearly along each axis, as seen along it. */
    double wide_level; /* Of those that face along y and are as wide as the body. */
} surface_areas;

static ng_vec3 scaled_edge(ng_vec3 from, ng_vec3 to, ng_vec3 scale) {
    return (ng_vec3){(to.x - from.x) * scale.x, (to.y - from.y) * scale.y, (to.z - from.z) * scale.z};
}

static void add_triangle(surface_areas *self, const ng_vec3 corners[3], const ng_load_options *options) {
    ng_vec3 a = scaled_edge(corners[0], corners[1], options->scale);
    ng_vec3 b = scaled_edge(corners[0], corners[2], options->scale);
    double x = fabs(a.y * b.z - a.z * b.y) / 2;
    double y = fabs(a.z * b.x - a.x * b.z) / 2;
    double z = fabs(a.x * b.y - a.y * b.x) / 2;
    if (y >= x && y >= z) {
        double longest = fmax(fmax(hypot(a.x, a.z), hypot(b.x, b.z)), hypot(a.x - b.x, a.z - b.z));
        self->facing.y += y;
        if (y >= longest * options->body_radius) self->wide_level += y;
    } else if (x >= z) {
        self->facing.x += x;
    } else {
        self->facing.z += z;
    }
}

static surface_areas measure(const ng_mesh *mesh, const ng_load_options *options) {
    surface_areas areas = {0};
    ng_vec3 corners[3];
    for (size_t n = 0; ng_mesh_copy_triangles(mesh, n, 1, corners) == 1; n++) add_triangle(&areas, corners, options);
    return areas;
}

/*
 * A low building is thinnest along its up axis, and has more floor than wall; a bridge leans that way too, but less. In
 * a tall one the floors outweigh the walls that face either way.
 */
static bool seems_z_up(ng_vec3 facing, ng_vec3 size, double radius) {
    if (size.y <= HIGHEST_STOREY * radius || facing.z <= facing.y) return false;
    if (size.z < fmin(size.x, size.y) && facing.z * size.y > 2.5 * facing.y * size.z) return true;
    return facing.z > 2 * fmax(facing.x, facing.y);
}

/* The tops and undersides of walls are level too, but narrow, and cover little of the plan. */
static bool lacks_floor(surface_areas areas, ng_vec3 size, double radius) {
    double level = areas.facing.y;
    double wall_length = (areas.facing.x + areas.facing.z) / 2 / size.y;
    bool is_narrow = level / 2 < 2 * radius * wall_length && areas.wide_level <= level / 2;
    return is_narrow && level <= size.x * size.z / 2;
}

ng_status ng_warn_of_surfaces(loader *self, const ng_mesh *mesh, ng_vec3 size) {
    double radius = self->options.body_radius;
    surface_areas areas = measure(mesh, &self->options);
    if (seems_z_up(areas.facing, size, radius))
        return ng_scene_warn(self->scene, self->from.error,
                             "%s: the level seems to lie on its side: it is %.4g by %.4g and %.4g high, with more wall "
                             "than floor; if so, give %s %s",
                             self->from.name, size.x, size.z, size.y, ADVICE(self, "--up", "up"),
                             self->options.up == NG_UP_Z ? "y" : "z");
    if (size.y == 0 || !lacks_floor(areas, size, radius)) return NG_OK;
    return ng_scene_warn(self->scene, self->from.error,
                         "%s: the model has walls, but no floor that a body of radius %g can stand on; export it with "
                         "its floor, or make it a mesh obstacle in a scene, whose world is flat",
                         self->from.name, radius);
}
