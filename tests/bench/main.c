/* navgrid-bench [--only NAME] [FOLDER]: runs the benchmarks, on a folder of Moving AI maps too if one is given. */
#include "bench.h"

#include <string.h>

static const struct {
    const char *name;
    void (*on_maps)(const char *folder);
    void (*alone)(void);
} benchmarks[] = {
    {"searches", bench_searches, NULL}, {"extras", bench_extras, NULL},         {"short", NULL, bench_short_queries},
    {"mapping", NULL, bench_mapping},   {"edits", NULL, bench_edits},           {"walkers", NULL, bench_walkers},
    {"crowds", NULL, bench_crowds},     {"congestion", NULL, bench_congestion}, {"replanning", NULL, bench_replanning},
    {"games", NULL, bench_games},       {"cliffs", NULL, bench_cliffs},         {"ground", NULL, bench_ground},
    {"units", NULL, bench_units},       {"levels", NULL, bench_levels},         {"open", NULL, bench_open_world},
};

static int refuse_usage(void) {
    fputs("Usage: navgrid-bench [--only NAME] [FOLDER]\nNAME is one of:", stderr);
    for (size_t n = 0; n < COUNT(benchmarks); n++) fprintf(stderr, " %s", benchmarks[n].name);
    fputs("\n", stderr);
    return 2;
}

int main(int count, char **words) {
    const char *only = NULL, *folder = NULL;
    for (int n = 1; n < count; n++) {
        if (strcmp(words[n], "--only") == 0 && n + 1 < count)
            only = words[++n];
        else if (words[n][0] == '-' || folder)
            return refuse_usage();
        else
            folder = words[n];
    }
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    bool ran = false;
    for (size_t n = 0; n < COUNT(benchmarks); n++) {
        if (only && strcmp(only, benchmarks[n].name) != 0) continue;
        ran = true;
        if (folder && benchmarks[n].on_maps) {
            printf("\n## %s in %s\n\n", benchmarks[n].name, folder);
            benchmarks[n].on_maps(folder);
        }
        printf("\n## %s\n\n", benchmarks[n].name);
        if (benchmarks[n].on_maps)
            benchmarks[n].on_maps(NULL);
        else
            benchmarks[n].alone();
    }
    return ran ? 0 : refuse_usage();
}
