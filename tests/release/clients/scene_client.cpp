// A C++ user of both libraries: loads a scene, and writes the answer to its first path as JSON.
#include <navgrid/export.h>
#include <navgrid/navgrid.h>

#include <cstdio>

int main(int count, char **words) {
    if (count != 2) return 2;
    ng_scene *scene = nullptr;
    ng_stage *stage = nullptr;
    ng_grid *grid = nullptr;
    ng_search *search = nullptr;
    ng_path *path = nullptr;
    ng_output *output = nullptr;
    ng_report *report = nullptr;
    ng_scene_path query;
    ng_error error;
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    options.format = NG_FORMAT_JSON;

    bool failed =
        ng_scene_load(words[1], nullptr, &scene, &error) || ng_stage_create(scene, &stage, &error) ||
        ng_scene_get_path(scene, 0, &query, sizeof query, &error) || ng_stage_grid(stage, query.agent, &grid, &error) ||
        ng_search_create(ng_stage_world(stage), &search, &error) ||
        ng_path_create(ng_stage_world(stage), &path, &error) ||
        ng_find_path(search, grid, query.start, query.goal, nullptr, path, &error) ||
        ng_output_open(nullptr, &output, &error) || ng_report_create(stage, &options, output, &report, &error) ||
        ng_report_add(report, 0, path, &error) || ng_report_finish(report, &error);
    ng_report_destroy(report);
    if (failed)
        ng_output_discard(output);
    else
        failed = ng_output_commit(output, &error) != NG_OK;
    if (failed) std::fprintf(stderr, "%s\n", error.message);

    bool found = !failed && ng_path_outcome(path) == NG_FOUND;
    ng_path_destroy(path);
    ng_search_destroy(search);
    ng_stage_destroy(stage);
    ng_scene_destroy(scene);
    return found ? 0 : 1;
}
