#include "core/polygons/chart_regions.h"

#include "core/base/containers.h"

/* Goes through the charts that one leads to, some of them several times. */
typedef struct neighbour_iterator {
    const portal *next, *end;
    uintptr_t own_first, own_bytes;
} neighbour_iterator;

static neighbour_iterator neighbours_of(const mesh_chart *chart) {
    const mesh_polygon *first = chart->tile->polygons.items + first_polygon_of(chart->tile, chart);
    const mesh_polygon *last = chart->tile->polygons.items + chart->end - 1;
    return (neighbour_iterator){polygon_portals(first), polygon_portals(last) + last->portal_count, (uintptr_t)first,
                                (uintptr_t)last - (uintptr_t)first};
}

static mesh_chart *next_neighbour(neighbour_iterator *self) {
    while (self->next != self->end) {
        const mesh_polygon *beyond = self->next++->to;
        if ((uintptr_t)beyond - self->own_first > self->own_bytes) return polygon_chart(beyond);
    }
    return NULL;
}

/* It is linked through the charts, so floods take no memory. */
typedef struct chart_queue {
    mesh_chart *first, *last;
} chart_queue;

static void enqueue(chart_queue *self, mesh_chart *chart) {
    chart->next = NULL;
    *(self->first ? &self->last->next : &self->first) = chart;
    self->last = chart;
}

static mesh_chart *dequeue(chart_queue *self) {
    mesh_chart *first = self->first;
    if (first) self->first = first->next;
    return first;
}

static chart_queue queue_of(mesh_chart *chart) {
    chart->next = NULL;
    return (chart_queue){chart, chart};
}

static void spread_label(mesh_chart *from, uint32_t label) {
    chart_queue waiting = queue_of(from);
    from->region = label;
    for (const mesh_chart *chart; (chart = dequeue(&waiting));) {
        neighbour_iterator each = neighbours_of(chart);
        for (mesh_chart *other; (other = next_neighbour(&each));) {
            if (other->region == label) continue;
            other->region = label;
            enqueue(&waiting, other);
        }
    }
}

/* Where two regions meet, the lower label is kept. Open land gets the lowest, as it is likely to be the largest. */
void ng_label_regions(region_labels *self, const tile_grid *tiles) {
    enum { CLEARING, OPEN_LAND, THE_REST, PASSES };
    *self = (region_labels){0};
    for (int pass = CLEARING; pass < PASSES; pass++) {
        for (size_t number = 0; number < tile_count(tiles); number++) {
            const mesh_tile *tile = tiles->items[number];
            for (size_t n = 0; tile && n < tile->charts.count; n++) {
                mesh_chart *chart = &tile->charts.items[n];
                if (pass == CLEARING)
                    chart->region = chart->visit = 0;
                else if (chart->region == 0 && (pass == THE_REST || chart->is_open))
                    spread_label(chart, ++self->last_label);
            }
        }
    }
}

static void add_seed(region_seeds *self, mesh_chart *chart, uint32_t visit) {
    chart->visit = visit;
    chart->seed = self->count++;
    self->charts[chart->seed] = chart;
    self->were_joined[chart->seed] = self->are_joined[chart->seed] = chart->seed;
    self->waiting[chart->seed] = 1;
}

static void list_seeds_of(region_seeds *self, mesh_chart *from, uint32_t visit) {
    uint32_t first = NOWHERE;
    chart_queue waiting = queue_of(from);
    from->visit = visit;
    for (const mesh_chart *chart; (chart = dequeue(&waiting));) {
        neighbour_iterator each = neighbours_of(chart);
        for (mesh_chart *other; (other = next_neighbour(&each));) {
            if (other->tile == from->tile) {
                if (other->visit != visit) enqueue(&waiting, other);
                other->visit = visit;
                continue;
            }
            if (other->visit != visit) add_seed(self, other, visit);
            if (first == NOWHERE) first = other->seed;
            set_unite(self->were_joined, first, other->seed);
        }
    }
}

region_seeds ng_seeds_around(region_labels *self, const mesh_tile *old, const ng_allocator *allocator) {
    if (!old) return (region_seeds){.count = 0};
    size_t most = old->portals.count;
    mesh_chart **charts = (mesh_chart **)ng_allocate(allocator, most, sizeof(mesh_chart *) + 4 * sizeof(uint32_t));
    if (!charts) return (region_seeds){.out_of_memory = true};
    uint32_t *numbers = (uint32_t *)(charts + most);
    region_seeds made = {charts, numbers, numbers + most, numbers + 2 * most, numbers + 3 * most, 0, false};
    uint32_t visit = ++self->last_visit;
    for (size_t n = 0; n < old->charts.count; n++) {
        if (old->charts.items[n].visit != visit) list_seeds_of(&made, &old->charts.items[n], visit);
    }
    return made;
}

/* Of the charts beside those that have no label yet and are joined to this one; 0 if there is none. */
static uint32_t lowest_label_beside(mesh_chart *from, uint32_t visit) {
    uint32_t lowest = 0;
    chart_queue waiting = queue_of(from);
    from->visit = visit;
    for (const mesh_chart *chart; (chart = dequeue(&waiting));) {
        neighbour_iterator each = neighbours_of(chart);
        for (mesh_chart *other; (other = next_neighbour(&each));) {
            if (other->region != 0 && (lowest == 0 || other->region < lowest)) lowest = other->region;
            if (other->region != 0 || other->visit == visit) continue;
            other->visit = visit;
            enqueue(&waiting, other);
        }
    }
    return lowest;
}

/* Whether two floods are still going that the old tile joined. */
static bool may_be_split(const region_seeds *seeds) {
    for (uint32_t n = 0; n < seeds->count; n++) seeds->holders[n] = NOWHERE;
    for (uint32_t n = 0; n < seeds->count; n++) {
        uint32_t flood = set_root(seeds->are_joined, n);
        uint32_t *holder = &seeds->holders[set_root(seeds->were_joined, n)];
        if (seeds->waiting[flood] == 0) continue;
        if (*holder != NOWHERE && *holder != flood) return true;
        *holder = flood;
    }
    return false;
}

/* Returns whether its flood has met another. */
static bool flood_on(const region_seeds *seeds, chart_queue *waiting, const mesh_chart *from) {
    bool has_met = false;
    uint32_t own = set_root(seeds->are_joined, from->seed);
    neighbour_iterator each = neighbours_of(from);
    for (mesh_chart *other; (other = next_neighbour(&each));) {
        if (other->visit != from->visit) {
            other->visit = from->visit;
            other->seed = own;
            seeds->waiting[own]++;
            enqueue(waiting, other);
        }
        uint32_t met = set_root(seeds->are_joined, other->seed);
        if (met == own) continue;
        seeds->are_joined[met] = own;
        seeds->waiting[own] += seeds->waiting[met];
        has_met = true;
    }
    return has_met;
}

/* Floods take turns, one from each seed. One that runs dry is a region of its own, and the smaller side of a split. */
static void find_splits(region_labels *self, const region_seeds *seeds) {
    chart_queue waiting = {0};
    self->last_visit++;
    for (uint32_t n = 0; n < seeds->count; n++) {
        seeds->charts[n]->visit = self->last_visit;
        enqueue(&waiting, seeds->charts[n]);
    }
    mesh_chart *chart;
    for (bool goes_on = may_be_split(seeds); goes_on && (chart = dequeue(&waiting));) {
        bool has_met = flood_on(seeds, &waiting, chart);
        uint32_t flood = set_root(seeds->are_joined, chart->seed);
        bool is_dry = --seeds->waiting[flood] == 0;
        if (is_dry) spread_label(chart, ++self->last_label);
        /* Those that were joined only through it may be apart now too. */
        for (uint32_t n = 0; is_dry && n < seeds->count; n++) {
            if (set_root(seeds->are_joined, n) == flood) set_unite(seeds->were_joined, flood, n);
        }
        if (has_met || is_dry) goes_on = may_be_split(seeds);
    }
}

void ng_mend_regions(region_labels *self, const mesh_tile *fresh, const region_seeds *seeds) {
    uint32_t visit = ++self->last_visit;
    for (size_t n = 0; fresh && n < fresh->charts.count; n++) {
        mesh_chart *chart = &fresh->charts.items[n];
        if (chart->region != 0) continue;
        uint32_t label = lowest_label_beside(chart, visit);
        spread_label(chart, label ? label : ++self->last_label);
    }
    find_splits(self, seeds);
}
