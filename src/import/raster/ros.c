#include "import/raster/ros.h"

#include "import/raster/image.h"
#include "io/yaml/values.h"

enum { IMAGE, RESOLUTION, ORIGIN, OCCUPIED, FREE, NEGATE, MODE, KEY_COUNT };
static const char *const keys[KEY_COUNT] = {"image",       "resolution", "origin", "occupied_thresh",
                                            "free_thresh", "negate",     "mode"};
enum { TRINARY, SCALE, RAW };

typedef struct pixel_rule {
    bool is_negated, is_raw;
    double occupied, free;
} pixel_rule;

static uint8_t classify(void *rule, pixel seen) {
    const pixel_rule *self = rule;
    double grey = grey_of(seen);
    /* A raw pixel is its own occupancy, in per cent. */
    double occupancy = self->is_raw ? round(grey * 255) / 100 : self->is_negated ? grey : 1 - grey;
    /* A threshold of 0.2 is meant to take in a grey of exactly 0.2, however the two were rounded. */
    const double rounding = 1e-12;
    if (seen.alpha < seen.full || occupancy > 1) return TILE_UNKNOWN;
    return occupancy + rounding >= self->occupied ? TILE_BLOCKED
           : occupancy - rounding <= self->free   ? TILE_WALKABLE
                                                  : TILE_UNKNOWN;
}

static ng_status read_rule(const fields *from, pixel_rule *rule, uint32_t *mode) {
    ng_error *error = from->reader->from->error;
    *rule = (pixel_rule){0};
    NG_TRY(ng_field_number(from, OCCUPIED, &rule->occupied));
    NG_TRY(ng_field_number(from, FREE, &rule->free));
    NG_TRY(ng_field_switch(from, NEGATE, &rule->is_negated));
    NG_TRY(ng_field_choice(from, MODE, "trinary|scale|raw", mode));
    rule->is_raw = *mode == RAW;
    NG_TRY(ng_fields_blame(from, ng_check_range(rule->occupied, 0, 1, keys[OCCUPIED], error)));
    return ng_fields_blame(from, ng_check_range(rule->free, 0, rule->occupied, keys[FREE], error));
}

static ng_status read_placement(loader *self, const fields *from) {
    ng_world_desc *world = &self->scene->world;
    const source *file = from->reader->from;
    double origin[3] = {0};
    size_t count;
    NG_TRY(ng_field_number(from, RESOLUTION, &world->cell_size));
    NG_TRY(ng_fields_blame(from, ng_check_positive(world->cell_size, NG_MAX_LENGTH, keys[RESOLUTION], file->error)));
    NG_TRY(ng_field_numbers(from, ORIGIN, "three numbers, [x, y, yaw]", 3, 3, origin, &count));
    world->origin = (ng_vec3){origin[0], 0, origin[1]};
    world->flags = NG_WORLD_EDGE_WALL;
    self->given |= NG_LOAD_CELL_SIZE;
    if (origin[2] == 0) return NG_OK;
    return ng_scene_warn(self->scene, file->error,
                         "%s:%u: the origin's yaw of %g is ignored, as Nav2's costmap ignores it", file->name,
                         from->values[ORIGIN]->at.line, origin[2]);
}

static ng_status read_picture(loader *self, const fields *from, pixel_rule *rule) {
    const char *name = NULL;
    NG_TRY(ng_field_string(from, IMAGE, &name));
    source image;
    text path = {.allocator = &self->scene->allocator};
    ng_status status = ng_source_read_beside(&image, from->reader->from, name, &path);
    if (status == NG_OK) status = ng_read_image(&(image_reader){&image, self->scene, true, classify, rule});
    if (status == NG_OK) status = ng_scene_keep_file(self->scene, image.name, &self->scene->map.image, image.error);
    ng_text_free(&image.content);
    ng_text_free(&path);
    return ng_source_blame(from->reader->from, from->values[IMAGE]->at, status);
}

/* Nav2 passes over keys that it does not know, and other tools do add some. */
static ng_status find_values(loader *self, fields *from) {
    const source *file = from->reader->from;
    if (from->map->kind != NODE_MAP)
        return SOURCE_FAIL(file, from->map->at, "a ROS map is keys with values, such as 'image:'");
    for (const node *name = node_next(from->map, NULL); name; name = node_next(from->map, name + name->size)) {
        const char *spelt = node_text(from->reader, name);
        size_t key = 0;
        while (key < KEY_COUNT && !is_same_text(spelt, keys[key])) key++;
        if (key == KEY_COUNT)
            NG_TRY(ng_scene_warn(self->scene, file->error,
                                 "%s:%u: the key '%.60s' is not one of a ROS map's, and is ignored", file->name,
                                 name->at.line, spelt));
        else if (from->values[key])
            return SOURCE_FAIL(file, name->at, "the key '%s' is repeated", spelt);
        else
            from->values[key] = node_resolve(from->reader, name + name->size);
    }
    for (int key = 0; key <= NEGATE; key++) NG_TRY(ng_fields_require(from, key));
    return NG_OK;
}

static ng_status read_document(loader *self, yaml_reader *yaml) {
    fields from = {yaml, NULL, "a ROS map", keys, KEY_COUNT, {0}};
    pixel_rule rule;
    uint32_t mode = TRINARY;
    NG_TRY(ng_yaml_read(yaml, &from.map));
    NG_TRY(find_values(self, &from));
    NG_TRY(read_rule(&from, &rule, &mode));
    NG_TRY(read_placement(self, &from));
    NG_TRY(read_picture(self, &from, &rule));
    const raster *map = &self->scene->map;
    if (mode == TRINARY || !memchr(map->tiles.items, TILE_UNKNOWN, map->tiles.count)) return NG_OK;
    return ng_scene_warn(self->scene, yaml->from->error,
                         "%s: cells between the two thresholds count as unknown, not as graded costs",
                         yaml->from->name);
}

ng_status ng_read_ros_map(loader *self, source *from) {
    yaml_reader yaml;
    ng_status status = ng_yaml_open(&yaml, from, from->content.items, from->content.count, 0);
    if (status == NG_OK) status = read_document(self, &yaml);
    ng_yaml_close(&yaml);
    return status;
}
