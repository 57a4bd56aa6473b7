#include "viewer/model/picture/walls.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A map of noise would take millions of boxes. It stays flat. */
#define MOST_WALLS 400000

/* Takes the widest run from a blocked cell, then as many rows of it as are blocked too, and marks them as done. */
static ng_rect take_blocked_rect(uint8_t *walkable, int32_t width, int32_t depth, ng_cell first) {
    uint8_t *row = walkable + (size_t)first.k * (size_t)width + (size_t)first.i;
    ng_rect taken = {first.i, first.k, 0, 0};
    while (first.i + taken.width < width && !row[taken.width]) taken.width++;
    for (; first.k + taken.depth < depth; taken.depth++) {
        uint8_t *run = row + (size_t)taken.depth * (size_t)width;
        if (memchr(run, 1, (size_t)taken.width)) break;
        memset(run, 1, (size_t)taken.width);
    }
    return taken;
}

static instance wall_over(const document *doc, ng_rect rect) {
    const ng_world_info *world = &doc->world_info;
    float half_cell = (float)world->cell_size / 2;
    float half_height = fmaxf(half_cell, (float)fmax(world->size_x, world->size_z) / 200);
    instance wall = make_ball(cell_centre(doc, (ng_cell){rect.i, rect.k}), 0, colour_of(PAINT_SOLID));
    wall.half_size = (vec3s){{(float)rect.width * half_cell, half_height, (float)rect.depth * half_cell}};
    wall.position.x += wall.half_size.x - half_cell;
    wall.position.y += half_height;
    wall.position.z += wall.half_size.z - half_cell;
    return wall;
}

static ng_rect bounds_of_walkable(const uint8_t *walkable, int32_t width, int32_t depth) {
    ng_cell first = {width, depth};
    ng_cell last = {0, 0};
    bool has_any = false;
    for (int32_t k = 0; k < depth; k++) {
        for (int32_t i = 0; i < width; i++) {
            if (!walkable[(size_t)k * (size_t)width + (size_t)i]) continue;
            first = (ng_cell){i < first.i ? i : first.i, k < first.k ? k : first.k};
            last = (ng_cell){i > last.i ? i : last.i, k};
            has_any = true;
        }
    }
    if (!has_any) return (ng_rect){0};
    return (ng_rect){first.i, first.k, last.i - first.i + 1, last.k - first.k + 1};
}

void walls_build(map_walls *self, shape_table *shapes, const document *doc) {
    batch *walls = &shapes->batches[GROUP_WALLS][MESH_BOX];
    int32_t width = doc->world_info.width;
    int32_t depth = doc->world_info.depth;
    batch_clear(walls);
    self->is_stale = false;
    self->walkable_rect = (ng_rect){0};
    if (!doc->stage || is_on_ground(doc) || !(doc->scene_info.flags & NG_SCENE_HAS_MAP)) return;
    uint8_t *walkable = malloc((size_t)width * (size_t)depth);
    bool ok = walkable && ng_world_read_walkable(ng_stage_world(doc->stage), (ng_rect){0, 0, width, depth}, walkable,
                                                 NULL) == NG_OK;
    if (ok) self->walkable_rect = bounds_of_walkable(walkable, width, depth);
    for (int32_t k = 0; ok && k < depth; k++) {
        for (int32_t i = 0; ok && i < width; i++) {
            if (walkable[(size_t)k * (size_t)width + (size_t)i]) continue;
            ok = walls->count < MOST_WALLS &&
                 batch_add(walls, wall_over(doc, take_blocked_rect(walkable, width, depth, (ng_cell){i, k})));
        }
    }
    if (!ok) batch_clear(walls);
    free(walkable);
}
