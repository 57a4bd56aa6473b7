/* What navgrid is timed against: A* as a textbook gives it, and libtcod. */
#include "bench.h"

#ifdef HAVE_LIBTCOD
#include <libtcod/fov.h>
#include <libtcod/path.h>
#endif

enum { CLOSED = -1 };

typedef struct plain_node {
    double g, f;
    int32_t parent, query;
    int32_t place; /* In the heap, or CLOSED. */
} plain_node;

typedef struct plain_astar {
    const course *on;
    plain_node *nodes;
    int32_t *heap;
    int32_t count, query;
    double least_factor;
} plain_astar;

static bool is_sooner(const plain_astar *self, int32_t one, int32_t other) {
    const plain_node *a = &self->nodes[one], *b = &self->nodes[other];
    return a->f != b->f ? a->f < b->f : a->g > b->g;
}

static void seat(plain_astar *self, int32_t node, int32_t place) {
    self->heap[place] = node;
    self->nodes[node].place = place;
}

static void rise(plain_astar *self, int32_t node, int32_t place) {
    while (place > 0 && is_sooner(self, node, self->heap[(place - 1) / 2])) {
        seat(self, self->heap[(place - 1) / 2], place);
        place = (place - 1) / 2;
    }
    seat(self, node, place);
}

/* The hole at the top sinks to a leaf, and the last node rises from there. */
static int32_t take_soonest(plain_astar *self) {
    int32_t soonest = self->heap[0], last = self->heap[--self->count], hole = 0;
    while (2 * hole + 1 < self->count) {
        int32_t child = 2 * hole + 1;
        child += child + 1 < self->count && is_sooner(self, self->heap[child + 1], self->heap[child]);
        seat(self, self->heap[child], hole);
        hole = child;
    }
    rise(self, last, hole);
    self->nodes[soonest].place = CLOSED;
    return soonest;
}

static bool is_open(const course *on, int32_t i, int32_t k) {
    return i >= 0 && k >= 0 && i < on->width && k < on->depth && on->walkable[k * on->width + i];
}

static void offer(plain_astar *self, ng_cell cell, double g, int32_t parent, ng_cell goal) {
    int32_t number = cell.k * self->on->width + cell.i;
    plain_node *node = &self->nodes[number];
    bool is_known = node->query == self->query;
    if (is_known && (node->place == CLOSED || node->g <= g)) return;
    int32_t across = abs(cell.i - goal.i), along = abs(cell.k - goal.k);
    double h = across + along + (M_SQRT2 - 2) * (across < along ? across : along);
    *node = (plain_node){g, g + h * self->least_factor, parent, self->query, is_known ? node->place : self->count++};
    rise(self, number, node->place);
}

static double mean_factor(const course *on, ng_cell from, ng_cell to) {
    if (!on->factors) return 1;
    return ((double)on->factors[from.k * on->width + from.i] + on->factors[to.k * on->width + to.i]) / 2;
}

static double solve_plainly(void *context, trip query) {
    static const ng_cell steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    plain_astar *self = context;
    const course *on = self->on;
    self->query++;
    self->count = 0;
    offer(self, query.start, 0, -1, query.goal);
    while (self->count > 0) {
        int32_t number = take_soonest(self);
        ng_cell cell = {number % on->width, number / on->width};
        double g = self->nodes[number].g;
        if (cell.i == query.goal.i && cell.k == query.goal.k) return g;
        for (size_t n = 0; n < COUNT(steps); n++) {
            ng_cell next = {cell.i + steps[n].i, cell.k + steps[n].k};
            bool is_diagonal = n >= 4;
            if (!is_open(on, next.i, next.k)) continue;
            if (is_diagonal && !(is_open(on, next.i, cell.k) && is_open(on, cell.i, next.k))) continue;
            double length = is_diagonal ? M_SQRT2 : 1;
            offer(self, next, g + length * mean_factor(on, cell, next), number, query.goal);
        }
    }
    return 0;
}

timing time_plain_astar(const course *on, int passes) {
    size_t cells = (size_t)on->width * (size_t)on->depth;
    plain_astar self = {on, allocate(cells, sizeof(plain_node)), allocate(cells, sizeof(int32_t)), 0, 0, 1};
    for (size_t n = 0; on->factors && n < cells; n++) self.least_factor = fmin(self.least_factor, on->factors[n]);
    timing took = time_trips(on, solve_plainly, &self, passes);
    free(self.nodes);
    free(self.heap);
    return took;
}

#ifdef HAVE_LIBTCOD
static double solve_with_libtcod(void *path, trip query) {
    require(TCOD_path_compute(path, query.start.i, query.start.k, query.goal.i, query.goal.k), "libtcod finds a path");
    return TCOD_path_size(path);
}

/* It cuts corners, so its costs are not compared; and it is slow, so it gets one pass. */
double time_libtcod(const course *on) {
    TCOD_Map *map = TCOD_map_new(on->width, on->depth);
    for (int32_t k = 0; k < on->depth; k++) {
        for (int32_t i = 0; i < on->width; i++) TCOD_map_set_properties(map, i, k, true, is_open(on, i, k));
    }
    TCOD_path_t path = TCOD_path_new_using_map(map, (float)M_SQRT2);
    double took = time_trips(on, solve_with_libtcod, path, 1).mean_us;
    TCOD_path_delete(path);
    TCOD_map_delete(map);
    return took;
}
#else
double time_libtcod(const course *on) {
    (void)on;
    return NAN;
}
#endif
