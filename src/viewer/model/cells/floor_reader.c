#include "viewer/model/cells/floor_reader.h"

#include "viewer/model/cells/encoding.h"
#include "viewer/model/scene/ground.h"
#include "viewer/model/scene/timeline.h"

#include <stdlib.h>
#include <string.h>

#define FLASH_SECONDS 0.6

void flashes_add(flash_list *self, vec3s centre, double clock) {
    if (self->count < MOST_FLASHES) self->items[self->count++] = (cell_flash){centre, clock};
}

void flashes_expire(flash_list *self, double clock) {
    size_t over = 0;
    while (over < self->count && clock - self->items[over].began >= FLASH_SECONDS) over++;
    self->count -= over;
    memmove(self->items, self->items + over, self->count * sizeof *self->items);
}

float flash_strength(const cell_flash *self, double clock) {
    return 1 - (float)((clock - self->began) / FLASH_SECONDS);
}

bool floor_reader_init(floor_reader *self, int32_t width, int32_t depth) {
    *self = (floor_reader){0};
    if (!floor_table_init(&self->table, width, depth)) return false;
    for (tile_need need = 0; need < NEED_COUNT; need++) {
        self->queues[need].is_waiting = calloc(self->table.tile_count, sizeof(bool));
        if (!self->queues[need].is_waiting) return false;
    }
    return true;
}

void floor_reader_free(floor_reader *self) {
    for (tile_need need = 0; need < NEED_COUNT; need++) free(self->queues[need].is_waiting);
    floor_table_free(&self->table);
    floor_list_free(&self->list);
    *self = (floor_reader){0};
}

void floor_reader_request(floor_reader *self, tile_need need, ng_rect cells) {
    tile_queue *queue = &self->queues[need];
    for (int32_t k = cells.k - cells.k % TILE_SIDE; k < cells.k + cells.depth; k += TILE_SIDE) {
        for (int32_t i = cells.i - cells.i % TILE_SIDE; i < cells.i + cells.width; i += TILE_SIDE) {
            bool *is_waiting = &queue->is_waiting[floor_table_tile_of(&self->table, (ng_cell){i, k})];
            if (!*is_waiting) queue->count++;
            *is_waiting = true;
        }
    }
}

bool floor_reader_is_behind(const floor_reader *self) {
    return self->queues[NEED_EDIT].count > 0;
}

static size_t take_tile(tile_queue *queue, size_t tile_count) {
    while (!queue->is_waiting[queue->next]) queue->next = (queue->next + 1) % tile_count;
    size_t taken = queue->next;
    queue->is_waiting[taken] = false;
    queue->count--;
    queue->next = (taken + 1) % tile_count;
    return taken;
}

static uint32_t pages_needed(const floor_list *list) {
    uint32_t pages = 0;
    for (size_t n = 0; n < list->count; n++) {
        uint32_t storey = floor_list_storey(list, n);
        if (storey >= pages) pages = storey + 1;
    }
    return pages;
}

static floor_kind kind_of(const ng_floor *floor) {
    return floor->flags & NG_FLOOR_WALKABLE ? FLOOR_WALKABLE : FLOOR_BLOCKED;
}

static bool was_walkable(const floor_table *table, const document *doc, const ng_floor *floor) {
    double height = floor->height - doc->anchor.y;
    const floor_texel *old;
    for (uint32_t storey = 0; (old = floor_table_at(table, floor->cell, storey)); storey++) {
        if (old->kind == FLOOR_WALKABLE && fabs(old->height - height) < doc->body.height / 2) return true;
    }
    return false;
}

static void flash_changes(const floor_reader *self, const floor_sources *from) {
    for (size_t n = 0; n < self->list.count; n++) {
        const ng_floor *floor = &self->list.items[n];
        if (was_walkable(&self->table, from->doc, floor) != (kind_of(floor) == FLOOR_WALKABLE))
            flashes_add(from->flashes, floor_centre(from->doc, floor), from->clock);
    }
}

/* States and tints are left as they were until their own turn, which keeps them from flickering. */
static void store_floors(floor_reader *self, const document *doc, size_t tile) {
    floor_table *table = &self->table;
    floor_table_reserve(table, tile, pages_needed(&self->list));
    size_t first = (size_t)table->tiles[tile].first * PAGE_TEXELS;
    for (size_t n = 0; n < (size_t)table->tiles[tile].count * PAGE_TEXELS; n++)
        table->texels[first + n].kind = FLOOR_ABSENT;
    for (size_t n = 0; n < self->list.count; n++) {
        const ng_floor *floor = &self->list.items[n];
        floor_texel *texel = floor_table_at(table, floor->cell, floor_list_storey(&self->list, n));
        if (!texel) continue;
        texel->height = (float)(floor->height - doc->anchor.y);
        texel->kind = (uint8_t)kind_of(floor);
        texel->cost = cost_byte(floor->cost);
    }
    table->tile_is_dirty[tile] = true;
}

static void store_states(floor_reader *self, const ng_search *search, size_t tile) {
    bool has_nodes = search && floor_list_read_nodes(&self->list, search);
    for (size_t n = 0; n < self->list.count; n++) {
        floor_texel *texel = floor_table_at(&self->table, self->list.items[n].cell, floor_list_storey(&self->list, n));
        uint8_t state = has_nodes ? (uint8_t)self->list.nodes[n].state : NG_NODE_UNSEEN;
        if (!texel || texel->state == state) continue;
        texel->state = state;
        self->table.tile_is_dirty[tile] = true;
    }
}

void floor_reader_read_all(floor_reader *self, const document *doc) {
    for (size_t tile = 0; tile < self->table.tile_count; tile++) {
        floor_list_read(&self->list, doc->grid, floor_table_cells_of(&self->table, tile));
        store_floors(self, doc, tile);
    }
}

static void read_tile(floor_reader *self, const floor_sources *from, tile_need need) {
    size_t tile = take_tile(&self->queues[need], self->table.tile_count);
    floor_list_read(&self->list, from->doc->grid, floor_table_cells_of(&self->table, tile));
    if (need == NEED_EDIT && from->flashes) flash_changes(self, from);
    if (need == NEED_STATES)
        store_states(self, from->search, tile);
    else
        store_floors(self, from->doc, tile);
}

void floor_reader_work(floor_reader *self, const floor_sources *from, double milliseconds) {
    double ends = milliseconds_now() + milliseconds;
    for (tile_need need = 0; need < NEED_COUNT; need++) {
        if (need == NEED_STATES && (from->states_must_wait || floor_reader_is_behind(self))) return;
        while (self->queues[need].count > 0) {
            read_tile(self, from, need);
            if (milliseconds_now() >= ends) break;
        }
    }
}
