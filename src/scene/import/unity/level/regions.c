#include "scene/import/unity/level/regions.h"

#include "scene/import/unity/level/mesh_colliders.h"
#include "scene/import/unity/lists.h"
#include "scene/import/unity/meshes/assets.h"

/* The script adds a penalty to the 10 that a straight step costs. */
#define COST_OF_STEP 10.0
/* How far above and below the grid its ray reaches, and how far an area on a flat world does, to be out of the way. */
#define RAY_REACH 50.0
#define FLAT_REACH 0.05

uint32_t ng_unity_region_layers(const unity_level *level, uint32_t script) {
    unity_row regions = unity_row_of(&level->project, &level->objects[script], ROW_OF_REGIONS);
    uint32_t layers = 0;
    for (size_t n = 0; n + NUMBERS_A_REGION <= regions.count; n += NUMBERS_A_REGION)
        layers |= isnan(regions.items[n + REGION_MASK]) ? 0 : mask_of(regions.items[n + REGION_MASK]);
    return layers;
}

static double factor_of_layer(const unity_level *level, uint32_t script, uint32_t layer) {
    unity_row regions = unity_row_of(&level->project, &level->objects[script], ROW_OF_REGIONS);
    for (size_t n = 0; n + NUMBERS_A_REGION <= regions.count; n += NUMBERS_A_REGION) {
        const double *region = regions.items + n;
        if (!isnan(region[REGION_MASK] + region[REGION_PENALTY]) && (mask_of(region[REGION_MASK]) >> layer & 1))
            return 1 + region[REGION_PENALTY] / COST_OF_STEP;
    }
    return 1;
}

typedef struct region_maker {
    unity_level *level;
    ng_scene *scene;
    label name;
    ng_obstacle collider;
    ng_vec3 low, high; /* Round the collider. */
    ng_obstacle area;  /* With its cost, and a box's height and middle. */
} region_maker;

static ng_status add_area(const region_maker *self, const ng_obstacle *area) {
    const loader *load = self->level->project.load;
    return ng_source_blame(
        &load->from, WHOLE_FILE,
        ng_scene_add_obstacle(self->scene, scene_string(self->scene, self->name), area, load->from.error));
}

static ng_status add_rectangle(const region_maker *self, ng_vec3 low, ng_vec3 high) {
    ng_obstacle area = self->area;
    area.position =
        (ng_vec3){ng_unity_tidy((low.x + high.x) / 2), area.position.y, ng_unity_tidy((low.z + high.z) / 2)};
    area.size = (ng_vec3){tidy_length(high.x - low.x), area.size.y, tidy_length(high.z - low.z)};
    return add_area(self, &area);
}

/* The cells of a rectangle, and whether each one's centre is over the collider. */
typedef struct shadow {
    ng_vec3 corner;
    double cell_size;
    int32_t width, depth;
    bool *is_over;
} shadow;

static int32_t first_center_from(double from, double cell_size, int32_t count) {
    return (int32_t)ng_clamp(ceil(from / cell_size - 0.5 - 1e-9), 0, count);
}

/* The corners are from the shadow's own. */
static void shade_triangle(shadow *self, const ng_vec3 corners[3]) {
    double high_z = fmax(corners[0].z, fmax(corners[1].z, corners[2].z));
    double low_z = fmin(corners[0].z, fmin(corners[1].z, corners[2].z));
    for (int32_t k = first_center_from(low_z, self->cell_size, self->depth); k < self->depth; k++) {
        double z = (k + 0.5) * self->cell_size;
        if (z > high_z) break;
        double left = INFINITY;
        double right = -INFINITY;
        for (int n = 0; n < 3; n++) {
            ng_vec3 a = corners[n];
            ng_vec3 b = corners[(n + 1) % 3];
            if (a.z == b.z || z < fmin(a.z, b.z) || z > fmax(a.z, b.z)) continue;
            double x = a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z);
            left = fmin(left, x);
            right = fmax(right, x);
        }
        for (int32_t i = first_center_from(left, self->cell_size, self->width);
             i < self->width && (i + 0.5) * self->cell_size <= right; i++)
            self->is_over[(size_t)k * (size_t)self->width + (size_t)i] = true;
    }
}

static ng_status shade_collider(const region_maker *self, shadow *cells) {
    ng_obstacle shape = self->collider;
    if (shape.shape != NG_SHAPE_MESH) {
        static const int64_t ids[] = {
            [NG_SHAPE_SPHERE] = SPHERE_MESH, [NG_SHAPE_BOX] = CUBE_MESH, [NG_SHAPE_CAPSULE] = CAPSULE_MESH};
        uint32_t number;
        NG_TRY(ng_unity_find_built_in_mesh(self->level, ids[shape.shape], &number));
        shape.mesh = self->level->project.meshes.items[number].surface;
        double across = 2 * shape.radius;
        if (shape.shape != NG_SHAPE_BOX)
            shape.size = (ng_vec3){across, shape.shape == NG_SHAPE_SPHERE ? across : shape.height / 2, across};
    }
    ng_vec3 corners[3];
    for (size_t n = 0; ng_mesh_copy_triangles(shape.mesh, n, 1, corners) == 1; n++) {
        for (ng_vec3 *each = corners; each < corners + NG_COUNT(corners); each++) {
            *each = ng_quat_rotate(shape.rotation,
                                   (ng_vec3){each->x * shape.size.x, each->y * shape.size.y, each->z * shape.size.z});
            each->x += shape.position.x - cells->corner.x;
            each->z += shape.position.z - cells->corner.z;
        }
        shade_triangle(cells, corners);
    }
    return NG_OK;
}

static ng_vec3 corner_of(const shadow *cells, int32_t i, int32_t k) {
    return (ng_vec3){cells->corner.x + i * cells->cell_size, 0, cells->corner.z + k * cells->cell_size};
}

static ng_status add_runs(const region_maker *self, const shadow *cells) {
    for (int32_t k = 0; k < cells->depth; k++) {
        const bool *row = cells->is_over + (size_t)k * (size_t)cells->width;
        for (int32_t i = 0; i < cells->width; i++) {
            int32_t first = i;
            while (i < cells->width && row[i]) i++;
            if (i > first) NG_TRY(add_rectangle(self, corner_of(cells, first, k), corner_of(cells, i, k + 1)));
        }
    }
    return NG_OK;
}

/* A shape that is not the same at every height becomes a box for each run of the cells under it. */
static ng_status add_shadow(const region_maker *self) {
    ng_world_info world;
    NG_TRY(ng_world_desc_check(&self->scene->world, &world, sizeof world, self->level->project.error));
    shadow cells = {.corner = world.origin, .cell_size = world.cell_size};
    int32_t i = first_center_from(self->low.x - world.origin.x, world.cell_size, world.width);
    int32_t k = first_center_from(self->low.z - world.origin.z, world.cell_size, world.depth);
    cells.width = first_center_from(self->high.x - world.origin.x + world.cell_size, world.cell_size, world.width) - i;
    cells.depth = first_center_from(self->high.z - world.origin.z + world.cell_size, world.cell_size, world.depth) - k;
    cells.corner = corner_of(&cells, i, k);
    cells.is_over =
        ng_allocate_zeroed(&self->scene->allocator, (size_t)cells.width * (size_t)cells.depth + 1, sizeof(bool));
    ng_status status = cells.is_over ? shade_collider(self, &cells) : NG_OUT_OF_MEMORY(self->level->project.error);
    if (status == NG_OK) status = add_runs(self, &cells);
    ng_release(&self->scene->allocator, cells.is_over);
    return status;
}

static bool is_terrain(const ng_obstacle *shape) {
    ng_mesh_info info = {0};
    if (shape->mesh) ng_mesh_get_info(shape->mesh, &info, sizeof info);
    return info.flags & NG_MESH_HEIGHTMAP;
}

/* The ray meets the highest collider first. */
static ng_status add_region(region_maker *self, double factor) {
    const ng_world_desc *world = &self->scene->world;
    NG_TRY(ng_obstacle_bounds(&self->collider, &self->low, &self->high, self->level->project.error));
    if (self->low.y > world->origin.y + RAY_REACH || self->high.y < world->origin.y - RAY_REACH) return NG_OK;
    ng_obstacle *area = &self->area;
    ng_obstacle_init(area, sizeof *area);
    area->shape = NG_SHAPE_BOX;
    area->flags = NG_OBSTACLE_COST_AREA;
    area->layer = self->collider.layer;
    area->cost = ng_clamp(factor, NG_MIN_COST, NG_MAX_COST);
    area->priority = (int32_t)round(1e4 * fmin(self->high.y - world->origin.y, RAY_REACH));
    area->position.y = world->origin.y;
    area->size.y = 2 * (world->ground ? RAY_REACH : FLAT_REACH);
    if (area->cost != factor)
        NG_TRY(ng_unity_note(&self->level->notes, scene_string(self->scene, self->name), FATE_APPROXIMATED,
                             "its terrain penalty is beyond a cost factor's range of 0.1 to 1000"));
    if (is_terrain(&self->collider)) return add_rectangle(self, self->low, self->high);
    if (!is_upright_box(&self->collider)) return add_shadow(self);
    area->position = (ng_vec3){self->collider.position.x, area->position.y, self->collider.position.z};
    area->rotation = self->collider.rotation;
    area->size = (ng_vec3){self->collider.size.x, area->size.y, self->collider.size.z};
    return add_area(self, area);
}

ng_status ng_unity_add_regions(unity_level *level, uint32_t script) {
    ng_scene *scene = level->project.load->scene;
    for (size_t n = 0, count = scene->obstacles.count; n < count; n++) {
        region_maker self = {.level = level,
                             .scene = scene,
                             .name = scene->obstacles.items[n].name,
                             .collider = scene->obstacles.items[n].shape};
        if (level->region_layers >> self.collider.layer & 1)
            NG_TRY(add_region(&self, factor_of_layer(level, script, self.collider.layer)));
    }
    return NG_OK;
}
