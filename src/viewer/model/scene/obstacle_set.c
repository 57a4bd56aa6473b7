#include "viewer/model/scene/obstacle_set.h"

#include <stdlib.h>
#include <string.h>

void set_add(obstacle_set *self, uint32_t number) {
    if (set_has(self, number)) return;
    if (number >= self->capacity) {
        uint32_t capacity = 2 * number + 1;
        bool *has = realloc(self->has, capacity * sizeof *has);
        if (!has) return;
        memset(has + self->capacity, 0, (capacity - self->capacity) * sizeof *has);
        self->has = has;
        self->capacity = capacity;
    }
    self->has[number] = true;
    self->count++;
    self->revision++;
}

void set_remove(obstacle_set *self, uint32_t number) {
    if (!set_has(self, number)) return;
    self->has[number] = false;
    self->count--;
    self->revision++;
}

void set_clear(obstacle_set *self) {
    free(self->has);
    *self = (obstacle_set){.revision = self->revision + (self->count > 0)};
}
