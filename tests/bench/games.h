/* Worlds as a game has them, for an agent with a radius. */
#ifndef NG_TESTS_GAMES_H
#define NG_TESTS_GAMES_H

#include "bench.h"

#define GAME_CELL_SIZE 0.5
#define GAME_RADIUS 0.4

/* game_worlds.c. The three towns have the same buildings. */
layout town(void);
layout town_with_far_road(void);
layout town_with_puddles(void);
layout battlefield(void);
layout warehouse(void);
ng_grid *add_game_agent(ng_world *world, double margin);
/* Trips whose ends are well clear of the buildings, so that any navigation mesh holds them too. */
course game_course(const layout *plan, const ng_grid *grid);

static inline ng_vec3 game_point(ng_cell cell) {
    return (ng_vec3){(cell.i + 0.5) * GAME_CELL_SIZE, 0, (cell.k + 0.5) * GAME_CELL_SIZE};
}

#endif
