#include "core/geometry/facets.h"

#include "core/geometry/mesh.h"

/* In cells: how far inside a round shape its facets may lie. */
#define ROUND_ERROR 0.02
enum { FINEST_ROUND_LEVEL = 7 };

/* Takes a shape's own points into the world. */
typedef struct placement {
    ng_vec3 origin;
    ng_vec3 axes[3]; /* Scaled. */
    bool mirrors;
    bool is_solid;
    const facet_search *search;
} placement;

static ng_vec3 place(const placement *self, ng_vec3 point) {
    return vec3_along(vec3_along(vec3_along(self->origin, self->axes[0], point.x), self->axes[1], point.y),
                      self->axes[2], point.z);
}

/* The three axes at right angles to the line and to an axis of the box are all that is left to separate them. */
static bool line_meets_box(const facet_search *search, bounding_box bounds) {
    ng_vec3 way = vec3_sub(search->to, search->from);
    ng_vec3 size = vec3_abs(way);
    ng_vec3 half = vec3_along(search->padding, vec3_sub(bounds.high, bounds.low), 0.5);
    ng_vec3 apart = vec3_abs(vec3_cross(way, vec3_sub(vec3_mix(bounds.low, bounds.high, 0.5), search->from)));
    return apart.x <= half.y * size.z + half.z * size.y && apart.y <= half.z * size.x + half.x * size.z &&
           apart.z <= half.x * size.y + half.y * size.x;
}

NG_INLINE bool is_wanted(const facet_search *search, bounding_box bounds) {
    return boxes_overlap(search->within, bounds) && (!search->is_along_line || line_meets_box(search, bounds));
}

static uint8_t mirrored_edges(uint8_t edges) {
    return (uint8_t)((edges & 2) | edges >> 2 | (edges & 1) << 2);
}

NG_INLINE bool offer(const placement *self, facet found) {
    if (!boxes_overlap(self->search->within, facet_bounds(&found))) return false;
    found.bounds_solid = found.bounds_solid && self->is_solid;
    if (self->mirrors) {
        NG_SWAP(ng_vec3, found.corners[1], found.corners[2]);
        found.rims = mirrored_edges(found.rims);
        found.flats = mirrored_edges(found.flats);
    }
    return self->search->visit(self->search->context, &found);
}

/* Whether a box lies beyond one of a triangle's edges, seen along the mesh's own y. */
static bool misses_from_above(const ng_mesh *mesh, const mesh_triangle *triangle, bounding_box wanted) {
    vec2 middle = from_above(vec3_mix(wanted.low, wanted.high, 0.5));
    vec2 half = vec2_sub(from_above(wanted.high), middle);
    unsigned sides = 0;
    for (int n = 0; n < 3; n++) {
        vec2 from = from_above(mesh->points[triangle->corners[n]]);
        vec2 edge = vec2_sub(from_above(mesh->points[triangle->corners[(n + 1) % 3]]), from);
        double turn = vec2_cross(edge, vec2_sub(middle, from));
        double reach = fabs(edge.x) * half.z + fabs(edge.z) * half.x;
        sides |= (unsigned)(turn > reach) | (unsigned)(turn < -reach) << 1;
    }
    return sides == 3;
}

static bool visit_triangles(const placement *self, const ng_mesh *mesh, const tree_node *leaf, bounding_box wanted) {
    bool is_upright_line = vec2_equal(from_above(self->search->within.low), from_above(self->search->within.high));
    for (const mesh_triangle *each = mesh->triangles + leaf->first; each < mesh->triangles + leaf->first + leaf->count;
         each++) {
        ng_vec3 first = mesh->points[each->corners[0]];
        bounding_box bounds = box_with(box_with((bounding_box){first, first}, mesh->points[each->corners[1]]),
                                       mesh->points[each->corners[2]]);
        if (!boxes_overlap(wanted, bounds) || (is_upright_line && misses_from_above(mesh, each, wanted))) continue;
        facet found = {.rims = each->rims, .flats = each->flats, .bounds_solid = each->bounds_solid};
        for (int n = 0; n < 3; n++) found.corners[n] = place(self, mesh->points[each->corners[n]]);
        if (offer(self, found)) return true;
    }
    return false;
}

static uint8_t rims_of_half(const ng_mesh *mesh, ng_cell quad, int half) {
    if (half == 0) return (uint8_t)((quad.i == 0) | (quad.k == mesh->rows - 2) << 1);
    return (uint8_t)((quad.i == mesh->columns - 2) << 1 | (quad.k == 0) << 2);
}

/* `corners` are the samples at the corners of up to a leaf's quads. */
static bool visit_quads(const placement *self, const ng_mesh *mesh, cell_bounds corners) {
    if (corners.first_i >= corners.last_i || corners.first_k >= corners.last_k) return false;
    ng_rect samples = rect_of_bounds(corners);
    ng_vec3 points[QUADS_A_LEAF_SIDE + 1][QUADS_A_LEAF_SIDE + 1];
    for (int32_t k = 0; k < samples.depth; k++) {
        for (int32_t i = 0; i < samples.width; i++)
            points[k][i] = place(self, heightmap_point(mesh, samples.i + i, samples.k + k));
    }
    for (int32_t k = 0; k + 1 < samples.depth; k++) {
        for (int32_t i = 0; i + 1 < samples.width; i++) {
            for (int half = 0; half < 2; half++) {
                facet found = {.rims = rims_of_half(mesh, (ng_cell){samples.i + i, samples.k + k}, half)};
                for (int n = 0; n < 3; n++)
                    found.corners[n] = points[k + quad_halves[half][n].k][i + quad_halves[half][n].i];
                if (offer(self, found)) return true;
            }
        }
    }
    return false;
}

/* A box along the mesh's own axes that holds all that is wanted. */
static bounding_box wanted_in_mesh(const placement *self, bounding_box mesh_in_world) {
    bounding_box within = self->search->within;
    ng_vec3 low = {NG_MAX(within.low.x, mesh_in_world.low.x), NG_MAX(within.low.y, mesh_in_world.low.y),
                   NG_MAX(within.low.z, mesh_in_world.low.z)};
    ng_vec3 high = {NG_MIN(within.high.x, mesh_in_world.high.x), NG_MIN(within.high.y, mesh_in_world.high.y),
                    NG_MIN(within.high.z, mesh_in_world.high.z)};
    ng_vec3 offset = vec3_sub(vec3_mix(low, high, 0.5), self->origin);
    ng_vec3 size = vec3_along((ng_vec3){TOUCH, TOUCH, TOUCH}, vec3_sub(high, low), 0.5);
    double center[3];
    double half[3];
    for (int n = 0; n < 3; n++) {
        ng_vec3 inverse = vec3_scale(self->axes[n], 1 / vec3_dot(self->axes[n], self->axes[n]));
        center[n] = vec3_dot(offset, inverse);
        half[n] = vec3_dot(size, vec3_abs(inverse));
    }
    return box_around((ng_vec3){center[0], center[1], center[2]}, (ng_vec3){half[0], half[1], half[2]});
}

static bool is_near_line(const placement *self, const tree_node *node) {
    ng_vec3 center = {node->center[0], node->center[1], node->center[2]};
    ng_vec3 half = {node->half[0], node->half[1], node->half[2]};
    const placement reach = {{TOUCH, TOUCH, TOUCH},
                             {vec3_abs(self->axes[0]), vec3_abs(self->axes[1]), vec3_abs(self->axes[2])},
                             false,
                             false,
                             NULL};
    return is_wanted(self->search, box_around(place(self, center), place(&reach, half)));
}

/* Along one side of a heightmap: the quad that a place lies in, or the nearest. */
static int32_t quad_at(double place, int32_t samples) {
    return (int32_t)ng_clamp((place + 0.5) * (samples - 1), 0, samples - 2);
}

/* The samples at the corners of the quads under a box. */
static cell_bounds samples_under(const ng_mesh *mesh, bounding_box wanted) {
    return (cell_bounds){quad_at(wanted.low.x, mesh->columns), quad_at(wanted.low.z, mesh->rows),
                         quad_at(wanted.high.x, mesh->columns) + 1, quad_at(wanted.high.z, mesh->rows) + 1};
}

static bool visit_mesh(const placement *self, const ng_mesh *mesh, bounding_box mesh_in_world) {
    const bounding_box wanted = wanted_in_mesh(self, mesh_in_world);
    const cell_bounds samples = mesh->heights ? samples_under(mesh, wanted) : (cell_bounds){0, 0, 0, 0};
    bool is_small = samples.last_i - samples.first_i <= QUADS_A_LEAF_SIDE / 2 &&
                    samples.last_k - samples.first_k <= QUADS_A_LEAF_SIDE / 2;
    if (mesh->heights && is_small) return visit_quads(self, mesh, samples);
    const tree_node box = ng_tree_box(wanted);
    const tree_node *waiting[DEEPEST_TREE + 2];
    waiting[0] = mesh->nodes;
    for (int count = 1; count > 0;) {
        const tree_node *node = waiting[--count];
        if (self->search->is_along_line && !is_near_line(self, node)) continue;
        if (node->count == 0) {
            for (int child = 1; child >= 0; child--) {
                waiting[count] = &mesh->nodes[node->first + (uint32_t)child];
                count += tree_boxes_overlap(waiting[count], &box);
            }
        } else if (mesh->heights ? visit_quads(self, mesh, bounds_intersect(heightmap_leaf(mesh, node->first), samples))
                                 : visit_triangles(self, mesh, node, wanted)) {
            return true;
        }
    }
    return false;
}

static bool offer_quad(const placement *self, ng_vec3 a, ng_vec3 b, ng_vec3 c, ng_vec3 d) {
    return offer(self, (facet){{a, b, c}, .flats = 4, .bounds_solid = true}) ||
           offer(self, (facet){{a, c, d}, .flats = 1, .bounds_solid = true});
}

static bool visit_box(const placement *self, const solid *shape) {
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    ng_vec3 corners[8];
    for (int n = 0; n < 8; n++) corners[n] = ng_solid_corner(shape, n);
    for (size_t n = 0; n < NG_COUNT(faces); n++) {
        if (offer_quad(self, corners[faces[n][0]], corners[faces[n][1]], corners[faces[n][2]], corners[faces[n][3]]))
            return true;
    }
    return false;
}

/* One end of a capsule: half a ball, whose rim is drawn down to the middle. A sphere's ends are in one place. */
typedef struct round_end {
    placement ball;
    placement middle;
    bool has_side;
} round_end;

/* Halves the edges of a triangle on the unit ball `levels` times. NOLINTNEXTLINE(misc-no-recursion) */
static bool visit_patch(const round_end *self, ng_vec3 a, ng_vec3 b, ng_vec3 c, int levels) {
    facet flat = {{place(&self->ball, a), place(&self->ball, b), place(&self->ball, c)}, .bounds_solid = true};
    bool has_side = self->has_side && a.y == 0 && b.y == 0;
    if (levels == 0)
        return offer(&self->ball, flat) || (has_side && offer_quad(&self->ball, flat.corners[1], flat.corners[0],
                                                                   place(&self->middle, a), place(&self->middle, b)));
    bounding_box bounds = facet_bounds(&flat);
    if (has_side) bounds = box_with(box_with(bounds, place(&self->middle, a)), place(&self->middle, b));
    ng_vec3 mean = vec3_scale(vec3_along(vec3_along(a, b, 1), c, 1), 1.0 / 3);
    double bulge = 1.5 * (1 - sqrt(vec3_dot(mean, mean))) * sqrt(vec3_dot(self->ball.axes[0], self->ball.axes[0]));
    ng_vec3 padding = {bulge, bulge, bulge};
    if (!is_wanted(self->ball.search,
                   (bounding_box){vec3_sub(bounds.low, padding), vec3_along(bounds.high, padding, 1)}))
        return false;
    ng_vec3 ab = vec3_unit(vec3_along(a, b, 1));
    ng_vec3 bc = vec3_unit(vec3_along(b, c, 1));
    ng_vec3 ca = vec3_unit(vec3_along(c, a, 1));
    return visit_patch(self, a, ab, ca, levels - 1) || visit_patch(self, ab, b, bc, levels - 1) ||
           visit_patch(self, ca, bc, c, levels - 1) || visit_patch(self, bc, ca, ab, levels - 1);
}

static bool visit_round(const facet_search *search, const solid *shape) {
    static const ng_vec3 rim[5] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    /* The deepest point of a facet is about this share of the radius inside, and each level quarters that. */
    double error = 0.75 * shape->radius;
    int levels = 0;
    for (; error > ROUND_ERROR && levels < FINEST_ROUND_LEVEL; levels++) error /= 4;
    for (int way = -1; way <= 1; way += 2) {
        placement middle = {shape->center,
                            {vec3_scale(shape->axes[0], shape->radius), vec3_scale(shape->axes[1], way * shape->radius),
                             vec3_scale(shape->axes[2], shape->radius)},
                            way < 0,
                            true,
                            search};
        round_end end = {middle, middle, shape->half[1] > 0};
        end.ball.origin = vec3_along(shape->center, shape->axes[1], way * shape->half[1]);
        for (int n = 0; n < 4; n++) {
            if (visit_patch(&end, rim[n], rim[n + 1], (ng_vec3){0, 1, 0}, levels)) return true;
        }
    }
    return false;
}

bool ng_visit_facets(const ng_obstacle *obstacle, const lattice *on, const facet_search *search) {
    solid shape;
    solid_init(&shape, obstacle, on);
    ng_vec3 reach = vec3_along(solid_reach(&shape), (ng_vec3){1, 1, 1}, TOUCH);
    if (!is_wanted(search, box_around(shape.center, reach))) return false;
    placement where = {.is_solid = !(obstacle->flags & NG_OBSTACLE_HOLLOW), .search = search};
    if (shape.shape == NG_SHAPE_BOX) return visit_box(&where, &shape);
    if (shape.shape != NG_SHAPE_MESH) return visit_round(search, &shape);
    ng_vec3 scale = vec3_scale(obstacle->size, on->cells_per_unit);
    where.origin = vec3_scale(vec3_sub(obstacle->position, on->origin), on->cells_per_unit);
    where.axes[0] = vec3_scale(shape.axes[0], scale.x);
    where.axes[1] = vec3_scale(shape.axes[1], scale.y);
    where.axes[2] = vec3_scale(shape.axes[2], scale.z);
    where.mirrors = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
    return visit_mesh(&where, obstacle->mesh, box_around(shape.center, reach));
}

typedef struct depth_count {
    ng_vec3 point;
    int solids;
} depth_count;

static bool count_entry(void *context, const facet *found) {
    depth_count *self = context;
    row_cut cut;
    if (facet_cut_row(found, self->point.z, &cut) && cut_holds(&cut, self->point.x) &&
        cut_height(&cut, self->point.x) <= self->point.y)
        self->solids += cut_entry(found, &cut);
    return false;
}

bool ng_obstacle_holds(const ng_obstacle *obstacle, const lattice *on, ng_vec3 point) {
    solid shape;
    solid_init(&shape, obstacle, on);
    if (!solid_is_within(&shape, point, TOUCH)) return false;
    if (shape.shape != NG_SHAPE_MESH) return true;
    if (!obstacle->mesh->has_solid || (obstacle->flags & NG_OBSTACLE_HOLLOW)) return false;
    depth_count count = {point, 0};
    facet_search below = {.within = {{point.x, -INFINITY, point.z}, point}, .visit = count_entry, .context = &count};
    ng_visit_facets(obstacle, on, &below);
    return count.solids > 0;
}

typedef struct ray_test {
    ng_vec3 from, way;
    ray_hit *first;
    bool has_met;
} ray_test;

/* Möller and Trumbore's test, with a little overlap so that no ray slips between two facets. */
static bool try_facet(void *context, const facet *found) {
    const double overlap = 1e-9;
    ray_test *self = context;
    ng_vec3 normal = facet_normal(found);
    double approach = -vec3_dot(self->way, normal);
    if (approach == 0) return false;
    ng_vec3 offset = vec3_sub(self->from, found->corners[0]);
    ng_vec3 across = vec3_cross(offset, self->way);
    double second = vec3_dot(vec3_sub(found->corners[2], found->corners[0]), across) / approach;
    double third = -vec3_dot(vec3_sub(found->corners[1], found->corners[0]), across) / approach;
    double share = vec3_dot(offset, normal) / approach;
    if (second < -overlap || third < -overlap || second + third > 1 + overlap || share < 0 ||
        share >= self->first->share)
        return false;
    *self->first = (ray_hit){share, vec3_unit(vec3_scale(normal, approach > 0 ? 1 : -1))};
    self->has_met = true;
    return false;
}

bool ng_ray_meets_obstacle(const ng_obstacle *obstacle, const lattice *on, ng_vec3 from, ng_vec3 to, ray_hit *first) {
    ray_test test = {from, vec3_sub(to, from), first, false};
    facet_search search = {box_with((bounding_box){from, from}, vec3_mix(from, to, first->share)),
                           true,
                           from,
                           to,
                           {TOUCH, TOUCH, TOUCH},
                           try_facet,
                           &test};
    ng_visit_facets(obstacle, on, &search);
    return test.has_met;
}

static bool widen_bounds(void *context, const facet *found) {
    bounding_box *bounds = context;
    for (int n = 0; n < 3; n++) *bounds = box_with(*bounds, found->corners[n]);
    return false;
}

ng_status ng_obstacle_bounds(const ng_obstacle *obstacle, ng_vec3 *low, ng_vec3 *high, ng_error *error) {
    const lattice world_units = {.cell_size = 1, .cells_per_unit = 1};
    ng_obstacle ours;
    NG_TRY(ng_obstacle_import(&ours, obstacle, error));
    NG_REQUIRE(low, error);
    NG_REQUIRE(high, error);
    solid shape;
    solid_init(&shape, &ours, &world_units);
    bounding_box bounds = box_around(shape.center, solid_reach(&shape));
    bool is_turned = ours.rotation.x != 0 || ours.rotation.y != 0 || ours.rotation.z != 0;
    if (ours.shape == NG_SHAPE_MESH && is_turned) {
        bounds = EMPTY_BOX;
        facet_search all = {.within = {bounds.high, bounds.low}, .visit = widen_bounds, .context = &bounds};
        ng_visit_facets(&ours, &world_units, &all);
    }
    *low = bounds.low;
    *high = bounds.high;
    return NG_OK;
}
