#include "truth.h"

/* A face that is smaller than this from above is upright, and a point that is this near to an edge is on it. */
#define ROUNDING 1e-9

ng_vec3 between(ng_vec3 from, ng_vec3 to, double share) {
    return (ng_vec3){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
                     from.z + share * (to.z - from.z)};
}

static ng_vec3 minus(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static ng_vec3 cross(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(ng_vec3 a, ng_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static ng_vec3 area_vector(ng_vec3 a, ng_vec3 b, ng_vec3 c) {
    return cross(minus(b, a), minus(c, a));
}

ng_vec3 normal_of(const face *self) {
    ng_vec3 normal = area_vector(self->corners[0], self->corners[1], self->corners[2]);
    return between((ng_vec3){0, 0, 0}, normal, 1 / sqrt(dot(normal, normal)));
}

static face face_of(const piece *owner, const triangle *shape, int first_part) {
    const ng_obstacle *pose = &owner->obstacle;
    face made = {.part = first_part + shape->part, .obstacle = owner->id, .is_ground = pose->layer == GROUND_LAYER};
    for (int n = 0; n < 3; n++) {
        ng_vec3 point = shape->corners[n];
        point = (ng_vec3){point.x * pose->size.x, point.y * pose->size.y, point.z * pose->size.z};
        point = ng_quat_rotate(pose->rotation, point);
        made.corners[n] = (ng_vec3){point.x + pose->position.x, point.y + pose->position.y, point.z + pose->position.z};
    }
    ng_vec3 normal = area_vector(made.corners[0], made.corners[1], made.corners[2]);
    made.area = normal.y;
    made.rise_x = -normal.x / normal.y;
    made.rise_z = -normal.z / normal.y;
    return made;
}

static int bin_along(const truth *self, double offset) {
    double bin = offset / self->bin_size;
    if (bin < 0) return 0;
    return bin < TRUTH_BINS ? (int)bin : TRUTH_BINS - 1;
}

typedef struct bin_range {
    int first_i, first_k, last_i, last_k;
} bin_range;

static bin_range bins_around(const truth *self, const ng_vec3 *points, int count, double reach) {
    ng_vec3 low = minus(points[0], self->origin);
    ng_vec3 high = low;
    for (int n = 1; n < count; n++) {
        ng_vec3 offset = minus(points[n], self->origin);
        low = (ng_vec3){fmin(low.x, offset.x), 0, fmin(low.z, offset.z)};
        high = (ng_vec3){fmax(high.x, offset.x), 0, fmax(high.z, offset.z)};
    }
    return (bin_range){bin_along(self, low.x - reach), bin_along(self, low.z - reach), bin_along(self, high.x + reach),
                       bin_along(self, high.z + reach)};
}

/* The first pass counts, and the second fills each bin from its end. */
static void fill_bins(truth *self) {
    enum { BINS = TRUTH_BINS * TRUTH_BINS };
    self->bin_starts = calloc(BINS + 1, sizeof(int));
    for (int pass = 0; pass < 2; pass++) {
        for (int n = 0; n < self->face_count; n++) {
            bin_range bins = bins_around(self, self->faces[n].corners, 3, ROUNDING);
            for (int k = bins.first_k; k <= bins.last_k; k++) {
                for (int bin = k * TRUTH_BINS + bins.first_i; bin <= k * TRUTH_BINS + bins.last_i; bin++) {
                    if (pass == 0) self->bin_starts[bin]++;
                    if (pass == 1) self->binned[--self->bin_starts[bin]] = n;
                }
            }
        }
        if (pass == 1) break;
        for (int bin = 1; bin <= BINS; bin++) self->bin_starts[bin] += self->bin_starts[bin - 1];
        self->binned = calloc((size_t)self->bin_starts[BINS] + 1, sizeof(int));
    }
}

truth truth_of(const level *from) {
    truth made = {.origin = from->f.desc.origin, .bin_size = from->f.desc.size_x / TRUTH_BINS};
    size_t most = 1;
    for (int n = 0; n < from->piece_count; n++) most += (size_t)from->pieces[n].shape.count;
    made.faces = calloc(most, sizeof *made.faces);
    int parts = 0;
    for (const piece *each = from->pieces; each < from->pieces + from->piece_count; each++) {
        if (!each->id || (each->obstacle.flags & NG_OBSTACLE_COST_AREA)) continue;
        for (int n = 0; n < each->shape.count; n++)
            made.faces[made.face_count++] = face_of(each, &each->shape.triangles[n], parts);
        parts += each->shape.part_count + 1;
    }
    fill_bins(&made);
    return made;
}

void truth_free(truth *self) {
    free(self->faces);
    free(self->bin_starts);
    free(self->binned);
}

static bool lies_over(const face *self, ng_vec3 point) {
    if (fabs(self->area) < ROUNDING) return false;
    for (int n = 0; n < 3; n++) {
        double side = area_vector(self->corners[n], self->corners[(n + 1) % 3], point).y;
        if ((self->area > 0 ? side : -side) < -ROUNDING) return false;
    }
    return true;
}

void column_at(const truth *self, ng_vec3 point, column *found) {
    int bin = bin_along(self, point.z - self->origin.z) * TRUTH_BINS + bin_along(self, point.x - self->origin.x);
    found->count = 0;
    for (int n = self->bin_starts[bin]; n < self->bin_starts[bin + 1]; n++) {
        const face *each = &self->faces[self->binned[n]];
        if (!lies_over(each, point)) continue;
        ng_vec3 offset = minus(point, each->corners[0]);
        double height = each->corners[0].y + each->rise_x * offset.x + each->rise_z * offset.z;
        /* The faces of a part follow each other. */
        if (found->count == 0 || found->spans[found->count - 1].top->part != each->part) {
            if (found->count == MOST_SPANS) abort();
            found->spans[found->count++] = (span){height, height, each};
        }
        span *last = &found->spans[found->count - 1];
        if (height < last->low) last->low = height;
        if (height > last->high) *last = (span){last->low, height, each};
    }
}

const span *ground_between(const column *self, double low, double high) {
    const span *best = NULL;
    for (const span *each = self->spans; each < self->spans + self->count; each++) {
        if (each->top->is_ground && each->high >= low && each->high <= high && (!best || each->high > best->high))
            best = each;
    }
    return best;
}

static double squared_from_above(ng_vec3 offset) {
    return offset.x * offset.x + offset.z * offset.z;
}

static ng_vec3 nearest_on_edge(ng_vec3 a, ng_vec3 b, ng_vec3 point) {
    ng_vec3 way = minus(b, a);
    double along = way.x * (point.x - a.x) + way.z * (point.z - a.z);
    if (along <= 0) return a;
    return along >= squared_from_above(way) ? b : between(a, b, along / squared_from_above(way));
}

static bool is_among(const ng_vec3 *points, int count, ng_vec3 point) {
    for (int n = 0; n < count; n++) {
        if (squared_from_above(minus(points[n], point)) < ROUNDING) return true;
    }
    return false;
}

int edges_near(const truth *self, ng_vec3 point, double reach, ng_vec3 *nearest, int capacity) {
    bin_range bins = bins_around(self, &point, 1, reach);
    int count = 0;
    for (int k = bins.first_k; k <= bins.last_k; k++) {
        const int *row = &self->bin_starts[k * TRUTH_BINS];
        for (int n = row[bins.first_i]; n < row[bins.last_i + 1]; n++) {
            const face *each = &self->faces[self->binned[n]];
            /* In a closed part, each edge of an upright face lies under or over one of another face. */
            for (int edge = 0; edge < 3 && count < capacity && fabs(each->area) >= ROUNDING; edge++) {
                ng_vec3 found = nearest_on_edge(each->corners[edge], each->corners[(edge + 1) % 3], point);
                if (squared_from_above(minus(found, point)) < reach * reach && !is_among(nearest, count, found))
                    nearest[count++] = found;
            }
        }
    }
    return count;
}

double first_meeting(const truth *self, ng_vec3 from, ng_vec3 to, bool only_ground, const face **met) {
    double first = INFINITY;
    for (const face *each = self->faces; each < self->faces + self->face_count; each++) {
        ng_vec3 normal = normal_of(each);
        double share = dot(normal, minus(each->corners[0], from)) / dot(normal, minus(to, from));
        bool meets = share >= 0 && share <= 1 && share < first && (each->is_ground || !only_ground);
        for (int n = 0; n < 3 && meets; n++)
            meets =
                dot(normal, area_vector(each->corners[n], each->corners[(n + 1) % 3], between(from, to, share))) >= 0;
        if (!meets) continue;
        first = share;
        *met = each;
    }
    return first;
}
