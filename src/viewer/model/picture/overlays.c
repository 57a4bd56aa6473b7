/* What is laid over the cells each frame: the probe, flashes, arrows and scores. */
#include "model/viewer.h"

#include <cglm/struct.h>

#include <stdio.h>
#include <string.h>

#define FLASH_SECONDS 0.6
/* How large a cell must be on screen. */
#define LEAST_PIXELS_FOR_ARROWS 9.0f
#define LEAST_PIXELS_FOR_SCORES 56.0f
enum { MOST_CELLS_ACROSS = 160, MOST_OCCLUDERS = 48 };

static instance tile_over(const viewer *self, ng_cell cell, rgba colour) {
    return make_disc(cell_centre(self, cell), (float)self->world_info.cell_size / 2, colour);
}

static void add_probe(viewer *self) {
    ng_cell cell;
    ng_agent agent;
    if (self->pointer.grip != GRIP_NONE || !pointer_cell(self, &cell)) return;
    batch_add(&self->batches[GROUP_DECALS][MESH_BOX], tile_over(self, cell, faded(PAINT_INK, 0.2f)));
    if (!self->layers[LAYER_PROBE]) return;
    bool is_walkable = ng_grid_is_walkable(self->grid, ng_world_cell_center(ng_stage_world(self->stage), cell));
    instance probe = make_ball(cell_centre(self, cell), (float)self->world_info.node_radius,
                               faded(is_walkable ? PAINT_START : PAINT_GOAL, 0.3f));
    if (get_agent(self, self->agent, &agent)) {
        probe.half_size = glms_vec3_fill((float)agent.radius);
        probe.stretch = (float)fmax(0, agent.height / 2 - agent.radius);
        probe.position.y += (float)agent.height / 2;
    }
    batch_add(&self->batches[GROUP_PROBE][MESH_ROUND], probe);
}

static void add_flashes(viewer *self) {
    cell_planes *cells = &self->cells;
    size_t over = 0;
    while (over < cells->flash_count && self->clock - cells->flashes[over].began >= FLASH_SECONDS) over++;
    cells->flash_count -= over;
    memmove(cells->flashes, cells->flashes + over, cells->flash_count * sizeof *cells->flashes);
    for (size_t n = 0; n < cells->flash_count; n++) {
        float left = 1 - (float)((self->clock - cells->flashes[n].began) / FLASH_SECONDS);
        batch_add(&self->batches[GROUP_DECALS][MESH_BOX],
                  tile_over(self, cells->flashes[n].cell, faded(PAINT_CHANGED, 0.85f * left)));
    }
}

static void range_around(double middle, double reach, int32_t limit, int32_t *first, int32_t *count) {
    *first = (int32_t)fmin(fmax(middle - reach, 0), limit);
    *count = (int32_t)fmin(fmax(middle + reach, 0), limit) - *first;
}

/* A square about the camera's target that fills the view. */
static ng_rect rect_in_view(const viewer *self, float cell_pixels) {
    const ng_world_info *world = &self->world_info;
    ng_vec3 target = to_world(self, self->camera.target);
    double reach = fmin(fmaxf(self->camera.width, self->camera.height) / cell_pixels + 1, MOST_CELLS_ACROSS / 2.0 - 1);
    ng_rect rect;
    range_around((target.x - world->origin.x) / world->cell_size, reach, world->width, &rect.i, &rect.width);
    range_around((target.z - world->origin.z) / world->cell_size, reach, world->depth, &rect.k, &rect.depth);
    return rect;
}

static void add_arrow(viewer *self, ng_cell cell, vec3s direction, float opacity) {
    float size = (float)self->world_info.cell_size;
    vec3s centre = cell_centre(self, cell), half = glms_vec3_scale_as(direction, 0.33f * size);
    if (glms_vec3_norm2(direction) == 0) return;
    batch_add(
        &self->batches[GROUP_DECALS][MESH_ARROW],
        make_strip(glms_vec3_sub(centre, half), glms_vec3_add(centre, half), 0.17f * size, faded(PAINT_INK, opacity)));
}

static void add_scores(viewer *self, ng_cell cell, const ng_node *node) {
    score_label *label = &self->labels[self->label_count];
    if (self->label_count == MOST_LABELS || !camera_project(&self->camera, cell_centre(self, cell), &label->at)) return;
    if (label->at.x < 0 || label->at.y < 0 || label->at.x > self->camera.width || label->at.y > self->camera.height)
        return;
    snprintf(label->text, sizeof label->text, "G %.4g\nH %.4g\nF %.4g", node->g, node->h, node->f);
    self->label_count++;
}

static void add_nodes(viewer *self, ng_rect row, bool has_scores) {
    ng_node nodes[MOST_CELLS_ACROSS];
    if (ng_search_read_nodes(self->routes.shown.search, row, nodes, NULL) != NG_OK) return;
    for (int32_t n = 0; n < row.width; n++) {
        ng_cell cell = {row.i + n, row.k}, parent = nodes[n].parent;
        if (nodes[n].state == NG_NODE_UNSEEN) continue;
        if (self->layers[LAYER_PARENTS])
            add_arrow(self, cell, (vec3s){{(float)(parent.i - cell.i), 0, (float)(parent.k - cell.k)}},
                      has_scores ? 0.18f : 0.6f);
        if (has_scores) add_scores(self, cell, &nodes[n]);
    }
}

static void add_field_arrows(viewer *self, ng_rect row) {
    ng_field_sample samples[MOST_CELLS_ACROSS];
    if (ng_field_read(self->cells.field, row, samples, NULL) != NG_OK) return;
    for (int32_t n = 0; n < row.width; n++) {
        ng_vec3 way = samples[n].direction;
        add_arrow(self, (ng_cell){row.i + n, row.k}, (vec3s){{(float)way.x, 0, (float)way.z}}, 0.5f);
    }
}

typedef struct occluder_list {
    const instance *shapes[MOST_OCCLUDERS];
    mesh_kind meshes[MOST_OCCLUDERS];
    size_t count;
} occluder_list;

/* Scores show only close up, where few solids are near enough to stand in front of a cell. */
static void find_occluders(const viewer *self, occluder_list *occluders) {
    float reach = 1.5f * self->camera.distance;
    for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) {
        const batch *solids = &self->batches[GROUP_SOLIDS][mesh];
        for (size_t n = 0; n < solids->count && occluders->count < MOST_OCCLUDERS; n++) {
            const instance *shape = &solids->items[n];
            float radius = glms_vec3_norm(shape->half_size) + shape->stretch;
            if (glms_vec3_distance(shape->position, self->camera.target) > reach + radius) continue;
            occluders->shapes[occluders->count] = shape;
            occluders->meshes[occluders->count++] = mesh;
        }
    }
}

static bool is_occluded(const viewer *self, const occluder_list *occluders, vec2s on_screen) {
    sight_ray ray = camera_ray(&self->camera, on_screen);
    vec3s on_grid;
    if (!ray_meets_level(ray, to_local(self, self->world_info.origin).y, &on_grid)) return false;
    for (size_t n = 0; n < occluders->count; n++) {
        if (instance_hit(occluders->shapes[n], occluders->meshes[n], ray) < glms_vec3_distance(ray.origin, on_grid))
            return true;
    }
    return false;
}

/* Text is drawn over the finished picture, so no depth test hides it. */
static void drop_hidden_scores(viewer *self) {
    occluder_list occluders = {.count = 0};
    size_t kept = 0;
    find_occluders(self, &occluders);
    for (size_t n = 0; n < self->label_count; n++) {
        if (!is_occluded(self, &occluders, self->labels[n].at)) self->labels[kept++] = self->labels[n];
    }
    self->label_count = kept;
}

void overlays_build(viewer *self) {
    clear_group(self, GROUP_DECALS);
    clear_group(self, GROUP_PROBE);
    self->label_count = 0;
    add_flashes(self);
    add_probe(self);
    float cell_pixels = (float)self->world_info.cell_size / camera_pixel_size(&self->camera);
    if (cell_pixels < LEAST_PIXELS_FOR_ARROWS) return;
    bool has_scores = self->layers[LAYER_SCORES] && cell_pixels >= LEAST_PIXELS_FOR_SCORES;
    ng_rect rect = rect_in_view(self, cell_pixels);
    for (int32_t k = rect.k; rect.width > 0 && k < rect.k + rect.depth; k++) {
        ng_rect row = {rect.i, k, rect.width, 1};
        if (self->routes.shown.is_begun && (has_scores || self->layers[LAYER_PARENTS]))
            add_nodes(self, row, has_scores);
        if (self->layers[LAYER_FIELD] && self->cells.field) add_field_arrows(self, row);
    }
    if (has_scores && self->layers[LAYER_OBSTACLES]) drop_hidden_scores(self);
}
