#include "scene/import/unity/level/areas.h"

#include "scene/ground.h"
#include "scene/import/unity/level/placing.h"
#include "scene/import/unity/meshes/draft.h"

#include <stdio.h>

/* In metres: how near to a shape a floor must be to count as on it. Unity's voxels are coarser. */
#define NEARNESS 0.02

/* The heights at which a piece of ground may have floors are those of its box. */
typedef NG_ARRAY(ground_bounds) ground_list;

typedef struct area_maker {
    unity_level *level;
    ng_scene *scene;
    ground_list ground;
    const marked_shape *marked;
} area_maker;

/* One that no object is on, and best of all one with no name, which gets this. */
static ng_status take_spare_layer(unity_level *level, const char *name, uint32_t *layer) {
    ng_scene *scene = level->project.load->scene;
    uint32_t taken = level->navigation.spare_layers | 1, unnamed = 0;
    for (size_t n = 0; n < level->count; n++) {
        if (level->objects[n].class_id == GAME_OBJECT) taken |= 1u << layer_of(&level->objects[n]);
    }
    for (uint32_t n = 0; n < NG_MAX_LAYERS; n++) {
        const char *own = ng_scene_layer_name(scene, n);
        unnamed |= (uint32_t)(starts_with(own, "layer") && is_digit(own[strlen("layer")])) << n;
    }
    uint32_t spare = unnamed & ~taken ? unnamed & ~taken : ~taken;
    if (!spare)
        return SOURCE_LIMIT(&level->project.load->from, WHOLE_FILE,
                            "its areas need a layer of their own, and its objects are on all %d", NG_MAX_LAYERS);
    for (*layer = NG_MAX_LAYERS - 1; !(spare >> *layer & 1);) --*layer;
    level->navigation.spare_layers |= 1u << *layer;
    scene->world.ground &= ~(1u << *layer);
    scene->world.unwalkable |= 1u << *layer;
    if (ng_scene_layer_number(scene, name) < NG_MAX_LAYERS || !*name || !(unnamed >> *layer & 1)) return NG_OK;
    return ng_scene_keep_string(scene, name, &scene->layers[*layer], level->project.error);
}

ng_status ng_unity_layer_of_type(unity_level *level, size_t type, uint32_t *layer) {
    unity_navigation *navigation = &level->navigation;
    char name[sizeof navigation->types->name + 8] = "Not Walkable";
    if (navigation->type_count > 1) snprintf(name, sizeof name, "%s only", navigation->types[type].name);
    if (!navigation->type_layers[type]) NG_TRY(take_spare_layer(level, name, &navigation->type_layers[type]));
    *layer = navigation->type_layers[type];
    return NG_OK;
}

static ng_status list_ground(area_maker *self) {
    for (size_t n = 0; n < self->scene->obstacles.count; n++) {
        const ng_obstacle *shape = &self->scene->obstacles.items[n].shape;
        ground_bounds own;
        if (!(self->scene->world.ground >> shape->layer & 1)) continue;
        NG_TRY(ng_obstacle_bounds(shape, &own.low, &own.high, self->level->project.error));
        if (is_upright_box(shape)) own.low.y = own.high.y;
        if (!NG_APPEND(&self->scene->allocator, self->ground, own)) return NG_OUT_OF_MEMORY(self->level->project.error);
    }
    return NG_OK;
}

/* The nearest to a height that floors within a shape's outline can be, from below and from above. */
typedef struct floors_around {
    double below, above;
} floors_around;

static floors_around find_floors_around(const area_maker *self, ground_bounds shape, double height) {
    floors_around found = {-INFINITY, INFINITY};
    for (size_t n = 0; n < self->ground.count; n++) {
        const ground_bounds *each = &self->ground.items[n];
        if (!bounds_meet_from_above(*each, shape)) continue;
        if (each->low.y <= height) found.below = fmax(found.below, fmin(each->high.y, height));
        if (each->high.y > height) found.above = fmin(found.above, fmax(each->low.y, height));
    }
    return found;
}

/*
 * A prop blocks only between a step and a body's height above a floor, and these must block every floor that they
 * cover. So a low one is made as tall as the body, or as near to that as spares the floors above it. A volume spares
 * those below it too.
 */
static ng_status add_prop(const area_maker *self, size_t type) {
    const unity_agent_type *body = &self->level->navigation.types[type];
    bool is_volume = self->marked->is_volume;
    ng_obstacle shape = self->marked->shape;
    ground_bounds own;
    NG_TRY(ng_unity_layer_of_type(self->level, type, &shape.layer));
    NG_TRY(ng_obstacle_bounds(&shape, &own.low, &own.high, self->level->project.error));
    floors_around floors = find_floors_around(self, own, own.high.y + NEARNESS);
    double least_lift = step_of(body) + NEARNESS;
    double lift = fmax(fmin(body->height, floors.above - floors.below + step_of(body)) - NEARNESS, least_lift);
    double top = fmax(own.high.y, floors.below + lift), bottom = own.low.y;
    if (is_volume && find_floors_around(self, own, bottom - NEARNESS).below > bottom - body->height) {
        bottom = fmin(bottom + body->height, own.high.y + least_lift) - NEARNESS;
        top = fmax(top, bottom + NEARNESS);
    }
    if (shape.shape != NG_SHAPE_MESH && shape.shape != NG_SHAPE_SPHERE && is_upright(&shape)) {
        shape.position.y = ng_unity_tidy((bottom + top) / 2);
        if (shape.shape == NG_SHAPE_BOX)
            shape.size.y = tidy_length(top - bottom);
        else
            shape.height = fmax(tidy_length(top - bottom), shape.height);
        return ng_unity_add_obstacle(self->level, self->marked->name, &shape);
    }
    /* Any other shape is copied upwards: past the step and, if nothing is built over it, to just under the head. */
    bool is_open = isinf(find_floors_around(self, own, own.low.y + NEARNESS).above);
    const double lifts[] = {0, least_lift, 0.9 * body->height};
    for (size_t n = is_volume; n < NG_COUNT(lifts) - !is_open; n++) {
        shape.position.y = ng_unity_tidy(self->marked->shape.position.y + lifts[n]);
        NG_TRY(ng_unity_add_obstacle(self->level, self->marked->name, &shape));
    }
    return NG_OK;
}

static uint64_t key_of_edge(ng_vec3 from, ng_vec3 to) {
    const double numbers[] = {from.x + 0.0, from.y + 0.0, from.z + 0.0, to.x + 0.0, to.y + 0.0, to.z + 0.0};
    uint64_t key = 0, bits;
    for (size_t n = 0; n < NG_COUNT(numbers); n++) {
        memcpy(&bits, &numbers[n], sizeof bits);
        key = ng_mix_bits(key ^ bits);
    }
    return key;
}

/* A triangle of a mesh obstacle, about its position and wound to face up. False for one that is upright. */
static bool take_upward(const ng_obstacle *shape, ng_vec3 corners[3]) {
    placement place = ng_place_at(NO_SHIFT, shape->rotation, shape->size);
    for (size_t n = 0; n < 3; n++) corners[n] = place_point(&place, corners[n]);
    ng_vec3 normal = cross_of(add_scaled(corners[1], corners[0], -1), add_scaled(corners[2], corners[0], -1));
    if (normal.y < 0) NG_SWAP(ng_vec3, corners[1], corners[2]);
    return fabs(normal.y) > 1e-3 * sqrt(dot_of(normal, normal));
}

static ng_vec3 raised(ng_vec3 point, double side) {
    return (ng_vec3){point.x, point.y + side * NEARNESS, point.z};
}

/* A lid over each triangle and one under it, and a side along each edge that no neighbour shares. */
static ng_status draft_shell(mesh_draft *draft, const ng_obstacle *shape, table *edges) {
    ng_vec3 at[3];
    for (size_t n = 0; ng_mesh_copy_triangles(shape->mesh, n, 1, at) == 1; n++) {
        if (!take_upward(shape, at)) continue;
        NG_TRY(ng_draft_add_face(draft, (ng_vec3[]){raised(at[0], 1), raised(at[1], 1), raised(at[2], 1)}, 3));
        NG_TRY(ng_draft_add_face(draft, (ng_vec3[]){raised(at[2], -1), raised(at[1], -1), raised(at[0], -1)}, 3));
        for (size_t each = 0; each < 3; each++) {
            uint64_t key = key_of_edge(at[each], at[(each + 1) % 3]);
            uint32_t count = ng_table_get(edges, key);
            if (!ng_table_set(edges, draft->project->allocator, key, count == TABLE_NONE ? 1 : count + 1))
                return NG_OUT_OF_MEMORY(&draft->fault);
        }
    }
    for (size_t n = 0; ng_mesh_copy_triangles(shape->mesh, n, 1, at) == 1; n++) {
        for (size_t each = take_upward(shape, at) ? 0 : 3; each < 3; each++) {
            ng_vec3 from = at[each], to = at[(each + 1) % 3];
            uint32_t neighbours = ng_table_get(edges, key_of_edge(to, from));
            if (neighbours == TABLE_NONE || neighbours == 0)
                NG_TRY(ng_draft_add_face(
                    draft, (ng_vec3[]){raised(from, 1), raised(from, -1), raised(to, -1), raised(to, 1)}, 4));
            else if (!ng_table_set(edges, draft->project->allocator, key_of_edge(to, from), neighbours - 1))
                return NG_OUT_OF_MEMORY(&draft->fault);
        }
    }
    return NG_OK;
}

/* A cost area covers what is inside it, so a surface is given some thickness. Its mesh is NULL if it has no top. */
static ng_status thicken(unity_project *project, ng_obstacle *shape) {
    if (shape->shape != NG_SHAPE_MESH) {
        double sideways = is_upright_box(shape) ? 0 : 2 * NEARNESS;
        if (shape->shape == NG_SHAPE_BOX)
            shape->size = add_scaled(shape->size, (ng_vec3){sideways, 2 * NEARNESS, sideways}, 1);
        shape->size = (ng_vec3){tidy_length(shape->size.x), tidy_length(shape->size.y), tidy_length(shape->size.z)};
        if (shape->shape != NG_SHAPE_BOX) shape->radius += NEARNESS;
        if (shape->shape == NG_SHAPE_CAPSULE) shape->height += 2 * NEARNESS;
        return NG_OK;
    }
    mesh_draft draft;
    table edges = {0};
    uint32_t number;
    ng_begin_draft(&draft, project);
    ng_status status = draft_shell(&draft, shape, &edges);
    ng_table_free(&edges, project->allocator);
    NG_TRY(ng_finish_draft(&draft, status, &number));
    shape->mesh = project->meshes.items[number].surface;
    shape->rotation = NO_TURN;
    shape->size = NO_SCALE;
    return NG_OK;
}

/* A volume wins over an object, and among those the higher area. `type` is MOST_TYPES for all of them. */
static ng_status add_cost_area(const area_maker *self, int area, size_t type) {
    unity_level *level = self->level;
    const unity_area *own = &level->project.areas[area];
    ng_obstacle shape = self->marked->shape;
    NG_TRY(thicken(&level->project, &shape));
    if (shape.shape == NG_SHAPE_MESH && !shape.mesh) return NG_OK;
    shape.flags = NG_OBSTACLE_COST_AREA;
    shape.cost = factor_of_area(level, area);
    shape.priority = area + (self->marked->is_volume ? AREA_COUNT : 0);
    if (shape.cost != own->cost / level->project.areas[0].cost)
        NG_TRY(ng_unity_note(&level->notes, own->name, FATE_APPROXIMATED,
                             "its cost is beyond a factor's range of 0.1 to 1000"));
    /* A cost area is no ground, so it may share a layer with what is. */
    if (*own->name) shape.layer = ng_scene_layer_number(self->scene, own->name);
    uint32_t *spare = &level->navigation.area_layers[area];
    if (type == MOST_TYPES && shape.layer == NG_MAX_LAYERS && !*spare)
        NG_TRY(take_spare_layer(level, own->name, spare));
    if (shape.layer == NG_MAX_LAYERS) shape.layer = *spare;
    if (type < MOST_TYPES) NG_TRY(ng_unity_layer_of_type(level, type, &shape.layer));
    return ng_unity_add_obstacle(self->level, self->marked->name, &shape);
}

static bool is_costly(const unity_level *level, int area) {
    return area > AREA_NOT_WALKABLE && factor_of_area(level, area) != 1;
}

/* An area that costs nothing matters only where it wins over one that does. */
static ng_status add_marked(const area_maker *self, bool has_costs) {
    const int8_t *areas = self->marked->areas.of_type;
    size_t count = self->level->navigation.type_count;
    bool is_for_all = true;
    for (size_t n = 0; n < count; n++) is_for_all = is_for_all && areas[n] == areas[0];
    for (size_t n = 0; n < count; n++) {
        bool may_win = has_costs && areas[n] >= (self->marked->is_volume ? 0 : AREA_NOT_WALKABLE);
        if (areas[n] == AREA_NOT_WALKABLE)
            NG_TRY(add_prop(self, n));
        else if (may_win && (n == 0 || !is_for_all))
            NG_TRY(add_cost_area(self, areas[n], is_for_all ? MOST_TYPES : n));
    }
    return NG_OK;
}

ng_status ng_unity_add_areas(unity_level *level) {
    const unity_navigation *navigation = &level->navigation;
    area_maker self = {.level = level, .scene = level->project.load->scene};
    bool has_costs = false;
    for (size_t n = 0; n < navigation->marked.count * navigation->type_count; n++)
        has_costs |= is_costly(
            level, navigation->marked.items[n / navigation->type_count].areas.of_type[n % navigation->type_count]);
    ng_status status = navigation->marked.count > 0 ? list_ground(&self) : NG_OK;
    for (size_t n = 0; status == NG_OK && n < navigation->marked.count; n++) {
        self.marked = &navigation->marked.items[n];
        status = add_marked(&self, has_costs);
    }
    ng_release(&self.scene->allocator, self.ground.items);
    return status;
}

/* Only layers that are in use are named, as a scene file warns of the others. */
void ng_unity_share_out_layers(const unity_level *level) {
    const unity_navigation *navigation = &level->navigation;
    ng_scene *scene = level->project.load->scene;
    uint32_t solid = 0, costly = 0, linked = 0, of_types = 0;
    for (size_t n = 0; n < scene->obstacles.count; n++) {
        const ng_obstacle *shape = &scene->obstacles.items[n].shape;
        *(shape->flags & NG_OBSTACLE_COST_AREA ? &costly : &solid) |= 1u << shape->layer;
    }
    for (size_t n = 0; n < scene->links.count; n++) linked |= 1u << scene->links.items[n].link.layer;
    for (size_t n = 0; n < navigation->type_count; n++) of_types |= 1u << navigation->type_layers[n] & ~1u;
    if (navigation->spare_layers && (scene->world.ground & solid)) scene->world.ground &= solid;
    uint32_t unwalkable = scene->world.unwalkable & solid;
    for (size_t n = 0; navigation->type_count > 1 && of_types && n < navigation->type_count; n++) {
        ng_agent *body = &scene->agents.items[n].body;
        uint32_t of_others = of_types & ~(1u << navigation->type_layers[n]);
        if (of_others & linked) body->links = linked & ~of_others;
        /* The first type's are the world's, and so those of any body that the user adds. */
        if (of_types & solid) *(n == 0 ? &scene->world.unwalkable : &body->unwalkable) = unwalkable & ~of_others;
        if ((of_types & solid) && n > 0) body->flags |= NG_AGENT_OWN_LAYERS;
        for (uint32_t layer = 0; layer < NG_MAX_LAYERS; layer++) body->costs[layer] = (of_others & costly) >> layer & 1;
    }
}
