/* A crowd under watch. Each tick, every pair of bodies and every body and wall are measured the plain way. */
#ifndef TESTS_THRONG_H
#define TESTS_THRONG_H

#include "../core/plain.h"
#include "../units/arena.h"

#define TICK 0.05
#define RADIUS 0.5
#define SPEED 1.5
enum { MOST_BODIES = 1000, MOST_SIZES = 3 };

typedef struct body {
    ng_walker *walker;
    ng_member_id id;
    double radius, speed;
    ng_vec3 start, goal, place;
    double within;
    ng_vec3 last_move;
    int reversals;
} body;

typedef struct throng {
    fixture f;
    ng_crowd *crowd;
    ng_grid *grids[MOST_SIZES];
    double radii[MOST_SIZES];
    body *bodies;
    int count;
    int ticks;
    bool may_overlap; /* As when they start on one spot, or a wall moves. They may then be shoved, too. */
    bool may_leap;
    bool has_level_floor; /* So it is measured as a flat world is, though it may be on ground. */
    struct judge *walls;  /* Of the level as it is, for a crowd on ground. */
    const ng_job_runner *jobs;
} throng;

/* A walled square about the origin, with cells of 0.25. */
ng_world_desc yard_desc(double half_x, double half_z);
/* Takes over the fixture. */
throng throng_on(fixture f);
throng open_yard(double half_x, double half_z);
void close_throng(throng *self);
/* Across the yard at x = 0, with a gap in its middle. */
void add_wall_with_gap(throng *self, double thickness, double gap);

/* On a flat world its grid is made for it. On ground it walks the fixture's. */
body *add_body(throng *self, ng_vec3 start, double radius, double speed);
void send(body *who, ng_vec3 goal);
void send_within(body *who, ng_vec3 goal, double within);
body *add_traveller(throng *self, ng_vec3 start, ng_vec3 goal);
/* Of `across` along x and `along` along z. Each goes to `goal` if that is not NULL, and otherwise mirrors its x. */
void add_block(throng *self, double x, int across, int along, const ng_vec3 *goal);

/* One tick, after which all that a crowd promises of every tick is asserted. */
void tick(throng *self);
void run_for(throng *self, double seconds);
/* Fails unless all are still by `limit` seconds from the first tick, and their states are true. Returns the seconds. */
double run_until_still(throng *self, double limit);
/* The same, and all who were sent anywhere must have arrived. */
double run_to_rest(throng *self, double limit);
int count_in_state(const throng *self, uint32_t state);
/* Prints those who are neither idle nor there. */
void list_those_under_way(const throng *self);
double furthest_from_goal(const throng *self);
double mean_reversals(const throng *self);
/* As a share of the smaller radius. */
double deepest_overlap(const throng *self);
ng_crowd_info crowd_info(const ng_crowd *crowd);
uint32_t member_flags(const throng *self, const body *who);

#endif
