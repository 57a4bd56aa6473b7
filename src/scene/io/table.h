/* A hash table from 64-bit keys to numbers. */
#ifndef NG_IO_TABLE_H
#define NG_IO_TABLE_H

#include "core/base/base.h"

#define TABLE_NONE UINT32_MAX

typedef struct table {
    struct table_entry {
        uint64_t key;
        uint32_t value_plus_one;
    } * entries;
    size_t count, capacity;
} table;

/* TABLE_NONE if it has none. */
uint32_t ng_table_get(const table *self, uint64_t key);
/* False when there is no memory. */
bool ng_table_set(table *self, const ng_allocator *allocator, uint64_t key, uint32_t value);
void ng_table_free(table *self, const ng_allocator *allocator);

#endif
