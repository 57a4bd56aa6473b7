/*
 * A tile: a square of cells while it is being mapped. It has a border, so that what it finds for the cells inside does
 * not depend on where its borders are.
 */
#ifndef NG_MAPPING_GROUND_BUILD_TILE_H
#define NG_MAPPING_GROUND_BUILD_TILE_H

#include "core/cells/directions.h"
#include "core/mapping/ground/boundary_points.h"
#include "core/mapping/ground/walk_test.h"

/* Lists are linked by number. Item 0 of each array is not used, and stands for none. That floor is infinitely high. */

/* Where the upright line through a cell's centre meets a facet. */
typedef struct tile_hit {
    double height;
    uint32_t facet;
    uint32_t above;
    int32_t entry; /* What passing it upwards adds to the number of solids that the line is in. */
} tile_hit;

/* Where a body with no radius can stand at a cell's centre. */
typedef struct tile_floor {
    double height;
    uint32_t links[STRAIGHTS]; /* The floors that it can walk to. */
    uint32_t above;
    uint32_t facet;
    float room_squared; /* To the nearest boundary point. */
    uint32_t visit;
    uint32_t fence;  /* The last boundary point that was met on the way from it to another centre, counted from 1. */
    int16_t i, k;    /* From the tile's corner. */
    bool is_uneven;  /* It is in a crack or on a steep stretch, so its facet tells nothing of the ground beside it. */
    bool is_useful;  /* A floor near it has room for the body. */
    uint8_t ordinal; /* Among the floors of its cell that keep their clearance, from 1; 0 if it does not. */
} tile_floor;

typedef struct tile_cell {
    uint32_t hits, floors; /* The lowest of each. */
    /* The heights at which a wall or a rim may cross the way to the next centre, EAST and NORTH. */
    uint64_t side_edges[2];
    uint64_t square_edges; /* The same for the square from this centre to the one north-east of it. */
} tile_cell;

typedef struct tile_boundary_point {
    boundary_point found;
    uint32_t floor; /* From which it was met. */
    uint32_t next;  /* In that floor's fence. */
} tile_boundary_point;

/* A piece of an edge. Every facet that has it asks for it to be tried, so the last few are remembered. */
typedef struct tried_corner {
    vec2 point;
    band heights;
    bool is_in_doubt; /* A straight walk test to it has not settled whether it is a boundary point. */
} tried_corner;

/* Where an edge crosses other ground. */
typedef struct edge_crossing {
    double at; /* The distance along it. */
    band wall; /* The heights of what is upright there; empty if nothing is. */
} edge_crossing;

enum { REMEMBERED_CORNERS = 1024 };

typedef struct build_tile {
    const ng_allocator *allocator;
    const walk_limits *limits;
    ng_rect rect;
    triangle_bins bins;
    walk_tester tester;
    NG_ARRAY(tile_cell) cells;
    NG_ARRAY(tile_hit) hits;
    NG_ARRAY(tile_floor) floors;
    NG_ARRAY(tile_floor) bridges; /* The floors in cracks, until all are found. */
    NG_ARRAY(tile_boundary_point) boundary;
    NG_ARRAY(uint32_t) queue; /* Of facets, and later of floors. */
    NG_ARRAY(tried_corner) tried;
    NG_ARRAY(edge_crossing) crossings; /* Of one piece of an edge. */
    bool out_of_memory;
} build_tile;

/* `place` counts from the tile's corner. */
static inline tile_cell *tile_cell_at(const build_tile *self, ng_cell place) {
    return &self->cells.items[place.k * self->rect.width + place.i];
}

static inline bool tile_holds(const build_tile *self, ng_cell place) {
    return (uint32_t)place.i < (uint32_t)self->rect.width && (uint32_t)place.k < (uint32_t)self->rect.depth;
}

static inline ng_cell place_of(const tile_floor *floor) {
    return (ng_cell){floor->i, floor->k};
}

static inline vec2 tile_center(const build_tile *self, ng_cell place) {
    return center_of((ng_cell){self->rect.i + place.i, self->rect.k + place.k});
}

static inline ng_vec3 tile_floor_point(const build_tile *self, const tile_floor *floor) {
    return at_height(tile_center(self, place_of(floor)), floor->height);
}

/* Of the floors from `first` upwards, the nearest to a height, if it is within `slack` of it. */
static inline uint32_t tile_floor_from(const build_tile *self, uint32_t first, double height, double slack) {
    uint32_t nearest = 0;
    for (uint32_t n = first; self->floors.items[n].height - height <= slack; n = self->floors.items[n].above) {
        double apart = fabs(self->floors.items[n].height - height);
        if (apart > slack) continue;
        nearest = n;
        slack = apart;
    }
    return nearest;
}

/* The first floor of a cell that is not under a height. A cell's floors mostly lie in a row, so tall stacks are leapt.
 */
static inline uint32_t tile_floor_over(const build_tile *self, ng_cell place, double height) {
    enum { LEAP = 8 };
    const tile_floor *floors = self->floors.items;
    uint32_t n = tile_cell_at(self, place)->floors;
    for (int steps = 0; steps < LEAP; steps++, n = floors[n].above) {
        if (floors[n].height >= height) return n;
    }
    while (floors[n].height < height) {
        const tile_floor *far = &floors[NG_MIN(n + LEAP, self->floors.count - 1)];
        bool may_leap =
            far->i == place.i && far->k == place.k && far->height < height && far->height > floors[n].height;
        n = may_leap ? far->above : floors[n].above;
    }
    return n;
}

static inline uint32_t tile_floor_near(const build_tile *self, ng_cell place, double height, double slack) {
    return tile_floor_from(self, tile_floor_over(self, place, height - slack - HEIGHT_SLACK), height, slack);
}

static inline void tile_add_boundary_point(build_tile *self, uint32_t floor, ng_vec3 point, uint32_t reason) {
    if (!NG_APPEND(self->allocator, self->boundary, (tile_boundary_point){{point, reason}, floor, 0}))
        self->out_of_memory = true;
}

#endif
