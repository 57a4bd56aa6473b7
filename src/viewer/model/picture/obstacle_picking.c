#include "viewer/model/picture/obstacle_picking.h"

#include "viewer/model/scene/ground.h"

#include <cglm/struct.h>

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
