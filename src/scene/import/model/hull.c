#include "scene/import/model/hull.h"

#include "scene/io/files.h"

#include <assert.h>
#include <libqhull_r/qhull_ra.h>

static bool faces_along(const ng_vec3 *points, const uint32_t corners[3], const coordT *normal) {
    ng_vec3 a = points[corners[0]];
    ng_vec3 u = {points[corners[1]].x - a.x, points[corners[1]].y - a.y, points[corners[1]].z - a.z};
    ng_vec3 v = {points[corners[2]].x - a.x, points[corners[2]].y - a.y, points[corners[2]].z - a.z};
    return (u.y * v.z - u.z * v.y) * normal[0] + (u.z * v.x - u.x * v.z) * normal[1] +
               (u.x * v.y - u.y * v.x) * normal[2] >=
           0;
}

static bool take_facets(qhT *qh, triangle_list *self) {
    if (!NG_RESERVE(self->from->content.allocator, self->indices, 3 * (size_t)qh->num_facets)) return false;
    self->indices.count = 0;
    for (const facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        uint32_t *corners = self->indices.items + self->indices.count;
        for (int n = 0; n < 3; n++)
            corners[n] = (uint32_t)qh_pointid(qh, SETelemt_(facet->vertices, n, vertexT)->point);
        if (!faces_along(self->points.items, corners, facet->normal)) NG_SWAP(uint32_t, corners[0], corners[1]);
        self->indices.count += 3;
    }
    return true;
}

ng_status ng_wrap_in_hull(triangle_list *self, bool *has_hull) {
    static_assert(sizeof(ng_vec3) == 3 * sizeof(coordT), "Qhull reads the points where they lie");
    char triangulated[] = "qhull Qt";
    /* Qhull explains at length why flat points have no hull, and writes to standard error unless it gets a file. */
    FILE *unread = fopen(NULL_DEVICE, "w");
    qhT *qh = ng_allocate(self->from->content.allocator, 1, sizeof *qh);
    int result = qh_ERRmem;
    if (qh) {
        qh_zero(qh, unread);
        result = qh_new_qhull(qh, 3, (int)self->points.count, (coordT *)self->points.items, False, triangulated, NULL,
                              unread);
        if (result == qh_ERRnone && !take_facets(qh, self)) result = qh_ERRmem;
        int long_blocks;
        int long_bytes;
        qh_freeqhull(qh, !qh_ALL);
        qh_memfreeshort(qh, &long_blocks, &long_bytes);
    }
    ng_release(self->from->content.allocator, qh);
    if (unread) fclose(unread);
    *has_hull = result == qh_ERRnone;
    return result == qh_ERRmem ? NG_OUT_OF_MEMORY(self->from->error) : NG_OK;
}
