#include "viewer/model/scene/ground.h"

#include <cglm/struct.h>

bool cast_sight(const document *doc, sight_ray ray, uint32_t layers, ng_hit *hit) {
    const ng_world_info *world = &doc->world_info;
    /* Far enough to cross the world from anywhere, even if it is many times higher than it is wide. */
    double reach = 2 * glms_vec3_norm(ray.origin) + 16 * (world->size_x + world->size_z);
    ng_vec3 from = to_world(doc, ray.origin);
    ng_vec3 to = {from.x + reach * ray.direction.x, from.y + reach * ray.direction.y, from.z + reach * ray.direction.z};
    ng_status status = ng_world_cast_ray(ng_stage_world(doc->stage), from, to, layers, hit, sizeof *hit, NULL);
    return status == NG_OK && hit->obstacle != 0;
}

static bool sight_meets_plane(const document *doc, sight_ray ray, ng_vec3 *point) {
    vec3s met;
    if (!ray_meets_level(ray, grid_height(doc), &met)) return false;
    *point = to_world(doc, met);
    return true;
}

bool sight_meets_ground(const document *doc, sight_ray ray, ng_vec3 *point) {
    ng_hit hit;
    if (!is_on_ground(doc)) return sight_meets_plane(doc, ray, point);
    if (!cast_sight(doc, ray, doc->world_info.ground, &hit)) return false;
    /* A point on a wall must count as in front of it, even after rounding. */
    bool is_wall = fabs(hit.normal.y) < 0.1;
    double clearance = is_wall ? doc->world_info.cell_size / 10 : 0;
    *point = (ng_vec3){hit.point.x + clearance * hit.normal.x, hit.point.y, hit.point.z + clearance * hit.normal.z};
    return true;
}

bool is_out_of_sight(const document *doc, sight_ray ray, uint32_t layers, vec3s point) {
    ng_hit hit;
    if (!cast_sight(doc, ray, layers, &hit)) return false;
    vec3s beyond_hit = glms_vec3_sub(point, to_local(doc, hit.point));
    return glms_vec3_dot(beyond_hit, ray.direction) > doc->world_info.cell_size;
}

ng_place place_at(const document *doc, ng_vec3 point) {
    ng_place place;
    if (ng_grid_get_place(doc->grid, point, &place, sizeof place, NULL) == NG_OK) return place;
    return (ng_place){.verdict = NG_PLACE_OUTSIDE, .point = point};
}

ng_vec3 settled_for_saving(const document *doc, ng_vec3 point) {
    point.x = round_for_saving(doc, point.x);
    point.z = round_for_saving(doc, point.z);
    point.y = is_on_ground(doc) ? round_for_saving(doc, place_at(doc, point).point.y) : doc->world_info.origin.y;
    return point;
}

vec3s floor_centre(const document *doc, const ng_floor *floor) {
    ng_vec3 centre = ng_world_cell_center(ng_stage_world(doc->stage), floor->cell);
    centre.y = floor->height;
    return to_local(doc, centre);
}
