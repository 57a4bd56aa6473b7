/* Casting a ray in 3D against the true shapes. */
#include "geometry/mesh/surface.h"
#include "world/world.h"

#include <navgrid/ground.h>

ng_status ng_world_cast_ray(const ng_world *world, ng_vec3 from, ng_vec3 to, uint32_t layers, ng_hit *hit, size_t size,
                            ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(hit, error);
    NG_TRY(ng_check_point(from, NG_MAX_LENGTH, "from", error));
    NG_TRY(ng_check_point(to, NG_MAX_LENGTH, "to", error));
    ng_vec3 start = lattice_point_in_cells(&world->lattice, from);
    ng_vec3 end = lattice_point_in_cells(&world->lattice, to);
    ray_hit first = {.share = 1};
    ng_hit ours = {0};
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_around(from_above(start), from_above(end), 0));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if ((layers >> slot->obstacle.layer & 1) &&
            ng_ray_meets_obstacle(&slot->obstacle, &world->lattice, start, end, &first))
            ours = (ng_hit){.obstacle = ng_obstacles_id(&world->obstacles, slot),
                            .point = vec3_mix(from, to, first.share),
                            .normal = first.normal};
    }
    ng_struct_export(hit, size, &ours, sizeof ours);
    return NG_OK;
}
