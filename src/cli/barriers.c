#include "cli/barriers.h"

#include "cli/standing.h"

#include <navgrid/barrier.h>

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
        fputs(found->kind == NG_BARRIER_WALL ? "" : "; a link would join them", stderr);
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
                                          [NG_BARRIER_WALL] = "a wall"};
    fprintf(stderr, "navgrid: note: path %u is cut off by %s", path + 1, phrases[found->kind]);
    print_obstacle(stage, found->obstacle);
    fputs(" between ", stderr);
    print_point(found->before);
    fputs(" and ", stderr);
    print_point(found->beyond);
    print_remedy(ng_stage_scene(stage), found);
    fputc('\n', stderr);
}

static bool find_barrier(ng_stage *stage, uint32_t number, ng_barrier *found) {
    ng_scene_path path;
    ng_options options;
    ng_grid *grid;
    return ng_stage_get_path(stage, number, &path, sizeof path, NULL) == NG_OK &&
           ng_scene_get_path_options(ng_stage_scene(stage), number, &options, sizeof options, NULL) == NG_OK &&
           ng_stage_grid(stage, path.agent, &grid, NULL) == NG_OK &&
           ng_find_barrier(grid, path.start, path.goal, &options, MOST_CELLS_MAPPED, found, sizeof *found, NULL) ==
               NG_OK &&
           found->kind != NG_BARRIER_NONE;
}

void explain_first_barrier(const job *self) {
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    for (uint32_t number = 0; !self->all_found && has_ground(self->scene) && number < info.path_count; number++) {
        ng_barrier found;
        if (!find_barrier(self->stage, number, &found)) continue;
        print_barrier(self->stage, number, &found);
        return;
    }
}
