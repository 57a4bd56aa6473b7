#include "viewer/model/cells/reach_list.h"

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
