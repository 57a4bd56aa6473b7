#include "viewer/model/picture/markers.h"

#include "viewer/model/picture/bodies.h"
#include "viewer/model/picture/links.h"
#include "viewer/model/picture/sizes.h"
#include "viewer/model/scene/ground.h"

#include <cglm/struct.h>

/* A path with more node spheres than this is drawn only as a line. */
#define MOST_BEADS 100000
/* Up to this many on a path get the finer mesh. */
#define MOST_FINE_BEADS 300
/* The same for the joints of a body's trail on ground, which hide one another unless they are few. */
#define MOST_FINE_JOINTS 50
/* On ground, the least distance between the centres of two spheres, in radii. */
#define BEAD_SPACING 2.2f
enum { MOST_ROUTE_POINTS = 4096 };

static instance ball_on(const picture_sources *from, ng_vec3 point, path_end end, bool is_selected) {
    float radius = is_selected ? visible_size(from, 0.45f, 12) : visible_size(from, 0.28f, 7);
    rgba colour = colour_of(end == END_START ? PAINT_START : PAINT_GOAL);
    if (is_on_ground(from->doc)) point = place_at(from->doc, point).point;
    return make_ball(raised(underfoot(from->doc, point), radius), radius, is_selected ? colour : as_faint(colour));
}

instance end_marker(const picture_sources *from, uint32_t number, path_end end) {
    ng_scene_path path;
    ng_scene_path_init(&path, sizeof path);
    get_placed_path(from->doc, number, &path);
    return ball_on(from, end == END_START ? path.start : path.goal, end, number == from->doc->selected_path);
}

static void add_ends(shape_table *shapes, const picture_sources *from, uint32_t number) {
    batch *balls = &shapes->batches[GROUP_ROUTES][number == from->doc->selected_path ? MESH_ROUND : MESH_BEAD];
    instance goal = end_marker(from, number, END_GOAL);
    batch_add(balls, end_marker(from, number, END_START));
    batch_add(balls, goal);
    if (number != from->doc->selected_path) return;
    /* A flag tells the goal from the start without colour. */
    float size = goal.half_size.x;
    instance flag = make_ball(raised(goal.position, (GOAL_FLAG_HEIGHT - 0.5f) * size), 0, goal.colour);
    batch_add(balls,
              make_rod(goal.position, raised(goal.position, GOAL_FLAG_HEIGHT * size), size / 10, colour_of(PAINT_INK)));
    flag.position.x += GOAL_FLAG_WIDTH / 2 * size;
    flag.half_size = (vec3s){{GOAL_FLAG_WIDTH / 2 * size, 0.5f * size, size / 20}};
    shapes_add(shapes, GROUP_ROUTES, MESH_BOX, flag);
}

/* A level's cells are often smaller than a sphere that can be seen, and one on each would merge into a tube. */
static size_t next_bead(const document *doc, path_nodes nodes, size_t last, float radius) {
    size_t next = last + 1;
    if (!is_on_ground(doc)) return next;
    vec3s centre = to_local(doc, nodes.centres[last]);
    while (next < nodes.count && glms_vec3_distance(centre, to_local(doc, nodes.centres[next])) < BEAD_SPACING * radius)
        next++;
    return next;
}

static bool add_beads(shape_table *shapes, const picture_sources *from, path_nodes nodes, float radius, rgba colour) {
    size_t count = 0;
    for (size_t n = 0; n < nodes.count; n = next_bead(from->doc, nodes, n, radius)) count++;
    bool is_fine = count <= MOST_FINE_BEADS;
    batch *beads = &shapes->batches[GROUP_ROUTES][is_fine ? MESH_ROUND : MESH_BEAD];
    if (count > MOST_BEADS) return false;
    for (size_t n = 0; n < nodes.count; n = next_bead(from->doc, nodes, n, radius))
        batch_add(beads, make_ball(raised(to_local(from->doc, nodes.centres[n]), radius), radius, colour));
    return true;
}

static bool is_straight(ng_vec3 before, ng_vec3 point, ng_vec3 after) {
    double in_x = point.x - before.x;
    double in_z = point.z - before.z;
    double out_x = after.x - point.x;
    double out_z = after.z - point.z;
    double slack = 1e-6 * (in_x * out_x + in_z * out_z);
    double turn = in_x * out_z - in_z * out_x;
    double bend = (point.y - before.y) * hypot(out_x, out_z) - (after.y - point.y) * hypot(in_x, in_z);
    return fabs(turn) < slack && fabs(bend) < slack;
}

static void add_line(shape_table *shapes, const picture_sources *from, shape_group group, ng_points line, float radius,
                     rgba colour) {
    for (size_t corner = 0, to = 1; to < line.count; to++) {
        if (to + 1 < line.count && is_straight(line.items[corner], line.items[to], line.items[to + 1])) continue;
        shapes_add(shapes, group, MESH_BEAD,
                   make_rod(raised(underfoot(from->doc, line.items[corner]), radius),
                            raised(underfoot(from->doc, line.items[to]), radius), radius, colour));
        corner = to;
    }
}

static void add_body(shape_table *shapes, const picture_sources *from, ng_points line, float radius, rgba colour) {
    for (size_t n = 0; n < line.count; n++) {
        vec3s point = underfoot(from->doc, line.items[n]);
        shapes_add(shapes, GROUP_BODY, line.count < MOST_FINE_BEADS ? MESH_ROUND : MESH_BEAD,
                   make_disc(point, radius, colour));
        if (n > 0)
            shapes_add(shapes, GROUP_BODY, MESH_BOX,
                       make_strip(underfoot(from->doc, line.items[n - 1]), point, radius, colour));
    }
}

/* Over a stair the line is steep, and a volume that leant with it would stick out along the floor. */
static instance volume_between(vec3s from, vec3s to, float radius, float reach, rgba colour) {
    float rise = fabsf(to.y - from.y);
    if (rise > reach) return make_beam(from, to, radius, reach, colour);
    from.y = to.y = (from.y + to.y) / 2;
    return make_beam(from, to, radius, reach + rise / 2, colour);
}

/* The line keeps within a step of the ground, so volumes that reach a little further hold the ground under it. */
static void add_body_volumes(shape_table *shapes, const document *doc, ng_points line, const ng_agent *body,
                             rgba colour) {
    float radius = (float)body->radius;
    float reach = (float)fmin(body->step + body->radius, body->height / 2);
    for (size_t n = 0; n < line.count; n++) {
        instance joint = make_ball(to_local(doc, line.items[n]), radius, colour);
        joint.half_size.y = reach / 4;
        joint.stretch = reach - joint.half_size.y;
        shapes_add(shapes, GROUP_BODY, line.count < MOST_FINE_JOINTS ? MESH_ROUND : MESH_BEAD, joint);
        if (n > 0)
            shapes_add(shapes, GROUP_BODY, MESH_BOX,
                       volume_between(to_local(doc, line.items[n - 1]), joint.position, radius, reach, colour));
    }
}

/* The points between two leaps. There is one such stretch more than there are leaps. */
static ng_points stretch_of(const ng_path *path, path_nodes nodes, size_t stretch) {
    size_t first = stretch > 0 ? nodes.leaps[stretch - 1].point + 1 : 0;
    size_t end = stretch < nodes.leap_count ? nodes.leaps[stretch].point + 1 : ng_path_point_count(path);
    return (ng_points){ng_path_points(path) + first, end - first};
}

static void add_leaps(shape_table *shapes, const picture_sources *from, const route *answer, float radius,
                      rgba colour) {
    for (size_t n = 0; n < answer->nodes.leap_count; n++) {
        const ng_vec3 *ends = ng_path_points(answer->path) + answer->nodes.leaps[n].point;
        add_arc(shapes, raised(underfoot(from->doc, ends[0]), radius), raised(underfoot(from->doc, ends[1]), radius),
                radius / 3, colour);
    }
}

static void add_selected_route(shape_table *shapes, const picture_sources *from, const route *answer) {
    const document *doc = from->doc;
    ng_options options;
    ng_agent agent;
    if (!get_selected_options(doc, &options)) return;
    float radius = visible_size(from, 0.35f, 4);
    bool has_line = !add_beads(shapes, from, answer->nodes, radius, colour_of(PAINT_PATH)) || gives_line(doc, &options);
    bool has_body = get_agent(doc, doc->agent, &agent);
    add_leaps(shapes, from, answer, radius, colour_of(PAINT_PATH));
    for (size_t stretch = 0; stretch <= answer->nodes.leap_count; stretch++) {
        ng_points line = stretch_of(answer->path, answer->nodes, stretch);
        if (has_line)
            add_line(shapes, from, GROUP_ROUTES, line, visible_size(from, 0.07f, 1.8f), colour_of(PAINT_LINE));
        if (has_body && is_on_ground(doc))
            add_body_volumes(shapes, doc, line, &agent, faded(PAINT_PATH, 0.25f));
        else if (has_body)
            add_body(shapes, from, line, (float)agent.radius, faded(PAINT_PATH, 0.25f));
    }
}

static void add_faint_route(shape_table *shapes, const picture_sources *from, const route *answer) {
    float radius = visible_size(from, 0.02f, 1.1f);
    add_leaps(shapes, from, answer, 3 * radius, colour_of(PAINT_OTHER_PATH));
    for (size_t stretch = 0; stretch <= answer->nodes.leap_count; stretch++)
        add_line(shapes, from, GROUP_ROUTES, stretch_of(answer->path, answer->nodes, stretch), radius,
                 colour_of(PAINT_OTHER_PATH));
}

static void add_barrier(shape_table *shapes, const picture_sources *from) {
    const ng_barrier *found = &from->routes->barrier;
    if (found->kind == NG_BARRIER_NONE) return;
    float radius = visible_size(from, 0.3f, 8);
    vec3s before = raised(to_local(from->doc, found->before), radius);
    vec3s beyond = raised(to_local(from->doc, found->beyond), radius);
    rgba colour = colour_of(PAINT_LOOSE_END);
    shapes_add(shapes, GROUP_ROUTES, MESH_ROUND, make_ball(before, radius, colour));
    shapes_add(shapes, GROUP_ROUTES, MESH_ROUND, make_ball(beyond, radius, colour));
    shapes_add(shapes, GROUP_ROUTES, MESH_ROUND, make_rod(before, beyond, radius / 2, colour));
}

void markers_build_routes(shape_table *shapes, const picture_sources *from) {
    const document *doc = from->doc;
    shapes_clear(shapes, GROUP_ROUTES);
    shapes_clear(shapes, GROUP_BODY);
    add_barrier(shapes, from);
    if (doc->has_lone_start)
        shapes_add(shapes, GROUP_ROUTES, MESH_ROUND, ball_on(from, doc->lone_start, END_START, true));
    for (uint32_t number = 0; number < from->routes->count; number++) {
        add_ends(shapes, from, number);
        if (ng_path_point_count(route_path(from->routes, number)) == 0) continue;
        if (number == doc->selected_path)
            add_selected_route(shapes, from, &from->routes->items[number]);
        else if (!is_crowd(doc)) /* A crowd's own routes are many and ever changing, and these would only hide it. */
            add_faint_route(shapes, from, &from->routes->items[number]);
    }
}

static void add_route_ahead(shape_table *shapes, const picture_sources *from, const ng_walker *walker) {
    ng_vec3 points[MOST_ROUTE_POINTS + 1];
    points[0] = ng_walker_position(walker);
    size_t count = ng_walker_copy_route(walker, points + 1, MOST_ROUTE_POINTS);
    add_line(shapes, from, GROUP_WALKERS,
             (ng_points){points, 1 + (count < MOST_ROUTE_POINTS ? count : MOST_ROUTE_POINTS)},
             visible_size(from, 0.09f, 2.2f), colour_of(PAINT_WALKER));
}

void markers_build_walkers(shape_table *shapes, const picture_sources *from) {
    const event_timeline *timeline = from->timeline;
    shapes_clear(shapes, GROUP_WALKERS);
    bodies_build(shapes, from);
    const ng_walker *walker = walker_of_path(timeline, from->doc->selected_path);
    if (walker) add_route_ahead(shapes, from, walker);
}
