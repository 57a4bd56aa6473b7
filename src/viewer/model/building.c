#include "viewer/model/building.h"

#include "viewer/model/editing.h"
#include "viewer/model/scene/ground.h"

#include "cli/arguments.h"

#include <math.h>

/* Of a ramp that ends in the air: its rise for each unit of its length, which any usual body climbs. */
#define FREE_RAMP_SLOPE 0.5

/* A ramp that is drawn onto the side of a floor is meant for its top. */
static bool find_top_of_side(const viewer *self, sight_ray sight, ng_vec3 *point) {
    const document *doc = &self->doc;
    ng_hit hit;
    if (!cast_sight(doc, sight, doc->world_info.ground, &hit) || fabs(hit.normal.y) > 0.1) return false;
    double inwards = doc->world_info.cell_size / 2;
    ng_vec3 above = {hit.point.x - inwards * hit.normal.x,
                     hit.point.y + fmax(self->tools.floor_height, doc->body.height),
                     hit.point.z - inwards * hit.normal.z};
    return sight_meets_ground(doc, (sight_ray){to_local(doc, above), {{0, -1, 0}}}, point);
}

/* Beside all ground, a drag begins at the height of the world's origin. */
bool building_find_start(const viewer *self, ng_vec3 *point) {
    const document *doc = &self->doc;
    sight_ray sight = camera_sight(&self->camera, self->pointer.at);
    bool is_found = self->tools.chosen == TOOL_RAMP && find_top_of_side(self, sight, point);
    if (!is_found && !sight_meets_ground(doc, sight, point)) {
        vec3s met;
        if (!ray_meets_level(sight, grid_height(doc), &met)) return false;
        *point = to_world(doc, met);
    }
    *point = snapped_point(&self->tools, doc, *point);
    return self->pointer.is_inside;
}

static double run_of(ng_vec3 from, ng_vec3 to) {
    return hypot(to.x - from.x, to.z - from.z);
}

static ng_vec3 towards(ng_vec3 from, ng_vec3 to, double length) {
    double share = length / run_of(from, to);
    return (ng_vec3){from.x + share * (to.x - from.x), from.y, from.z + share * (to.z - from.z)};
}

/* Its ends reach past the points, so that two walls close their corner. */
static piece plan_wall(const tool_settings *tools, ng_vec3 from, ng_vec3 to) {
    double past = -tools->wall_thickness / 2;
    return (piece){towards(from, to, past), towards(to, from, past), tools->wall_thickness, tools->wall_height};
}

/* One that is too low to walk under is solid. */
static piece plan_floor(const viewer *self, ng_vec3 from, ng_vec3 to) {
    const tool_settings *tools = &self->tools;
    bool has_room_under = tools->floor_height - tools->wall_thickness >= self->doc.body.height;
    double thickness = has_room_under ? tools->wall_thickness : tools->floor_height;
    double bottom = from.y + tools->floor_height - thickness;
    double z = (from.z + to.z) / 2;
    return (piece){{fmin(from.x, to.x), bottom, z}, {fmax(from.x, to.x), bottom, z}, fabs(to.z - from.z), thickness};
}

static bool has_ground_at(const document *doc, ng_vec3 point) {
    sight_ray down = {to_local(doc, point), {{0, -1, 0}}};
    down.origin.y += (float)doc->body.step;
    ng_vec3 found;
    return sight_meets_ground(doc, down, &found) && found.y > point.y - doc->body.step / 2;
}

/* A ramp must be as high as a floor where it meets that one's edge, wherever on the floor the drag ended. */
static ng_vec3 edge_of_floor(const document *doc, ng_vec3 top, ng_vec3 foot) {
    double stride = doc->world_info.cell_size / 8;
    int strides = 0;
    while ((strides + 1) * stride < run_of(top, foot) && has_ground_at(doc, towards(top, foot, (strides + 1) * stride)))
        strides++;
    /* A little way onto it, so that there is no crack. */
    return towards(top, foot, (strides - 1) * stride);
}

static piece plan_ramp(const viewer *self, ng_vec3 from, ng_vec3 to) {
    const document *doc = &self->doc;
    ng_vec3 foot = to.y < from.y ? to : from;
    ng_vec3 top = to.y < from.y ? from : to;
    double rise = top.y - foot.y;
    if (rise > doc->world_info.cell_size / 10)
        top = edge_of_floor(doc, top, foot);
    else
        rise = round_for_saving(doc, fmin(self->tools.floor_height, FREE_RAMP_SLOPE * run_of(foot, top)));
    top.y = foot.y;
    return (piece){foot, top, self->tools.ramp_width, rise};
}

/* Only a ramp follows the pointer to another height. */
static bool find_end(const viewer *self, ng_vec3 *end) {
    if (self->tools.chosen == TOOL_RAMP && building_find_start(self, end)) return true;
    vec3s met;
    float level = to_local(&self->doc, self->pointer.on_ground).y;
    if (!ray_meets_level(camera_ray(&self->camera, self->pointer.at), level, &met)) return false;
    *end = snapped_point(&self->tools, &self->doc, to_world(&self->doc, met));
    end->y = self->pointer.on_ground.y;
    return true;
}

bool building_plan(const viewer *self, piece *planned) {
    double least = self->doc.world_info.cell_size / 4;
    ng_vec3 from = self->pointer.on_ground;
    ng_vec3 to;
    if (!find_end(self, &to) || run_of(from, to) < least) return false;
    if (self->tools.chosen == TOOL_WALL)
        *planned = plan_wall(&self->tools, from, to);
    else
        *planned = self->tools.chosen == TOOL_FLOOR ? plan_floor(self, from, to) : plan_ramp(self, from, to);
    return run_of(planned->from, planned->to) >= least && planned->height > 0 &&
           (planned->width >= least || self->tools.chosen != TOOL_FLOOR);
}

static double tidy(double length) {
    return round(length * 1e6) / 1e6 + 0.0;
}

static ng_obstacle box_round(piece planned) {
    ng_obstacle box;
    ng_obstacle_init(&box, sizeof box);
    ng_vec3 from = planned.from;
    ng_vec3 to = planned.to;
    box.shape = NG_SHAPE_BOX;
    box.position = (ng_vec3){tidy((from.x + to.x) / 2), tidy(from.y + planned.height / 2), tidy((from.z + to.z) / 2)};
    box.size = (ng_vec3){tidy(run_of(from, to)), planned.height, tidy(planned.width)};
    box.rotation = ng_quat_from_euler((ng_vec3){0, tidy(atan2(from.z - to.z, to.x - from.x) * DEGREES_PER_RADIAN), 0});
    return box;
}

/* It fills the lower half of a box of size 1, and rises along x. */
static ng_status make_wedge(ng_mesh **wedge, ng_error *error) {
    static const ng_vec3 points[] = {{-0.5, -0.5, -0.5}, {0.5, -0.5, -0.5}, {0.5, 0.5, -0.5},
                                     {-0.5, -0.5, 0.5},  {0.5, -0.5, 0.5},  {0.5, 0.5, 0.5}};
    static const uint32_t triangles[][3] = {{0, 2, 1}, {3, 4, 5}, {0, 1, 4}, {0, 4, 3},
                                            {1, 2, 5}, {1, 5, 4}, {0, 3, 5}, {0, 5, 2}};
    ng_mesh_desc desc;
    ng_mesh_desc_init(&desc, sizeof desc);
    desc.points = points;
    desc.point_count = sizeof points / sizeof *points;
    desc.indices = (const uint32_t *)triangles;
    desc.triangle_count = sizeof triangles / sizeof *triangles;
    return ng_mesh_create(&desc, wedge, error);
}

/* The slab takes the plane's place. */
static ng_status give_ground(viewer *self, uint32_t *layer, ng_error *error) {
    ng_scene *scene = scene_of(&self->doc);
    ng_world_desc world;
    ng_scene_get_world(scene, &world, sizeof world);
    uint32_t first;
    if (self->doc.scene_info.layer_count == 0) TRY(ng_scene_add_layer(scene, "default", &first, error));
    TRY(ng_scene_add_layer(scene, "ground", layer, error));
    double thickness = self->tools.wall_thickness;
    ng_vec3 side = {world.origin.x, world.origin.y - thickness, world.origin.z + world.size_z / 2};
    ng_obstacle slab = box_round((piece){side, {side.x + world.size_x, side.y, side.z}, world.size_z, thickness});
    slab.layer = *layer;
    world.ground = 1u << *layer;
    notice_show(&self->notice, "The world now has ground, so paths keep a body's radius from walls and from the edge.");
    TRY(ng_scene_add_obstacle(scene, NULL, &slab, error));
    return ng_scene_set_world(scene, &world, error);
}

static ng_status make_walkable(viewer *self, ng_obstacle *shape, ng_error *error) {
    uint32_t ground = self->doc.world_info.ground;
    if (!ground) TRY(give_ground(self, &shape->layer, error));
    for (uint32_t layer = self->doc.scene_info.layer_count; layer-- > 0;) {
        if (ground >> layer & 1) shape->layer = layer;
    }
    if (self->tools.chosen != TOOL_RAMP) return NG_OK;
    shape->shape = NG_SHAPE_MESH;
    return make_wedge(&shape->mesh, error);
}

void building_finish(viewer *self) {
    piece planned;
    ng_error error;
    if (!building_plan(self, &planned) || !begin_edit(self)) return;
    ng_obstacle shape = box_round(planned);
    if (self->tools.chosen == TOOL_WALL) shape.layer = layer_for_new_solids(self);
    if (self->tools.chosen == TOOL_WALL || commit_edit(self, make_walkable(self, &shape, &error), &error))
        add_and_select(self, NULL, &shape);
    else
        restage_after_edit(self);
    ng_mesh_release(shape.mesh);
}
