/* Repairing a search against searching afresh, for one body that again and again finds a crate on its path. */
#include "bench.h"

enum { JOURNEYS = 20, STRIDE = 40, MOST_REPLANS = 50, MOST_CELLS = 1 << 16 };

typedef struct effort {
    double first_us, again_us;
    int agains;
} effort;

static double time_plan(finder *with, trip way, effort *spent, bool is_first) {
    double began = now_us();
    double cost = solve_with_navgrid(with, way);
    double took = now_us() - began;
    *(is_first ? &spent->first_us : &spent->again_us) += took;
    spent->agains += !is_first;
    return cost;
}

static void walk(finder *afresh, finder *repairing, trip way, effort *spent) {
    static ng_cell cells[MOST_CELLS];
    ng_obstacle crate;
    ng_obstacle_init(&crate, sizeof crate);
    crate.position.x = -10;
    ng_obstacle_id id = 0;
    MUST(ng_world_add(afresh->world, &crate, &id, NULL));
    /* A crate that shuts two doors in turn would send it to and fro for ever. */
    for (int leg = 0; leg <= MOST_REPLANS; leg++) {
        double cost = time_plan(afresh, way, &spent[0], leg == 0);
        require(fabs(time_plan(repairing, way, &spent[1], leg == 0) - cost) <= 1e-6 * cost, "a repair is exact");
        if (ng_path_copy_cells(afresh->path, cells, MOST_CELLS) < 2 * (size_t)STRIDE) break;
        way.start = cells[STRIDE];
        MUST(ng_world_move(afresh->world, id, ng_world_cell_center(afresh->world, cells[STRIDE + 10]), NULL));
    }
    MUST(ng_world_remove(afresh->world, id, NULL));
}

static void time_course(course *on, bool has_mud) {
    finder afresh = finder_for(world_of_course(on));
    finder repairing = finder_for(afresh.world);
    if (has_mud) spread_mud(on, afresh.world);
    repairing.options.algorithm = NG_ALGORITHM_DSTAR;
    repairing.options.flags = NG_OPTION_REPAIR;
    effort spent[2] = {{0}};
    for (int n = 0; n < JOURNEYS; n++) walk(&afresh, &repairing, on->trips[n], spent);
    printf("| %s%s | %.0f |", on->name, has_mud ? " with mud" : "", (double)spent[0].agains / JOURNEYS);
    for (int n = 0; n < 2; n++)
        printf(" %.0f | %.0f | %.1f |", spent[n].first_us / JOURNEYS, spent[n].again_us / spent[n].agains,
               (spent[n].first_us + spent[n].again_us) / JOURNEYS / 1000);
    puts("");
    repairing.world = NULL;
    finder_destroy(&repairing);
    finder_destroy(&afresh);
}

void bench_replanning(void) {
    printf("A crate lands on the path every %d cells.\n\n| Map | Replans | `auto`: plan, µs | replan, µs | journey, ms "
           "| `dstar`: plan, µs | replan, µs | journey, ms |\n|---|--:|--:|--:|--:|--:|--:|--:|\n",
           STRIDE);
    for (int number = 0; number < 3; number++) {
        course on = generate_course(number);
        time_course(&on, false);
        time_course(&on, true);
        course_free(&on);
    }
}
