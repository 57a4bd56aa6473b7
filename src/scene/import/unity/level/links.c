#include "scene/import/unity/level/links.h"

#include "scene/import/unity/level/areas.h"
#include "scene/import/unity/level/navigation.h"
#include "scene/import/unity/level/placing.h"

static bool is_link(const unity_level *level, uint32_t number) {
    const unity_object *own = &level->objects[number];
    bool is_script =
        is_live(level, number, SCRIPT) && !isnan(own->script.start_point[0]) && !isnan(own->script.is_two_way);
    return (is_script || is_live(level, number, OFF_MESH_LINK)) && own->is_on != 0 && own->script.is_activated != 0 &&
           area_of(own) != AREA_NOT_WALKABLE;
}

/* The first version of NavMeshLink has no switch for its cost, and adds its points to the transforms that it names. */
static bool is_first_version(const unity_script *link) {
    return isnan(link->version) ? isnan(link->overrides_cost) : link->version < 1;
}

/* A NavMeshLink's own points are turned with it, and not scaled. Returns why there is no such end, or NULL. */
static const char *find_end(const unity_level *level, uint32_t number, int link, const double *point, ng_vec3 *end) {
    const unity_node *marker = node_of(level, level->objects[number].links[link].object);
    const unity_node *own = known_node_of(level, number), *place = marker ? marker : own;
    if (!marker && isnan(point[0])) return "its link lacks an end";
    bool has_offset = !marker || (!isnan(point[0]) && is_first_version(&level->objects[number].script));
    ng_vec3 offset = has_offset ? vec3_of(point) : NO_SHIFT;
    if (place == own) offset = ng_quat_rotate(rotation_of(place), offset);
    if (level->is_2d) offset = (ng_vec3){offset.x, 0, offset.y};
    *end = position_of(level, place);
    *end =
        (ng_vec3){ng_unity_tidy(end->x + offset.x), ng_unity_tidy(end->y + offset.y), ng_unity_tidy(end->z + offset.z)};
    return fault_of_pose(&place->pose);
}

static ng_status add_link(unity_level *level, uint32_t number) {
    const loader *load = level->project.load;
    const unity_script *own = &level->objects[number].script;
    double cell_size = scene_cell_size(load->scene);
    ng_link link;
    ng_link_init(&link, sizeof link);
    const char *fault = find_end(level, number, LINK_LEAP_FROM, own->start_point, &link.from);
    if (!fault) fault = find_end(level, number, LINK_LEAP_TO, own->end_point, &link.to);
    link.flags = own->is_two_way == 0 ? NG_LINK_ONE_WAY : 0;
    /* Unity's cost is for each unit of its length. */
    bool overrides_cost = own->cost >= 0 && (own->overrides_cost != 0 || is_first_version(own));
    double factor = overrides_cost ? own->cost / level->project.areas[0].cost
                                   : factor_of_area(level, area_of(&level->objects[number]));
    if (overrides_cost || factor != 1)
        link.cost = ng_unity_tidy(
            factor * hypot(hypot(link.to.x - link.from.x, link.to.z - link.from.z), link.to.y - link.from.y));
    size_t type = ng_unity_type_of(level, number);
    if (type == level->navigation.type_count) fault = "its link is for a type of agent that no surface is baked for";
    if (!fault && ng_link_check(&link, cell_size, NULL) != NG_OK) fault = "its link's ends or cost are out of range";
    if (fault) return ng_unity_note(&level->notes, name_of(level, number), FATE_LEFT_OUT, fault);
    if (own->width > 0)
        NG_TRY(ng_unity_note(&level->notes, name_of(level, number), FATE_APPROXIMATED,
                             "its link has a width, and is crossed only at its middle"));
    if (level->navigation.type_count > 1) NG_TRY(ng_unity_layer_of_type(level, type, &link.layer));
    return ng_source_blame(
        &load->from, WHOLE_FILE,
        ng_scene_append_link(load->scene, name_of(level, number), &link, cell_size, load->from.error));
}

ng_status ng_unity_add_links(unity_level *level) {
    for (uint32_t n = 0; n < level->count; n++) {
        if (is_link(level, n)) NG_TRY(add_link(level, n));
    }
    return NG_OK;
}
