#include "core/search/parts/nodes.h"

#include <string.h>

/* Leaves room above the base for the dearest possible path. */
#define HIGHEST_BASE ((uint64_t)1 << 60)

bool ng_nodes_reset(nodes *self, const ng_allocator *allocator, size_t count) {
    if (count > self->capacity) {
        uint64_t *words = ng_allocate_zeroed(allocator, count, sizeof *words);
        if (!words) return false;
        ng_release(allocator, self->words);
        *self = (nodes){.words = words, .capacity = count};
    }
    if (self->highest >= HIGHEST_BASE || self->base + self->highest >= HIGHEST_BASE) {
        memset(self->words, 0, self->capacity * sizeof *self->words);
        self->base = self->highest = 0;
    }
    self->base += self->highest + 1;
    self->highest = 0;
    return true;
}
