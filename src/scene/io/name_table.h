/* A hash table from names to numbers. It keeps a copy of each name. */
#ifndef NG_IO_NAME_TABLE_H
#define NG_IO_NAME_TABLE_H

#include "scene/io/table.h"
#include "scene/io/text.h"

typedef struct name_entry {
    size_t name; /* Its offset in `names`. */
    uint32_t value;
} name_entry;

typedef struct name_table {
    text names;
    NG_ARRAY(name_entry) entries;
    table places; /* From a hash, and how many other names had it first, to an entry. */
} name_table;

/* TABLE_NONE if it has none. */
uint32_t ng_name_table_get(const name_table *self, const char *name);
/* False when there is no memory. */
bool ng_name_table_set(name_table *self, const char *name, uint32_t value);
/* The name's place in `entries`, where a new one has the value TABLE_NONE. TABLE_NONE when there is no memory. */
uint32_t ng_name_table_enter(name_table *self, const char *name);
void ng_name_table_free(name_table *self);

static inline name_table empty_name_table(const ng_allocator *allocator) {
    return (name_table){.names = {.allocator = allocator}};
}

#endif
