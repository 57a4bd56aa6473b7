#include "scene/paint.h"

enum { MOST_PATCHES = 1 << 20 };

static const ng_paint no_paint = {.struct_size = sizeof(ng_paint), .cost = 1};

void ng_paint_init(ng_paint *paint, size_t size) {
    ng_struct_export(paint, size, &no_paint, sizeof no_paint);
}

static ng_status import_paint(ng_paint *ours, const ng_paint *theirs, ng_error *error) {
    *ours = no_paint;
    NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "paint", error));
    NG_TRY(ng_check_flags(ours->flags, NG_PAINT_BLOCKED, "flags", error));
    NG_TRY(ng_check_point(ours->from, NG_MAX_LENGTH, "from", error));
    NG_TRY(ng_check_point(ours->to, NG_MAX_LENGTH, "to", error));
    NG_TRY(ng_check_range(ours->cost, NG_MIN_COST, NG_MAX_COST, "cost", error));
    ours->from.y = ours->to.y = 0;
    if (ours->from.x < ours->to.x && ours->from.z < ours->to.z) return NG_OK;
    return NG_REFUSE(error, "to must be beyond from, in both x and z");
}

static ng_status reserve_patches(ng_scene *scene, size_t more, ng_error *error) {
    if (scene->paint.count + more > MOST_PATCHES)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the limit is %d patches of paint", MOST_PATCHES);
    return NG_RESERVE(&scene->allocator, scene->paint, scene->paint.count + more) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_scene_append_paint(ng_scene *scene, const ng_paint *paint, ng_error *error) {
    NG_TRY(reserve_patches(scene, 1, error));
    NG_TRY(import_paint(&scene->paint.items[scene->paint.count], paint, error));
    scene->paint.count++;
    return NG_OK;
}

static bool overlap(const ng_paint *a, const ng_paint *b) {
    return a->from.x < b->to.x && b->from.x < a->to.x && a->from.z < b->to.z && b->from.z < a->to.z;
}

/* Writes what is left of a patch round a hole, and returns how many parts that is, at most four. */
static size_t cut_round(ng_paint patch, const ng_paint *hole, ng_paint *parts) {
    ng_paint *next = parts;
    if (patch.from.z < hole->from.z) {
        *next = patch;
        next++->to.z = hole->from.z;
        patch.from.z = hole->from.z;
    }
    if (patch.to.z > hole->to.z) {
        *next = patch;
        next++->from.z = hole->to.z;
        patch.to.z = hole->to.z;
    }
    if (patch.from.x < hole->from.x) {
        *next = patch;
        next++->to.x = hole->from.x;
    }
    if (patch.to.x > hole->to.x) {
        *next = patch;
        next++->from.x = hole->to.x;
    }
    return (size_t)(next - parts);
}

/* From the back, in place, so that the parts of each keep its turn. There is room for them. */
static void cut_hole(ng_scene *scene, const ng_paint *hole) {
    ng_paint *end = scene->paint.items + scene->paint.capacity;
    ng_paint *first = end;
    for (size_t n = scene->paint.count; n-- > 0;) {
        ng_paint parts[4] = {scene->paint.items[n]};
        size_t count = overlap(parts, hole) ? cut_round(parts[0], hole, parts) : 1;
        first -= count;
        memcpy(first, parts, count * sizeof *parts);
    }
    scene->paint.count = (size_t)(end - first);
    memmove(scene->paint.items, first, scene->paint.count * sizeof *first);
}

static bool make_one_rectangle(const ng_paint *a, const ng_paint *b) {
    bool are_in_row = a->from.z == b->from.z && a->to.z == b->to.z && (a->to.x == b->from.x || b->to.x == a->from.x);
    bool are_in_column = a->from.x == b->from.x && a->to.x == b->to.x && (a->to.z == b->from.z || b->to.z == a->from.z);
    return a->flags == b->flags && a->cost == b->cost && (are_in_row || are_in_column);
}

static bool is_covered(const ng_scene *scene, size_t number) {
    for (size_t n = number + 1; n < scene->paint.count; n++) {
        if (overlap(&scene->paint.items[number], &scene->paint.items[n])) return true;
    }
    return false;
}

/* Takes one neighbour into `grown`, if there is one. */
static bool absorb_neighbour(ng_scene *scene, ng_paint *grown) {
    for (size_t n = scene->paint.count; n-- > 0;) {
        ng_paint *other = &scene->paint.items[n];
        if (!make_one_rectangle(grown, other) || is_covered(scene, n)) continue;
        grown->from = (ng_vec3){fmin(grown->from.x, other->from.x), 0, fmin(grown->from.z, other->from.z)};
        grown->to = (ng_vec3){fmax(grown->to.x, other->to.x), 0, fmax(grown->to.z, other->to.z)};
        memmove(other, other + 1, (--scene->paint.count - n) * sizeof *other);
        return true;
    }
    return false;
}

ng_status ng_scene_add_paint(ng_scene *scene, const ng_paint *paint, ng_error *error) {
    NG_REQUIRE(scene, error);
    ng_paint added;
    NG_TRY(import_paint(&added, paint, error));
    double width = scene->world.size_x / scene_cell_size(scene), depth = scene->world.size_z / scene_cell_size(scene);
    if (scene_is_sparse(scene) && (NG_MAX(width, depth) > NG_MAX_SIDE || width * depth > NG_MAX_CELLS))
        return NG_FAIL(error, NG_ERROR_LIMIT,
                       "paint is kept for every cell, and this world has too many; use an obstacle or a cost area");
    size_t covered = 0;
    for (size_t n = 0; n < scene->paint.count; n++) covered += overlap(&scene->paint.items[n], &added);
    NG_TRY(reserve_patches(scene, 3 * covered + 1, error));
    if (covered > 0) cut_hole(scene, &added);
    if (added.flags == 0 && added.cost == 1) return NG_OK;
    while (absorb_neighbour(scene, &added)) continue;
    scene->paint.items[scene->paint.count++] = added;
    return NG_OK;
}

ng_status ng_scene_get_paint(const ng_scene *scene, uint32_t number, ng_paint *paint, size_t size, ng_error *error) {
    NG_TRY(scene_check_number(scene, number, SCENE_COUNT(scene, paint), "patch of paint", error));
    NG_REQUIRE(paint, error);
    ng_struct_export(paint, size, &scene->paint.items[number], sizeof(ng_paint));
    return NG_OK;
}

typedef struct tile_layer {
    const ng_scene *scene;
    ng_world *world;
    ng_world_info cells;
    uint8_t *walkable; /* A row of each. */
    float *factors;
    ng_error *error;
} tile_layer;

static int32_t first_cell_from(double from, double origin, double cell_size, int32_t count) {
    return (int32_t)ng_clamp(ceil((from - origin) / cell_size - 0.5), 0, count);
}

/* Of the part of a patch that is in `area`, which may be NULL. */
static ng_rect cells_under(const tile_layer *self, const ng_paint *patch, const ng_paint *area) {
    const ng_world_info *cells = &self->cells;
    if (!area) area = patch;
    int32_t i = first_cell_from(fmax(patch->from.x, area->from.x), cells->origin.x, cells->cell_size, cells->width);
    int32_t k = first_cell_from(fmax(patch->from.z, area->from.z), cells->origin.z, cells->cell_size, cells->depth);
    return (ng_rect){
        i, k, first_cell_from(fmin(patch->to.x, area->to.x), cells->origin.x, cells->cell_size, cells->width) - i,
        first_cell_from(fmin(patch->to.z, area->to.z), cells->origin.z, cells->cell_size, cells->depth) - k};
}

/* Of a graded tile and the paint on it, the dearer counts. */
static float factor_of(uint8_t tile, double painted) {
    if (grade_of(tile) == 0) return (float)painted;
    return (float)fmax(grade_of(tile) < FULL_GRADE ? (double)FULL_GRADE / (FULL_GRADE - grade_of(tile)) : NG_MAX_COST,
                       painted);
}

/* `patch` is NULL for the map alone. Paint never opens a cell that the map blocks. */
static ng_status write_tiles(const tile_layer *self, ng_rect cells, const ng_paint *patch, bool has_costs) {
    const raster *map = &self->scene->map;
    bool blocks = patch && (patch->flags & NG_PAINT_BLOCKED);
    for (int32_t k = cells.k; cells.width > 0 && k < cells.k + cells.depth; k++) {
        ng_rect row = {cells.i, k, cells.width, 1};
        const uint8_t *tiles =
            map->tiles.count > 0 ? map->tiles.items + (size_t)k * (size_t)map->width + cells.i : NULL;
        bool writes_costs = has_costs;
        for (int32_t n = 0; n < cells.width; n++) {
            uint8_t tile = tiles ? tiles[n] : TILE_WALKABLE;
            self->walkable[n] = !blocks && (tile == TILE_UNKNOWN ? map->unknown_is_walkable : tile != TILE_BLOCKED);
            writes_costs |= tile > TILE_UNKNOWN;
        }
        NG_TRY(ng_world_write_walkable(self->world, row, self->walkable, self->error));
        if (!writes_costs) continue;
        for (int32_t n = 0; n < cells.width; n++)
            self->factors[n] = factor_of(tiles ? tiles[n] : TILE_WALKABLE, patch ? patch->cost : 1);
        NG_TRY(ng_world_write_costs(self->world, row, self->factors, self->error));
    }
    return NG_OK;
}

static ng_status lay_all(const tile_layer *self, const ng_paint *area) {
    const ng_scene *scene = self->scene;
    bool has_costs = area != NULL;
    if (area) NG_TRY(write_tiles(self, cells_under(self, area, NULL), NULL, true));
    if (!area && scene->map.tiles.count > 0)
        NG_TRY(write_tiles(self, (ng_rect){0, 0, self->cells.width, self->cells.depth}, NULL, false));
    for (size_t n = 0; n < scene->paint.count; n++) {
        const ng_paint *patch = &scene->paint.items[n];
        has_costs = has_costs || patch->cost != 1;
        if (!area || overlap(patch, area)) NG_TRY(write_tiles(self, cells_under(self, patch, area), patch, has_costs));
    }
    return NG_OK;
}

ng_status ng_lay_tiles(const ng_scene *scene, ng_world *world, const ng_paint *area, ng_error *error) {
    if (!area && scene->map.tiles.count == 0 && scene->paint.count == 0) return NG_OK;
    ng_paint checked;
    if (area) NG_TRY(import_paint(&checked, area, error));
    tile_layer self = {.scene = scene, .world = world, .error = error};
    ng_world_get_info(world, &self.cells, sizeof self.cells);
    self.walkable = ng_allocate(&scene->allocator, (size_t)self.cells.width, sizeof *self.walkable);
    self.factors = ng_allocate(&scene->allocator, (size_t)self.cells.width, sizeof *self.factors);
    ng_status status = self.walkable && self.factors ? lay_all(&self, area ? &checked : NULL) : NG_OUT_OF_MEMORY(error);
    ng_release(&scene->allocator, self.walkable);
    ng_release(&scene->allocator, self.factors);
    return status;
}
