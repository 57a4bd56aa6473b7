#include "core/cells/run_flood.h"

bool ng_run_flood_begin(run_flood *self, const ng_allocator *allocator, const cell_map *map, bool corners) {
    const bitmap *open = &map->walkable;
    ng_run_flood_undo(self, 0);
    if (bitmap_size(open) > self->capacity) {
        ng_release(allocator, self->reached);
        self->reached = ng_allocate_zeroed(allocator, bitmap_size(open), sizeof *self->reached);
        self->capacity = self->reached ? bitmap_size(open) : 0;
    }
    self->allocator = allocator;
    self->open = open;
    self->stack = map->stack;
    self->corners = corners;
    self->out_of_memory = !self->reached;
    return !self->out_of_memory;
}

void ng_run_flood_destroy(run_flood *self, const ng_allocator *allocator) {
    ng_release(allocator, self->reached);
    ng_release(allocator, self->marked.items);
}

void ng_run_flood_mark(run_flood *self, contact bits) {
    bits.bits &= self->open->words[bits.word] & ~self->reached[bits.word];
    if (!bits.bits) return;
    if (NG_APPEND(self->allocator, self->marked, bits))
        self->reached[bits.word] |= bits.bits;
    else
        self->out_of_memory = true;
}

/* Reaches the runs that hold any of the bits. */
static void enter(run_flood *self, contact seeds) {
    uint64_t open = self->open->words[seeds.word] & ~self->reached[seeds.word];
    uint64_t bits = seeds.bits & open;
    if (bits) ng_run_flood_mark(self, (contact){seeds.word, spread_up(bits, open) | spread_down(bits, open)});
}

bool ng_run_flood_spread(run_flood *self, contact seed, size_t budget) {
    size_t first = self->marked.count;
    enter(self, seed);
    for (size_t next = first; next < self->marked.count; next++) {
        if (next - first == budget) return false;
        contact from = self->marked.items[next];
        contact contacts[MAX_CONTACTS];
        int count = list_contacts(self->open, from.word, from.bits, self->corners, contacts);
        for (int n = 0; n < count; n++) enter(self, contacts[n]);
        seam_contacts over = contacts_over_seams(self->stack, from);
        while (next_seam_contact(&over, contacts)) enter(self, contacts[0]);
    }
    return true;
}

void ng_run_flood_undo(run_flood *self, size_t kept) {
    for (; self->marked.count > kept; self->marked.count--) {
        contact last = self->marked.items[self->marked.count - 1];
        self->reached[last.word] &= ~last.bits;
    }
}
