/* Exporting the tracks of a simulation. */
#include "scene/export/animation.h"
#include "scene/export/svg.h"
#include "scene/simulation.h"

typedef struct walk_writer {
    exporter to;
    simulation run;
    text name; /* Of the walker at hand. */
} walk_writer;

static void add_sample(walk_writer *self, const walk *each, size_t tick) {
    size_t sample = NG_MIN(tick, each->track.count - 1);
    ng_text_add_rounded(&self->to.out, (double)tick * self->run.dt, 9);
    text_add_char(&self->to.out, ',');
    ng_export_point(&self->to, &self->to.out, each->track.items[sample], each->headings.items[sample], ',');
}

static ng_status name_walker(walk_writer *self, const walk *each) {
    self->name.count = 0;
    text_add(&self->name, ng_scene_path_name(self->to.scene, each->path));
    if (each->place > 0) ng_text_format(&self->name, ".%u", each->place);
    text_add_char(&self->name, '\0');
    return self->name.failed ? NG_OUT_OF_MEMORY(self->to.error) : NG_OK;
}

static ng_status add_json(walk_writer *self, const walk *each) {
    text *out = &self->to.out;
    text_add(out, each > self->run.walks.items ? ",\n  {\"name\": " : "\n  {\"name\": ");
    ng_text_add_json_string(out, self->name.items);
    ng_text_format(out, ", \"arrived\": %s, \"state\": \"%s\", \"replans\": %u, \"status\": \"%s\",\n   \"track\": [",
                   each->info.state == NG_WALKER_ARRIVED ? "true" : "false", ng_walker_state_name(each->info.state),
                   each->info.replans,
                   each->info.state == NG_WALKER_PLANNING ? "planning" : ng_outcome_name(each->info.outcome));
    for (size_t tick = 0; tick < self->run.ticks; tick++) {
        text_add(out, tick ? "],[" : "[");
        add_sample(self, each, tick);
        NG_TRY(exporter_drain(&self->to));
    }
    text_add(out, "]]}");
    return NG_OK;
}

static ng_status add_csv(walk_writer *self, const walk *each) {
    for (size_t tick = 0; tick < self->run.ticks; tick++) {
        ng_text_add_csv_string(&self->to.out, self->name.items);
        text_add_char(&self->to.out, ',');
        add_sample(self, each, tick);
        text_add_char(&self->to.out, '\n');
        NG_TRY(exporter_drain(&self->to));
    }
    return NG_OK;
}

static ng_status add_text(walk_writer *self, const walk *each) {
    text *out = &self->to.out;
    ng_text_add_one_line(out, self->name.items);
    if (each->info.state == NG_WALKER_WAITING && each->info.outcome == NG_FOUND)
        text_add(out, ": waiting near its goal at ");
    else if (each->info.state == NG_WALKER_WAITING)
        ng_text_format(out, ": waiting (%s) at ", ng_outcome_name(each->info.outcome));
    if (each->info.state == NG_WALKER_BLOCKED) text_add(out, ": blocked by others at ");
    if (each->info.state == NG_WALKER_PLANNING) text_add(out, ": waiting for its route at ");
    if (each->info.state == NG_WALKER_ARRIVED) text_add(out, ": arrived at ");
    if (each->info.state == NG_WALKER_MOVING) text_add(out, ": on its way at ");
    ng_export_place(out, each->info.position, self->to.cells.ground);
    text_add(out, " after ");
    ng_text_add_rounded(out, (double)(each->track.count - 1) * self->run.dt, 3);
    text_add(out, " s; walked ");
    ng_text_add_rounded(out, each->distance, self->to.decimals - 6);
    ng_text_format(out, ", %u replan%s\n", each->info.replans, each->info.replans == 1 ? "" : "s");
    return NG_OK;
}

static ng_status add_svg(walk_writer *self, const walk *each) {
    ng_animation_add_walker(&self->to, &self->run, each, self->name.items);
    return NG_OK;
}

/* Under the walkers. A group leaves the track of its first, and those of a crowd are faint. */
static ng_status add_svg_tracks(walk_writer *self) {
    exporter *to = &self->to;
    NG_TRY(ng_animation_begin(to, &self->run));
    text_add(&to->out, to->scene->is_crowd ? "<g opacity=\"0.3\">\n" : "<g>\n");
    for (const walk *each = self->run.walks.items; each < self->run.walks.items + self->run.walks.count; each++) {
        if (each->place > 1) continue;
        ng_svg_add_line(to, &to->out, ng_scene_path_name(to->scene, each->path), each->path, each->track.items,
                        each->track.count);
        ng_svg_add_ends(to, &to->out, each->track.items[0], each->info.goal);
        NG_TRY(exporter_drain(to));
    }
    text_add(&to->out, "</g>\n");
    return NG_OK;
}

static void end_svg(walk_writer *self) {
    exporter *to = &self->to;
    for (size_t n = 0; to->scene->paths.count <= MOST_NAMED_PATHS && n < self->run.walks.count; n++) {
        const walk *each = &self->run.walks.items[n];
        if (each->place <= 1) ng_svg_add_name(to, each->track.items[0], ng_scene_path_name(to->scene, each->path));
    }
    ng_svg_end(to);
}

static ng_status write_walks(walk_writer *self) {
    static ng_status (*const writers[])(walk_writer *, const walk *) = {
        [NG_FORMAT_TEXT] = add_text, [NG_FORMAT_JSON] = add_json, [NG_FORMAT_CSV] = add_csv, [NG_FORMAT_SVG] = add_svg};
    exporter *to = &self->to;
    uint32_t format = to->options.format;
    to->has_ticks = self->run.clock_ms != NULL;
    to->tick_ms = self->run.total_ms / (double)self->run.ticks;
    to->worst_tick_ms = self->run.worst_ms;
    if (format == NG_FORMAT_TEXT) ng_export_text_head(to);
    if (format == NG_FORMAT_JSON) {
        ng_export_json_head(to);
        text_add(&to->out, " \"walkers\": [");
    }
    if (format == NG_FORMAT_CSV)
        text_add(&to->out, to->options.frame == NG_FRAME_ROS ? "name,t,x,y,yaw\n" : "name,t,x,y,z\n");
    if (format == NG_FORMAT_SVG) NG_TRY(add_svg_tracks(self));
    for (uint32_t n = 0; n < self->run.walks.count; n++) {
        NG_TRY(name_walker(self, &self->run.walks.items[n]));
        NG_TRY(writers[format](self, &self->run.walks.items[n]));
        NG_TRY(exporter_drain(to));
    }
    if (format == NG_FORMAT_JSON) text_add(&to->out, "]}\n");
    if (format == NG_FORMAT_SVG) end_svg(self);
    return NG_OK;
}

ng_status ng_export_walks(ng_stage *stage, double dt, double duration, const ng_export_options *options,
                          ng_output *output, uint32_t *stranded, ng_error *error) {
    walk_writer self;
    ng_status status = ng_exporter_begin(&self.to, stage, options, NG_WALK_FORMATS, "a simulation", output, error);
    if (status != NG_OK) return ng_exporter_end(&self.to, status);
    const ng_export_options *given = &self.to.options;
    self.run = (simulation){.stage = stage, .dt = dt, .jobs = given->jobs, .clock_ms = given->clock_ms, .error = error};
    self.name = (text){.allocator = self.to.out.allocator};
    status = ng_simulate(&self.run, duration);
    if (status == NG_OK) status = write_walks(&self);
    uint32_t behind = 0;
    for (size_t n = 0; n < self.run.walks.count; n++) behind += self.run.walks.items[n].info.state != NG_WALKER_ARRIVED;
    if (stranded && status == NG_OK) *stranded = behind;
    ng_simulation_free(&self.run);
    ng_text_free(&self.name);
    return ng_exporter_end(&self.to, status);
}
