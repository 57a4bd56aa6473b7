#include "viewer/model/picture/overlays.h"

#include "viewer/model/scene/ground.h"
#include "viewer/model/shapes/picking.h"

#include <cglm/struct.h>

#include <stdio.h>

/* How large a cell must be on screen. */
#define LEAST_PIXELS_FOR_ARROWS 9.0f
#define LEAST_PIXELS_FOR_SCORES 56.0f
enum { MOST_CELLS_ACROSS = 160, MOST_OCCLUDERS = 48 };

/* On ground a mark is level and the floor may not be, so it lies a little above. */
static vec3s mark_position(const document *doc, vec3s centre) {
    if (is_on_ground(doc)) centre.y += 0.3f * (float)doc->world_info.cell_size;
    return centre;
}

static instance tile_over(const document *doc, vec3s centre, rgba colour) {
    return make_disc(mark_position(doc, centre), (float)doc->world_info.cell_size / 2, colour);
}

static instance probe_at(const document *doc, vec3s foot, bool fits) {
    instance probe = make_ball(foot, (float)doc->body.radius, faded(fits ? PAINT_START : PAINT_GOAL, 0.3f));
    if (doc->agent == NG_NO_AGENT && !is_on_ground(doc)) return probe;
    probe.stretch = (float)fmax(0, doc->body.height / 2 - doc->body.radius);
    probe.position.y += (float)doc->body.height / 2;
    return probe;
}

static void add_probe(shape_table *shapes, const picture_sources *from) {
    const document *doc = from->doc;
    ng_vec3 point;
    ng_cell cell;
    if (from->pointer->grip != GRIP_NONE || !pointer_on_ground(from->pointer, from->camera, doc, &point)) return;
    if (!ng_world_cell_at(ng_stage_world(doc->stage), point, &cell)) return;
    vec3s centre = cell_centre(doc, cell);
    bool fits;
    if (is_on_ground(doc)) {
        ng_place place = place_at(doc, point);
        centre.y = to_local(doc, place.point).y;
        fits = place.verdict == NG_PLACE_FREE;
    } else {
        fits = ng_grid_is_walkable(doc->grid, point);
    }
    shapes_add(shapes, GROUP_DECALS, MESH_BOX, tile_over(doc, centre, faded(PAINT_INK, 0.2f)));
    if (from->layers[LAYER_PROBE]) shapes_add(shapes, GROUP_PROBE, MESH_ROUND, probe_at(doc, centre, fits));
}

static void add_flashes(shape_table *shapes, const flash_list *flashes, const picture_sources *from) {
    for (size_t n = 0; n < flashes->count; n++) {
        const cell_flash *flash = &flashes->items[n];
        rgba colour = faded(PAINT_CHANGED, 0.85f * flash_strength(flash, from->clock));
        shapes_add(shapes, GROUP_DECALS, MESH_BOX, tile_over(from->doc, flash->centre, colour));
    }
}

/* From under the cut, no solid can be looked into. */
static void add_cut_sheet(shape_table *shapes, const orbit_camera *camera) {
    if (camera_eye(camera).y <= camera->cut) return;
    vec3s centre = {{0, camera->cut, 0}};
    shapes_add(shapes, GROUP_CUT, MESH_BOX, make_disc(centre, 4 * camera->scene_radius, colour_of(PAINT_INK)));
}

static void range_around(double middle, double reach, int32_t limit, int32_t *first, int32_t *count) {
    *first = (int32_t)fmin(fmax(middle - reach, 0), limit);
    *count = (int32_t)fmin(fmax(middle + reach, 0), limit) - *first;
}

/* A square about the camera's target that fills the view. */
static ng_rect rect_in_view(const picture_sources *from, float cell_pixels) {
    const ng_world_info *world = &from->doc->world_info;
    ng_vec3 target = to_world(from->doc, from->camera->target);
    double reach =
        fmin(fmaxf(from->camera->width, from->camera->height) / cell_pixels + 1, MOST_CELLS_ACROSS / 2.0 - 1);
    ng_rect rect;
    range_around((target.x - world->origin.x) / world->cell_size, reach, world->width, &rect.i, &rect.width);
    range_around((target.z - world->origin.z) / world->cell_size, reach, world->depth, &rect.k, &rect.depth);
    return rect;
}

static void add_arrow(shape_table *shapes, const document *doc, const ng_floor *floor, vec3s direction, float opacity) {
    float size = (float)doc->world_info.cell_size;
    vec3s centre = mark_position(doc, floor_centre(doc, floor));
    vec3s half = glms_vec3_scale_as(direction, 0.33f * size);
    if (glms_vec3_norm2(direction) == 0) return;
    shapes_add(
        shapes, GROUP_DECALS, MESH_ARROW,
        make_strip(glms_vec3_sub(centre, half), glms_vec3_add(centre, half), 0.17f * size, faded(PAINT_INK, opacity)));
}

static bool is_hidden_on_ground(const picture_sources *from, vec3s centre, vec2s on_screen) {
    uint32_t layers = from->layers[LAYER_OBSTACLES] ? NG_ALL_LAYERS : from->doc->world_info.ground;
    return centre.y > from->camera->cut ||
           is_out_of_sight(from->doc, camera_sight(from->camera, on_screen), layers, centre);
}

static void add_scores(score_labels *labels, const picture_sources *from, const ng_floor *floor, const ng_node *node) {
    score_label *label = &labels->items[labels->count];
    vec3s centre = floor_centre(from->doc, floor);
    if (labels->count == MOST_LABELS || !camera_project(from->camera, centre, &label->at)) return;
    if (label->at.x < 0 || label->at.y < 0 || label->at.x > from->camera->width || label->at.y > from->camera->height)
        return;
    if (is_on_ground(from->doc) && is_hidden_on_ground(from, centre, label->at)) return;
    snprintf(label->text, sizeof label->text, "G %.4g\nH %.4g\nF %.4g", node->g, node->h, node->f);
    labels->count++;
}

static void add_nodes(shape_table *shapes, score_labels *labels, const picture_sources *from, floor_list *floors,
                      bool has_scores) {
    if (!floor_list_read_nodes(floors, from->routes->shown.search)) return;
    for (size_t n = 0; n < floors->count; n++) {
        const ng_floor *floor = &floors->items[n];
        const ng_node *node = &floors->nodes[n];
        if (node->state == NG_NODE_UNSEEN) continue;
        vec3s to_parent = {{(float)(node->parent.i - floor->cell.i), 0, (float)(node->parent.k - floor->cell.k)}};
        if (from->layers[LAYER_PARENTS]) add_arrow(shapes, from->doc, floor, to_parent, has_scores ? 0.18f : 0.6f);
        if (has_scores) add_scores(labels, from, floor, node);
    }
}

static void add_field_arrows(shape_table *shapes, const document *doc, const ng_field *field, floor_list *floors) {
    if (!floor_list_read_samples(floors, field)) return;
    for (size_t n = 0; n < floors->count; n++) {
        ng_vec3 way = floors->samples[n].direction;
        add_arrow(shapes, doc, &floors->items[n], (vec3s){{(float)way.x, 0, (float)way.z}}, 0.5f);
    }
}

typedef struct occluder_list {
    const instance *shapes[MOST_OCCLUDERS];
    mesh_kind meshes[MOST_OCCLUDERS];
    size_t count;
} occluder_list;

/* Scores show only close up, where few solids are near enough to stand in front of a cell. */
static void find_occluders(const shape_table *shapes, const orbit_camera *camera, occluder_list *occluders) {
    float reach = 1.5f * camera->distance;
    for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) {
        const batch *solids = &shapes->batches[GROUP_SOLIDS][mesh];
        for (size_t n = 0; n < solids->count && occluders->count < MOST_OCCLUDERS; n++) {
            const instance *shape = &solids->items[n];
            float radius = glms_vec3_norm(shape->half_size) + shape->stretch;
            if (glms_vec3_distance(shape->position, camera->target) > reach + radius) continue;
            occluders->shapes[occluders->count] = shape;
            occluders->meshes[occluders->count++] = mesh;
        }
    }
}

static bool is_occluded(const picture_sources *from, const occluder_list *occluders, vec2s on_screen) {
    sight_ray ray = camera_ray(from->camera, on_screen);
    vec3s on_grid;
    if (!ray_meets_level(ray, grid_height(from->doc), &on_grid)) return false;
    for (size_t n = 0; n < occluders->count; n++) {
        if (instance_hit(occluders->shapes[n], occluders->meshes[n], ray) < glms_vec3_distance(ray.origin, on_grid))
            return true;
    }
    return false;
}

/* Text is drawn over the finished picture, so no depth test hides it. */
static void drop_hidden_scores(score_labels *labels, const shape_table *shapes, const picture_sources *from) {
    occluder_list occluders = {.count = 0};
    size_t kept = 0;
    find_occluders(shapes, from->camera, &occluders);
    for (size_t n = 0; n < labels->count; n++) {
        if (!is_occluded(from, &occluders, labels->items[n].at)) labels->items[kept++] = labels->items[n];
    }
    labels->count = kept;
}

static void add_arrows_and_scores(shape_table *shapes, score_labels *labels, const ng_field *field,
                                  const picture_sources *from) {
    float cell_pixels = (float)from->doc->world_info.cell_size / camera_pixel_size(from->camera);
    bool has_scores = from->layers[LAYER_SCORES] && cell_pixels >= LEAST_PIXELS_FOR_SCORES;
    bool has_nodes = from->routes->shown.is_begun && (has_scores || from->layers[LAYER_PARENTS]);
    bool has_field = from->layers[LAYER_FIELD] && !from->layers[LAYER_REACH] && field;
    if (cell_pixels < LEAST_PIXELS_FOR_ARROWS || !has_cells(from->doc) || (!has_nodes && !has_field)) return;
    ng_rect rect = rect_in_view(from, cell_pixels);
    floor_list floors = {0};
    floor_list_read(&floors, from->doc->grid, rect);
    if (has_nodes) add_nodes(shapes, labels, from, &floors, has_scores);
    if (has_field) add_field_arrows(shapes, from->doc, field, &floors);
    floor_list_free(&floors);
    if (has_scores && from->layers[LAYER_OBSTACLES] && !is_on_ground(from->doc))
        drop_hidden_scores(labels, shapes, from);
}

void overlays_build(shape_table *shapes, score_labels *labels, const cell_planes *cells, const picture_sources *from) {
    shapes_clear(shapes, GROUP_DECALS);
    shapes_clear(shapes, GROUP_PROBE);
    shapes_clear(shapes, GROUP_CUT);
    labels->count = 0;
    add_flashes(shapes, &cells->flashes, from);
    add_probe(shapes, from);
    add_cut_sheet(shapes, from->camera);
    add_arrows_and_scores(shapes, labels, cells->field, from);
}
