#include "scene/import/unity/level/navigation.h"

#include "scene/import/model/level.h"
#include "scene/import/model/placement.h"
#include "scene/import/unity/lists.h"
#include "scene/import/unity/settings.h"

#include <stdio.h>
#include <stdlib.h>

enum { COLLECTS_ALL, COLLECTS_IN_VOLUME, COLLECTS_CHILDREN, COLLECTS_MODIFIED };

static bool is_in_use(const unity_level *level, uint32_t script) {
    return is_live(level, script, SCRIPT) && level->objects[script].is_on != 0;
}

size_t ng_unity_type_of(const unity_level *level, uint32_t component) {
    double id = level->objects[component].script.agent_type;
    size_t n = 0;
    while (n < level->navigation.type_count && level->navigation.types[n].id != (isnan(id) ? 0 : id)) n++;
    return n;
}

/* Round a surface's volume, which is turned with it and not scaled. */
static ground_bounds volume_of(const unity_level *level, uint32_t surface) {
    const unity_script *own = &level->objects[surface].script;
    ground_bounds made = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    ng_obstacle box;
    ng_obstacle_init(&box, sizeof box);
    box.shape = NG_SHAPE_BOX;
    box.rotation = rotation_of(known_node_of(level, surface));
    box.position = add_scaled(position_of(level, known_node_of(level, surface)),
                              ng_quat_rotate(box.rotation, vec3_of(own->center)), 1);
    box.size = (ng_vec3){fabs(own->size[0]), fabs(own->size[1]), fabs(own->size[2])};
    if (own->collects == COLLECTS_IN_VOLUME) ng_obstacle_bounds(&box, &made.low, &made.high, NULL);
    return made;
}

static ng_status approximate(unity_level *level, uint32_t component, const char *reason) {
    return ng_unity_note(&level->notes, name_of(level, component), FATE_APPROXIMATED, reason);
}

static ng_status add_type(unity_level *level, uint32_t surface) {
    unity_navigation *self = &level->navigation;
    double id = level->objects[surface].script.agent_type;
    unity_agent_type *type = &self->types[self->type_count++];
    bool is_known = ng_unity_find_agent_type(&level->project, isnan(id) ? 0 : id, type);
    if (!is_known) NG_TRY(ng_unity_read_baked_body(&level->project, level->objects[surface].data, type, &is_known));
    if (is_known) return NG_OK;
    return approximate(level, surface,
                       "its type of agent is not in the project's settings, so it has a Humanoid's size");
}

static ng_status add_surface(unity_level *level, uint32_t surface) {
    unity_navigation *self = &level->navigation;
    const unity_script *own = &level->objects[surface].script;
    size_t type = ng_unity_type_of(level, surface);
    if (type == MOST_TYPES)
        return ng_unity_note(&level->notes, name_of(level, surface), FATE_LEFT_OUT,
                             "the scene has more than the limit of 8 types of agent");
    if (type == self->type_count)
        NG_TRY(add_type(level, surface));
    else
        NG_TRY(approximate(level, surface,
                           "it joins other surfaces of its type where they touch, and Unity needs a link"));
    if (own->generates_links > 0) self->types[type].generates_links = true;
    if (own->generates_links > 0 && self->types[type].jump > 0)
        NG_TRY(approximate(level, surface, "of the links that it generates, drops are made and jumps across are not"));
    if (ng_quat_rotate(rotation_of(known_node_of(level, surface)), (ng_vec3){0, 1, 0}).y < 0.999)
        NG_TRY(approximate(level, surface, "it has an up of its own, and here slopes are measured from the world's"));
    self->surface_count++;
    if (own->collects == COLLECTS_CHILDREN) return NG_OK;
    return NG_APPEND(level->project.allocator, self->wide_surfaces, surface) ? NG_OK
                                                                             : NG_OUT_OF_MEMORY(level->project.error);
}

static ng_status note_volumes_of_surfaces(unity_level *level) {
    const unity_navigation *self = &level->navigation;
    for (size_t n = 0; n < self->wide_surfaces.count; n++) {
        uint32_t surface = self->wide_surfaces.items[n];
        ng_vec3 right = ng_quat_rotate(rotation_of(known_node_of(level, surface)), (ng_vec3){1, 0, 0});
        bool is_the_world = self->surface_count == 1 && fmax(fabs(right.x), fabs(right.z)) > 0.9999;
        if (level->objects[surface].script.collects == COLLECTS_IN_VOLUME && !is_the_world)
            NG_TRY(approximate(level, surface, "what reaches into its volume may be walked on beyond it"));
    }
    return NG_OK;
}

/* A scene without surfaces has one body, which takes the links of its first NavMeshAgent's type. */
static void add_plain_type(unity_level *level) {
    unity_agent_type *plain = &level->navigation.types[level->navigation.type_count++];
    *plain = (unity_agent_type){.name = "body", .height = BODY_HEIGHT, .climb = BODY_HEIGHT / NG_HEIGHT_PER_STEP};
    ng_agent own;
    ng_agent_init(&own, sizeof own);
    if (level->has_grid || (level->project.load->options.flags & NG_LOAD_NODE_RADIUS)) {
        plain->height = own.height;
        plain->climb = ng_agent_step(&own, NG_ALL_LAYERS);
    }
    for (uint32_t n = (uint32_t)level->count; n-- > 0;) {
        double id = is_live(level, n, NAV_MESH_AGENT) ? level->objects[n].script.agent_type : NAN;
        if (!isnan(id)) plain->id = id;
    }
}

static ng_status note_unfollowed(unity_level *level, uint32_t n, bool has_ground) {
    const unity_object *own = &level->objects[n];
    if (!has_ground && is_in_use(level, n) && (is_surface(own) || is_modifier(own) || is_modifier_volume(own)))
        return ng_unity_note(&level->notes, name_of(level, n), FATE_LEFT_OUT,
                             ADVICE(level->notes.load,
                                    "it shapes Unity's NavMesh, which a flat grid does not follow; see --ground",
                                    "it shapes Unity's NavMesh, which a flat grid does not follow; see ground"));
    if (has_ground && is_surface(own) && !own->is_removed && node_of(level, n) && !is_in_use(level, n))
        return ng_unity_note(&level->notes, name_of(level, n), FATE_LEFT_OUT, "its NavMeshSurface is switched off");
    if (has_ground && is_modifier(own) && own->script.overrides_links > 0 && is_in_use(level, n))
        return approximate(level, n, "its Override Generate Links is not read, so its surface's setting counts");
    if (!has_ground || !is_live(level, n, NAV_MESH_AGENT) || isnan(own->script.mask)) return NG_OK;
    for (int area = 0; area < AREA_COUNT; area++) {
        bool is_defined = area == 0 || *level->project.areas[area].name;
        if (area != AREA_NOT_WALKABLE && is_defined && !(mask_of(own->script.mask) >> area & 1))
            return approximate(level, n, "its NavMeshAgent's area mask is not read, so it may cross every area");
    }
    return NG_OK;
}

static int compare_types(const void *first, const void *second) {
    const unity_agent_type *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

ng_status ng_unity_find_navigation(unity_level *level) {
    const loader *load = level->project.load;
    bool has_ground = load->scene->world.ground != 0;
    NG_TRY(ng_unity_read_navigation_settings(&level->project));
    for (uint32_t n = 0; n < level->count; n++) {
        if (has_ground && is_surface(&level->objects[n]) && is_in_use(level, n)) NG_TRY(add_surface(level, n));
        NG_TRY(note_unfollowed(level, n, has_ground));
    }
    qsort(level->navigation.types, level->navigation.type_count, sizeof *level->navigation.types, compare_types);
    if (level->navigation.surface_count > 0) return note_volumes_of_surfaces(level);
    add_plain_type(level);
    if (!has_ground || !level->project.has_scene_bake) return NG_OK;
    return ng_scene_warn(load->scene, load->from.error,
                         "%s: its NavMesh was baked in the Navigation window, whose static flags, areas and agent are "
                         "not read, so its colliders are the ground; convert it to a NavMeshSurface",
                         load->from.name);
}

static bool affects(const unity_level *level, uint32_t modifier, size_t type) {
    if (level->objects[modifier].lists == NO_OBJECT) return true;
    unity_row ids = unity_row_of(&level->project, &level->objects[modifier], ROW_OF_AGENT_TYPES);
    for (size_t n = 0; n < ids.count; n++) {
        uint32_t id = isnan(ids.items[n]) ? 0 : mask_of(ids.items[n]);
        if (id == mask_of(level->navigation.types[type].id) || (n == 0 && id == UINT32_MAX)) return true;
    }
    return false;
}

/* What one surface is asked of one component. */
typedef struct question {
    const unity_level *level;
    uint32_t component;
    const ground_bounds *bounds;
    uint32_t surface; /* NO_OBJECT in a scene that has none. */
    size_t type;
} question;

static bool is_on_its_layers(const question *self, uint32_t component) {
    const unity_level *level = self->level;
    const unity_object *owner = &level->objects[owner_of(level, component)];
    double mask = self->surface == NO_OBJECT ? NAN : level->objects[self->surface].script.layers;
    return isnan(mask) || owner->layer == UNKNOWN_LAYER || (mask_of(mask) >> layer_of(owner) & 1);
}

/* The next of the surfaces and modifiers that are on a component's object or above it, nearest first. */
static uint32_t next_above(const unity_level *level, uint32_t component, uint32_t script) {
    if (script != NO_OBJECT && level->next_baker[script] != NO_OBJECT) return level->next_baker[script];
    const unity_node *place =
        script == NO_OBJECT ? known_node_of(level, component) : node_of(level, known_node_of(level, script)->parent);
    return place ? place->pose.baker : NO_OBJECT;
}

static uint32_t find_modifier(const question *self) {
    const unity_level *level = self->level;
    for (uint32_t each = NO_OBJECT; (each = next_above(level, self->component, each)) != NO_OBJECT;) {
        const unity_object *own = &level->objects[each];
        bool reaches =
            own->script.applies_to_children != 0 || owner_of(level, each) == owner_of(level, self->component);
        if (is_modifier(own) && reaches && is_on_its_layers(self, each) && affects(level, each, self->type))
            return each;
    }
    return NO_OBJECT;
}

static bool is_baked_from(const question *self) {
    const unity_level *level = self->level;
    int32_t class_id = level->objects[self->component].class_id;
    if (self->surface == NO_OBJECT) return !is_rendered(class_id);
    const unity_script *surface = &level->objects[self->surface].script;
    if (class_id != PREFAB_INSTANCE && is_rendered(class_id) == (surface->uses_colliders > 0)) return false;
    if (known_node_of(level, self->component)->has_obstacle && surface->ignores_obstacles != 0) return false;
    if (!self->bounds || surface->collects != COLLECTS_IN_VOLUME) return true;
    ground_bounds volume = volume_of(level, self->surface);
    return bounds_meet_from_above(volume, *self->bounds) && volume.low.y <= self->bounds->high.y &&
           self->bounds->low.y <= volume.high.y;
}

static int8_t area_on_surface(const question *self) {
    const unity_object *objects = self->level->objects;
    const unity_object *surface = self->surface == NO_OBJECT ? NULL : &objects[self->surface];
    if (!is_on_its_layers(self, self->component)) return NO_AREA;
    if (is_modifier_volume(&objects[self->component]))
        return (int8_t)(affects(self->level, self->component, self->type) ? area_of(&objects[self->component])
                                                                          : NO_AREA);
    if (!is_baked_from(self)) return NO_AREA;
    uint32_t modifier = find_modifier(self);
    if (modifier == NO_OBJECT ? surface && surface->script.collects == COLLECTS_MODIFIED
                              : objects[modifier].script.is_ignored != 0)
        return NO_AREA;
    if (modifier != NO_OBJECT && objects[modifier].script.overrides_area > 0) return area_of(&objects[modifier]);
    return (int8_t)(surface ? area_of(surface) : 0);
}

/* Where one surface has it walkable, another that does not takes nothing away. */
static void ask_surface(question asked, uint32_t surface, area_set *areas) {
    asked.surface = surface;
    asked.type = surface == NO_OBJECT ? 0 : ng_unity_type_of(asked.level, surface);
    if (asked.type == MOST_TYPES) return;
    int8_t *area = &areas->of_type[asked.type];
    int8_t found = (int8_t)(*area == NO_AREA || *area == AREA_NOT_WALKABLE ? area_on_surface(&asked) : NO_AREA);
    if (found != NO_AREA) *area = found;
}

area_set ng_unity_areas_of(const unity_level *level, uint32_t component, const ground_bounds *bounds) {
    const unity_navigation *self = &level->navigation;
    const question asked = {.level = level, .component = component, .bounds = bounds};
    area_set areas;
    memset(areas.of_type, NO_AREA, sizeof areas.of_type);
    if (self->surface_count == 0) ask_surface(asked, NO_OBJECT, &areas);
    for (size_t n = 0; n < self->wide_surfaces.count; n++) ask_surface(asked, self->wide_surfaces.items[n], &areas);
    for (uint32_t each = NO_OBJECT;
         self->surface_count > 0 && (each = next_above(level, component, each)) != NO_OBJECT;) {
        if (level->objects[each].script.collects == COLLECTS_CHILDREN) ask_surface(asked, each, &areas);
    }
    return areas;
}

void ng_unity_clip_to_surfaces(const unity_level *level, ground_bounds *bounds) {
    const unity_navigation *self = &level->navigation;
    if (self->surface_count == 0 || self->wide_surfaces.count < self->surface_count) return;
    ground_bounds all = volume_of(level, self->wide_surfaces.items[0]);
    for (size_t n = 1; n < self->wide_surfaces.count; n++) {
        ground_bounds own = volume_of(level, self->wide_surfaces.items[n]);
        all = (ground_bounds){least_of(all.low, own.low), most_of(all.high, own.high)};
    }
    *bounds = (ground_bounds){most_of(bounds->low, all.low), least_of(bounds->high, all.high)};
}

static ng_status add_agent(const unity_level *level, size_t number, double radius) {
    const loader *load = level->project.load;
    const unity_agent_type *type = &level->navigation.types[number];
    ng_agent body;
    ng_agent_init(&body, sizeof body);
    body.radius = radius;
    body.height = type->height;
    body.step = step_of(type);
    body.max_slope = type->slope;
    body.drop = type->generates_links ? type->drop : 0;
    char name[sizeof type->name + 24];
    snprintf(name, sizeof name, "%s", type->name);
    if (ng_scene_find_agent(load->scene, name, &(uint32_t){0}, NULL) == NG_OK)
        snprintf(name, sizeof name, "%s %zu", type->name, number + 1);
    return ng_source_blame(&load->from, WHOLE_FILE,
                           ng_scene_add_agent(load->scene, name, &body, NULL, load->from.error));
}

/* The cells are for the narrowest, unless the caller has a radius of its own for the first. */
ng_status ng_unity_add_agents(unity_level *level) {
    const unity_navigation *self = &level->navigation;
    double *body_radius = &level->project.load->options.body_radius;
    bool is_given = level->project.load->options.flags & NG_LOAD_BODY_RADIUS;
    for (size_t n = 0; self->surface_count > 0 && n < self->type_count; n++) {
        double radius = is_given && n == 0 ? *body_radius : self->types[n].radius;
        NG_TRY(add_agent(level, n, radius));
        if (radius > 0 && !is_given) *body_radius = n == 0 ? radius : fmin(*body_radius, radius);
    }
    return NG_OK;
}
