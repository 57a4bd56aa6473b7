#include "scene/import/raster/map.h"

#include "scene/import/identify.h"
#include "scene/import/raster/image.h"
#include "scene/import/raster/moving_ai.h"
#include "scene/import/raster/ros.h"

/* Greys up to the first may be a wall in a pale ink. So many of them are more than the soft edges of lines. */
enum { PALEST_WALL = 215, GREYS = 256, DOUBTFUL_PER_CENT = 2 };

typedef struct grey_rule {
    double threshold;
    size_t seen[GREYS];     /* How many pixels have each grey. */
    size_t walkable[GREYS]; /* And how many of those are walkable. */
} grey_rule;

/* A see-through pixel is seen against white, as an image viewer shows it. */
static uint8_t dark_is_blocked(void *rule, pixel seen) {
    const double rounding = 1e-9;
    grey_rule *self = rule;
    double opacity = (double)seen.alpha / seen.full;
    double grey = 255 * (grey_of(seen) * opacity + (1 - opacity)) + rounding;
    self->seen[(int)grey]++;
    if (grey < self->threshold) return TILE_BLOCKED;
    self->walkable[(int)grey]++;
    return TILE_WALKABLE;
}

/* A drawing is a few flat greys, with others only along its edges. Black does not count, as it may be the sea. */
static bool seems_heightmap(const grey_rule *rule, size_t pixels) {
    enum { FEWEST_SHADES = 16, FLAT_PER_CENT = 15, SHADED_PER_CENT = 40 };
    uint64_t lit = pixels - rule->seen[0], shaded = 0;
    int shades = 0;
    for (int grey = 1; grey <= PALEST_WALL; grey++) {
        uint64_t count = rule->seen[grey];
        shades += count > 0;
        if (count * 100 < lit * FLAT_PER_CENT) shaded += count;
    }
    return shades >= FEWEST_SHADES && shaded * 100 >= lit * SHADED_PER_CENT;
}

static const char *threshold_word(const ng_scene *scene) {
    return scene->names_flags ? "--threshold" : "threshold";
}

static ng_status warn_of_heightmap(ng_scene *scene, const source *from) {
    return ng_scene_warn(
        scene, from->error,
        "%s: this looks like a heightmap, but is read as walls where it is dark. To walk on it, make it "
        "an obstacle of type heightmap in a scene with ground; if it does show walls, give %s",
        from->name, threshold_word(scene));
}

static ng_status warn_of_greys(ng_scene *scene, const source *from, const grey_rule *rule) {
    size_t doubtful = 0, light = 0;
    int commonest = 0;
    for (int grey = 0; grey <= PALEST_WALL; grey++) {
        doubtful += rule->walkable[grey];
        if (rule->walkable[grey] > rule->walkable[commonest]) commonest = grey;
    }
    for (int grey = PALEST_WALL + 1; grey < GREYS; grey++) light += rule->walkable[grey];
    if (doubtful + light == 0)
        return ng_scene_warn(scene, from->error,
                             "%s: every pixel is dark, so every cell is blocked; %s sets the grey below which "
                             "a pixel blocks (1 for an image of zeros and ones)",
                             from->name, threshold_word(scene));
    /* With nothing lighter, the grey is the floor. */
    if (scene->map.has_threshold || light == 0 || (uint64_t)doubtful * 100 < scene->map.tiles.count * DOUBTFUL_PER_CENT)
        return NG_OK;
    return ng_scene_warn(
        scene, from->error,
        "%s: %llu pixels of a middle grey, mostly %d, are read as walkable; if they are walls, give %s %d", from->name,
        (unsigned long long)doubtful, commonest, threshold_word(scene), PALEST_WALL + 1);
}

static ng_status read_plain_image(loader *self, source *from) {
    const raster *map = &self->scene->map;
    grey_rule rule = {.threshold = map->has_threshold ? map->threshold : MID_GREY};
    NG_TRY(ng_read_image(&(image_reader){
        .from = from, .scene = self->scene, .map = &self->scene->map, .tile_of = dark_is_blocked, .rule = &rule}));
    if (!map->has_threshold && seems_heightmap(&rule, map->tiles.count)) return warn_of_heightmap(self->scene, from);
    return warn_of_greys(self->scene, from, &rule);
}

static ng_status read_tiles(loader *self, source *from, uint32_t kind) {
    switch (kind) {
    case NG_SOURCE_ROS:
        return ng_read_ros_map(self, from);
    case NG_SOURCE_IMAGE:
        return read_plain_image(self, from);
    case NG_SOURCE_MOVING_AI:
        return ng_read_moving_ai_map(self, from);
    default:
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not a ROS map, a Moving AI map or an image");
    }
}

ng_status ng_read_map(loader *self, source *from, uint32_t kind) {
    ng_scene *scene = self->scene;
    scene->map.source = kind;
    scene->is_right_handed = kind != NG_SOURCE_ROS;
    NG_TRY(read_tiles(self, from, kind));
    self->given |= NG_LOAD_ORIGIN;
    return ng_scene_keep_file(scene, from->name, &scene->map.file, from->error);
}

ng_status ng_read_named_map(loader *self, const char *name) {
    source map;
    text path = {.allocator = &self->scene->allocator};
    uint32_t kind = 0;
    ng_status status = ng_source_read_beside(&map, &self->from, name, &path);
    if (status == NG_OK) status = ng_identify(&map, &kind);
    if (status == NG_OK) status = ng_read_map(self, &map, kind);
    ng_text_free(&map.content);
    ng_text_free(&path);
    return status;
}
