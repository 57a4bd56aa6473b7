#include "import/unity/level/links.h"

#include "import/unity/level/placing.h"

static bool is_link(const unity_level *level, uint32_t number) {
    const unity_object *own = &level->objects[number];
    bool is_script =
        is_live(level, number, SCRIPT) && !isnan(own->script.start_point[0]) && !isnan(own->script.is_two_way);
    return (is_script || is_live(level, number, OFF_MESH_LINK)) && own->is_on != 0 && own->script.is_activated != 0;
}

/* A NavMeshLink's own points are turned with it, and not scaled. Returns why there is no such end, or NULL. */
static const char *find_end(const unity_level *level, uint32_t number, int link, const double *point, ng_vec3 *end) {
    const unity_node *marker = node_of(level, level->objects[number].links[link].object);
    const unity_node *place = marker ? marker : known_node_of(level, number);
    if (!marker && isnan(point[0])) return "its link lacks an end";
    const float *turn = place->pose.rotation;
    ng_vec3 offset =
        marker ? (ng_vec3){0, 0, 0} : ng_quat_rotate((ng_quat){turn[0], turn[1], turn[2], turn[3]}, vec3_of(point));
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
    if (own->cost >= 0 && own->overrides_cost != 0)
        link.cost = ng_unity_tidy(
            own->cost * hypot(hypot(link.to.x - link.from.x, link.to.z - link.from.z), link.to.y - link.from.y));
    if (!fault && ng_link_check(&link, cell_size, NULL) != NG_OK) fault = "its link's ends or cost are out of range";
    if (fault) return ng_unity_note(&level->notes, name_of(level, number), FATE_LEFT_OUT, fault);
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
