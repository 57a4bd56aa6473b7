/* A level: a world with ground, and the tests' own record of what is in it. */
#ifndef TESTS_LEVEL_H
#define TESTS_LEVEL_H

#include "model.h"

enum { PROP_LAYER = 0, GROUND_LAYER = 1, MOST_PIECES = 96 };

typedef struct piece {
    ng_obstacle obstacle;
    ng_obstacle_id id; /* 0 once it is removed. */
    model shape;       /* Before the obstacle's size, rotation and position. Empty for a sphere or a capsule. */
} piece;

/* Pieces are given in a frame of the level's own, which lies at `middle` and is turned by `turn`. */
typedef struct level {
    fixture f; /* It has no grid until use_body. */
    ng_agent body;
    ng_vec3 middle;
    ng_quat turn;
    piece pieces[MOST_PIECES];
    int piece_count;
} level;

/* A square about the origin. */
ng_world_desc ground_desc(double side, double cell_size);
/* Its frame is in the middle of the world, and is not turned. */
level open_level(ng_world_desc desc);
/* Its frame is turned any way, and lies anywhere in a cell. Some are far from zero. */
level open_turned_level(rng *random, double side, double cell_size);
/* A new world, in which the pieces are added before the body's grid is made. The original keeps the record. */
level rebuild_level(const level *original);
void close_level(level *self);

/* From the level's frame to the world's. */
ng_vec3 spot(const level *self, double x, double y, double z);
ng_obstacle posed(const level *self, ng_obstacle shape);
ng_obstacle as_ground(ng_obstacle shape);
ng_obstacle mesh_obstacle(ng_mesh *mesh);

/* Each returns the number of the piece, and takes over any model and mesh. */
int add_piece(level *self, ng_obstacle obstacle, model shape);
int add_model(level *self, model shape, uint32_t layer);
int add_ground(level *self, block shape);
/* A box, a sphere or a capsule. */
int add_shape(level *self, ng_obstacle shape);
/* Tells the world of a change to the piece's obstacle. */
void update_piece(level *self, int number);
void remove_piece(level *self, int number);

ng_agent body_of(double radius, double height, double step, double max_slope);
/* Of radius 0.3 and height 1.8, with a step of 0.3 and slopes up to 45 degrees. */
ng_agent usual_body(void);
/* Makes the body's grid the fixture's, in place of the last. */
void use_body(level *self, ng_agent body);

typedef struct floor_list {
    ng_floor *items; /* The caller frees them. */
    int count;
} floor_list;

floor_list floors_of(const level *self);
ng_vec3 floor_point(const level *self, const ng_floor *floor);
/* Cells, heights, flags, factors and regions. */
void check_same_floors(const level *one, const level *other);
ng_place place_at(const level *self, ng_vec3 point);
ng_vec3 last_point(const ng_path *path);
double distance_in_3d(ng_vec3 a, ng_vec3 b);

#endif
