#include "viewer/model/cells/floor_tints.h"

#include "viewer/model/cells/encoding.h"
#include "viewer/model/cells/floor_list.h"

#include <stdlib.h>

void reach_list_free(reach_list *self) {
    free(self->items);
    ng_search_destroy(self->search);
    *self = (reach_list){.count = 0};
}

void reach_list_read(reach_list *self, const document *doc, uint32_t diagonals) {
    ng_scene_path path;
    size_t count = 0;
    self->count = 0;
    if (!get_placed_path(doc, doc->selected_path, &path)) return;
    if (!self->search && ng_search_create(ng_grid_world(doc->grid), &self->search, NULL) != NG_OK) return;
    ng_range range = {.from = path.start, .cost = doc->reach, .diagonals = diagonals};
    while (ng_find_reachable(self->search, doc->grid, range, self->items, self->capacity, &count, NULL) == NG_OK) {
        if (count <= self->capacity) {
            self->count = count;
            return;
        }
        ng_reached *items = realloc(self->items, 2 * count * sizeof *items);
        if (!items) return;
        self->items = items;
        self->capacity = 2 * count;
    }
}

static void clear_tints(floor_table *table) {
    for (size_t n = 0; n < table->page_count * PAGE_TEXELS; n++) table->texels[n].tint = NO_TINT;
    for (size_t tile = 0; tile < table->tile_count; tile++) table->tile_is_dirty[tile] = true;
}

static void set_tint(floor_table *table, const floor_list *list, size_t index, uint8_t tint) {
    floor_texel *texel = floor_table_at(table, list->items[index].cell, floor_list_storey(list, index));
    if (texel) texel->tint = tint;
}

/* Regions are numbered afresh in each list, so all the floors must be in one. */
void tint_floors_by_region(floor_table *table, const ng_grid *grid) {
    floor_list list = {0};
    clear_tints(table);
    floor_list_read(&list, grid, (ng_rect){0, 0, table->width, table->depth});
    for (size_t n = 0; n < list.count; n++) set_tint(table, &list, n, region_byte(list.items[n].region));
    floor_list_free(&list);
}

/* Returns how many there are. */
static size_t read_samples(floor_list *list, const ng_grid *grid, const ng_field *field, ng_rect cells) {
    return floor_list_read(list, grid, cells) && floor_list_read_samples(list, field) ? list->count : 0;
}

static double highest_cost(const floor_table *table, floor_list *list, const ng_grid *grid, const ng_field *field) {
    ng_world_info world;
    ng_world_get_info(ng_grid_world(grid), &world, sizeof world);
    double highest = world.cell_size;
    for (size_t tile = 0; tile < table->tile_count; tile++) {
        size_t count = read_samples(list, grid, field, floor_table_cells_of(table, tile));
        for (size_t n = 0; n < count; n++) {
            if (isfinite(list->samples[n].cost)) highest = fmax(highest, list->samples[n].cost);
        }
    }
    return highest;
}

void tint_floors_by_field(floor_table *table, const ng_grid *grid, const ng_field *field) {
    floor_list list = {0};
    clear_tints(table);
    if (!field) return;
    double highest = highest_cost(table, &list, grid, field);
    for (size_t tile = 0; tile < table->tile_count; tile++) {
        size_t count = read_samples(&list, grid, field, floor_table_cells_of(table, tile));
        for (size_t n = 0; n < count; n++) set_tint(table, &list, n, field_byte(list.samples[n].cost, highest));
    }
    floor_list_free(&list);
}

void tint_floors_by_reach(floor_table *table, const ng_grid *grid, const reach_list *reached, double highest) {
    floor_list list = {0};
    clear_tints(table);
    for (size_t n = 0; n < reached->count; n++) {
        const ng_reached *each = &reached->items[n];
        floor_list_read(&list, grid, (ng_rect){each->cell.i, each->cell.k, 1, 1});
        if (list.count > 0)
            set_tint(table, &list, floor_list_nearest(&list, each->point.y), field_byte(each->cost, highest));
    }
    floor_list_free(&list);
}
