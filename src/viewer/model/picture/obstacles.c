#include "model/picture/obstacles.h"

#include "model/shapes/picking.h"

#include <cglm/struct.h>

#include <stdlib.h>
#include <string.h>

/* With more obstacles than this, each is small on screen and gets the mesh with fewer triangles. */
#define MOST_FINE_OBSTACLES 2000

typedef struct drawn_obstacle {
    instance shape;
    shape_group group;
    mesh_kind mesh;
    float top; /* Above the grid. */
} drawn_obstacle;

void obstacles_free(obstacle_shapes *self) {
    free(self->slots);
}

static instance instance_of(const document *doc, const ng_obstacle *obstacle) {
    ng_quat turn = obstacle->rotation;
    double length = sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w);
    const double parts[4] = {turn.x, turn.y, turn.z, turn.w};
    instance made = make_ball(to_local(doc, obstacle->position), (float)obstacle->radius, colour_of(PAINT_SOLID));
    for (int n = 0; n < 4; n++) made.rotation[n] = (float)(parts[n] / length);
    if (obstacle->shape == NG_SHAPE_CAPSULE) made.stretch = (float)fmax(0, obstacle->height / 2 - obstacle->radius);
    if (obstacle->shape == NG_SHAPE_BOX)
        made.half_size =
            (vec3s){{(float)obstacle->size.x / 2, (float)obstacle->size.y / 2, (float)obstacle->size.z / 2}};
    return made;
}

static uint32_t blocking_layers(const document *doc) {
    ng_agent agent;
    bool has_own = get_agent(doc, doc->agent, &agent) && (agent.flags & NG_AGENT_OWN_LAYERS);
    return has_own ? agent.unwalkable : doc->world_info.unwalkable;
}

static float overlap(float centre, float half, float from, float length) {
    return fmaxf(0, fminf(centre + half, from + length) - fmaxf(centre - half, from)) / length;
}

/* A floor or a roof: flat, and over most of the grid. */
static bool is_slab(const document *doc, vec3s centre, vec3s extent) {
    vec3s corner = to_local(doc, doc->world_info.origin);
    float share = overlap(centre.x, extent.x, corner.x, (float)doc->world_info.size_x) *
                  overlap(centre.z, extent.z, corner.z, (float)doc->world_info.size_z);
    return share > 0.6f && extent.y < 0.2f * fminf(extent.x, extent.z);
}

static paint tone_of_layer(paint_usage *usage, uint32_t layer) {
    uint32_t rank = 0;
    while (rank < usage->layer_count && usage->layers[rank] != layer) rank++;
    if (rank == usage->layer_count) usage->layers[usage->layer_count++] = layer;
    return rank < SOLID_TONES ? PAINT_SOLID + rank : PAINT_LAST_SOLID;
}

static rgba use_paint(paint_usage *usage, paint which, float opacity) {
    usage->used |= 1u << which;
    return faded(which, opacity);
}

static bool choose_look(const document *doc, paint_usage *usage, uint32_t number, uint32_t mask, drawn_obstacle *made) {
    ng_obstacle obstacle;
    ng_obstacle_id id = ng_stage_obstacle_id(doc->stage, number);
    if (!id || ng_world_get_obstacle(ng_stage_world(doc->stage), id, &obstacle, sizeof obstacle, NULL) != NG_OK)
        return false;
    mesh_kind round = doc->scene_info.obstacle_count > MOST_FINE_OBSTACLES ? MESH_BEAD : MESH_ROUND;
    *made = (drawn_obstacle){instance_of(doc, &obstacle), GROUP_SEE_THROUGH,
                             obstacle.shape == NG_SHAPE_BOX ? MESH_BOX : round, 0};
    instance *shape = &made->shape;
    shape->obstacle = number;
    vec3s extent = instance_extent(shape, made->mesh);
    float height = (float)(obstacle.position.y - doc->world_info.origin.y);
    float cell = (float)doc->world_info.cell_size;
    bool is_wide = is_slab(doc, shape->position, extent);
    made->top = height + extent.y;
    if (obstacle.flags & NG_OBSTACLE_COST_AREA) {
        shape->colour = use_paint(usage, obstacle.cost < 1 ? PAINT_CHEAP : PAINT_COSTLY, 0.08f);
    } else if (made->top < cell / 50 || (is_wide && height - extent.y < cell)) {
        made->group = GROUP_FLOORS;
        shape->colour = colour_of(PAINT_FLOOR);
    } else if (!(mask >> obstacle.layer & 1)) {
        shape->colour = use_paint(usage, PAINT_NOT_BLOCKING, 0.3f);
    } else if (is_wide) {
        shape->colour = faded(PAINT_SOLID, 0.2f);
    } else {
        made->group = GROUP_SOLIDS;
        bool is_dynamic = obstacle.flags & NG_OBSTACLE_DYNAMIC;
        shape->colour = use_paint(usage, is_dynamic ? PAINT_DYNAMIC : tone_of_layer(usage, obstacle.layer), 1);
    }
    return true;
}

void obstacles_build(obstacle_shapes *self, shape_table *shapes, const document *doc) {
    uint32_t count = obstacle_total(doc);
    uint32_t mask = blocking_layers(doc);
    shapes_clear(shapes, GROUP_FLOORS);
    shapes_clear(shapes, GROUP_SOLIDS);
    shapes_clear(shapes, GROUP_SEE_THROUGH);
    free(self->slots);
    self->slots = calloc((size_t)count + 1, sizeof *self->slots);
    self->tallest = 0;
    self->paints = (paint_usage){0};
    for (uint32_t number = 0; self->slots && number < count; number++) {
        drawn_obstacle drawn;
        if (!choose_look(doc, &self->paints, number, mask, &drawn)) continue;
        batch *holder = &shapes->batches[drawn.group][drawn.mesh];
        if (batch_add(holder, drawn.shape)) self->slots[number] = (shape_slot){holder, holder->count - 1};
        if (drawn.group == GROUP_SOLIDS) self->tallest = fmaxf(self->tallest, drawn.top);
    }
    self->is_stale = false;
}

/* A change of colour may change the tones of other layers and the legend. */
static bool fits_slot(const shape_table *shapes, shape_slot slot, const drawn_obstacle *drawn) {
    return slot.holder == &shapes->batches[drawn->group][drawn->mesh] &&
           memcmp(&slot.holder->items[slot.index].colour, &drawn->shape.colour, sizeof(rgba)) == 0;
}

void obstacles_refresh(obstacle_shapes *self, shape_table *shapes, const document *doc, uint32_t number) {
    drawn_obstacle drawn;
    if (!self->is_stale && self->slots && choose_look(doc, &self->paints, number, blocking_layers(doc), &drawn) &&
        fits_slot(shapes, self->slots[number], &drawn))
        batch_replace(self->slots[number].holder, self->slots[number].index, drawn.shape);
    else
        self->is_stale = true;
}

obstacle_hit obstacles_pick(const shape_table *shapes, const document *doc, shape_group group, sight_ray ray) {
    obstacle_hit nearest = {.number = NG_NO_OBSTACLE, .distance = INFINITY};
    vec3s on_grid;
    /* What lies under the grid cannot be seen, so it cannot be picked. */
    if (ray_meets_level(ray, grid_height(doc), &on_grid)) nearest.distance = glms_vec3_distance(ray.origin, on_grid);
    for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) {
        const batch *candidates = &shapes->batches[group][mesh];
        for (size_t n = 0; n < candidates->count; n++) {
            float distance = instance_hit(&candidates->items[n], mesh, ray);
            if (distance < nearest.distance) nearest = (obstacle_hit){candidates->items[n].obstacle, distance};
        }
    }
    return nearest;
}
