#include "core/mapping/ground/storeys.h"

#include "core/base/containers.h"

#include <navgrid/ground.h>

enum { COLUMNS = 3, FEW_ROWS = 4, ROWS_APART = 8 };

typedef struct crossing {
    double height;
    int entry; /* What passing it upwards adds to the number of solids that the line is in. */
} crossing;

typedef struct sounding {
    const ng_world *world;
    facet_source ground;
    const walk_limits *body;
    vec2 point;
    NG_ARRAY(crossing) crossings;
} sounding;

/* Without memory it counts too few, which refuses nothing. */
static bool take_crossing(void *context, const facet *met) {
    sounding *self = context;
    row_cut cut;
    return facet_cut_row(met, self->point.z, &cut) && cut_holds(&cut, self->point.x) &&
           !NG_APPEND(&self->world->allocator, self->crossings,
                      (crossing){cut_height(&cut, self->point.x), cut_entry(met, &cut)});
}

static bool is_lower(const void *a, const void *b) {
    return ((const crossing *)a)->height < ((const crossing *)b)->height;
}

static int32_t count_floors_at(sounding *self, vec2 point) {
    self->point = point;
    self->crossings.count = 0;
    facet_search upright = {
        {at_height(point, -INFINITY), at_height(point, INFINITY)}, .visit = take_crossing, .context = self};
    if (self->ground.visit(self->ground.context, &upright)) return 0;
    NG_SORT(self->crossings, is_lower);
    const crossing *all = self->crossings.items;
    int32_t floors = 0;
    int solids = 0;
    for (size_t n = 0; n < self->crossings.count; n++) {
        solids += all[n].entry;
        floors +=
            solids <= 0 && (n + 1 == self->crossings.count || all[n + 1].height - all[n].height >= self->body->height);
    }
    return floors;
}

/* Those with no room round them are no floors. */
static int32_t count_roomy_floors(sounding *self, vec2 point) {
    int32_t floors = count_floors_at(self, point);
    for (int corner = 0; corner < 4 && floors > 1; corner++) {
        vec2 way = {corner % 2 ? 1 : -1, corner / 2 ? 1 : -1};
        int32_t there = count_floors_at(self, vec2_along(point, way, self->body->min_clearance));
        floors = NG_MIN(floors, there);
    }
    return floors;
}

/* Returns the most floors that one line has, and writes the rows that their storeys come to. */
static int32_t sound_rows(sounding *self, int32_t rows_apart, int64_t *rows) {
    const lattice *on = &self->world->lattice;
    int32_t most = 0;
    *rows = 0;
    for (int32_t k = rows_apart / 2; k < on->depth && most <= NG_MAX_FLOORS; k += rows_apart) {
        int32_t floors = 0;
        for (int32_t column = 1; column <= COLUMNS; column++) {
            int32_t there = count_roomy_floors(self, center_of((ng_cell){on->width * column / (COLUMNS + 1), k}));
            floors = NG_MAX(floors, there);
        }
        most = NG_MAX(most, floors);
        *rows += (int64_t)floors * rows_apart;
    }
    return most;
}

ng_status ng_check_storeys(const ng_world *world, facet_source ground, const walk_limits *body, ng_error *error) {
    const lattice *on = &world->lattice;
    sounding self = {world, ground, body, .crossings = {0}};
    int64_t rows;
    int32_t floors = sound_rows(&self, on->depth / FEW_ROWS + 1, &rows);
    if (floors <= NG_MAX_FLOORS && rows > most_table_rows(on)) floors = sound_rows(&self, ROWS_APART, &rows);
    ng_release(&world->allocator, self.crossings.items);
    if (floors > NG_MAX_FLOORS)
        return NG_FAIL(error, NG_ERROR_LIMIT, "a cell has %d floors; the limit is %d", floors, NG_MAX_FLOORS);
    if (rows <= most_table_rows(on) + (int64_t)floors * ROWS_APART) return NG_OK;
    return NG_FAIL(
        error, NG_ERROR_LIMIT,
        "the ground's %d storeys come to about %lld rows of %d cells; the limit is %d rows, so use larger cells",
        floors, (long long)rows, on->width, most_table_rows(on));
}
