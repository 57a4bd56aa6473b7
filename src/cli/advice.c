#include "cli/advice.h"

#include "cli/standing.h"

#include <navgrid/barrier.h>
#include <navgrid/path.h>

#include <stdio.h>

/* A few seconds' work. */
#define MOST_CELLS_MAPPED (1 << 24)

/* The flags for a size replace a scene's agent, and change a model's step unless that is given too. */
static void print_remedy(const ng_scene *scene, const ng_barrier *found) {
    ng_scene_info info;
    ng_agent body;
    ng_scene_get_info(scene, &info, sizeof info);
    bool is_size = found->kind == NG_BARRIER_CEILING || found->kind == NG_BARRIER_NARROWS;
    if (!(found->flags & NG_BARRIER_OPENS)) {
        bool is_shut = found->kind == NG_BARRIER_WALL || found->kind == NG_BARRIER_AVOIDED;
        fputs(is_shut ? "" : "; a link would join them", stderr);
        return;
    }
    if (is_size && info.source != NG_SOURCE_MODEL) {
        fprintf(stderr, "; a %s of %.10g for its agent (--%s)", ng_barrier_setting(found->kind), found->value,
                ng_barrier_setting(found->kind));
    } else {
        fputs("; --", stderr);
        for (const char *at = ng_barrier_setting(found->kind); *at; at++) fputc(*at == '_' ? '-' : *at, stderr);
        fprintf(stderr, " %.10g", found->value);
        if (found->kind == NG_BARRIER_CEILING && ng_scene_get_agent(scene, 0, &body, sizeof body, NULL) == NG_OK)
            fprintf(stderr, " --step %.10g", body.step);
    }
    fprintf(stderr, " would open it%s", found->flags & NG_BARRIER_HAS_MORE ? ", though more is in the way" : "");
}

static void print_barrier(const ng_stage *stage, uint32_t path, const ng_barrier *found) {
    static const char *const phrases[] = {[NG_BARRIER_RISE] = "a rise of more than a step",
                                          [NG_BARRIER_SLOPE] = "a steep slope",
                                          [NG_BARRIER_CEILING] = "a low ceiling",
                                          [NG_BARRIER_NARROWS] = "a way that is too narrow",
                                          [NG_BARRIER_FALL] = "a fall",
                                          [NG_BARRIER_GAP] = "a gap",
                                          [NG_BARRIER_WALL] = "a wall",
                                          [NG_BARRIER_AVOIDED] = "an area that it avoids"};
    fprintf(stderr, "navgrid: note: path %u is cut off by %s", path + 1, phrases[found->kind]);
    print_obstacle(stage, found->obstacle);
    fputs(" between ", stderr);
    print_point(found->before);
    fputs(" and ", stderr);
    print_point(found->beyond);
    print_remedy(ng_stage_scene(stage), found);
    fputc('\n', stderr);
}

/* On a flat world the picture shows why there is no way, unless that is up to the query. */
static bool find_barrier(ng_stage *stage, uint32_t number, ng_barrier *found) {
    ng_scene_path path;
    ng_options options;
    ng_grid *grid;
    return ng_stage_get_path(stage, number, &path, sizeof path, NULL) == NG_OK &&
           ng_scene_get_path_options(ng_stage_scene(stage), number, &options, sizeof options, NULL) == NG_OK &&
           (has_ground(ng_stage_scene(stage)) || options.avoid) &&
           ng_stage_grid(stage, path.agent, &grid, NULL) == NG_OK &&
           ng_find_barrier(grid, path.start, path.goal, &options, MOST_CELLS_MAPPED, found, sizeof *found, NULL) ==
               NG_OK &&
           found->kind != NG_BARRIER_NONE;
}

void explain_first_barrier(const job *self) {
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    for (uint32_t number = 0; !self->all_found && number < info.path_count; number++) {
        ng_barrier found;
        if (!find_barrier(self->stage, number, &found)) continue;
        print_barrier(self->stage, number, &found);
        return;
    }
}

/* These bound the time that advice takes. */
enum { MOST_DIVISIONS = 16, MOST_CELLS = 1 << 24, MOST_CELLS_ON_GROUND = 1 << 21, MOST_SUSPECTS = 64 };

/* Paths that an agent cannot take. */
typedef struct suspects {
    uint32_t paths[MOST_SUSPECTS];
    uint32_t count;
} suspects;

typedef struct prober {
    ng_stage *stage;
    ng_search *search;
    ng_path *path;
} prober;

typedef enum verdict { JOINED, SHUT_OUT, UNDECIDED } verdict;

static verdict probe(const prober *self, uint32_t number) {
    const ng_scene *scene = ng_stage_scene(self->stage);
    ng_scene_path ends;
    ng_options options;
    ng_grid *grid;
    if (ng_stage_get_path(self->stage, number, &ends, sizeof ends, NULL) != NG_OK || ends.agent == NG_NO_AGENT)
        return UNDECIDED;
    if (ng_scene_get_path_options(scene, number, &options, sizeof options, NULL) != NG_OK) return UNDECIDED;
    if (ng_stage_grid(self->stage, ends.agent, &grid, NULL) != NG_OK) return UNDECIDED;
    /* Ends that are not joined are known before any search, so a search that starts need not finish. */
    options.max_expansions = 1;
    /* Only a whole search tells whether avoided areas bar the way, and finer cells do not open those. */
    options.avoid = 0;
    options.flags &= ~(uint32_t)NG_OPTION_PARTIAL;
    if (ng_find_path(self->search, grid, ends.start, ends.goal, &options, self->path, NULL) != NG_OK) return UNDECIDED;
    switch (ng_path_outcome(self->path)) {
    case NG_FOUND:
    case NG_OUT_OF_BUDGET:
        return JOINED;
    case NG_NO_PATH:
    case NG_START_BLOCKED:
    case NG_GOAL_BLOCKED:
        return SHUT_OUT;
    default:
        return UNDECIDED;
    }
}

/* Of the paths in `among`, or of all if it is NULL, those that get this verdict. */
static suspects paths_judged(ng_stage *stage, const suspects *among, verdict wanted) {
    suspects found = {.count = 0};
    ng_scene_info info;
    ng_scene_get_info(ng_stage_scene(stage), &info, sizeof info);
    uint32_t count = among ? among->count : info.path_count;
    prober self = {.stage = stage};
    if (ng_search_create(ng_stage_world(stage), &self.search, NULL) == NG_OK &&
        ng_path_create(ng_stage_world(stage), &self.path, NULL) == NG_OK) {
        for (uint32_t n = 0; n < count && found.count < MOST_SUSPECTS; n++) {
            uint32_t number = among ? among->paths[n] : n;
            if (probe(&self, number) == wanted) found.paths[found.count++] = number;
        }
    }
    ng_path_destroy(self.path);
    ng_search_destroy(self.search);
    return found;
}

static ng_world_desc finer_world(const ng_scene *scene, int divisions) {
    ng_world_desc world;
    ng_scene_get_world(scene, &world, sizeof world);
    world.node_radius /= divisions;
    if (world.cell_size != NG_CELL_SIZE_AUTO) world.cell_size /= divisions;
    return world;
}

static suspects joined_when_finer(const job *self, double seconds, const suspects *shut_out, int divisions) {
    ng_world_desc world = finer_world(self->scene, divisions);
    ng_scene *scene = NULL;
    ng_stage *stage = NULL;
    ng_status status = ng_scene_clone(self->scene, &scene, NULL);
    if (status == NG_OK) status = ng_scene_set_world(scene, &world, NULL);
    if (status == NG_OK) status = ng_stage_create(scene, &stage, NULL);
    if (status == NG_OK && seconds >= 0) status = ng_stage_set_time(stage, seconds, NULL);
    suspects joined = {.count = 0};
    if (status == NG_OK) joined = paths_judged(stage, shut_out, JOINED);
    ng_stage_destroy(stage);
    ng_scene_destroy(scene);
    return joined;
}

static int most_divisions(const job *self) {
    ng_world_info world;
    ng_world_get_info(ng_stage_world(self->stage), &world, sizeof world);
    int64_t most_cells = world.ground ? MOST_CELLS_ON_GROUND : MOST_CELLS;
    int divisions = MOST_DIVISIONS;
    for (; divisions > 1; divisions /= 2) {
        int64_t width = (int64_t)world.width * divisions;
        int64_t depth = (int64_t)world.depth * divisions;
        if (width <= NG_MAX_SIDE && depth <= NG_MAX_SIDE && width * depth <= most_cells) break;
    }
    return divisions;
}

static void print_advice(const job *self, uint32_t path, int divisions) {
    ng_world_desc world = finer_world(self->scene, divisions);
    fprintf(stderr,
            "navgrid: note: the agent of path %u fits between the obstacles, but the cells are too coarse to show it; "
            "use --node-radius %.10g",
            path + 1, world.node_radius);
    if (world.cell_size != NG_CELL_SIZE_AUTO) fprintf(stderr, " --cell-size %.10g", world.cell_size);
    fputc('\n', stderr);
}

void advise_finer_cells(const job *self, double seconds) {
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    int finest = most_divisions(self);
    /* A map's cells are its pixels, whatever the node radius. */
    if (self->all_found || info.agent_count == 0 || (info.flags & NG_SCENE_HAS_MAP) || finest == 1) return;
    suspects shut_out = paths_judged(self->stage, NULL, SHUT_OUT);
    if (shut_out.count == 0) return;
    /* The finest first, so that a way that is walled off costs one try. */
    suspects joined = joined_when_finer(self, seconds, &shut_out, finest);
    if (joined.count == 0) return;
    int divisions = 2;
    while (divisions < finest && joined_when_finer(self, seconds, &joined, divisions).count < joined.count)
        divisions *= 2;
    print_advice(self, joined.paths[0], divisions);
}
