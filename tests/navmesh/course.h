/* A course: a random world for a body, flat or on ground, and ways to judge lines on it without the library. */
#ifndef TESTS_COURSE_H
#define TESTS_COURSE_H

#include "../core/plain.h"
#include "../ground/judge.h"
#include "../units/arena.h"

enum { FIRST_AREA_LAYER = 2, AREA_LAYERS = 3 };

typedef struct course {
    level level;
    rng random;
    bool has_ground, has_areas, has_costs, is_across_tiles;
    ng_link links[MOST_LINKS];
    int link_count;
    int first_loose_piece; /* Those before it are never edited. */
    /* These are of the world as it was after the last edit. */
    judge referee;
    plain_outline *outlines;
    floor_list floors;
    int *first_floors; /* For each cell, and one more. */
} course;

/* By the round: flat or on ground; plain, with cost areas, or with a margin or dear slopes; with links or not. */
course *open_course(int round);
/* Its world is large enough for the borders of sparse tiles to run through it. */
course *open_course_across_tiles(int round);
void close_course(course *self);
/* Adds, moves or removes something. */
void edit_course(course *self);
/* After an edit of one's own. */
void look_again(course *self);
ng_obstacle random_area(course *self);

/* Anywhere in a walkable cell, or as near to its centre as the body needs. */
ng_vec3 random_end(course *self);
/* The factor of the floor that a point is on; 0 if there is none. */
double factor_at(const course *self, ng_vec3 point);
/* Of a path's points, by many samples of the floors' factors. */
double sampled_cost(const course *self, const ng_path *path);
/* On the dearest ground. */
double cost_of_two_cells(const course *self);
/* What the manual promises, given the costs of the line on cells and of the path that it was made from. */
double dearest_allowed(const course *self, double line, double cell_path);
/* Fails the test unless the body has room all along the path, on the true shapes. */
void check_room(course *self, const ng_path *path);
void prepare_navmesh(ng_grid *grid);

typedef struct triangle_list {
    ng_navmesh_triangle *items; /* The caller frees them. */
    size_t count;
} triangle_list;

triangle_list triangles_of(const fixture *f);

#endif
