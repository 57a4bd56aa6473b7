#include "judge.h"

#define PI 3.14159265358979323846

typedef struct footing {
    ng_vec3 point;
    double brink;      /* The height that it last stepped down from. */
    double brink_left; /* How much farther a dip counts as a crack, so that it may step up from the brink. */
} footing;

judge judge_of(const level *from) {
    double cell_size = from->f.cells.cell_size;
    return (judge){.truth = truth_of(from),
                   .body = from->body,
                   .cell_size = cell_size,
                   .slack = cell_size / 100,
                   .gradient = tan(from->body.max_slope * PI / 180)};
}

/* One narrower than a cell or than half the radius is no ledge, and this allows for measuring it aslant. */
static double widest_crack(const judge *self) {
    return 1.25 * fmax(self->cell_size, self->body.radius / 2);
}

void judge_free(judge *self) {
    truth_free(&self->truth);
}

static ng_vec3 towards(ng_vec3 from, double angle, double distance) {
    return (ng_vec3){from.x + distance * cos(angle), from.y, from.z + distance * sin(angle)};
}

static bool has_ground_near(const judge *self, ng_vec3 point, double reach, span *found) {
    column here;
    column_at(&self->truth, point, &here);
    const span *ground = ground_between(&here, point.y - reach, point.y + reach);
    if (ground && found) *found = *ground;
    return ground;
}

bool is_off_ground(const judge *self, ng_vec3 point) {
    return !has_ground_near(self, point, self->slack, NULL);
}

static bool is_over_crack(const judge *self, ng_vec3 point) {
    enum { AXES = 12, STRIDES = 20 };
    double stride = widest_crack(self) / STRIDES;
    double reach = self->body.step + self->slack;
    for (int axis = 0; axis < AXES; axis++) {
        int strides = 0;
        for (int side = 0; side < 2; side++) {
            double angle = PI * axis / AXES + PI * side;
            for (int n = 1;
                 strides <= STRIDES && !has_ground_near(self, towards(point, angle, n * stride), reach, NULL); n++)
                strides++;
        }
        if (strides <= STRIDES) return true;
    }
    return false;
}

static bool is_steep(const judge *self, const face *top) {
    double limit = self->gradient + 1e-6;
    return top->rise_x * top->rise_x + top->rise_z * top->rise_z > limit * limit;
}

/* Follows a steep stretch straight uphill and downhill. */
static bool rises_more_than_a_step(const judge *self, ng_vec3 point, const face *top) {
    double stride = self->body.step / hypot(top->rise_x, top->rise_z) / 16 + self->slack / 16;
    double rise = 0;
    for (int side = 0; side < 2; side++) {
        double angle = atan2(top->rise_z, top->rise_x) + PI * side;
        ng_vec3 here = point;
        span next;
        while (has_ground_near(self, towards(here, angle, stride), self->body.step / 4 + self->slack, &next) &&
               is_steep(self, next.top)) {
            rise += side == 0 ? next.high - here.y : here.y - next.high;
            if (rise > self->body.step + self->slack) return true;
            here = towards(here, angle, stride);
            here.y = next.high;
        }
    }
    return false;
}

/* Ground that is too high to step onto is a wall however little higher it is than other ground beside it. */
static const char *obstruction(const judge *self, const column *here, double feet, bool is_supported) {
    for (const span *each = here->spans; each < here->spans + here->count; each++) {
        double passable = each->top->is_ground && is_supported ? 0 : self->body.step;
        if (!each->top->is_ground && self->measures_props_from_feet) passable += fmax(self->seen_from.y - feet, 0);
        if (each->high <= feet + passable + self->slack || each->low >= feet + self->body.height - self->slack)
            continue;
        if (!each->top->is_ground) return "a prop";
        return each->low > feet + self->body.step ? "a low ceiling" : "a wall";
    }
    return NULL;
}

static const char *try_stride(const judge *self, footing *feet, ng_vec3 to, double length, bool allows_cracks) {
    double height = feet->point.y;
    double step = self->body.step + self->slack;
    column here;
    column_at(&self->truth, to, &here);
    double highest = feet->brink_left > 0 ? fmax(feet->brink, height) : height;
    const span *ground = ground_between(&here, height - step, highest + step);
    to.y = ground ? ground->high : height;
    const char *trouble = obstruction(self, &here, to.y, ground);
    if (trouble) return trouble;
    if (!ground && !(allows_cracks && is_over_crack(self, to))) return "a ledge";
    if (ground && is_steep(self, ground->top) && rises_more_than_a_step(self, to, ground->top)) return "a steep slope";
    feet->brink_left -= length;
    if (to.y < height - self->slack) *feet = (footing){.brink = height, .brink_left = widest_crack(self)};
    feet->point = to;
    return NULL;
}

/* A stride that fails is halved, as it may have taken two steps, or a step and a slope, for one. */
static const char *stride_to(judge *self, footing *feet, ng_vec3 to, double length) {
    bool is_shortest = length < self->slack / 100;
    const char *trouble = try_stride(self, feet, to, length, is_shortest);
    if (!trouble) return NULL;
    self->where = (ng_vec3){to.x, feet->point.y, to.z};
    if (is_shortest) return trouble;
    /* There is no need to halve all the way across a crack. */
    if (is_off_ground(self, feet->point) && !try_stride(self, feet, to, length, true)) return NULL;
    trouble = stride_to(self, feet, between(feet->point, to, 0.5), length / 2);
    return trouble ? trouble : stride_to(self, feet, to, length / 2);
}

static int strides_for(const judge *self, double length) {
    return 1 + (int)(2 * length / self->cell_size);
}

static const char *walk_to(judge *self, footing *feet, ng_vec3 to) {
    ng_vec3 from = feet->point;
    double length = apart(from, to);
    int strides = strides_for(self, length);
    const char *trouble = NULL;
    for (int n = 1; n <= strides && !trouble; n++)
        trouble = stride_to(self, feet, between(from, to, (double)n / strides), length / strides);
    return trouble;
}

const char *trouble_on_way(judge *self, ng_vec3 from, ng_vec3 *to) {
    footing feet = {.point = from};
    const char *trouble = walk_to(self, &feet, *to);
    to->y = feet.point.y;
    return trouble;
}

static const char *trouble_around_footing(judge *self, footing middle, double radius, int rays) {
    self->seen_from = middle.point;
    ng_vec3 edges[64];
    double reach = radius - self->slack;
    int count = edges_near(&self->truth, middle.point, reach - self->slack, edges, COUNT(edges));
    const char *trouble = NULL;
    for (int n = 0; n < count && !trouble; n++) {
        footing feet = middle;
        double distance = apart(middle.point, edges[n]);
        if (distance < self->slack) continue;
        /* It stops just past the edge, or it might stride over a thin wall. */
        trouble = walk_to(self, &feet, between(middle.point, edges[n], (distance + self->slack) / distance));
        if (!trouble) trouble = walk_to(self, &feet, between(middle.point, edges[n], reach / distance));
    }
    double first = random_between(&self->random, 0, 2 * PI);
    for (int n = 0; n < rays && !trouble; n++) {
        footing feet = middle;
        trouble = walk_to(self, &feet, towards(middle.point, first + 2 * PI * n / rays, reach));
    }
    return trouble;
}

const char *trouble_around(judge *self, ng_vec3 point, double radius, int rays) {
    return trouble_around_footing(self, (footing){.point = point}, radius, rays);
}

bool has_ample_room(judge *self, ng_vec3 point) {
    enum { RAYS = 12 };
    double spare = 2 * self->cell_size;
    if (trouble_around(self, point, self->body.radius + spare, RAYS)) return false;
    /* The side of a stair is no wall to a ray that comes by the tread below it. */
    for (int n = 0; n < RAYS; n++) {
        ng_vec3 rim = towards(point, 2 * PI * n / RAYS, self->body.radius);
        if (trouble_on_way(self, point, &rim) || trouble_around(self, rim, spare, 4)) return false;
    }
    return true;
}

/* At a step, the ground that a point lies on may be up to half a cell to one side. */
static bool has_ground_beside(const judge *self, ng_vec3 point, double reach) {
    for (int n = 0; n < 16; n++) {
        if (has_ground_near(self, towards(point, PI * n / 8, self->cell_size / 2), reach, NULL)) return true;
    }
    return false;
}

static const char *fault_of_leg(judge *self, footing *feet, const ng_vec3 *ends, double probes_per_length) {
    double length = apart(ends[0], ends[1]);
    double step = self->body.step + self->slack;
    int strides = strides_for(self, length);
    for (int n = 1; n <= strides; n++) {
        ng_vec3 on_line = between(ends[0], ends[1], (double)n / strides);
        const char *trouble = stride_to(self, feet, on_line, length / strides);
        if (trouble) return trouble;
        self->where = on_line;
        self->seen_from = feet->point;
        if (fabs(on_line.y - feet->point.y) > step && !is_off_ground(self, feet->point))
            return "the line is more than a step from the ground";
        if (random_between(&self->random, 0, 1) > probes_per_length * length / strides) continue;
        trouble = trouble_around_footing(self, *feet, self->body.radius, 3);
        if (trouble) return trouble;
    }
    self->where = ends[1];
    double half_cell = self->cell_size / 2;
    /* Over a crack it may have the height of either side. */
    double allowed = is_off_ground(self, feet->point) ? fmax(step, half_cell) : half_cell;
    bool is_on_ground = fabs(ends[1].y - feet->point.y) <= allowed || has_ground_beside(self, ends[1], half_cell);
    return is_on_ground ? NULL : "a point is off the ground";
}

const char *fault_of_line(judge *self, const ng_vec3 *points, size_t count, int probes) {
    double length = 0;
    for (size_t n = 1; n < count; n++) length += apart(points[n - 1], points[n]);
    footing feet = {.point = points[0]};
    const char *fault = fault_of_leg(self, &feet, (ng_vec3[]){points[0], points[0]}, 0);
    for (size_t n = 0; n < count && !fault; n++) {
        if (n > 0) fault = fault_of_leg(self, &feet, &points[n - 1], probes / 2.0 / length);
        /* A taut line comes nearest to things where it turns. */
        if (!fault && random_below(&self->random, (int)count) < probes / 2)
            fault = trouble_around_footing(self, feet, self->body.radius, 3);
    }
    return fault;
}

static bool is_only_a_graze(const judge *self, rng random, const ng_vec3 *points, size_t count, int probes) {
    judge lenient = *self;
    lenient.random = random;
    lenient.body.radius = fmax(self->body.radius - self->cell_size, 4 * self->slack);
    lenient.body.step += self->cell_size / 4;
    lenient.measures_props_from_feet = true;
    return !fault_of_line(&lenient, points, count, probes);
}

void check_line(judge *self, const ng_vec3 *points, size_t count, int probes) {
    rng random = self->random;
    const char *fault = fault_of_line(self, points, count, probes);
    if (!fault) return;
    if (self->may_graze && is_only_a_graze(self, random, points, count, probes)) {
        self->grazes++;
        return;
    }
    ng_vec3 at = self->where;
    ng_vec3 from = self->seen_from;
    column here;
    column_at(&self->truth, at, &here);
    for (const span *each = here.spans; each < here.spans + here.count; each++)
        print_error("  %s from %.4f to %.4f, with a gradient of %.2f\n", each->top->is_ground ? "ground" : "a prop",
                    each->low, each->high, hypot(each->top->rise_x, each->top->rise_z));
    fail_msg("%s at (%.4f, %.4f, %.4f), %.4f from (%.4f, %.4f, %.4f); radius %g, step %g, cells of %g", fault, at.x,
             at.y, at.z, apart(at, from), from.x, from.y, from.z, self->body.radius, self->body.step, self->cell_size);
}

void check_promises(judge *self, const ng_path *path) {
    assert_true(ng_path_point_count(path) > 0);
    check_line(self, ng_path_points(path), ng_path_point_count(path), 16);
}

ng_vec3 random_stand(judge *self, const level *on, rng *random) {
    for (;;) {
        ng_vec3 point = on->f.desc.origin;
        point.x += random_between(random, 0.01, 0.99) * on->f.desc.size_x;
        point.z += random_between(random, 0.01, 0.99) * on->f.desc.size_z;
        column here;
        column_at(&self->truth, point, &here);
        /* Every floor of a column is as likely as the only floor of another. */
        int chosen = random_below(random, 4);
        if (chosen >= here.count || !here.spans[chosen].top->is_ground) continue;
        point.y = here.spans[chosen].high;
        if (!obstruction(self, &here, point.y, true) && !trouble_around(self, point, self->body.radius, 8))
            return point;
    }
}
