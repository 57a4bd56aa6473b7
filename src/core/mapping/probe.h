/* A probe: the shape that a grid tests each of its cells with. All lengths are in cells. */
#ifndef NG_MAPPING_PROBE_H
#define NG_MAPPING_PROBE_H

#include "core/geometry/footprint.h"
#include "core/mapping/ground/walk_limits.h"

#include <navgrid/grid.h>

typedef enum probe_kind {
    PROBE_SPHERE, /* Unity's CheckSphere. Its paths are those of a point, and keep to walkable cells. */
    PROBE_BODY,   /* An agent's upright cylinder. Its paths keep its radius from the true shapes. */
    PROBE_GROUND  /* The same on ground, where it is only the other obstacles that it is tested against. */
} probe_kind;

typedef struct probe {
    probe_kind kind;
    uint32_t unwalkable;
    double radius;      /* A cell is blocked when its centre is this near to a shape. */
    double tile_radius; /* The same for written tiles and a walled edge; 0 where a tile blocks only itself. */
    double body_radius; /* What a path keeps from every shape. */
    double margin;
    band heights; /* Above the plane, or the ground. */
    double drop;
    uint32_t links;
    float costs[NG_MAX_LAYERS]; /* 0 where a layer's cost areas keep their own. */
    walk_limits limits;         /* Only on ground. */
} probe;

probe ng_probe_of_sphere(const lattice *on, uint32_t unwalkable);
/* Reads and checks a caller's agent. */
ng_status ng_agent_import(ng_agent *ours, const ng_agent *theirs, ng_error *error);
/* `unwalkable` serves if it has no layers of its own. */
ng_status ng_probe_of_agent(probe *made, const ng_agent *theirs, const lattice *on, uint32_t unwalkable,
                            uint32_t ground, ng_error *error);

static inline bool probe_is_blocked_by(const probe *self, const ng_obstacle *obstacle) {
    return !(obstacle->flags & NG_OBSTACLE_COST_AREA) && (self->unwalkable >> obstacle->layer & 1);
}

/* What the log says of every edit to a solid within reach, whether or not a flag changes. */
static inline uint32_t probe_shape_change(const probe *self) {
    return self->kind != PROBE_SPHERE ? NG_CHANGE_SHAPE : 0;
}

static inline float probe_cost_of(const probe *self, const ng_obstacle *area) {
    return self->costs[area->layer] > 0 ? self->costs[area->layer] : (float)area->cost;
}

#endif
