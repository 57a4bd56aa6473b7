/* A random world with links, flat or on ground, so that one test serves both. */
#ifndef TESTS_ARENA_H
#define TESTS_ARENA_H

#include "../ground/sites.h"

enum { MOST_LINKS = 6 };

typedef struct arena {
    level level;
    bool has_ground;
    rng random;
    ng_link_id links[MOST_LINKS];
    int link_count;
} arena;

/* By the round: the CheckSphere grid, a body on the flat, or a body on ground; with costs or without. */
arena open_arena(int round);
void close_arena(arena *self);
/* The centre of a walkable cell, on its floor. */
ng_vec3 random_place(arena *self);
ng_link link_between(ng_vec3 from, ng_vec3 to, double cost, uint32_t flags);
ng_link_id add_link(fixture *self, ng_link link);
/* Adds links until there are MOST_LINKS. Some are free, and some lead one way. */
void add_random_links(arena *self);
/* Adds a prop or a cost area, or moves or removes a link. On ground it may add a piece of ground. */
void edit_arena(arena *self);
ng_walker *walker_with(const fixture *f, ng_vec3 position, double speed, uint32_t flags);
ng_walker_info info_of(const ng_walker *walker);

#endif
