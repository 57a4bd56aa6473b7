#include "scene/import/loader.h"

#include "scene/ground.h"
#include "scene/io/spelling.h"

#include <stdio.h>

static void apply_overrides(loader *self) {
    const ng_load_options *options = &self->options;
    ng_world_desc *world = &self->scene->world;
    if (options->flags & NG_LOAD_SIZE) {
        world->size_x = options->size_x;
        world->size_z = options->size_z;
    }
    if (options->flags & NG_LOAD_NODE_RADIUS) world->node_radius = options->node_radius;
    if (options->flags & NG_LOAD_CELL_SIZE) world->cell_size = options->cell_size;
    if (options->flags & NG_LOAD_ORIGIN) world->origin = options->origin;
    if (options->flags & NG_LOAD_SPARSE) world->flags |= NG_WORLD_SPARSE;
    self->given |= options->flags;
}

/* A map's cells are its pixels, so whichever of the size and the cell size is known decides the other. */
static void fit_to_map(loader *self) {
    const raster *map = &self->scene->map;
    ng_world_desc *world = &self->scene->world;
    bool size_wins = (self->options.flags & (NG_LOAD_SIZE | NG_LOAD_CELL_SIZE)) == NG_LOAD_SIZE ||
                     !(self->given & NG_LOAD_CELL_SIZE);
    if ((self->given & NG_LOAD_SIZE) && size_wins)
        world->cell_size = world->size_x / map->width;
    else if (!(self->given & NG_LOAD_CELL_SIZE))
        world->cell_size =
            map->source == NG_SOURCE_IMAGE && (self->given & NG_LOAD_NODE_RADIUS) ? 2 * world->node_radius : 1;
    bool is_rescaled = (self->options.flags & (NG_LOAD_SIZE | NG_LOAD_CELL_SIZE)) == NG_LOAD_CELL_SIZE;
    if (!(self->given & NG_LOAD_SIZE) || is_rescaled) {
        world->size_x = map->width * world->cell_size;
        world->size_z = map->depth * world->cell_size;
    }
    if (!(self->given & NG_LOAD_NODE_RADIUS)) world->node_radius = world->cell_size / 2;
    self->given |= NG_LOAD_SIZE | NG_LOAD_NODE_RADIUS;
}

/* Along one axis, from the origin or about the centre, whichever is known. */
static double extent_over_ground(const loader *self, double origin, double center, double low, double high) {
    bool is_centered = self->has_center && !(self->given & NG_LOAD_ORIGIN);
    double extent = is_centered ? 2 * fmax(high - center, center - low) : high - origin;
    return ng_whole_cells_over(extent, scene_cell_size(self->scene));
}

static ng_status require_node_radius(const loader *self) {
    if (self->given & NG_LOAD_NODE_RADIUS) return NG_OK;
    return lacks(NG_FAIL(self->from.error, NG_ERROR_ARGUMENT, "world needs 'node_radius'"), self,
                 "options.node_radius");
}

static ng_status fit_to_ground(loader *self) {
    ng_world_desc *world = &self->scene->world;
    ng_error *error = self->from.error;
    bool is_placed = (self->given & NG_LOAD_ORIGIN) || self->has_center;
    if (is_placed && (self->given & NG_LOAD_SIZE)) return NG_OK;
    NG_TRY(require_node_radius(self));
    NG_TRY(ng_check_positive(world->node_radius, NG_MAX_LENGTH, "node_radius", error));
    ground_bounds ground;
    if (!ng_scene_ground_bounds(self->scene, 0, &ground)) {
        if (self->given & NG_LOAD_SIZE) return NG_OK;
        return lacks(NG_FAIL(error, NG_ERROR_ARGUMENT, "world needs 'size', since no obstacle is on a ground layer"),
                     self, "options.size");
    }
    if (!is_placed) {
        world->origin = ground.low;
        self->given |= NG_LOAD_ORIGIN;
    }
    if (self->given & NG_LOAD_SIZE) return NG_OK;
    world->size_x = extent_over_ground(self, world->origin.x, self->center.x, ground.low.x, ground.high.x);
    world->size_z = extent_over_ground(self, world->origin.z, self->center.z, ground.low.z, ground.high.z);
    self->given |= NG_LOAD_SIZE;
    return NG_OK;
}

ng_status ng_settle_world(loader *self) {
    ng_world_desc *world = &self->scene->world;
    ng_error *error = self->from.error;
    apply_overrides(self);
    if (self->given & NG_LOAD_CELL_SIZE) NG_TRY(ng_check_positive(world->cell_size, NG_MAX_LENGTH, "cell_size", error));
    if (self->scene->map.tiles.count > 0) fit_to_map(self);
    if (world->ground) NG_TRY(fit_to_ground(self));
    if (!(self->given & NG_LOAD_SIZE))
        return lacks(NG_FAIL(error, NG_ERROR_ARGUMENT, "world needs 'size'"), self, "options.size");
    NG_TRY(require_node_radius(self));
    NG_TRY(ng_check_positive(world->size_x, INFINITY, "size along x", error));
    NG_TRY(ng_check_positive(world->size_z, INFINITY, "size along z", error));
    if (NG_MAX(world->size_x, world->size_z) > NG_MAX_LENGTH)
        return NG_FAIL_FIELD(error, NG_ERROR_LIMIT, "size is over the limit of %g units, and %d cells a side",
                             NG_MAX_LENGTH, scene_is_sparse(self->scene) ? NG_MAX_SPARSE_SIDE : NG_MAX_SIDE);
    if (!(self->given & NG_LOAD_ORIGIN))
        world->origin =
            (ng_vec3){self->center.x - world->size_x / 2, self->center.y, self->center.z - world->size_z / 2};
    return ng_scene_set_world(self->scene, world, error);
}

static ng_status add_to_mask(loader *self, const char *key, const char *name, uint32_t *mask) {
    ng_scene *scene = self->scene;
    double number;
    bool by_number = scene->source == NG_SOURCE_UNITY && ng_parse_number(name, &number);
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        if (!is_same_text(name, ng_scene_layer_name(scene, layer)) && !(by_number && number == layer)) continue;
        *mask |= 1u << layer;
        return NG_OK;
    }
    const char *names[NG_MAX_LAYERS];
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) names[layer] = ng_scene_layer_name(scene, layer);
    const char *nearest = ng_nearest_word(name, names, scene->layer_count);
    return ng_scene_warn(scene, self->from.error, "%s: %s names '%.60s', which is none of its layers%s%.60s%s",
                         self->from.name, key, name, nearest ? "; did you mean '" : "", nearest ? nearest : "",
                         nearest ? "'?" : "");
}

static ng_status read_mask(loader *self, const char *key, const char *names, uint32_t *mask) {
    *mask = 0;
    for (const char *at = names; *at; at += *at == ',') {
        char name[256];
        size_t length = strcspn(at, ",");
        snprintf(name, sizeof name, "%.*s", (int)NG_MIN(length, sizeof name - 1), at);
        at += length;
        if (*ng_trim(name)) NG_TRY(add_to_mask(self, key, ng_trim(name), mask));
    }
    return NG_OK;
}

ng_status ng_override_layers(loader *self) {
    if (!self->options.unwalkable) return NG_OK;
    NG_TRY(read_mask(self, "unwalkable", self->options.unwalkable, &self->scene->world.unwalkable));
    self->options.unwalkable = NULL;
    return NG_OK;
}

ng_status ng_override_ground(loader *self) {
    const char *names = self->options.ground;
    uint32_t *ground = &self->scene->world.ground;
    if (!names) return NG_OK;
    self->options.ground = NULL;
    *ground = NG_ALL_LAYERS;
    if (is_same_text(names, "all")) return NG_OK;
    NG_TRY(read_mask(self, "ground", names, ground));
    /* The world would be flat, which is far from what was asked for. */
    if (*ground || !*names) return NG_OK;
    return SOURCE_FAIL(&self->from, WHOLE_FILE, "ground names '%.60s', which is none of its layers", names);
}

/* The layer of `mask` that has this one's name but for case, or NULL. */
static const char *namesake_in(const ng_scene *scene, uint32_t mask, uint32_t layer) {
    if (mask >> layer & 1) return NULL;
    for (uint32_t other = 0; other < scene->layer_count; other++) {
        const char *name = ng_scene_layer_name(scene, other);
        if ((mask >> other & 1) && is_same_in_any_case(name, ng_scene_layer_name(scene, layer))) return name;
    }
    return NULL;
}

ng_status ng_warn_of_layer_case(loader *self) {
    ng_scene *scene = self->scene;
    uint32_t solid_layers = 0;
    for (size_t n = 0; n < scene_obstacle_total(scene); n++) {
        const ng_obstacle *shape = &scene_obstacle_at(scene, n)->shape;
        if (!(shape->flags & NG_OBSTACLE_COST_AREA)) solid_layers |= 1u << shape->layer;
    }
    solid_layers &= ~scene->world.ground;
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        if (!(solid_layers >> layer & 1)) continue;
        const char *namesake = namesake_in(scene, scene->world.unwalkable, layer);
        for (size_t n = 0; !namesake && n < scene->agents.count; n++)
            namesake = namesake_in(scene, scene->agents.items[n].body.unwalkable, layer);
        if (namesake)
            NG_TRY(ng_scene_warn(
                scene, self->from.error,
                "%s: obstacles on the layer '%.60s' do not block, since unwalkable names '%.60s' and case counts",
                self->from.name, ng_scene_layer_name(scene, layer), namesake));
    }
    return NG_OK;
}

ng_status ng_check_scale(ng_vec3 scale, ng_error *error) {
    NG_TRY(ng_check_point(scale, NG_MAX_LENGTH, "scale", error));
    if (scale.x != 0 && scale.y != 0 && scale.z != 0) return NG_OK;
    return NG_REFUSE(error, "scale must not be 0");
}

ng_status ng_check_map_size(const source *from, spot at, double width, double depth) {
    if (width < 1 || depth < 1) return SOURCE_FAIL(from, at, "the map has no cells");
    if (width <= NG_MAX_SIDE && depth <= NG_MAX_SIDE && width * depth <= NG_MAX_CELLS) return NG_OK;
    return SOURCE_LIMIT(from, at, "the map claims %.0f x %.0f cells; the limits are %d cells a side and %d in all",
                        width, depth, NG_MAX_SIDE, NG_MAX_CELLS);
}
