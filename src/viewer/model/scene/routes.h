/* The answers to the scene's paths. They are searched for in slices, so that no search holds up a frame. */
#ifndef NG_VIEWER_MODEL_SCENE_ROUTES_H
#define NG_VIEWER_MODEL_SCENE_ROUTES_H

#include "viewer/model/scene/document.h"

#include <navgrid/barrier.h>
#include <navgrid/link.h>

/* Where the cells of a path are, in 3D, and where it leaps. */

typedef struct path_nodes {
    ng_vec3 *centres; /* Of the floors stepped on. */
    size_t count;
    ng_path_link *leaps; /* In the path's order. */
    size_t leap_count;
} path_nodes;

/* `grid` must be as it was when the path was found. Without memory there are none. */
path_nodes nodes_of_path(const ng_path *path, const ng_grid *grid);
void nodes_free(path_nodes *self);

typedef struct route {
    ng_path *path;
    path_nodes nodes;
    double milliseconds;
    bool is_stale, is_answered;
} route;

/* A search that goes on from frame to frame. */
typedef struct sliced_search {
    ng_search *search;
    const ng_grid *grid;
    uint32_t path_number;
    double milliseconds;
    bool is_begun, is_running;
} sliced_search;

typedef struct route_table {
    route *items; /* One for each of the scene's paths. */
    uint32_t count;
    uint32_t next_stale;                /* The unselected paths before this one are up to date. */
    sliced_search shown;                /* The selected path's, kept for its open and closed sets. */
    sliced_search others;               /* Serves the other paths in turn. */
    char refusal[1024];                 /* Why the selected path's options cannot be searched with. */
    bool has_new_answers, has_new_sets; /* Cleared by whoever redraws them. */
    ng_barrier barrier;                 /* What cuts the selected path off, once that is known. */
    bool awaits_barrier;
    double unchanged_for; /* Seconds. */

    /* A replay runs the shown search slowly enough to watch. */
    bool is_stepping; /* One is under way, perhaps paused. */
    bool is_playing;
    float nodes_per_second;
    double nodes_due;
} route_table;

/* Makes room for the scene's paths. */
ng_status routes_reset(route_table *self, const document *doc, ng_error *error);
void routes_free(route_table *self);
/* Every path is searched for again. The old answers stay on show until then. */
void routes_invalidate(route_table *self);
static inline bool gives_line(const document *doc, const ng_options *options) {
    return !has_cells(doc) || options->smooth >= NG_SMOOTH_LINE ||
           ng_options_algorithm(options) == NG_ALGORITHM_NAVMESH;
}

bool routes_are_pending(const route_table *self, const document *doc);
/* Searches for about that long at most. */
void routes_work(route_table *self, const document *doc, double milliseconds);
/* Finding a barrier holds up a frame, so it waits until the scene has been left alone for a moment. */
void routes_seek_barrier(route_table *self, const document *doc, double seconds);
/* NULL while the path has no answer to show. */
const ng_path *route_path(const route_table *self, uint32_t number);

/* False if there is no path to replay. */
bool routes_begin_replay(route_table *self, const document *doc);
void routes_advance_replay(route_table *self, double seconds);
/* Pauses the replay, and expands one node. */
void routes_step_replay(route_table *self);
/* The search then goes on at full speed. */
void routes_end_replay(route_table *self);

#endif
