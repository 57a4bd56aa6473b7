#include "viewer/model/picture/bodies.h"

#include "viewer/model/picture/sizes.h"

#include <cglm/struct.h>

/* Up to this many get the finer mesh. */
enum { MOST_FINE_BODIES = 150 };
/* Seconds: an arrow reaches as far as its walker would go in this time. */
#define ARROW_TIME 1.0f

static paint paint_of(const picture_sources *from, const walker_note *note) {
    enum { GROUP_PAINTS = PAINT_LAST_GROUP - PAINT_WALKER + 1 };
    return is_crowd(from->doc) ? PAINT_WALKER + note->path % GROUP_PAINTS : PAINT_WALKER;
}

instance body_shape(const picture_sources *from, uint32_t number) {
    const document *doc = from->doc;
    const walker_note *note = &from->timeline->notes[number];
    ng_scene_path path = {.agent = NG_NO_AGENT};
    ng_agent agent = {.radius = doc->world_info.node_radius, .height = 4 * doc->world_info.node_radius};
    get_path(doc, note->path, &path);
    bool has_body = get_agent(doc, path.agent, &agent) || is_crowd(doc);
    /* Bodies in a crowd that were drawn larger than they are would seem to overlap. */
    float least = visible_size(from, 0, is_crowd(doc) ? 1.5f : 4);
    float radius = has_body ? fmaxf((float)agent.radius, least) : visible_size(from, 0.36f, 11);
    float height = has_body ? fmaxf((float)agent.height, 2 * radius) : 4 * radius;
    vec3s feet = underfoot(doc, note->position);
    return make_rod(raised(feet, radius), raised(feet, height - radius), radius, colour_of(paint_of(from, note)));
}

/* A visor, which is seen from the side, that runs over the top of the head, where it is seen from above. */
static void add_heading(shape_table *shapes, const instance *body, double degrees) {
    float radius = body->half_size.x;
    vec3s ahead = {{sinf(glm_rad((float)degrees)), 0, cosf(glm_rad((float)degrees))}};
    vec3s head = raised(body->position, body->stretch + 0.45f * radius);
    shapes_add(shapes, GROUP_WALKERS, MESH_BOX,
               make_beam(head, glms_vec3_add(head, glms_vec3_scale(ahead, radius)), 0.42f * radius, 0.3f * radius,
                         colour_of(PAINT_INK)));
}

static void add_velocity(shape_table *shapes, const instance *body, ng_vec3 velocity) {
    float radius = body->half_size.x;
    vec3s way = {{(float)velocity.x * ARROW_TIME, 0, (float)velocity.z * ARROW_TIME}};
    if (glms_vec3_norm(way) < radius / 8) return;
    vec3s top = raised(body->position, body->stretch + 1.1f * radius);
    shapes_add(shapes, GROUP_WALKERS, MESH_ARROW,
               make_strip(top, glms_vec3_add(top, way), 0.6f * radius, colour_of(PAINT_VELOCITY)));
}

static void add_selection_mark(shape_table *shapes, instance *body) {
    float radius = body->half_size.x;
    vec3s feet = raised(body->position, -body->stretch - 0.9f * radius);
    shapes_add(shapes, GROUP_WALKERS, MESH_BEAD, make_disc(feet, 1.3f * radius, colour_of(PAINT_INK)));
    body->colour = colour_of(PAINT_WALKABLE);
}

void bodies_build(shape_table *shapes, const picture_sources *from) {
    const event_timeline *timeline = from->timeline;
    for (uint32_t n = 0; n < timeline->walker_count; n++) {
        ng_walker_info info;
        ng_walker_get_info(ng_troupe_walker(timeline->troupe, n), &info, sizeof info);
        instance body = body_shape(from, n);
        if (timeline->notes[n].is_selected) add_selection_mark(shapes, &body);
        shapes_add(shapes, GROUP_WALKERS, timeline->walker_count <= MOST_FINE_BODIES ? MESH_ROUND : MESH_BEAD, body);
        add_heading(shapes, &body, info.heading);
        if (from->layers[LAYER_VELOCITIES]) add_velocity(shapes, &body, info.velocity);
    }
}
