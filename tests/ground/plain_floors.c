#include "plain_floors.h"

static const ng_cell sides[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

bool plain_is_walkable(const plain_floors *self, int floor) {
    return self->floors.items[floor].flags & NG_FLOOR_WALKABLE;
}

/* The first floor that is not in an earlier cell. */
static int first_floor_from(const floor_list *floors, ng_cell cell) {
    int low = 0;
    int high = floors->count;
    while (low < high) {
        int middle = (low + high) / 2;
        ng_cell there = floors->items[middle].cell;
        if (there.k < cell.k || (there.k == cell.k && there.i < cell.i))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int floor_beside(const plain_floors *self, const level *on, judge *referee, const ng_floor *from, int side) {
    ng_cell cell = {from->cell.i + sides[side].i, from->cell.k + sides[side].k};
    ng_vec3 arrival = center(&on->f, cell);
    if (trouble_on_way(referee, floor_point(on, from), &arrival)) return NO_FLOOR;
    for (int n = first_floor_from(&self->floors, cell); n < self->floors.count; n++) {
        const ng_floor *each = &self->floors.items[n];
        if (each->cell.i != cell.i || each->cell.k != cell.k) break;
        if (fabs(each->height - arrival.y) <= on->body.step && plain_is_walkable(self, n)) return n;
    }
    return NO_FLOOR;
}

plain_floors plain_floors_of(const level *from, judge *referee) {
    plain_floors made = {.floors = floors_of(from), .cell_size = from->f.cells.cell_size};
    size_t count = (size_t)made.floors.count + 1;
    made.joins = malloc(count * sizeof *made.joins);
    made.costs = calloc(count, sizeof *made.costs);
    for (size_t n = 0; n < 4 * count; n++) made.joins[n / 4][n % 4] = NO_FLOOR;
    for (int n = 0; n < made.floors.count; n++) {
        for (int side = 0; side < 2 && plain_is_walkable(&made, n); side++) {
            int next = floor_beside(&made, from, referee, &made.floors.items[n], side);
            made.joins[n][side] = next;
            if (next != NO_FLOOR) made.joins[next][side + 2] = n;
        }
    }
    return made;
}

void plain_floors_free(plain_floors *self) {
    free(self->floors.items);
    free(self->joins);
    free(self->costs);
}

int random_walkable_floor(const plain_floors *self, rng *random) {
    for (int tries = 0; tries < 1000 && self->floors.count > 0; tries++) {
        int floor = random_below(random, self->floors.count);
        if (plain_is_walkable(self, floor)) return floor;
    }
    fail_msg("hardly any of the %d floors is walkable", self->floors.count);
    return 0;
}

/* Both ways round the corner must lead to it. */
static int floor_across(const plain_floors *self, int from, int side) {
    int other_side = (side + 1) % 4;
    int one = self->joins[from][side];
    int other = self->joins[from][other_side];
    if (one == NO_FLOOR || other == NO_FLOOR) return NO_FLOOR;
    return self->joins[one][other_side] == self->joins[other][side] ? self->joins[other][side] : NO_FLOOR;
}

static int take_cheapest(const plain_floors *self, int *open, int *count) {
    int *best = open;
    for (int *each = open; each < open + *count; each++) {
        if (self->costs[*each] < self->costs[*best]) best = each;
    }
    int floor = *best;
    *best = open[--*count];
    return floor;
}

void plain_spread(plain_floors *self, const int *sources, int count, uint32_t diagonals) {
    int *open = calloc((size_t)self->floors.count + (size_t)count, sizeof *open);
    memcpy(open, sources, (size_t)count * sizeof *open);
    for (int n = 0; n < self->floors.count; n++) self->costs[n] = INFINITY;
    for (int n = 0; n < count; n++) self->costs[sources[n]] = 0;
    while (count > 0) {
        int from = take_cheapest(self, open, &count);
        for (int way = 0; way < (diagonals == NG_DIAGONALS_NONE ? 4 : 8); way++) {
            int to = way < 4 ? self->joins[from][way] : floor_across(self, from, way - 4);
            if (to == NO_FLOOR) continue;
            double factor = ((double)self->floors.items[from].cost + self->floors.items[to].cost) / 2;
            double cost = self->costs[from] + (way < 4 ? 1 : sqrt(2)) * self->cell_size * factor;
            if (isinf(self->costs[to])) open[count++] = to;
            if (cost < self->costs[to]) self->costs[to] = cost;
        }
    }
    free(open);
}
