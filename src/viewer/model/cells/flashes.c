#include "viewer/model/cells/flashes.h"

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
