#include "cli/standing.h"

#include <navgrid/ground.h>

#include <math.h>
#include <stdio.h>

enum {
    VERDICT_COUNT = NG_PLACE_BLOCKED + 1,
    SAMPLES_A_SIDE = 48,
    MOST_REASONS = 3,
    MOST_HEIGHTS = 12,
    MOST_REMARKS = 10
};

static const char *reason_for(uint32_t verdict) {
    static const char *const reasons[VERDICT_COUNT] = {
        [NG_PLACE_NO_GROUND] = "there is no ground",
        [NG_PLACE_IN_SOLID] = "the ground is inside a solid",
        [NG_PLACE_TOO_STEEP] = "the ground is too steep",
        [NG_PLACE_TOO_LOW] = "there is too little headroom",
        [NG_PLACE_NEAR_WALL] = "a wall, or a rise of more than a step, is too near",
        [NG_PLACE_NEAR_LEDGE] = "a ledge is too near",
        [NG_PLACE_NEAR_SLOPE] = "a steep slope is too near",
        [NG_PLACE_BLOCKED] = "something that is not ground is in the way"};
    return verdict < VERDICT_COUNT ? reasons[verdict] : NULL;
}

static ng_place place_at(const ng_grid *grid, ng_vec3 point) {
    ng_place place = {.verdict = NG_PLACE_OUTSIDE};
    ng_grid_get_place(grid, point, &place, sizeof place, NULL);
    return place;
}

/* Of the lowest and the highest ground, at places spread over the world. Returns how many had a reason. */
static unsigned tally_verdicts(const ng_grid *grid, unsigned counts[VERDICT_COUNT]) {
    ng_world_info world;
    ng_world_get_info(ng_grid_world(grid), &world, sizeof world);
    unsigned total = 0;
    for (int row = 0; row < SAMPLES_A_SIDE; row++) {
        for (int column = 0; column < SAMPLES_A_SIDE; column++) {
            for (int side = -1; side <= 1; side += 2) {
                ng_vec3 point = {world.origin.x + world.size_x * (column + 0.5) / SAMPLES_A_SIDE, side * NG_MAX_LENGTH,
                                 world.origin.z + world.size_z * (row + 0.5) / SAMPLES_A_SIDE};
                uint32_t verdict = place_at(grid, point).verdict;
                if (!reason_for(verdict) || verdict == NG_PLACE_NO_GROUND) continue;
                counts[verdict]++;
                total++;
            }
        }
    }
    return total;
}

static void print_commonest_reasons(const ng_grid *grid) {
    unsigned counts[VERDICT_COUNT] = {0};
    unsigned total = tally_verdicts(grid, counts);
    if (total == 0) fputs("there is no ground within the world", stderr);
    for (int listed = 0; total > 0 && listed < MOST_REASONS; listed++) {
        uint32_t commonest = 0;
        for (uint32_t verdict = 0; verdict < VERDICT_COUNT; verdict++) {
            if (counts[verdict] > counts[commonest]) commonest = verdict;
        }
        double per_cent = round(100.0 * counts[commonest] / total);
        if (per_cent == 0) return;
        fprintf(stderr, "%s%s at %.0f%%%s", listed ? "; " : "", reason_for(commonest), per_cent,
                listed ? "" : " of the places tried");
        counts[commonest] = 0;
    }
}

void warn_of_nowhere_to_stand(const ng_stage *stage, const ng_grid *grid) {
    ng_grid_info info;
    ng_scene_info scene;
    ng_grid_get_info(grid, &info, sizeof info);
    ng_scene_get_info(ng_stage_scene(stage), &scene, sizeof scene);
    if (info.walkable_floors > 0) return;
    fputs("navgrid: warning: nothing can be stood on: ", stderr);
    print_commonest_reasons(grid);
    /* A model's own warning has named the likely cause. */
    fputs(scene.source == NG_SOURCE_MODEL && scene.warning_count > 0 ? "\n"
          : scene.source == NG_SOURCE_MODEL
              ? ". If the model lies on its side, give --up z; if it is not in metres, give --scale\n"
              : ". Check the layers in 'ground', the agent's size, and each mesh's 'up' and 'scale'\n",
          stderr);
}

/* To a thousandth, and never as -0. */
static double tidy(double length) {
    return round(length * 1000) / 1000 + 0.0;
}

bool warn_of_several_floors(const ng_grid *grid, ng_vec3 point, const char *what) {
    double heights[MOST_HEIGHTS];
    size_t count = ng_grid_heights_at(grid, point, heights, MOST_HEIGHTS);
    /* The lowest is then under a prop, which is the greater news. */
    if (count < 2 || point.y < heights[0]) return false;
    fprintf(stderr, "navgrid: warning: %s has %zu floors, at y = ", what, count);
    for (size_t n = 0; n < count && n < MOST_HEIGHTS; n++) fprintf(stderr, "%s%.10g", n ? ", " : "", tidy(heights[n]));
    fprintf(stderr, "%s; the lowest is taken, and x,y,z picks another\n", count > MOST_HEIGHTS ? ", ..." : "");
    return true;
}

void print_point(ng_vec3 point) {
    fprintf(stderr, "(%.10g, %.10g, %.10g)", tidy(point.x), tidy(point.y), tidy(point.z));
}

void print_obstacle(const ng_stage *stage, ng_obstacle_id id) {
    uint32_t number = ng_stage_obstacle_number(stage, id);
    if (number == NG_NO_OBSTACLE) return;
    char name[101];
    snprintf(name, sizeof name, "%s", ng_scene_obstacle_name(ng_stage_scene(stage), number));
    for (char *at = name; *at; at++) *at = (char)((unsigned char)*at < ' ' || *at == 0x7f ? '?' : *at);
    fprintf(stderr, " (obstacle %u%s%s%s)", number + 1, *name ? ", '" : "", name, *name ? "'" : "");
}

bool explain_blocked_place(const ng_stage *stage, const ng_grid *grid, ng_vec3 point, const char *what) {
    ng_place place = place_at(grid, point);
    if (!reason_for(place.verdict)) return false;
    fprintf(stderr, "navgrid: note: %s is blocked: at ", what);
    print_point(place.point);
    fprintf(stderr, " %s", reason_for(place.verdict));
    if (place.verdict == NG_PLACE_BLOCKED) print_obstacle(stage, place.obstacle);
    fputc('\n', stderr);
    return true;
}

static bool remark_on_end(ng_stage *stage, uint32_t number, bool is_goal) {
    ng_scene_path path;
    ng_options options;
    ng_grid *grid;
    if (ng_stage_get_path(stage, number, &path, sizeof path, NULL) != NG_OK ||
        ng_scene_get_path_options(ng_stage_scene(stage), number, &options, sizeof options, NULL) != NG_OK ||
        ng_stage_grid(stage, path.agent, &grid, NULL) != NG_OK)
        return false;
    char what[64];
    snprintf(what, sizeof what, "the %s of path %u", is_goal ? "goal" : "start", number + 1);
    ng_vec3 point = is_goal ? path.goal : path.start;
    uint32_t on_lowest = is_goal ? NG_SCENE_PATH_GOAL_ON_LOWEST : NG_SCENE_PATH_START_ON_LOWEST;
    if ((path.flags & on_lowest) && warn_of_several_floors(grid, point, what)) return true;
    /* An end that snaps is expected to be blocked. */
    return options.snap == 0 && !(is_goal && options.within > 0) && explain_blocked_place(stage, grid, point, what);
}

void remark_on_ends(ng_stage *stage) {
    ng_scene_info info;
    ng_scene_get_info(ng_stage_scene(stage), &info, sizeof info);
    unsigned remarks = 0;
    for (uint32_t number = 0; number < info.path_count; number++) {
        if (remarks >= MOST_REMARKS) {
            fprintf(stderr, "navgrid: note: no more is said of ends, from path %u on\n", number + 1);
            return;
        }
        remarks += remark_on_end(stage, number, false);
        remarks += remark_on_end(stage, number, true);
    }
}
