#include "model/picture/overlays.h"

#include "model/shapes/picking.h"

#include <cglm/struct.h>

#include <stdio.h>

/* How large a cell must be on screen. */
#define LEAST_PIXELS_FOR_ARROWS 9.0f
#define LEAST_PIXELS_FOR_SCORES 56.0f
enum { MOST_CELLS_ACROSS = 160, MOST_OCCLUDERS = 48 };

static instance tile_over(const document *doc, ng_cell cell, rgba colour) {
    return make_disc(cell_centre(doc, cell), (float)doc->world_info.cell_size / 2, colour);
}

static void add_probe(shape_table *shapes, const picture_sources *from) {
    ng_cell cell;
    ng_agent agent;
    if (from->pointer->grip != GRIP_NONE || !pointer_cell(from->pointer, from->camera, from->doc, &cell)) return;
    shapes_add(shapes, GROUP_DECALS, MESH_BOX, tile_over(from->doc, cell, faded(PAINT_INK, 0.2f)));
    if (!from->layers[LAYER_PROBE]) return;
    bool is_walkable =
        ng_grid_is_walkable(from->doc->grid, ng_world_cell_center(ng_stage_world(from->doc->stage), cell));
    instance probe = make_ball(cell_centre(from->doc, cell), (float)from->doc->world_info.node_radius,
                               faded(is_walkable ? PAINT_START : PAINT_GOAL, 0.3f));
    if (get_agent(from->doc, from->doc->agent, &agent)) {
        probe.half_size = glms_vec3_fill((float)agent.radius);
        probe.stretch = (float)fmax(0, agent.height / 2 - agent.radius);
        probe.position.y += (float)agent.height / 2;
    }
    shapes_add(shapes, GROUP_PROBE, MESH_ROUND, probe);
}

static void add_flashes(shape_table *shapes, const cell_planes *cells, const picture_sources *from) {
    for (size_t n = 0; n < cells->flash_count; n++) {
        const cell_flash *flash = &cells->flashes[n];
        rgba colour = faded(PAINT_CHANGED, 0.85f * flash_strength(flash, from->clock));
        shapes_add(shapes, GROUP_DECALS, MESH_BOX, tile_over(from->doc, flash->cell, colour));
    }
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

static void add_arrow(shape_table *shapes, const document *doc, ng_cell cell, vec3s direction, float opacity) {
    float size = (float)doc->world_info.cell_size;
    vec3s centre = cell_centre(doc, cell);
    vec3s half = glms_vec3_scale_as(direction, 0.33f * size);
    if (glms_vec3_norm2(direction) == 0) return;
    shapes_add(
        shapes, GROUP_DECALS, MESH_ARROW,
        make_strip(glms_vec3_sub(centre, half), glms_vec3_add(centre, half), 0.17f * size, faded(PAINT_INK, opacity)));
}

static void add_scores(score_labels *labels, const picture_sources *from, ng_cell cell, const ng_node *node) {
    score_label *label = &labels->items[labels->count];
    if (labels->count == MOST_LABELS || !camera_project(from->camera, cell_centre(from->doc, cell), &label->at)) return;
    if (label->at.x < 0 || label->at.y < 0 || label->at.x > from->camera->width || label->at.y > from->camera->height)
        return;
    snprintf(label->text, sizeof label->text, "G %.4g\nH %.4g\nF %.4g", node->g, node->h, node->f);
    labels->count++;
}

static void add_nodes(shape_table *shapes, score_labels *labels, const picture_sources *from, ng_rect row,
                      bool has_scores) {
    ng_node nodes[MOST_CELLS_ACROSS];
    if (ng_search_read_nodes(from->routes->shown.search, row, nodes, NULL) != NG_OK) return;
    for (int32_t n = 0; n < row.width; n++) {
        ng_cell cell = {row.i + n, row.k};
        ng_cell parent = nodes[n].parent;
        if (nodes[n].state == NG_NODE_UNSEEN) continue;
        if (from->layers[LAYER_PARENTS])
            add_arrow(shapes, from->doc, cell, (vec3s){{(float)(parent.i - cell.i), 0, (float)(parent.k - cell.k)}},
                      has_scores ? 0.18f : 0.6f);
        if (has_scores) add_scores(labels, from, cell, &nodes[n]);
    }
}

static void add_field_arrows(shape_table *shapes, const document *doc, const ng_field *field, ng_rect row) {
    ng_field_sample samples[MOST_CELLS_ACROSS];
    if (ng_field_read(field, row, samples, NULL) != NG_OK) return;
    for (int32_t n = 0; n < row.width; n++) {
        ng_vec3 way = samples[n].direction;
        add_arrow(shapes, doc, (ng_cell){row.i + n, row.k}, (vec3s){{(float)way.x, 0, (float)way.z}}, 0.5f);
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

void overlays_build(shape_table *shapes, score_labels *labels, const cell_planes *cells, const picture_sources *from) {
    shapes_clear(shapes, GROUP_DECALS);
    shapes_clear(shapes, GROUP_PROBE);
    labels->count = 0;
    add_flashes(shapes, cells, from);
    add_probe(shapes, from);
    float cell_pixels = (float)from->doc->world_info.cell_size / camera_pixel_size(from->camera);
    if (cell_pixels < LEAST_PIXELS_FOR_ARROWS) return;
    bool has_scores = from->layers[LAYER_SCORES] && cell_pixels >= LEAST_PIXELS_FOR_SCORES;
    ng_rect rect = rect_in_view(from, cell_pixels);
    for (int32_t k = rect.k; rect.width > 0 && k < rect.k + rect.depth; k++) {
        ng_rect row = {rect.i, k, rect.width, 1};
        if (from->routes->shown.is_begun && (has_scores || from->layers[LAYER_PARENTS]))
            add_nodes(shapes, labels, from, row, has_scores);
        if (from->layers[LAYER_FIELD] && cells->field) add_field_arrows(shapes, from->doc, cells->field, row);
    }
    if (has_scores && from->layers[LAYER_OBSTACLES]) drop_hidden_scores(labels, shapes, from);
}
