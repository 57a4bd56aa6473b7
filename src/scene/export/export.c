#include "scene/export/export.h"

static const ng_export_options default_options = {
    .struct_size = sizeof(ng_export_options), .agent = NG_NO_AGENT, .columns = 80};
static const char *const format_names[] = {"text", "json", "csv", "obj", "svg", "png", "map"};

void ng_export_options_init(ng_export_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

const char *ng_format_name(uint32_t format) {
    return format < NG_COUNT(format_names) ? format_names[format] : NULL;
}

int32_t ng_format_of_file(const char *file, uint32_t *format) {
    const char *ending = file && format ? strrchr(file, '.') : NULL;
    for (uint32_t n = 0; ending && n < NG_COUNT(format_names); n++) {
        if (!is_same_in_any_case(ending + 1, n == NG_FORMAT_TEXT ? "txt" : format_names[n])) continue;
        *format = n;
        return 1;
    }
    return 0;
}

static ng_status import_options(ng_export_options *ours, const ng_export_options *theirs, uint32_t formats,
                                const char *what, ng_error *error) {
    *ours = default_options;
    if (theirs) NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "options", error));
    NG_TRY(ng_check_flags(ours->flags, NG_EXPORT_TIMINGS, "flags", error));
    NG_TRY(ng_check_choice(ours->format, NG_FORMAT_MAP, "format", error));
    NG_TRY(ng_check_choice(ours->frame, NG_FRAME_ROS, "frame", error));
    NG_TRY(ng_check_point((ng_vec3){ours->load_ms, ours->bake_ms, ours->prepare_ms}, INFINITY, "the timings", error));
    if (!(formats >> ours->format & 1))
        return NG_REFUSE(error, "format %s is not one that %s has", format_names[ours->format], what);
    if ((ours->flags & NG_EXPORT_TIMINGS) && ours->format > NG_FORMAT_JSON)
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "timings have no place in %s; use text or json",
                       format_names[ours->format]);
    return NG_OK;
}

/* A picture of a sparse world has cells of its own, which each stand for a square of the world's. */
static void coarsen(ng_world_info *cells, int32_t longest_side) {
    int32_t shrink = (NG_MAX(cells->width, cells->depth) + longest_side - 1) / longest_side;
    cells->width = (cells->width + shrink - 1) / shrink;
    cells->depth = (cells->depth + shrink - 1) / shrink;
    cells->cell_size *= shrink;
}

static ng_status take_grid(exporter *made, const ng_grid *grid) {
    made->grid = grid;
    made->world = ng_grid_world(grid);
    ng_world_get_info(made->world, &made->cells, sizeof made->cells);
    made->decimals = (int)ng_clamp(9 - log10(made->cells.cell_size), 9, 18);
    uint32_t format = made->options.format;
    if ((made->cells.flags & NG_WORLD_SPARSE) && (format == NG_FORMAT_PNG || format == NG_FORMAT_SVG))
        coarsen(&made->cells, format == NG_FORMAT_PNG ? 2048 : 1024);
    made->flags = ng_allocate(made->out.allocator, (size_t)made->cells.width, sizeof *made->flags);
    made->factors = ng_allocate(made->out.allocator, (size_t)made->cells.width, sizeof *made->factors);
    made->heights = ng_allocate(made->out.allocator, (size_t)made->cells.width, sizeof *made->heights);
    return made->flags && made->factors && made->heights ? NG_OK : NG_OUT_OF_MEMORY(made->error);
}

ng_status ng_exporter_begin_picture(exporter *made, const ng_grid *grid, uint32_t view, ng_output *output,
                                    ng_error *error) {
    *made = (exporter){.options.format = NG_FORMAT_PNG, .view = view, .output = output, .error = error};
    NG_REQUIRE(grid, error);
    NG_REQUIRE(output, error);
    NG_TRY(ng_check_choice(view, NG_VIEW_X_DOWN, "view", error));
    return take_grid(made, grid);
}

ng_status ng_exporter_begin(exporter *made, ng_stage *stage, const ng_export_options *options, uint32_t formats,
                            const char *what, ng_output *output, ng_error *error) {
    *made = (exporter){.stage = stage, .scene = ng_stage_scene(stage), .output = output, .error = error};
    NG_REQUIRE(stage, error);
    NG_REQUIRE(output, error);
    NG_TRY(import_options(&made->options, options, formats, what, error));
    NG_TRY(ng_scene_check_output(made->scene, output, error));
    ng_grid *grid;
    NG_TRY(ng_stage_grid(stage, made->options.agent, &grid, error));
    made->out.allocator = &made->scene->allocator;
    made->view = made->scene->is_right_handed ? NG_VIEW_Z_DOWN : NG_VIEW_Z_UP;
    return take_grid(made, grid);
}

ng_status ng_exporter_end(exporter *self, ng_status status) {
    if (status == NG_OK) status = ng_text_flush(&self->out, self->output, self->error);
    ng_release(self->out.allocator, self->flags);
    ng_release(self->out.allocator, self->factors);
    ng_release(self->out.allocator, self->heights);
    ng_release(self->out.allocator, self->floors.items);
    ng_release(self->out.allocator, self->raster);
    ng_text_free(&self->out);
    return status;
}

enum { TIMING_COUNT = 5, TIMINGS_WITHOUT_TICKS = 3 };

static void add_timings(exporter *self, const char *const labels[TIMING_COUNT], const char *end) {
    if (!(self->options.flags & NG_EXPORT_TIMINGS)) return;
    const double times[TIMING_COUNT] = {self->options.load_ms, self->options.bake_ms, self->options.prepare_ms,
                                        self->tick_ms, self->worst_tick_ms};
    for (int n = 0; n < (self->has_ticks ? TIMING_COUNT : TIMINGS_WITHOUT_TICKS); n++) {
        text_add(&self->out, labels[n]);
        ng_text_add_rounded(&self->out, times[n], 4);
    }
    text_add(&self->out, end);
}

void ng_export_json_head(exporter *self) {
    text *out = &self->out;
    text_add(out,
             self->options.frame == NG_FRAME_ROS ? "{\"version\": 1, \"frame\": \"ros\",\n" : "{\"version\": 1,\n");
    add_timings(self,
                (const char *const[]){" \"timings\": {\"load_ms\": ", ", \"bake_ms\": ", ", \"prepare_ms\": ",
                                      ", \"tick_ms\": ", ", \"worst_tick_ms\": "},
                "},\n");
    ng_text_format(out, " \"grid\": {\"width\": %d, \"depth\": %d, \"cell_size\": ", self->cells.width,
                   self->cells.depth);
    ng_text_add_exact(out, self->cells.cell_size);
    text_add(out, ", \"origin\": [");
    ng_export_point(self, out, self->cells.origin, heading_of_yaw(0), ',');
    text_add(out, "]},\n");
}

void ng_export_text_head(exporter *self) {
    ng_grid_info info;
    ng_grid_get_info(self->grid, &info, sizeof info);
    ng_text_format(&self->out, "%d x %d cells of size ", self->cells.width, self->cells.depth);
    ng_text_add_rounded(&self->out, self->cells.cell_size, self->decimals);
    if (self->cells.flags & NG_WORLD_SPARSE)
        ng_text_format(&self->out, ", sparse, in %u polygons", info.polygons);
    else
        ng_text_format(&self->out, ", %llu blocked", (unsigned long long)info.blocked_cells);
    if (self->options.agent != NG_NO_AGENT) {
        text_add(&self->out, " for ");
        ng_text_add_one_line(&self->out, ng_scene_agent_name(self->scene, self->options.agent));
    }
    text_add_char(&self->out, '\n');
    add_timings(self,
                (const char *const[]){"loaded in ", " ms, mapped in ", " ms, prepared in ", " ms; a tick took ",
                                      " ms, and at worst "},
                " ms\n");
}

void ng_export_point(const exporter *self, text *into, ng_vec3 point, double heading, char separator) {
    bool is_ros = self->options.frame == NG_FRAME_ROS;
    ng_text_add_rounded(into, point.x, self->decimals);
    text_add_char(into, separator);
    ng_text_add_rounded(into, is_ros ? point.z : point.y, self->decimals);
    text_add_char(into, separator);
    ng_text_add_rounded(into, is_ros ? yaw_of_heading(heading) : point.z, self->decimals);
}

void ng_export_place(text *into, ng_vec3 point, bool has_height) {
    text_add_char(into, '(');
    ng_text_add_rounded(into, point.x, 3);
    text_add(into, ", ");
    if (has_height) {
        ng_text_add_rounded(into, point.y, 3);
        text_add(into, ", ");
    }
    ng_text_add_rounded(into, point.z, 3);
    text_add_char(into, ')');
}
