#include "meshes.h"

ng_obstacle obstacle_at(uint32_t number) {
    ng_obstacle shape;
    assert_ok(ng_scene_get_obstacle(scene, number, &shape, sizeof shape, &error));
    return shape;
}

static double tidy(double value) {
    return round(value * 1e5) / 1e5 + 0.0;
}

const char *mesh_summary(void) {
    static char summary[256];
    ng_mesh_info info;
    ng_mesh_get_info(obstacle_at(0).mesh, &info, sizeof info);
    snprintf(summary, sizeof summary, "%zu triangles from %g %g %g to %g %g %g", info.triangle_count, tidy(info.low.x),
             tidy(info.low.y), tidy(info.low.z), tidy(info.high.x), tidy(info.high.y), tidy(info.high.z));
    return summary;
}

double area_facing(double side) {
    double total = 0;
    ng_vec3 at[3];
    for (size_t n = 0; ng_mesh_copy_triangles(obstacle_at(0).mesh, n, 1, at); n++) {
        double upward = (at[1].z - at[0].z) * (at[2].x - at[0].x) - (at[1].x - at[0].x) * (at[2].z - at[0].z);
        total += fmax(side * upward / 2, 0);
    }
    return total;
}
