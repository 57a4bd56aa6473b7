#include "scene/import/unity/level/composites.h"

#include <stdlib.h>

typedef NG_ARRAY(double) number_list;

bool ng_composite_add_part(composite *self, double operation, double order) {
    composite_part made = {isnan(operation) ? COMPOSITE_MERGE : operation, isnan(order) ? 0 : order,
                           (uint32_t)self->parts.count, 0};
    return NG_APPEND(self->allocator, self->parts, made);
}

bool ng_composite_add_piece(composite *self, const outline *rings) {
    for (size_t n = 0; n < rings->count; n++) {
        if (!NG_APPEND(self->allocator, self->edges, rings->items[n]) ||
            !NG_APPEND(self->allocator, self->edge_pieces, (uint32_t)self->pieces.count))
            return false;
    }
    return NG_APPEND(self->allocator, self->pieces, (composite_piece){(uint32_t)self->parts.count - 1, false});
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_numbers(const void *a, const void *b) {
    return compare(*(const double *)a, *(const double *)b);
}

static int compare_parts(const void *first, const void *second) {
    const composite_part *a = first, *b = second;
    if (a->order != b->order) return compare(a->order, b->order);
    /* Unity leaves ties open. What is cut away is surely meant to come after what it is cut from. */
    return a->operation != b->operation ? compare(a->operation, b->operation) : compare(a->number, b->number);
}

/* Of every corner, and of every point where two edges cross. */
static bool list_depths(const composite *self, number_list *depths) {
    for (size_t n = 0; n < self->edges.count; n++) {
        outline_edge a = self->edges.items[n];
        if (isfinite(a.from.z) && !NG_APPEND(self->allocator, *depths, a.from.z)) return false;
        for (size_t other = 0; other < n; other++) {
            outline_edge b = self->edges.items[other];
            double low = NG_MAX(NG_MIN(a.from.z, a.to.z), NG_MIN(b.from.z, b.to.z));
            double high = NG_MIN(NG_MAX(a.from.z, a.to.z), NG_MAX(b.from.z, b.to.z));
            if (!(low < high)) continue;
            double first = edge_x_at(a, low) - edge_x_at(b, low), last = edge_x_at(a, high) - edge_x_at(b, high);
            if (first * last < 0 && !NG_APPEND(self->allocator, *depths, low + (high - low) * first / (first - last)))
                return false;
        }
    }
    if (depths->count > 0) qsort(depths->items, depths->count, sizeof *depths->items, compare_numbers);
    return true;
}

/* Steps over an edge of a piece, and tells whether the result covers what is beyond. The first part always merges. */
static bool cross_into(composite *self, composite_piece *piece) {
    bool is_covered = false;
    piece->is_over = !piece->is_over;
    for (composite_part *part = self->parts.items; part < self->parts.items + self->parts.count; part++) {
        if (part->number == piece->part) part->pieces_over += piece->is_over ? 1 : (uint32_t)-1;
        bool is_over = part->pieces_over > 0;
        if (part == self->parts.items || part->operation < COMPOSITE_INTERSECT)
            is_covered = is_covered || is_over;
        else if (part->operation == COMPOSITE_FLIP)
            is_covered = is_covered != is_over;
        else
            is_covered = is_covered && is_over == (part->operation == COMPOSITE_INTERSECT);
    }
    return is_covered;
}

static bool cover_strip(composite *self, double low, double high, crossing *crossings, outline *into) {
    size_t count = ng_cross_strip(&self->edges, low, high, crossings);
    const crossing *left = NULL;
    for (const crossing *each = crossings; each < crossings + count; each++) {
        bool is_covered = cross_into(self, &self->pieces.items[self->edge_pieces.items[each->edge]]);
        if (is_covered && !left) left = each;
        if (is_covered || !left) continue;
        const ng_vec3 corners[] = {
            {left->low_x, 0, low}, {each->low_x, 0, low}, {each->high_x, 0, high}, {left->high_x, 0, high}};
        /* Two edges that lie on each other leave a sliver between them. */
        bool has_width = each->low_x - left->low_x + each->high_x - left->high_x > 1e-5;
        for (size_t n = 0; has_width && n < NG_COUNT(corners); n++) {
            if (!NG_APPEND(self->allocator, *into, (outline_edge){corners[n], corners[(n + 1) % 4]})) return false;
        }
        left = NULL;
    }
    return true;
}

bool ng_composite_outline(composite *self, outline *into) {
    number_list depths = {0};
    crossing *crossings = ng_allocate(self->allocator, self->edges.count, sizeof *crossings);
    bool has_memory = crossings && list_depths(self, &depths);
    if (self->parts.count > 0) qsort(self->parts.items, self->parts.count, sizeof *self->parts.items, compare_parts);
    for (size_t n = 1; has_memory && n < depths.count && into->count <= MOST_FILLED_EDGES; n++) {
        if (depths.items[n] - depths.items[n - 1] > 1e-7)
            has_memory = cover_strip(self, depths.items[n - 1], depths.items[n], crossings, into);
    }
    ng_release(self->allocator, depths.items);
    ng_release(self->allocator, crossings);
    return has_memory;
}

void ng_composite_free(composite *self) {
    ng_release(self->allocator, self->parts.items);
    ng_release(self->allocator, self->pieces.items);
    ng_release(self->allocator, self->edges.items);
    ng_release(self->allocator, self->edge_pieces.items);
}
