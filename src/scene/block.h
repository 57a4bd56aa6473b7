/* Where the walkers of a group stand at first. */
#ifndef NG_SCENE_BLOCK_H
#define NG_SCENE_BLOCK_H

#include "scene/scene.h"

/*
 * Writes `count` places in a square block about `start`, which is the first. It spreads round walls and never through
 * them. Where there is no more room, places are used again. False when there is no memory.
 */
bool ng_place_block(const ng_grid *grid, ng_vec3 start, double spacing, ng_vec3 *places, uint32_t count,
                    const ng_allocator *allocator);

#endif
