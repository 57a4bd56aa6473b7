/* Walking a scene's paths through its events, and exporting the tracks. */
#include "export/export.h"

/* Ticks times walkers. Tracks are held in memory, since JSON lists them walker by walker. */
#define MOST_SAMPLES 2e7

typedef struct walk {
    ng_walker *walker;
    ng_walker_info info;
    NG_ARRAY(ng_vec3) track; /* Up to its arrival. Each y holds the heading, as the height is always the plane's. */
    double distance;
} walk;

typedef struct simulation {
    exporter to;
    ng_search *search;
    NG_ARRAY(walk) walks;
    double dt;
    size_t ticks; /* With the one at time 0. */
} simulation;

static ng_status step_walk(simulation *self, walk *each, double seconds) {
    if (each->info.state == NG_WALKER_ARRIVED) return NG_OK;
    NG_TRY(ng_walker_step(each->walker, self->search, seconds, self->to.error));
    ng_vec3 before = each->info.position;
    ng_walker_get_info(each->walker, &each->info, sizeof each->info);
    ng_vec3 at = each->info.position;
    if (each->track.count > 0) each->distance += hypot(at.x - before.x, at.z - before.z);
    return NG_APPEND(self->to.out.allocator, each->track, (ng_vec3){at.x, each->info.heading, at.z})
               ? NG_OK
               : NG_OUT_OF_MEMORY(self->to.error);
}

static ng_status check_length(const simulation *self, double ticks) {
    if (ticks * (double)NG_MAX(self->walks.count, 1) <= MOST_SAMPLES) return NG_OK;
    return NG_FAIL(self->to.error, NG_ERROR_LIMIT,
                   "the run is over the limit of %.0f ticks times walkers; raise dt or shorten the duration",
                   MOST_SAMPLES);
}

/* Once the events are over a route is final, so a walk that is too long is refused before its track is stored. */
static ng_status check_route_ahead(const simulation *self, size_t number) {
    const walk *each = &self->walks.items[number];
    size_t count = ng_walker_copy_route(each->walker, NULL, 0);
    if (each->info.state != NG_WALKER_MOVING || count == 0) return NG_OK;
    ng_vec3 *route = ng_allocate(self->to.out.allocator, count, sizeof *route), at = each->info.position;
    if (!route) return NG_OUT_OF_MEMORY(self->to.error);
    ng_walker_copy_route(each->walker, route, count);
    double length = 0;
    for (size_t n = 0; n < count; at = route[n++]) length += hypot(route[n].x - at.x, route[n].z - at.z);
    ng_release(self->to.out.allocator, route);
    return check_length(self, (double)self->ticks + length / self->to.scene->paths.items[number].ends.speed / self->dt);
}

static ng_status run_ticks(simulation *self, double duration) {
    ng_scene_info scene;
    ng_scene_get_info(self->to.scene, &scene, sizeof scene);
    double last_tick = isinf(duration) ? ceil(scene.duration / self->dt - 1e-9) : floor(duration / self->dt + 1e-9);
    NG_TRY(check_length(self, last_tick));
    for (bool goes_on = true; goes_on; self->ticks++) {
        NG_TRY(check_length(self, (double)self->ticks));
        NG_TRY(ng_stage_set_time(self->to.stage, (double)self->ticks * self->dt, self->to.error));
        goes_on = (double)self->ticks < last_tick;
        for (size_t n = 0; n < self->walks.count; n++) {
            NG_TRY(step_walk(self, &self->walks.items[n], self->ticks ? self->dt : 0));
            if (isinf(duration) && (double)self->ticks == last_tick) NG_TRY(check_route_ahead(self, n));
            goes_on = goes_on || (isinf(duration) && self->walks.items[n].info.state == NG_WALKER_MOVING);
        }
    }
    return NG_OK;
}

static ng_status simulate(simulation *self, double duration) {
    ng_error *error = self->to.error;
    NG_TRY(ng_check_positive(self->dt, NG_MAX_LENGTH, "dt", error));
    NG_TRY(ng_check_range(duration, 0, INFINITY, "duration", error));
    NG_TRY(ng_stage_set_time(self->to.stage, 0, error));
    NG_TRY(ng_search_create(self->to.world, &self->search, error));
    for (uint32_t n = 0; n < self->to.scene->paths.count; n++) {
        if (!NG_APPEND(self->to.out.allocator, self->walks, (walk){.walker = NULL})) return NG_OUT_OF_MEMORY(error);
        NG_TRY(ng_stage_create_walker(self->to.stage, n, &self->walks.items[n].walker, error));
    }
    return run_ticks(self, duration);
}

static void add_sample(simulation *self, const walk *each, size_t tick) {
    ng_vec3 sample = each->track.items[NG_MIN(tick, each->track.count - 1)];
    ng_text_add_rounded(&self->to.out, (double)tick * self->dt, 9);
    text_add_char(&self->to.out, ',');
    ng_export_point(&self->to, &self->to.out, (ng_vec3){sample.x, self->to.cells.origin.y, sample.z}, sample.y, ',');
}

static ng_status add_json(simulation *self, const walk *each, uint32_t number) {
    text *out = &self->to.out;
    text_add(out, number ? ",\n  {\"name\": " : "\n  {\"name\": ");
    ng_text_add_json_string(out, ng_scene_path_name(self->to.scene, number));
    ng_text_format(out, ", \"arrived\": %s, \"replans\": %u, \"status\": \"%s\",\n   \"track\": [",
                   each->info.state == NG_WALKER_ARRIVED ? "true" : "false", each->info.replans,
                   ng_outcome_name(each->info.outcome));
    for (size_t tick = 0; tick < self->ticks; tick++) {
        text_add(out, tick ? "],[" : "[");
        add_sample(self, each, tick);
        NG_TRY(exporter_drain(&self->to));
    }
    text_add(out, "]]}");
    return NG_OK;
}

static ng_status add_csv(simulation *self, const walk *each, uint32_t number) {
    for (size_t tick = 0; tick < self->ticks; tick++) {
        ng_text_add_csv_string(&self->to.out, ng_scene_path_name(self->to.scene, number));
        text_add_char(&self->to.out, ',');
        add_sample(self, each, tick);
        text_add_char(&self->to.out, '\n');
        NG_TRY(exporter_drain(&self->to));
    }
    return NG_OK;
}

static ng_status add_text(simulation *self, const walk *each, uint32_t number) {
    text *out = &self->to.out;
    ng_text_add_one_line(out, ng_scene_path_name(self->to.scene, number));
    if (each->info.state == NG_WALKER_WAITING)
        ng_text_format(out, ": waiting (%s) at ", ng_outcome_name(each->info.outcome));
    if (each->info.state != NG_WALKER_WAITING)
        text_add(out, each->info.state == NG_WALKER_ARRIVED ? ": arrived at " : ": on its way at ");
    ng_export_place(out, each->info.position);
    text_add(out, " after ");
    ng_text_add_rounded(out, (double)(each->track.count - 1) * self->dt, 3);
    text_add(out, " s; walked ");
    ng_text_add_rounded(out, each->distance, self->to.decimals - 6);
    ng_text_format(out, ", %u replan%s\n", each->info.replans, each->info.replans == 1 ? "" : "s");
    return NG_OK;
}

static ng_status add_svg(simulation *self, const walk *each, uint32_t number) {
    ng_svg_add_line(&self->to, &self->to.out, ng_scene_path_name(self->to.scene, number), number, each->track.items,
                    each->track.count);
    ng_svg_add_ends(&self->to, &self->to.out, each->track.items[0], self->to.scene->paths.items[number].ends.goal);
    return NG_OK;
}

static ng_status write_walks(simulation *self) {
    static ng_status (*const writers[])(simulation *, const walk *, uint32_t) = {
        [NG_FORMAT_TEXT] = add_text, [NG_FORMAT_JSON] = add_json, [NG_FORMAT_CSV] = add_csv, [NG_FORMAT_SVG] = add_svg};
    exporter *to = &self->to;
    uint32_t format = to->options.format;
    if (format == NG_FORMAT_TEXT) ng_export_text_head(to);
    if (format == NG_FORMAT_JSON) ng_export_json_head(to), text_add(&to->out, " \"walkers\": [");
    if (format == NG_FORMAT_CSV)
        text_add(&to->out, to->options.frame == NG_FRAME_ROS ? "name,t,x,y,yaw\n" : "name,t,x,y,z\n");
    if (format == NG_FORMAT_SVG) NG_TRY(ng_svg_begin(to));
    for (uint32_t n = 0; n < self->walks.count; n++) {
        NG_TRY(writers[format](self, &self->walks.items[n], n));
        NG_TRY(exporter_drain(to));
    }
    text_add(&to->out, format == NG_FORMAT_JSON ? "]}\n" : format == NG_FORMAT_SVG ? SVG_END : "");
    return NG_OK;
}

ng_status ng_export_walks(ng_stage *stage, double dt, double duration, const ng_export_options *options,
                          ng_output *output, uint32_t *stranded, ng_error *error) {
    simulation self = {.dt = dt};
    ng_status status = ng_exporter_begin(&self.to, stage, options, NG_WALK_FORMATS, "a simulation", output, error);
    if (status == NG_OK) status = simulate(&self, duration);
    if (status == NG_OK) status = write_walks(&self);
    uint32_t behind = 0;
    for (size_t n = 0; n < self.walks.count; n++) {
        behind += self.walks.items[n].info.state != NG_WALKER_ARRIVED;
        ng_walker_destroy(self.walks.items[n].walker);
        ng_release(self.to.out.allocator, self.walks.items[n].track.items);
    }
    ng_release(self.to.out.allocator, self.walks.items);
    ng_search_destroy(self.search);
    if (stranded && status == NG_OK) *stranded = behind;
    return ng_exporter_end(&self.to, status);
}
