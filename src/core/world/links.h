/* The links of a world, by id. */
#ifndef NG_WORLD_LINKS_H
#define NG_WORLD_LINKS_H

#include "core/geometry/lattice.h"

#include <navgrid/link.h>

typedef struct link_slot {
    ng_link link;
    uint32_t generation; /* Odd while the slot is in use. */
    uint64_t version;    /* Rises with every change, so that a grid can tell what it has yet to follow. */
} link_slot;

typedef struct link_list {
    NG_ARRAY(link_slot) slots;
    uint32_t count;
} link_list;

/* Reads and checks a caller's link. */
ng_status ng_link_import(ng_link *ours, const ng_link *theirs, double cell_size, ng_error *error);
/* The first slot that is not in use, which may be a new one. NULL when there is no memory. */
link_slot *ng_links_free_slot(link_list *self, const ng_allocator *allocator);
ng_link_id ng_links_id(const link_list *self, const link_slot *slot);
ng_status ng_links_find(const link_list *self, ng_link_id id, link_slot **slot, ng_error *error);
ng_link_id ng_links_after(const link_list *self, ng_link_id id);

static inline bool link_is_alive(const link_slot *slot) {
    return slot->generation & 1;
}

#endif
