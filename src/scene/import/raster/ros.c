#include "scene/import/raster/ros.h"

#include "scene/import/raster/image.h"
#include "scene/io/files.h"
#include "scene/io/yaml/json.h"
#include "scene/io/yaml/values.h"

enum { IMAGE, RESOLUTION, ORIGIN, OCCUPIED, FREE, NEGATE, MODE, KEY_COUNT };
static const char *const keys[KEY_COUNT] = {"image",       "resolution", "origin", "occupied_thresh",
                                            "free_thresh", "negate",     "mode"};
enum { TRINARY, SCALE, RAW };

/* What a map saver writes for an unknown cell. */
enum { UNKNOWN_GREY = 205 };

typedef struct pixel_rule {
    uint32_t mode;
    bool is_negated;
    double occupied, free;
    /* Pixels that deserve a warning. */
    size_t unknown_greys_read_as_free, disputed_colours;
} pixel_rule;

static uint8_t tile_of_grey(const pixel_rule *self, double grey) {
    if (self->mode == RAW) {
        long occupancy = lround(grey * 255);
        if (occupancy >= FULL_GRADE) return occupancy == FULL_GRADE ? TILE_BLOCKED : TILE_UNKNOWN;
        return (uint8_t)(occupancy == 0 ? TILE_WALKABLE : TILE_UNKNOWN + occupancy);
    }
    /* A threshold of 0.2 is meant to take in a grey of exactly 0.2, however the two were rounded. */
    const double rounding = 1e-12;
    double occupancy = self->is_negated ? grey : 1 - grey;
    if (occupancy + rounding >= self->occupied) return TILE_BLOCKED;
    if (occupancy - rounding <= self->free) return TILE_WALKABLE;
    if (self->mode == TRINARY) return TILE_UNKNOWN;
    double grade = rint(FULL_GRADE * (occupancy - self->free) / (self->occupied - self->free));
    return (uint8_t)(TILE_UNKNOWN + ng_clamp(grade, 1, FULL_GRADE - 1));
}

static uint8_t classify(void *rule, pixel seen) {
    pixel_rule *self = rule;
    if (seen.alpha < seen.full) return TILE_UNKNOWN;
    double grey = grey_of(seen);
    uint8_t tile = tile_of_grey(self, grey);
    if (seen.red != seen.green || seen.green != seen.blue) {
        double luminance = (0.299 * seen.red + 0.587 * seen.green + 0.114 * seen.blue) / seen.full;
        self->disputed_colours += tile_of_grey(self, luminance) != tile;
    } else if (seen.red * 255 == UNKNOWN_GREY * seen.full) {
        self->unknown_greys_read_as_free += tile != TILE_BLOCKED && tile != TILE_UNKNOWN;
    }
    return tile;
}

static ng_status warn_of_pixels(ng_scene *scene, const source *file, const pixel_rule *rule, bool is_mask) {
    if (rule->unknown_greys_read_as_free && !is_mask)
        NG_TRY(ng_scene_warn(scene, file->error,
                             "%s: under its %s, %llu pixels of grey 205 are free, though map savers write "
                             "that grey for unknown; %s",
                             file->name, rule->mode == SCALE ? "mode" : "free_thresh",
                             (unsigned long long)rule->unknown_greys_read_as_free,
                             rule->mode == SCALE ? "in scale mode only a transparent pixel is unknown"
                                                 : "free_thresh: 0.196 keeps them unknown"));
    if (!rule->disputed_colours) return NG_OK;
    return ng_scene_warn(scene, file->error,
                         "%s: %llu coloured pixels are read by the mean of red, green and blue, as up to ROS 2 "
                         "Humble, and would be read otherwise from Jazzy on; save the image in greys",
                         file->name, (unsigned long long)rule->disputed_colours);
}

static ng_status read_rule(const fields *from, pixel_rule *rule) {
    ng_error *error = from->reader->from->error;
    *rule = (pixel_rule){.mode = TRINARY};
    NG_TRY(ng_field_choice(from, MODE, "trinary|scale|raw", &rule->mode));
    if (rule->mode == RAW) return NG_OK;
    for (int key = OCCUPIED; key <= NEGATE; key++) NG_TRY(ng_fields_require(from, key));
    NG_TRY(ng_field_number(from, OCCUPIED, &rule->occupied));
    NG_TRY(ng_field_number(from, FREE, &rule->free));
    NG_TRY(ng_field_switch(from, NEGATE, &rule->is_negated));
    NG_TRY(ng_fields_blame(from, ng_check_range(rule->occupied, 0, 1, keys[OCCUPIED], error)));
    return ng_fields_blame(from, ng_check_range(rule->free, 0, rule->occupied, keys[FREE], error));
}

/* Some savers write a yaw that was never set. */
static bool spells_nan(const char *spelt) {
    return is_same_in_any_case(spelt + strspn(spelt, "+-."), "nan");
}

static ng_status read_origin(const fields *from, ng_vec3 *origin, double *yaw) {
    const source *file = from->reader->from;
    const node *list = from->values[ORIGIN];
    if (list->kind != NODE_LIST || list->children != 3)
        return SOURCE_FAIL(file, list->at, "origin must be three numbers, [x, y, yaw]");
    double *const parts[] = {&origin->x, &origin->z, yaw};
    const node *item = NULL;
    for (size_t n = 0; n < NG_COUNT(parts); n++) {
        item = node_next(list, item);
        const char *spelt = node_text(from->reader, item);
        if (parts[n] == yaw && spells_nan(spelt)) continue;
        NG_TRY(ng_source_blame(file, item->at, ng_parse_named_number(keys[ORIGIN], spelt, parts[n], file->error)));
    }
    return NG_OK;
}

static ng_status read_placement(ng_scene *scene, const fields *from, raster *map) {
    const source *file = from->reader->from;
    double yaw = 0;
    NG_TRY(ng_field_number(from, RESOLUTION, &map->resolution));
    NG_TRY(ng_fields_blame(from, ng_check_positive(map->resolution, NG_MAX_LENGTH, keys[RESOLUTION], file->error)));
    NG_TRY(read_origin(from, &map->origin, &yaw));
    if (yaw == 0) return NG_OK;
    return ng_scene_warn(scene, file->error, "%s:%u: the origin's yaw of %g is ignored, as Nav2's costmap ignores it",
                         file->name, from->values[ORIGIN]->at.line, yaw);
}

static ng_status exists_beside(const source *file, const char *name, bool *exists) {
    text path = {.allocator = file->content.allocator};
    ng_text_add_path_beside(&path, file->name, name);
    *exists = ng_file_kind(text_string(&path)) != FILE_ABSENT;
    bool failed = path.failed;
    ng_text_free(&path);
    return failed ? NG_OUT_OF_MEMORY(file->error) : NG_OK;
}

/* A saver writes the path that the image had on the robot, and the two files are then copied together. */
static ng_status locate_picture(ng_scene *scene, const source *file, const char **name) {
    const char *bare = *name + strlen(*name);
    while (bare > *name && bare[-1] != '/' && bare[-1] != '\\') bare--;
    bool is_where_named, is_beside;
    NG_TRY(exists_beside(file, *name, &is_where_named));
    NG_TRY(exists_beside(file, bare, &is_beside));
    if (is_where_named || !is_beside || !*bare) return NG_OK;
    NG_TRY(ng_scene_warn(scene, file->error, "%s: there is no %.300s, so the %.200s beside this file is read",
                         file->name, *name, bare));
    *name = bare;
    return NG_OK;
}

static ng_status read_picture(ng_scene *scene, const fields *from, pixel_rule *rule, raster *map) {
    const char *name = NULL;
    NG_TRY(ng_field_string(from, IMAGE, &name));
    NG_TRY(locate_picture(scene, from->reader->from, &name));
    source image;
    text path = {.allocator = &scene->allocator};
    ng_status status = ng_source_read_beside(&image, from->reader->from, name, &path);
    if (status == NG_OK)
        status = ng_read_image(&(image_reader){
            .from = &image, .scene = scene, .map = map, .top_row_last = true, .tile_of = classify, .rule = rule});
    if (status == NG_OK) status = ng_scene_keep_file(scene, image.name, &map->image, image.error);
    ng_text_free(&image.content);
    ng_text_free(&path);
    return ng_source_blame(from->reader->from, from->values[IMAGE]->at, status);
}

/* Nav2 passes over keys that it does not know, and other tools do add some. */
static ng_status warn_of_key(void *scene, const yaml_reader *yaml, const node *key) {
    return ng_scene_warn(scene, yaml->from->error, "%s:%u: the key '%.60s' is not one of a ROS map's, and is ignored",
                         yaml->from->name, key->at.line, node_text(yaml, key));
}

static ng_status read_document(ng_scene *scene, yaml_reader *yaml, raster *map) {
    fields from = {.reader = yaml,
                   .what = "a ROS map",
                   .keys = keys,
                   .key_count = KEY_COUNT,
                   .pass_over = warn_of_key,
                   .context = scene};
    pixel_rule rule;
    NG_TRY(ng_yaml_read(yaml, &from.map));
    if (from.map->kind != NODE_MAP)
        return SOURCE_FAIL(yaml->from, from.map->at, "a ROS map is keys with values, such as 'image:'");
    NG_TRY(ng_fields_take(&from, from.map));
    for (int key = IMAGE; key <= ORIGIN; key++) NG_TRY(ng_fields_require(&from, key));
    NG_TRY(read_rule(&from, &rule));
    NG_TRY(read_placement(scene, &from, map));
    NG_TRY(read_picture(scene, &from, &rule, map));
    return warn_of_pixels(scene, yaml->from, &rule, map != &scene->map);
}

ng_status ng_read_ros_raster(ng_scene *scene, source *from, raster *map) {
    yaml_reader yaml;
    ng_yaml_accept_json(from);
    ng_status status = ng_yaml_open(&yaml, from, from->content.items, from->content.count, 0);
    if (status == NG_OK) status = read_document(scene, &yaml, map);
    ng_yaml_close(&yaml);
    return status;
}

ng_status ng_read_ros_map(loader *self, source *from) {
    ng_scene *scene = self->scene;
    NG_TRY(ng_read_ros_raster(scene, from, &scene->map));
    scene->world.cell_size = scene->map.resolution;
    scene->world.origin.x = scene->map.origin.x;
    scene->world.origin.z = scene->map.origin.z;
    scene->world.flags = NG_WORLD_EDGE_WALL;
    self->given |= NG_LOAD_CELL_SIZE;
    return NG_OK;
}
