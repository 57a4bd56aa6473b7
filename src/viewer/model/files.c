#include "viewer/model/files.h"

#include "cli/arguments.h"

#include <math.h>
#include <stdio.h>

static const char empty_world[] = "world: {size: [20, 20], node_radius: 0.125}\n"
                                  "agents: [{name: body, radius: 0.3, height: 1.8, step: 0.35}]\n";

static ng_status load(const viewer *self, const scene_file *file, ng_scene **scene, uint32_t *agent, ng_error *error) {
    arguments flags = file->flags ? *file->flags : (arguments){.command = COMMAND_VIEW};
    flags.input = file->name;
    if (*file->node_radius) flags.values[FLAG_NODE_RADIUS] = file->node_radius;
    if (*file->world_size) flags.values[FLAG_WORLD_SIZE] = file->world_size;
    TRY(parse_input(&flags, file->is_new ? empty_world : NULL, scene, agent, error));
    if (file->is_new && *agent == NG_NO_AGENT) *agent = 0;
    ng_world_desc world;
    ng_scene_get_world(*scene, &world, sizeof world);
    ng_status status = viewer_check_world(self, &world, error);
    if (status == NG_OK)
        print_warnings(*scene);
    else
        ng_scene_destroy(*scene);
    return status;
}

static void note_loaded(viewer *self) {
    bool is_baked = self->doc.scene_info.flags & NG_SCENE_IS_BAKED;
    self->file.is_import = (self->doc.scene_info.source != NG_SOURCE_SCENE && !is_baked) || self->file.is_example;
    self->file.has_comments = self->doc.scene_info.flags & NG_SCENE_HAS_COMMENTS;
    self->file.fault[0] = '\0';
    warn_of_floor(self->doc.stage, self->doc.grid);
}

ng_status files_show(viewer *self, const scene_file *wanted, ng_error *error) {
    ng_scene *scene;
    uint32_t agent;
    scene_file file = *wanted;
    /* Stamped first, so that a write during the load is noticed afterwards. */
    file.stamp = stamp_of(file.name);
    file.content_hash = content_hash_of(file.name);
    TRY(load(self, &file, &scene, &agent, error));
    self->file = file;
    ng_status status = viewer_show(self, scene, agent, error);
    note_loaded(self);
    self->tools.snaps = file.is_new;
    return status;
}

ng_status files_open(viewer *self, const char *name, const arguments *flags, ng_error *error) {
    scene_file file;
    scene_file_init(&file, name, stamp_of(name), flags);
    return files_show(self, &file, error);
}

ng_status files_start_afresh(viewer *self, const char *name, const arguments *flags, ng_error *error) {
    scene_file file;
    scene_file_init(&file, name, stamp_of(name), flags);
    file.is_new = true;
    return files_show(self, &file, error);
}

static ng_status reload(viewer *self, ng_error *error) {
    ng_scene *scene;
    uint32_t agent;
    uint64_t content_hash = content_hash_of(self->file.name);
    self->file.is_new = false;
    TRY(load(self, &self->file, &scene, &agent, error));
    self->file.content_hash = content_hash;
    notice_show(&self->notice, "Reloaded.%s",
                history_is_saved(&self->doc.history) ? "" : " Undo brings back your unsaved edits.");
    history_replace(&self->doc.history, scene);
    history_mark_saved(&self->doc.history);
    self->doc.default_agent = agent;
    TRY(viewer_restage(self, error));
    if (self->camera.is_framed) viewer_frame_scene(self);
    note_loaded(self);
    return NG_OK;
}

void files_reload(viewer *self) {
    ng_error error;
    if (reload(self, &error) == NG_OK) return;
    snprintf(self->file.fault, sizeof self->file.fault, "%s", error.message);
    fprintf(stderr, "navgrid: %s\n", error.message);
}

static void ask_before_reloading(viewer *self) {
    self->file.fault[0] = '\0';
    if (!scene_file_has_changed(&self->file)) return;
    self->dialog.question = ASK_UNSAVED;
    self->dialog.reason = CHANGED_OUTSIDE;
    self->dialog.next_step = THEN_RELOAD;
}

bool files_watch(viewer *self) {
    file_stamp stamp = stamp_of(self->file.name);
    /* Editors remove a file for a moment while they replace it. */
    if (!stamp.exists || stamps_are_equal(stamp, self->file.stamp)) return false;
    if (self->pointer.grip != GRIP_NONE || self->dialog.question != ASK_NOTHING) return false;
    self->file.stamp = stamp;
    if (history_is_saved(&self->doc.history))
        files_reload(self);
    else
        ask_before_reloading(self);
    return true;
}

ng_status files_save(viewer *self, const char *name, ng_error *error) {
    TRY(ng_scene_save(scene_of(&self->doc), name, error));
    uint32_t frame = self->file.frame;
    scene_file_init(&self->file, name, stamp_of(name), NULL);
    self->file.frame = frame;
    self->file.content_hash = content_hash_of(name);
    history_end_gesture(&self->doc.history);
    history_mark_saved(&self->doc.history);
    return NG_OK;
}

static ng_status write_report(viewer *self, const ng_export_options *options, ng_output *output, ng_error *error) {
    ng_report *report;
    TRY(ng_report_create(self->doc.stage, options, output, &report, error));
    ng_status status = NG_OK;
    for (uint32_t n = 0; status == NG_OK && n < self->routes.count; n++) {
        status = route_path(&self->routes, n)
                     ? ng_report_add(report, n, route_path(&self->routes, n), error)
                     : REFUSE(error, "path %u has options in conflict; select it to see which", n + 1);
    }
    if (status == NG_OK) status = ng_report_finish(report, error);
    ng_report_destroy(report);
    return status;
}

ng_status files_export(viewer *self, const char *name, ng_error *error) {
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    options.agent = self->doc.agent;
    options.frame = self->file.frame;
    if (!ng_format_of_file(name, &options.format) || !(NG_PATH_FORMATS >> options.format & 1))
        return REFUSE(error, "the name must end in .txt, .json, .csv, .obj, .svg or .png");
    if (self->routes.count == 0) return REFUSE(error, "the scene has no path to export");
    routes_end_replay(&self->routes);
    routes_work(&self->routes, &self->doc, INFINITY);
    ng_output *output;
    TRY(ng_output_open(name, &output, error));
    ng_status status = write_report(self, &options, output, error);
    if (status == NG_OK) return ng_output_commit(output, error);
    ng_output_discard(output);
    return status;
}
