#include "viewer/model/picture/obstacles.h"

#include "viewer/model/scene/ground.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

/* How many surfaces of other groups a ray passes through before it gives up. */
enum { MOST_SURFACES = 16 };

static const obstacle_hit MISS = {.number = NG_NO_OBSTACLE, .distance = INFINITY};

static obstacle_hit nearer(obstacle_hit first, obstacle_hit second) {
    return second.distance < first.distance ? second : first;
}

static obstacle_hit hit_instances(const shape_table *shapes, shape_group group, sight_ray ray) {
    obstacle_hit nearest = MISS;
    for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) {
        const batch *candidates = &shapes->batches[group][mesh];
        for (size_t n = 0; n < candidates->count; n++) {
            const instance *shape = &candidates->items[n];
            nearest = nearer(nearest, (obstacle_hit){shape->obstacle, instance_hit(shape, mesh, ray)});
        }
    }
    return nearest;
}

/* Only the world knows a mesh's triangles. It knows nothing of groups, so the ray goes on past the others. */
static obstacle_hit hit_surfaces(const obstacle_shapes *self, const document *doc, shape_group group, sight_ray ray) {
    sight_ray rest = ray;
    ng_hit hit;
    for (int tries = 0; tries < MOST_SURFACES && cast_sight(doc, rest, NG_ALL_LAYERS, &hit); tries++) {
        uint32_t number = ng_stage_obstacle_number(doc->stage, hit.obstacle);
        float distance = glms_vec3_distance(ray.origin, to_local(doc, hit.point));
        if (obstacle_is_in_group(self, number, group)) return (obstacle_hit){number, distance};
        rest.origin = point_along(ray, distance + (float)doc->world_info.cell_size / 100);
    }
    return MISS;
}

static obstacle_hit ground_as_miss(const document *doc, sight_ray ray) {
    ng_vec3 point;
    if (!sight_meets_ground(doc, ray, &point)) return MISS;
    return (obstacle_hit){NG_NO_OBSTACLE, glms_vec3_distance(ray.origin, to_local(doc, point))};
}

obstacle_hit obstacles_pick(const obstacle_shapes *self, const shape_table *shapes, const document *doc,
                            shape_group group, sight_ray ray) {
    obstacle_hit nearest = group == GROUP_GROUND ? MISS : ground_as_miss(doc, ray);
    nearest = nearer(nearest, hit_instances(shapes, group, ray));
    /* A ray that starts at the cut may start inside a shape, which only its surface then tells. */
    if (shapes->models || is_on_ground(doc)) nearest = nearer(nearest, hit_surfaces(self, doc, group, ray));
    return nearest;
}

/* With more obstacles than this, each is small on screen and gets the mesh with fewer triangles. */
#define MOST_FINE_OBSTACLES 2000

typedef struct drawn_obstacle {
    instance shape;
    shape_group group;
    mesh_kind mesh;
    model_batches *model; /* Takes the place of `mesh`, unless it is NULL. */
    vec3s centre, extent; /* Of the box around it. */
    float top;            /* Above the grid. */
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
    if (obstacle->shape == NG_SHAPE_MESH)
        made.half_size = (vec3s){{(float)obstacle->size.x, (float)obstacle->size.y, (float)obstacle->size.z}};
    if (obstacle->shape == NG_SHAPE_BOX)
        made.half_size =
            (vec3s){{(float)obstacle->size.x / 2, (float)obstacle->size.y / 2, (float)obstacle->size.z / 2}};
    return made;
}

static uint32_t blocking_layers(const document *doc) {
    return doc->body.flags & NG_AGENT_OWN_LAYERS ? doc->body.unwalkable : doc->world_info.unwalkable;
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

static void place_simple_shape(const document *doc, const ng_obstacle *obstacle, drawn_obstacle *made) {
    mesh_kind round = doc->scene_info.obstacle_count > MOST_FINE_OBSTACLES ? MESH_BEAD : MESH_ROUND;
    made->mesh = obstacle->shape == NG_SHAPE_BOX ? MESH_BOX : round;
    made->shape = instance_of(doc, obstacle);
    made->centre = made->shape.position;
    made->extent = instance_extent(&made->shape, made->mesh);
}

/* The exact bounds of a turned mesh would take a pass over its triangles, so those of its turned box serve. */
static void place_model(const document *doc, ng_obstacle obstacle, drawn_obstacle *made) {
    ng_vec3 offset = model_pivot_offset(&made->model->shape, &obstacle);
    obstacle.position.x += offset.x;
    obstacle.position.y += offset.y;
    obstacle.position.z += offset.z;
    made->shape = instance_of(doc, &obstacle);
    instance box = model_box(&made->model->shape, &made->shape);
    made->centre = box.position;
    made->extent = instance_extent(&box, MESH_BOX);
}

static void choose_look(const document *doc, paint_usage *usage, const ng_obstacle *obstacle, drawn_obstacle *made) {
    instance *shape = &made->shape;
    float height = made->centre.y - grid_height(doc);
    float cell = (float)doc->world_info.cell_size;
    /* A wide, low mesh is more likely a room than a slab. */
    bool is_wide = !is_on_ground(doc) && !made->model && is_slab(doc, made->centre, made->extent);
    made->top = height + made->extent.y;
    made->group = GROUP_SEE_THROUGH;
    bool is_floor = !is_on_ground(doc) && (made->top < cell / 50 || (is_wide && height - made->extent.y < cell));
    bool is_ground = doc->world_info.ground >> obstacle->layer & 1;
    if (obstacle->flags & NG_OBSTACLE_COST_AREA) {
        /* Most show in the cells, but not one that changes no cost, as a door that some avoid. */
        shape->colour = use_paint(usage, obstacle->cost < 1 ? PAINT_CHEAP : PAINT_COSTLY,
                                  obstacle->cost == 1 || !has_cells(doc) ? 0.4f : 0.08f);
    } else if (is_floor) {
        made->group = GROUP_FLOORS;
        shape->colour = colour_of(PAINT_FLOOR);
    } else if (!is_ground && !(blocking_layers(doc) >> obstacle->layer & 1)) {
        shape->colour = use_paint(usage, PAINT_NOT_BLOCKING, 0.3f);
    } else if (is_wide) {
        shape->colour = faded(PAINT_SOLID, 0.2f);
    } else {
        made->group = is_ground ? GROUP_GROUND : GROUP_SOLIDS;
        bool is_dynamic = obstacle->flags & NG_OBSTACLE_DYNAMIC;
        shape->colour = use_paint(usage, is_dynamic ? PAINT_DYNAMIC : tone_of_layer(usage, obstacle->layer), 1);
    }
}

/* False if the obstacle is not in the world, or there is no memory for its model. */
static bool draw_obstacle(obstacle_shapes *self, shape_table *shapes, const document *doc, uint32_t number,
                          drawn_obstacle *made) {
    ng_obstacle obstacle;
    ng_obstacle_id id = ng_stage_obstacle_id(doc->stage, number);
    if (!id || ng_world_get_obstacle(ng_stage_world(doc->stage), id, &obstacle, sizeof obstacle, NULL) != NG_OK)
        return false;
    *made = (drawn_obstacle){.model = NULL};
    if (obstacle.shape == NG_SHAPE_MESH) {
        made->model = shapes_model_of(shapes, obstacle.mesh);
        if (!made->model) return false;
        place_model(doc, obstacle, made);
    } else {
        place_simple_shape(doc, &obstacle, made);
    }
    made->shape.obstacle = number;
    choose_look(doc, &self->paints, &obstacle, made);
    if (set_has(&doc->also_selected, number)) made->shape.colour = as_selected(made->shape.colour);
    return true;
}

static batch *holder_for(shape_table *shapes, const drawn_obstacle *drawn) {
    return drawn->model ? &drawn->model->batches[drawn->group] : &shapes->batches[drawn->group][drawn->mesh];
}

static local_box bounds_of(const drawn_obstacle *drawn) {
    return (local_box){glms_vec3_sub(drawn->centre, drawn->extent), glms_vec3_add(drawn->centre, drawn->extent)};
}

bool clip_to_grid(const document *doc, local_box *box) {
    vec3s corner = to_local(doc, doc->world_info.origin);
    vec3s least = {{corner.x, -INFINITY, corner.z}};
    vec3s most = {{corner.x + (float)doc->world_info.size_x, INFINITY, corner.z + (float)doc->world_info.size_z}};
    *box = (local_box){glms_vec3_maxv(box->least, least), glms_vec3_minv(box->most, most)};
    return box->least.x <= box->most.x && box->least.z <= box->most.z;
}

static void widen_level(obstacle_shapes *self, const document *doc, shape_slot slot) {
    if (slot.group != GROUP_GROUND && slot.group != GROUP_SOLIDS) return;
    if (!clip_to_grid(doc, &slot.bounds)) return;
    self->level.least = glms_vec3_minv(self->level.least, slot.bounds.least);
    self->level.most = glms_vec3_maxv(self->level.most, slot.bounds.most);
}

static void measure_level(obstacle_shapes *self, const document *doc) {
    self->level = (local_box){glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
    for (uint32_t number = 0; number < self->slot_count; number++) {
        if (self->slots[number].holder) widen_level(self, doc, self->slots[number]);
    }
    if (self->level.least.y <= self->level.most.y) return;
    /* With nothing on it, the grid itself. */
    self->level = (local_box){{{-INFINITY, grid_height(doc), -INFINITY}}, {{INFINITY, grid_height(doc), INFINITY}}};
    clip_to_grid(doc, &self->level);
}

void obstacles_build(obstacle_shapes *self, shape_table *shapes, const document *doc) {
    for (int group = 0; group < OBSTACLE_GROUPS; group++) shapes_clear(shapes, (shape_group)group);
    free(self->slots);
    self->slots = calloc((size_t)obstacle_total(doc) + 1, sizeof *self->slots);
    self->slot_count = self->slots ? obstacle_total(doc) : 0;
    self->tallest = 0;
    self->paints = (paint_usage){0};
    for (uint32_t number = 0; number < self->slot_count; number++) {
        drawn_obstacle drawn;
        if (!draw_obstacle(self, shapes, doc, number, &drawn)) continue;
        batch *holder = holder_for(shapes, &drawn);
        if (batch_add(holder, drawn.shape))
            self->slots[number] = (shape_slot){holder, holder->count - 1, drawn.group, bounds_of(&drawn)};
        if (drawn.group == GROUP_SOLIDS) self->tallest = fmaxf(self->tallest, drawn.top);
    }
    shapes_drop_unused_models(shapes);
    if (is_on_ground(doc)) measure_level(self, doc);
    self->selection_revision = doc->also_selected.revision;
    self->is_stale = false;
}

/* A change of colour may change the tones of other layers and the legend. */
static bool fits_slot(shape_table *shapes, shape_slot slot, const drawn_obstacle *drawn) {
    return slot.holder == holder_for(shapes, drawn) &&
           memcmp(&slot.holder->items[slot.index].colour, &drawn->shape.colour, sizeof(rgba)) == 0;
}

void obstacles_refresh(obstacle_shapes *self, shape_table *shapes, const document *doc, uint32_t number) {
    drawn_obstacle drawn;
    if (self->is_stale || number >= self->slot_count || !draw_obstacle(self, shapes, doc, number, &drawn) ||
        !fits_slot(shapes, self->slots[number], &drawn)) {
        self->is_stale = true;
        return;
    }
    shape_slot *slot = &self->slots[number];
    batch_replace(slot->holder, slot->index, drawn.shape);
    slot->bounds = bounds_of(&drawn);
    if (is_on_ground(doc)) widen_level(self, doc, *slot);
}

bool obstacle_is_in_group(const obstacle_shapes *self, uint32_t number, shape_group group) {
    return number < self->slot_count && self->slots[number].holder && self->slots[number].group == group;
}
