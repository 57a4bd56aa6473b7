/* A course, and a sparse world with the same shapes. The course's cells and its judge tell what is right there. */
#ifndef TESTS_TWIN_H
#define TESTS_TWIN_H

#include "../navmesh/course.h"

#define assert_within(got, wanted, slack) assert_near((got) - (wanted), 0, slack)

typedef struct twin {
    course *dense;
    fixture f;
    ng_obstacle_id ids[MOST_PIECES];
} twin;

typedef struct bytes {
    uint8_t *items; /* The caller frees them. */
    size_t size;
} bytes;

twin open_twin(int round);
void close_twin(twin *self);
/* With the course's shapes as they are now, added in the opposite order. */
fixture fresh_copy(const twin *self, ng_allocator allocator);
/* Edits both. */
void edit_twin(twin *self);
/* Some cells, which may reach outside the world. */
ng_rect random_rect(twin *self);

bytes baked(const ng_world *world);
/* The same polygons, and the same answers between some of the course's points. */
void check_same_mesh(twin *self, fixture *one, fixture *other);
uint64_t hash_of_path(const ng_path *path);

/* A sparse plain on ground, with cells of 0.2, the usual body, and a grid. */
fixture open_plain(double size_x, double size_z, ng_allocator allocator);

#endif
