#include "viewer/model/picture/links.h"

#include "viewer/model/picture/sizes.h"

#include <cglm/struct.h>

enum { ARC_PIECES = 16 };
/* How far an arc bows above the straight line, as a share of its span from above. */
#define ARC_RISE 0.3f

static vec3s point_on_arc(vec3s first, vec3s last, float share) {
    float span = hypotf(last.x - first.x, last.z - first.z);
    /* It must also clear the edge of the higher floor. */
    float rise = ARC_RISE * span + fminf(fabsf(last.y - first.y), 2 * span) / 2;
    return raised(glms_vec3_lerp(first, last, share), 4 * rise * share * (1 - share));
}

void add_arc(shape_table *shapes, vec3s first, vec3s last, float radius, rgba colour) {
    for (int piece = 0; piece < ARC_PIECES; piece++) {
        vec3s begin = point_on_arc(first, last, (float)piece / ARC_PIECES);
        vec3s end = point_on_arc(first, last, (float)(piece + 1) / ARC_PIECES);
        shapes_add(shapes, GROUP_ROUTES, MESH_BEAD, make_rod(begin, end, radius, colour));
    }
}

/* A cone of balls on the arc, which points to its end. */
static void add_arrowhead(shape_table *shapes, vec3s first, vec3s last, float radius, rgba colour) {
    const int balls = 12;
    vec3s middle = point_on_arc(first, last, 0.6f);
    vec3s onward = glms_vec3_normalize(glms_vec3_sub(point_on_arc(first, last, 0.65f), middle));
    for (int n = 0; n < balls; n++) {
        float share = (float)n / (float)balls;
        vec3s centre = glms_vec3_add(middle, glms_vec3_scale(onward, 9 * radius * share));
        shapes_add(shapes, GROUP_ROUTES, MESH_BEAD, make_ball(centre, 3.5f * radius * (1 - share), colour));
    }
}

static paint paint_of(const ng_join *join, uint32_t loose_ends) {
    if (join->flags & NG_JOIN_OTHER_LAYER) return PAINT_OTHER_LINK;
    return join->flags & loose_ends ? PAINT_LOOSE_END : PAINT_LINK;
}

bool link_marker(const picture_sources *from, uint32_t number, path_end end, instance *marker) {
    ng_link link;
    ng_join join;
    if (!get_link(from->doc, number, &link) || !get_join(from->doc, number, &join)) return false;
    float half = number == from->doc->selected_link ? visible_size(from, 0.34f, 8) : visible_size(from, 0.26f, 6);
    vec3s foot = underfoot(from->doc, end == END_START ? link.from : link.to);
    paint hue = paint_of(&join, end == END_START ? NG_JOIN_FROM_LOOSE : NG_JOIN_TO_LOOSE);
    *marker = make_ball(raised(foot, half), half, colour_of(hue));
    return true;
}

static void add_link(shape_table *shapes, const picture_sources *from, uint32_t number) {
    ng_link link;
    ng_join join;
    instance first;
    instance last;
    if (!get_link(from->doc, number, &link) || !get_join(from->doc, number, &join)) return;
    if (!link_marker(from, number, END_START, &first) || !link_marker(from, number, END_GOAL, &last)) return;
    /* Cubes, so that shape tells them from the balls on a path's ends. */
    shapes_add(shapes, GROUP_ROUTES, MESH_BOX, first);
    shapes_add(shapes, GROUP_ROUTES, MESH_BOX, last);
    rgba colour = colour_of(join.flags == 0 ? PAINT_LINK : PAINT_OTHER_LINK);
    float radius = first.half_size.x / 3.5f;
    add_arc(shapes, first.position, last.position, radius, colour);
    if (link.flags & NG_LINK_ONE_WAY) add_arrowhead(shapes, first.position, last.position, radius, colour);
}

void links_build(shape_table *shapes, const picture_sources *from) {
    for (uint32_t number = 0; number < from->doc->scene_info.link_count; number++) add_link(shapes, from, number);
}
