#include "scene/export/section.h"

#include <navgrid/mesh.h>

enum { TRIANGLES_AT_ONCE = 64 };

static ng_vec3 in_world(const ng_obstacle *mesh, ng_vec3 point) {
    ng_vec3 scaled = {point.x * mesh->size.x, point.y * mesh->size.y, point.z * mesh->size.z};
    ng_vec3 turned = ng_quat_rotate(mesh->rotation, scaled);
    return (ng_vec3){mesh->position.x + turned.x, mesh->position.y + turned.y, mesh->position.z + turned.z};
}

static bool cut_triangle(const ng_vec3 corners[3], double height, ng_vec3 ends[2]) {
    int count = 0;
    for (int n = 0; n < 3; n++) {
        ng_vec3 from = corners[n];
        ng_vec3 to = corners[(n + 1) % 3];
        if ((from.y > height) == (to.y > height)) continue;
        double along = (height - from.y) / (to.y - from.y);
        ends[count++] = (ng_vec3){from.x + (to.x - from.x) * along, height, from.z + (to.z - from.z) * along};
    }
    return count == 2;
}

ng_status ng_cut_mesh(const ng_obstacle *mesh, double height, ng_status (*take)(void *context, const ng_vec3 ends[2]),
                      void *context) {
    ng_vec3 corners[3 * TRIANGLES_AT_ONCE];
    size_t count;
    for (size_t first = 0; (count = ng_mesh_copy_triangles(mesh->mesh, first, TRIANGLES_AT_ONCE, corners));
         first += count) {
        for (size_t n = 0; n < 3 * count; n++) corners[n] = in_world(mesh, corners[n]);
        for (size_t n = 0; n < count; n++) {
            ng_vec3 ends[2];
            if (cut_triangle(corners + 3 * n, height, ends)) NG_TRY(take(context, ends));
        }
    }
    return NG_OK;
}
