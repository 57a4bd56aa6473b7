/* From a corridor of polygons to a route: the ends are joined on, and the line is tightened, rounded and draped. */
#ifndef NG_PLAN_MESH_LINE_H
#define NG_PLAN_MESH_LINE_H

#include "core/navmesh/locate.h"
#include "core/plan/answer.h"
#include "core/plan/corridor.h"

/* A point where a stretch ends, and its way into the mesh. */
typedef struct line_end {
    ng_vec3 point; /* A height of NaN is found by following the ground. */
    mesh_place place;
} line_end;

typedef struct mesh_line {
    polygon_corridor corridor;
    smoother work;
    NG_ARRAY(bool) is_loose; /* For each point of the line: no obstacle or cost makes it turn there. */
    /* In a sparse world the line is cut short where it comes within a range of its aim, unless that range is 0. */
    double range;
    ng_vec3 aim;
    answer answer;
} mesh_line;

/* Gives the answer the route and the cost of the corridor. False when there is no memory. */
bool ng_draw_mesh_route(mesh_line *self, const mesh_problem *problem, const ng_options *options, const line_end *start,
                        const line_end *goal);
void ng_mesh_line_destroy(mesh_line *self);

#endif
