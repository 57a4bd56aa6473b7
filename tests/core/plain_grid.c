#include "plain.h"

plain_grid plain_copy(const fixture *from) {
    size_t count = (size_t)from->cells.width * (size_t)from->cells.depth;
    plain_grid made = {from->cells.width, from->cells.depth, calloc(count, 1), calloc(count, sizeof(float)),
                       calloc(count, sizeof(double))};
    OK(ng_grid_read_walkable(from->grid, from->all, made.walkable, NULL));
    OK(ng_grid_read_costs(from->grid, from->all, made.factors, NULL));
    return made;
}

void plain_free(plain_grid *self) {
    free(self->walkable);
    free(self->factors);
    free(self->costs);
}

bool plain_is_free(const plain_grid *self, int i, int k) {
    return i >= 0 && k >= 0 && i < self->width && k < self->depth && self->walkable[k * self->width + i];
}

double plain_step(const plain_grid *self, ng_cell from, ng_cell to, uint32_t diagonals) {
    static const int sides_needed[] = {
        [NG_DIAGONALS_STRICT] = 2, [NG_DIAGONALS_LOOSE] = 1, [NG_DIAGONALS_ALWAYS] = 0, [NG_DIAGONALS_NONE] = 3};
    int across = abs(to.i - from.i), along = abs(to.k - from.k);
    if (!plain_is_free(self, to.i, to.k) || across > 1 || along > 1 || across + along == 0) return INFINITY;
    if (across && along &&
        plain_is_free(self, from.i, to.k) + plain_is_free(self, to.i, from.k) < sides_needed[diagonals])
        return INFINITY;
    return sqrt(across + along) *
           ((double)self->factors[from.k * self->width + from.i] + self->factors[to.k * self->width + to.i]) / 2;
}

static ng_cell beside(ng_cell cell, int n) {
    return (ng_cell){cell.i + n % 3 - 1, cell.k + n / 3 - 1};
}

void plain_dijkstra(plain_grid *self, const ng_cell *sources, int count, uint32_t diagonals) {
    ng_cell *open = calloc((size_t)self->width * (size_t)self->depth + (size_t)count, sizeof *open);
    int open_count = 0;
    for (int n = 0; n < self->width * self->depth; n++) self->costs[n] = INFINITY;
    for (int n = 0; n < count; n++) {
        if (!plain_is_free(self, sources[n].i, sources[n].k)) continue;
        self->costs[sources[n].k * self->width + sources[n].i] = 0;
        open[open_count++] = sources[n];
    }
    while (open_count > 0) {
        int best = 0;
        for (int n = 1; n < open_count; n++) best = plain_cost(self, open[n]) < plain_cost(self, open[best]) ? n : best;
        ng_cell cell = open[best];
        open[best] = open[--open_count];
        for (int n = 0; n < 9; n++) {
            ng_cell next = beside(cell, n);
            double cost = plain_cost(self, cell) + plain_step(self, cell, next, diagonals);
            if (isinf(cost) || cost >= plain_cost(self, next)) continue;
            if (isinf(plain_cost(self, next))) open[open_count++] = next;
            self->costs[next.k * self->width + next.i] = cost;
        }
    }
    free(open);
}

double plain_cost(const plain_grid *self, ng_cell cell) {
    return self->costs[cell.k * self->width + cell.i];
}

uint32_t *plain_regions(const plain_grid *self, uint32_t diagonals) {
    size_t count = (size_t)self->width * (size_t)self->depth;
    uint32_t *numbers = calloc(count, sizeof *numbers), last = 0;
    ng_cell *stack = calloc(count, sizeof *stack);
    for (int seed = 0; seed < (int)count; seed++) {
        if (!self->walkable[seed] || numbers[seed]) continue;
        numbers[seed] = ++last;
        stack[0] = (ng_cell){seed % self->width, seed / self->width};
        for (int size = 1; size > 0;) {
            ng_cell cell = stack[--size];
            for (int n = 0; n < 9; n++) {
                ng_cell next = beside(cell, n);
                if (isinf(plain_step(self, cell, next, diagonals)) || numbers[next.k * self->width + next.i]) continue;
                numbers[next.k * self->width + next.i] = last;
                stack[size++] = next;
            }
        }
    }
    free(stack);
    return numbers;
}

void plain_check_path(const plain_grid *self, const fixture *found, ng_cell start, ng_cell goal) {
    ng_path_info info;
    size_t count;
    ng_cell *cells = cells_of(found->path, &count);
    ng_path_get_info(found->path, &info, sizeof info);
    assert_true(count > 0);
    assert_memory_equal(&cells[0], &start, sizeof start);
    assert_memory_equal(&cells[count - 1], &goal, sizeof goal);
    double cost = 0;
    for (size_t n = 1; n < count; n++) cost += plain_step(self, cells[n - 1], cells[n], found->options.diagonals);
    assert_near(info.cost / found->cells.cell_size, cost, 1e-9);
    free(cells);
}
