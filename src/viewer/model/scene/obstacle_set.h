/* Some of a scene's obstacles, by number. */
#ifndef NG_VIEWER_MODEL_SCENE_OBSTACLE_SET_H
#define NG_VIEWER_MODEL_SCENE_OBSTACLE_SET_H

#include <stdbool.h>
#include <stdint.h>

typedef struct obstacle_set {
    bool *has;
    uint32_t capacity, count;
    uint64_t revision; /* Rises with each change. */
} obstacle_set;

/* Without memory the obstacle stays out. */
void set_add(obstacle_set *self, uint32_t number);
void set_remove(obstacle_set *self, uint32_t number);
void set_clear(obstacle_set *self);

static inline bool set_has(const obstacle_set *self, uint32_t number) {
    return number < self->capacity && self->has[number];
}

#endif
