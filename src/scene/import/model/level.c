#include "scene/import/model/level.h"

#include "scene/ground.h"
#include "scene/import/mesh_file.h"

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

/* Warns of a level that lies on its side, or has walls and no floor. `size` is that of its bounds, after scaling. */
static ng_status warn_of_surfaces(loader *self, const ng_mesh *mesh, ng_vec3 size) {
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

#define CELLS_PER_RADIUS 3
#define MOST_CELLS 16e6
/* Levels outside these many of the body's radii across are likelier to be in other units than the body. */
#define FEWEST_RADII 6
#define MOST_RADII 8000

/* From commas between the names to a newline after each. */
static void add_skipped_names(text *into, const char *names) {
    for (const char *at = names; at && *at; at += *at == ',') {
        at += strspn(at, " ");
        size_t length = strcspn(at, ",");
        ng_text_add_bytes(into, at, length);
        if (length > 0) text_add_char(into, '\n');
        at += length;
    }
}

static ng_status add_model(loader *self) {
    ng_obstacle model;
    ng_obstacle_init(&model, sizeof model);
    model.shape = NG_SHAPE_MESH;
    model.size = self->options.scale;
    text skip = {.allocator = &self->scene->allocator};
    add_skipped_names(&skip, self->options.skip);
    ng_status status =
        skip.failed ? NG_OUT_OF_MEMORY(self->from.error)
                    : ng_scene_read_model(self->scene, &self->from, self->options.up, text_string(&skip), &model.mesh);
    ng_text_free(&skip);
    NG_TRY(status);
    return ng_source_blame(&self->from, WHOLE_FILE, ng_scene_add_obstacle(self->scene, NULL, &model, self->from.error));
}

static ng_status add_body(loader *self) {
    ng_agent body;
    ng_agent_init(&body, sizeof body);
    body.radius = self->options.body_radius;
    body.height = BODY_HEIGHT;
    return ng_scene_add_agent(self->scene, "body", &body, NULL, self->from.error);
}

static ng_status warn_of_absurd_size(loader *self, ng_vec3 size) {
    double radius = self->options.body_radius;
    double across = fmax(size.x, size.z);
    bool is_small = across < FEWEST_RADII * radius;
    if (!is_small && across <= MOST_RADII * radius) return NG_OK;
    return ng_scene_warn(self->scene, self->from.error,
                         "%s: the level is %.4g by %.4g and %.4g high, which is very %s for a body of radius %g; if it "
                         "is in other units, give %s (%s), and if it lies on its side, %s",
                         self->from.name, size.x, size.z, size.y, is_small ? "small" : "large", radius,
                         ADVICE(self, "--scale", "scale"), is_small ? "such as 100" : "0.01 for centimetres",
                         ADVICE(self, "--up z", "up z"));
}

static bool has_few_enough_cells(ng_vec3 size, double cell_size, bool is_sparse) {
    double width = ceil(size.x / cell_size);
    double depth = ceil(size.z / cell_size);
    if (is_sparse) return fmax(width, depth) <= NG_MAX_SPARSE_SIDE;
    return width * depth <= MOST_CELLS && fmax(width, depth) <= NG_MAX_SIDE;
}

/* The finest size of two significant digits, which reads well in a message and in a scene file. */
static double coarser_cell_size(ng_vec3 size, double too_fine, bool is_sparse) {
    for (int exponent = (int)floor(log10(too_fine)) - 1;; exponent++) {
        for (int digits = 10; digits < 100; digits++) {
            double cell_size = exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
            if (cell_size > too_fine && has_few_enough_cells(size, cell_size, is_sparse)) return cell_size;
        }
    }
}

static ng_status choose_cells(loader *self, ng_vec3 size) {
    const ng_load_options *options = &self->options;
    /* Through nanometres, so that a third of 0.3 is 0.1 and not a hair less. */
    double wanted = fmax(round(options->body_radius / CELLS_PER_RADIUS * 1e9), 1) / 1e9;
    double cell_size = options->flags & NG_LOAD_CELL_SIZE ? options->cell_size : wanted;
    if (options->flags & NG_LOAD_SIZE) size = (ng_vec3){options->size_x, 0, options->size_z};
    bool is_chosen = options->flags & (NG_LOAD_CELL_SIZE | NG_LOAD_NODE_RADIUS);
    if (!is_chosen && !(options->flags & NG_LOAD_NEEDS_CELLS) && !has_few_enough_cells(size, wanted, false))
        self->options.flags |= NG_LOAD_SPARSE;
    bool is_sparse = options->flags & NG_LOAD_SPARSE;
    if (!is_chosen && isfinite(size.x * size.z) && !has_few_enough_cells(size, wanted, is_sparse)) {
        cell_size = coarser_cell_size(size, wanted, is_sparse);
        NG_TRY(
            ng_scene_warn(self->scene, self->from.error,
                          "%s: the level is %.4g by %.4g, too large for cells of %g, so they are %g; narrow ways may "
                          "close, and %s changes that",
                          self->from.name, size.x, size.z, wanted, cell_size,
                          self->scene->source == NG_SOURCE_MODEL
                              ? ADVICE(self, "--cell-size, --scale or --skip", "cell_size, scale or skip")
                              : ADVICE(self, "--cell-size or --ground", "cell_size or ground")));
    }
    self->scene->world.node_radius = cell_size / 2;
    self->given |= NG_LOAD_NODE_RADIUS;
    return NG_OK;
}

static ng_vec3 size_of_ground(const ng_scene *scene) {
    ground_bounds ground;
    ng_scene_ground_bounds(scene, 0, &ground);
    return (ng_vec3){ground.high.x - ground.low.x, ground.high.y - ground.low.y, ground.high.z - ground.low.z};
}

ng_status ng_fit_level_to_body(loader *self, ng_vec3 size) {
    if (self->scene->agents.count == 0) NG_TRY(add_body(self));
    return choose_cells(self, size);
}

ng_status ng_read_level(loader *self) {
    ng_scene *scene = self->scene;
    scene->is_right_handed = true;
    scene->world.ground = NG_ALL_LAYERS;
    NG_TRY(add_model(self));
    ng_vec3 size = size_of_ground(scene);
    NG_TRY(warn_of_absurd_size(self, size));
    NG_TRY(ng_fit_level_to_body(self, size));
    NG_TRY(warn_of_surfaces(self, scene->obstacles.items[0].shape.mesh, size));
    return ng_source_blame(&self->from, WHOLE_FILE, ng_settle_world(self));
}
