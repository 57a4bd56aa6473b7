#include "core/queries/sparse/mesh_trail.h"

#include "core/queries/ground/tops.h"

/* Less of a stretch than this is rounding. */
#define SHORTEST_STRETCH 1e-8

/* How far a point that is within some bounds can go on. */
static double room_between(double low, double high, double at, double rate) {
    if (at < low - ON_POLYGON || at > high + ON_POLYGON) return -1;
    return rate == 0 ? INFINITY : ((rate > 0 ? high + ON_POLYGON : low - ON_POLYGON) - at) / rate;
}

/* How far the line goes on in a polygon; negative if it is not in it. The box cuts off the tips that slack gives
 * slivers. */
static double room_in(const mesh_polygon *polygon, vec2 point, vec2 way) {
    double room = INFINITY;
    vec2 from = point_in_cells(polygon_vertex(polygon, polygon->corner_count - 1u)->at);
    vec2 low = from;
    vec2 high = from;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        vec2 to = point_in_cells(polygon_vertex(polygon, n)->at);
        vec2 side = vec2_sub(to, from);
        double depth = vec2_cross(side, vec2_sub(point, from)) + ON_POLYGON * NG_MAX(fabs(side.x), fabs(side.z));
        double rate = vec2_cross(side, way);
        if (depth < 0) return -1;
        if (depth < -rate * room) room = depth / -rate;
        low = (vec2){NG_MIN(low.x, to.x), NG_MIN(low.z, to.z)};
        high = (vec2){NG_MAX(high.x, to.x), NG_MAX(high.z, to.z)};
        from = to;
    }
    double in_box[] = {room_between(low.x, high.x, point.x, way.x), room_between(low.z, high.z, point.z, way.z)};
    return NG_MIN(room, NG_MIN(in_box[0], in_box[1]));
}

static bool enter(mesh_trail *self, const mesh_polygon *polygon) {
    double room = polygon ? room_in(polygon, mesh_trail_point(self, self->last), self->way) : -1;
    if (room < SHORTEST_STRETCH) return false;
    self->first = self->last;
    self->last = NG_MIN(self->last + room, self->length);
    self->polygon = polygon;
    self->is_on_mesh = true;
    return true;
}

double ng_mesh_trail_height(mesh_trail *self) {
    const double near = 0.01;
    if (!grid_is_on_ground(self->grid) || self->last - self->measured_at < near) return self->height;
    self->measured_at = self->last;
    vec2 point = mesh_trail_point(self, self->last);
    if (self->is_on_mesh) return self->height = ng_top_of(self->grid, self->polygon, point).height;
    ground_top top = top_near(self->grid, at_height(point, self->height));
    return self->height = top.slot ? top.height : self->height;
}

static mesh_end polygon_near_end(mesh_trail *self) {
    vec2 point = mesh_trail_point(self, self->last);
    mesh_end near = ng_polygon_near(self->grid, at_height(point, ng_mesh_trail_height(self)), MESH_REACH);
    self->ends_on_mesh = near.polygon && vec2_distance_squared(near.anchor, point) <= 4 * ON_POLYGON * ON_POLYGON;
    return near;
}

static bool go_on(mesh_trail *self, const mesh_polygon *near) {
    if (self->ends_on_mesh && enter(self, near)) return true;
    self->is_on_mesh = false;
    self->begins_on_mesh = self->ends_on_mesh;
    self->first = self->last;
    self->last = NG_MIN(self->last + 1, self->length);
    self->polygon = polygon_near_end(self).polygon;
    return self->polygon != NULL;
}

bool ng_mesh_trail_begin(mesh_trail *made, const ng_grid *grid, ng_vec3 from, vec2 to) {
    vec2 along = vec2_sub(to, from_above(from));
    *made = (mesh_trail){.grid = grid,
                         .from = from_above(from),
                         .way = vec2_unit(along),
                         .length = vec2_length(along),
                         .height = from.y};
    const mesh_polygon *near = polygon_near_end(made).polygon;
    return near && go_on(made, near);
}

static bool pass_portal(mesh_trail *self) {
    vec2 point = mesh_trail_point(self, self->last);
    for (const portal *each = polygon_portals(self->polygon), *end = each + self->polygon->portal_count; each < end;
         each++) {
        bool is_beyond = vec2_turn(point_in_cells(each->right->at), point_in_cells(each->left->at), point) < 0;
        if (is_beyond && enter(self, each->to)) return true;
    }
    return false;
}

bool ng_mesh_trail_advance(mesh_trail *self) {
    if (!self->is_on_mesh) return go_on(self, self->polygon);
    /* Or else it leaves the mesh, or passes a vertex into a polygon that is no neighbour. */
    return pass_portal(self) || go_on(self, polygon_near_end(self).polygon);
}

bool ng_stays_on_mesh(const ng_grid *grid, ng_vec3 from, vec2 way, double length) {
    mesh_trail at = {.grid = grid, .from = from_above(from), .way = way, .length = length};
    bool is_on_mesh = enter(&at, ng_polygon_near(grid, from, 0).polygon);
    while (is_on_mesh && !is_last_stretch(&at)) is_on_mesh = pass_portal(&at);
    return is_on_mesh;
}
