#include "core/world/obstacles.h"

#include "core/cells/bitmap.h"

static cell_bounds clamp_to(cell_bounds cells, cell_bounds limits) {
    return (cell_bounds){NG_MIN(NG_MAX(cells.first_i, limits.first_i), limits.last_i),
                         NG_MIN(NG_MAX(cells.first_k, limits.first_k), limits.last_k),
                         NG_MIN(NG_MAX(cells.last_i, limits.first_i), limits.last_i),
                         NG_MIN(NG_MAX(cells.last_k, limits.first_k), limits.last_k)};
}

bool ng_obstacles_create(obstacles *made, const ng_allocator *allocator, const lattice *on, size_t expected) {
    *made = (obstacles){.limits = bounds_grow(lattice_bounds(on), 1)};
    /* The buckets of a sparse world must not follow its area. */
    enum { MOST_SPARSE_BUCKETS = 1 << 17 };
    while (on->is_sparse && bounds_size(made->limits) >> 2 * (FINEST_SHIFT + made->first_level) > MOST_SPARSE_BUCKETS)
        made->first_level++;
    size_t total = 0;
    for (int kind = 0; kind < OBSTACLE_KINDS; kind++) {
        for (int level = made->first_level; level < OBSTACLE_LEVELS; level++) {
            int32_t columns = bucket_coordinate(on->width, level) + 1;
            made->levels[kind][level] = (obstacle_level){total, columns, 0};
            total += (size_t)columns * (size_t)(bucket_coordinate(on->depth, level) + 1);
        }
    }
    made->buckets = ng_allocate_zeroed(allocator, total, sizeof *made->buckets);
    made->slots.items = ng_allocate_dense(allocator, expected, sizeof *made->slots.items);
    made->slots.capacity = expected;
    return made->buckets && made->slots.items;
}

static bool is_alive(const obstacle_slot *slot) {
    return slot->generation & 1;
}

void ng_obstacles_destroy(obstacles *self, const ng_allocator *allocator) {
    for (size_t n = 0; self->has_had_meshes && n < self->slots.count; n++) {
        if (is_alive(&self->slots.items[n])) ng_mesh_release(self->slots.items[n].obstacle.mesh);
    }
    ng_release(allocator, self->slots.items);
    ng_release(allocator, self->buckets);
}

NG_INLINE cell_bounds bounds_of(const ng_obstacle *obstacle, const lattice *on) {
    solid shape;
    solid_init(&shape, obstacle, on);
    vec2 center = from_above(shape.center), reach = from_above(solid_reach(&shape));
    cell_bounds cells = bounds_around(vec2_along(center, reach, -1), vec2_along(center, reach, 1), 0);
    return clamp_to(cells, bounds_grow(lattice_bounds(on), 1));
}

static int level_of(const obstacles *self, cell_bounds bounds) {
    int32_t extent = NG_MAX(bounds.last_i - bounds.first_i, bounds.last_k - bounds.first_k);
    return highest_bit((uint64_t)extent >> (FINEST_SHIFT - 1) | 1u << self->first_level);
}

static obstacle_kind kind_of(const obstacle_slot *slot) {
    return slot->obstacle.flags & NG_OBSTACLE_COST_AREA ? COST_AREAS : SOLIDS;
}

static uint32_t *bucket_of(const obstacles *self, const obstacle_slot *slot, int level) {
    return bucket_at(self, &self->levels[kind_of(slot)][level], bucket_coordinate(slot->bounds.first_i, level),
                     bucket_coordinate(slot->bounds.first_k, level));
}

static uint32_t number_of(const obstacles *self, const obstacle_slot *slot) {
    return (uint32_t)(slot - self->slots.items) + 1;
}

NG_INLINE void link_slot(obstacles *self, obstacle_slot *slot, const ng_obstacle *obstacle, const lattice *on) {
    cell_bounds bounds = bounds_of(obstacle, on);
    int level = level_of(self, bounds);
    slot->obstacle = *obstacle;
    if (obstacle->mesh) self->has_had_meshes = ng_mesh_retain(obstacle->mesh) != NULL;
    slot->bounds = bounds;
    uint32_t *head = bucket_of(self, slot, level);
    slot->next = *head;
    slot->previous = 0;
    /* Whether the bucket was empty is a toss-up, so the write is made either way. */
    uint32_t unused;
    uint32_t *back_link = *head ? &self->slots.items[*head - 1].previous : &unused;
    *back_link = number_of(self, slot);
    *head = number_of(self, slot);
    self->levels[kind_of(slot)][level].population++;
    self->top_level[kind_of(slot)] = NG_MAX(self->top_level[kind_of(slot)], level);
}

static void unlink_slot(obstacles *self, const obstacle_slot *slot) {
    int level = level_of(self, slot->bounds);
    if (slot->next) self->slots.items[slot->next - 1].previous = slot->previous;
    if (slot->previous)
        self->slots.items[slot->previous - 1].next = slot->next;
    else
        *bucket_of(self, slot, level) = slot->next;
    self->levels[kind_of(slot)][level].population--;
}

obstacle_slot *ng_obstacles_add(obstacles *self, const ng_allocator *allocator, const ng_obstacle *obstacle,
                                const lattice *on) {
    if (!self->first_free) {
        if (!NG_RESERVE(allocator, self->slots, self->slots.count + 1)) return NULL;
        obstacle_slot *fresh = &self->slots.items[self->slots.count++];
        fresh->generation = fresh->next = 0;
        self->first_free = (uint32_t)self->slots.count;
    }
    obstacle_slot *slot = &self->slots.items[self->first_free - 1];
    self->first_free = slot->next;
    slot->generation++;
    link_slot(self, slot, obstacle, on);
    self->count++;
    return slot;
}

void ng_obstacles_replace(obstacles *self, obstacle_slot *slot, const ng_obstacle *obstacle, const lattice *on) {
    ng_mesh *old_mesh = slot->obstacle.mesh;
    unlink_slot(self, slot);
    link_slot(self, slot, obstacle, on);
    ng_mesh_release(old_mesh);
}

void ng_obstacles_put(obstacles *self, obstacle_slot *slot, const ng_obstacle *obstacle, const lattice *on) {
    link_slot(self, slot, obstacle, on);
    self->count++;
}

void ng_obstacles_put_free(obstacles *self, obstacle_slot *slot) {
    slot->next = self->first_free;
    self->first_free = number_of(self, slot);
}

void ng_obstacles_remove(obstacles *self, obstacle_slot *slot) {
    unlink_slot(self, slot);
    ng_mesh_release(slot->obstacle.mesh);
    self->count--;
    /* A slot that has used up its generations retires, so that no id ever comes back. */
    if (++slot->generation != 0) ng_obstacles_put_free(self, slot);
}

void ng_obstacles_restore(obstacles *self, obstacle_slot *slot, const lattice *on) {
    if (slot->generation-- != 0) self->first_free = slot->next;
    ng_obstacle obstacle = slot->obstacle;
    ng_obstacles_put(self, slot, &obstacle, on);
}

obstacle_slot *ng_obstacles_find(const obstacles *self, ng_obstacle_id id) {
    uint32_t number = (uint32_t)id;
    if (number == 0 || number > self->slots.count) return NULL;
    obstacle_slot *slot = &self->slots.items[number - 1];
    return is_alive(slot) && slot->generation == id >> 32 ? slot : NULL;
}

ng_obstacle_id ng_obstacles_id(const obstacles *self, const obstacle_slot *slot) {
    return (uint64_t)slot->generation << 32 | number_of(self, slot);
}

ng_obstacle_id ng_obstacles_after(const obstacles *self, ng_obstacle_id id) {
    for (size_t at = (uint32_t)id; at < self->slots.count; at++) {
        if (is_alive(&self->slots.items[at])) return ng_obstacles_id(self, &self->slots.items[at]);
    }
    return 0;
}

static obstacle_iterator obstacles_near(const obstacles *self, obstacle_kind kind, cell_bounds cells) {
    cell_bounds wanted = clamp_to(cells, self->limits);
    bool every_slot =
        (size_t)(bounds_size(wanted) >> 2 * (FINEST_SHIFT + self->first_level)) + 8 >= self->slots.count ||
        bounds_size(wanted) > bounds_size(self->limits) / 4;
    return (obstacle_iterator){.all = self,
                               .kind = kind,
                               .wanted = wanted,
                               .buckets = EMPTY_BOUNDS,
                               .level = every_slot ? OBSTACLE_LEVELS : -1};
}

obstacle_iterator ng_solids_near(const obstacles *self, cell_bounds cells) {
    return obstacles_near(self, SOLIDS, cells);
}

obstacle_iterator ng_cost_areas_near(const obstacles *self, cell_bounds cells) {
    return obstacles_near(self, COST_AREAS, cells);
}

static bool enter_next_level(obstacle_iterator *near) {
    const obstacle_level *levels = near->all->levels[near->kind];
    int level = near->level + 1;
    while (level <= near->all->top_level[near->kind] && levels[level].population == 0) level++;
    if (level > near->all->top_level[near->kind]) return false;
    int32_t reach = (1 << (FINEST_SHIFT + level)) - 1;
    near->level = level;
    near->buckets = (cell_bounds){
        bucket_coordinate(near->wanted.first_i - reach, level), bucket_coordinate(near->wanted.first_k - reach, level),
        bucket_coordinate(near->wanted.last_i, level), bucket_coordinate(near->wanted.last_k, level)};
    near->column = near->buckets.first_i;
    near->row = near->buckets.first_k;
    return true;
}

/* Most buckets are empty, so this passes over them in a loop that touches nothing else. */
static bool enter_next_bucket(obstacle_iterator *near) {
    do {
        const obstacle_level *level = &near->all->levels[near->kind][NG_MAX(near->level, 0)];
        int32_t column = near->column;
        for (int32_t row = near->row; row <= near->buckets.last_k; row++) {
            const uint32_t *heads = bucket_at(near->all, level, 0, row);
            while (column <= near->buckets.last_i && !heads[column]) column++;
            if (column <= near->buckets.last_i) {
                near->next = heads[column];
                near->column = column + 1;
                near->row = row;
                return true;
            }
            column = near->buckets.first_i;
        }
        near->row = near->buckets.last_k + 1;
    } while (enter_next_level(near));
    return false;
}

const obstacle_slot *ng_next_obstacle_near(obstacle_iterator *near) {
    const obstacle_slot *slots = near->all->slots.items;
    if (near->level == OBSTACLE_LEVELS) {
        while (near->next < near->all->slots.count) {
            const obstacle_slot *slot = &slots[near->next++];
            if (is_alive(slot) && kind_of(slot) == near->kind && bounds_overlap(slot->bounds, near->wanted))
                return slot;
        }
        return NULL;
    }
    do {
        while (near->next) {
            const obstacle_slot *slot = &slots[near->next - 1];
            near->next = slot->next;
            if (bounds_overlap(slot->bounds, near->wanted)) return slot;
        }
    } while (enter_next_bucket(near));
    return NULL;
}

typedef struct corridor_visit {
    const obstacles *all;
    corridor wanted;
    cell_bounds cells; /* Its bounding box. */
    vec2 way;
    double slope; /* In x for each row. */
    double slack; /* Infinite for a line that is too level to go by its slope. */
    obstacle_visitor *visit;
    void *context;
} corridor_visit;

/* Whether a box lies wholly to one side of the corridor, or beyond its ends. */
static bool misses(const corridor_visit *self, cell_bounds bounds) {
    vec2 half = {(bounds.last_i + 1 - bounds.first_i) / 2.0, (bounds.last_k + 1 - bounds.first_k) / 2.0};
    vec2 middle = {bounds.first_i + half.x, bounds.first_k + half.z};
    double reach = fabs(self->way.z) * half.x + fabs(self->way.x) * half.z + self->wanted.radius;
    bool is_aside = fabs(vec2_cross(self->way, vec2_sub(middle, self->wanted.from))) > reach;
    bool is_beyond = !bounds_overlap(bounds, self->cells);
    return is_aside || is_beyond;
}

static bool visit_bucket(const corridor_visit *self, uint32_t head) {
    for (const obstacle_slot *slot; head; head = slot->next) {
        slot = &self->all->slots.items[head - 1];
        if (misses(self, slot->bounds) || !(self->wanted.layers >> slot->obstacle.layer & 1)) continue;
        if (self->visit(self->context, &slot->obstacle)) return true;
    }
    return false;
}

/* An obstacle is filed by its least corner, and reaches at most one bucket further. */
static bool visit_level(const corridor_visit *self, int level) {
    int32_t side = 1 << (FINEST_SHIFT + level);
    int32_t first_row = bucket_coordinate(self->cells.first_k - side + 1, level);
    int32_t last_row = bucket_coordinate(self->cells.last_k, level);
    /* Where the corridor crosses the middle of the cells that a row of buckets can reach, and its width among them. */
    double middle = self->wanted.from.x + self->slope * ((first_row + 1) * side - 1 - self->wanted.from.z);
    double half = fabs(self->slope) * (side + self->wanted.radius) + self->wanted.radius + self->slack;
    for (int32_t row = first_row; row <= last_row; row++) {
        int32_t first_i = (int32_t)NG_MAX(middle - half - 1, self->cells.first_i);
        int32_t last_column = bucket_coordinate((int32_t)NG_MIN(middle + half, self->cells.last_i), level);
        const uint32_t *heads = bucket_at(self->all, &self->all->levels[SOLIDS][level], 0, row);
        for (int32_t column = bucket_coordinate(first_i - side + 1, level); column <= last_column; column++) {
            if (heads[column] && visit_bucket(self, heads[column])) return true;
        }
        middle += self->slope * side;
    }
    return false;
}

bool ng_visit_solids_along(const obstacles *all, corridor wanted, obstacle_visitor *visit, void *context) {
    cell_bounds cells = bounds_intersect(bounds_around(wanted.from, wanted.to, wanted.radius), all->limits);
    vec2 along = vec2_sub(wanted.to, wanted.from);
    bool is_level = fabs(along.z) < 1;
    corridor_visit self = {
        all,   wanted, cells, vec2_unit(along), is_level ? 0 : along.x / along.z, is_level ? INFINITY : 0,
        visit, context};
    /* Large ones first, as they are the likeliest to end the visit. */
    for (int level = all->top_level[SOLIDS]; level >= 0; level--) {
        if (all->levels[SOLIDS][level].population > 0 && visit_level(&self, level)) return true;
    }
    return false;
}
