#include "scene/import/model/polygon.h"

/* Twice the area as seen along each axis, which holds for a concave or warped face too. */
static ng_vec3 normal_of(polygon face, const ng_vec3 *points) {
    ng_vec3 normal = {0, 0, 0};
    for (uint32_t n = 0; n < face.count; n++) {
        ng_vec3 a = points[face.corners[n].point];
        ng_vec3 b = points[face.corners[(n + 1) % face.count].point];
        normal.x += (a.y - b.y) * (a.z + b.z);
        normal.y += (a.z - b.z) * (a.x + b.x);
        normal.z += (a.x - b.x) * (a.y + b.y);
    }
    return normal;
}

/* Drops the axis that the face looks along most, so that it runs anticlockwise in the other two. */
static void project(polygon_corner *corner, ng_vec3 point, ng_vec3 normal) {
    if (fabs(normal.y) >= fabs(normal.x) && fabs(normal.y) >= fabs(normal.z)) {
        corner->u = normal.y < 0 ? -point.z : point.z;
        corner->v = point.x;
    } else if (fabs(normal.x) >= fabs(normal.z)) {
        corner->u = normal.x < 0 ? -point.y : point.y;
        corner->v = point.z;
    } else {
        corner->u = normal.z < 0 ? -point.x : point.x;
        corner->v = point.y;
    }
}

/* Positive if `c` is left of the line from `a` to `b`. */
static double turn(const polygon_corner *a, const polygon_corner *b, const polygon_corner *c) {
    return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static bool is_same_place(const polygon_corner *a, const polygon_corner *b) {
    return a->u == b->u && a->v == b->v;
}

bool ng_polygon_flatten(polygon face, const ng_vec3 *points) {
    ng_vec3 normal = normal_of(face, points);
    for (uint32_t n = 0; n < face.count; n++) {
        polygon_corner *corner = &face.corners[n];
        project(corner, points[corner->point], normal);
        corner->before = (n + face.count - 1) % face.count;
        corner->after = (n + 1) % face.count;
    }
    for (uint32_t n = 0; n < face.count; n++) {
        const polygon_corner *corner = &face.corners[n];
        const polygon_corner *after = &face.corners[corner->after];
        /* A doubled corner would hide a dent, as both of its turns are 0. */
        if (is_same_place(corner, after) || turn(&face.corners[corner->before], corner, after) < 0) return false;
    }
    return true;
}

/* Whether the triangle at a corner lies inside the face. The cut to a hole visits places twice, which is no hindrance.
 */
static bool is_ear(polygon face, const polygon_corner *tip) {
    const polygon_corner *before = &face.corners[tip->before];
    const polygon_corner *after = &face.corners[tip->after];
    if (is_same_place(before, tip) || is_same_place(tip, after) || is_same_place(before, after)) return true;
    if (turn(before, tip, after) <= 0) return false;
    for (const polygon_corner *other = &face.corners[after->after]; other != before;
         other = &face.corners[other->after]) {
        if (is_same_place(other, before) || is_same_place(other, tip) || is_same_place(other, after)) continue;
        if (turn(before, tip, other) >= 0 && turn(tip, after, other) >= 0 && turn(after, before, other) >= 0)
            return false;
    }
    return true;
}

/* A face that crosses itself may have no ear, and then loses the corner that the search began at. */
static polygon_corner *next_ear(polygon face, polygon_corner *first) {
    polygon_corner *corner = first;
    while (!corner->is_ear) {
        corner = &face.corners[corner->after];
        if (corner == first) break;
    }
    return corner;
}

void ng_polygon_cut_ears(polygon face, uint32_t *indices) {
    for (uint32_t n = 0; n < face.count; n++) face.corners[n].is_ear = is_ear(face, &face.corners[n]);
    polygon_corner *tip = face.corners;
    for (uint32_t left = face.count; left >= 3; left--) {
        tip = next_ear(face, tip);
        polygon_corner *before = &face.corners[tip->before];
        polygon_corner *after = &face.corners[tip->after];
        *indices++ = before->point;
        *indices++ = tip->point;
        *indices++ = after->point;
        before->after = tip->after;
        after->before = tip->before;
        if (left > 3) {
            before->is_ear = is_ear(face, before);
            after->is_ear = is_ear(face, after);
        }
        tip = after;
    }
}
