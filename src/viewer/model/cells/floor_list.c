#include "viewer/model/cells/floor_list.h"

#include <math.h>
#include <stdlib.h>

void floor_list_free(floor_list *self) {
    free(self->items);
    free(self->nodes);
    free(self->samples);
    *self = (floor_list){0};
}

bool floor_list_read(floor_list *self, const ng_grid *grid, ng_rect cells) {
    size_t count = 0;
    self->count = 0;
    if (ng_grid_read_floors(grid, cells, self->items, self->capacity, &count, NULL) != NG_OK) return false;
    if (count > self->capacity) {
        floor_list_free(self);
        self->items = malloc(count * sizeof *self->items);
        if (!self->items) return false;
        self->capacity = count;
        if (ng_grid_read_floors(grid, cells, self->items, self->capacity, &count, NULL) != NG_OK) return false;
    }
    self->count = count;
    return true;
}

bool floor_list_read_nodes(floor_list *self, const ng_search *search) {
    if (self->count == 0) return true;
    if (!self->nodes) self->nodes = malloc(self->capacity * sizeof *self->nodes);
    ng_floors floors = {self->items, self->count};
    return self->nodes && ng_search_read_floors(search, floors, self->nodes, NULL) == NG_OK;
}

bool floor_list_read_samples(floor_list *self, const ng_field *field) {
    if (self->count == 0) return true;
    if (!self->samples) self->samples = malloc(self->capacity * sizeof *self->samples);
    ng_floors floors = {self->items, self->count};
    return self->samples && ng_field_read_floors(field, floors, self->samples, NULL) == NG_OK;
}

uint32_t floor_list_storey(const floor_list *self, size_t index) {
    ng_cell cell = self->items[index].cell;
    size_t lowest = index;
    while (lowest > 0 && self->items[lowest - 1].cell.i == cell.i && self->items[lowest - 1].cell.k == cell.k) lowest--;
    return (uint32_t)(index - lowest);
}

size_t floor_list_nearest(const floor_list *self, double height) {
    size_t nearest = 0;
    for (size_t n = 1; n < self->count; n++) {
        if (fabs(self->items[n].height - height) < fabs(self->items[nearest].height - height)) nearest = n;
    }
    return nearest;
}
