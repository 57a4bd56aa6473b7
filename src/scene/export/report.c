#include "scene/export/lettering.h"
#include "scene/export/report_state.h"
#include "scene/export/svg.h"

enum { TALLEST_SMALL_MAP = 64 };

static char *small_map_at(const ng_report *self, ng_vec3 point) {
    ng_cell cell;
    if (!ng_world_cell_at(self->to.world, point, &cell)) return NULL;
    return self->small_map + (size_t)row_from_top(&self->to, cell.k) * (size_t)self->to.cells.width + cell.i;
}

static char cell_letter(const exporter *from, int32_t i) {
    if (!from->flags[i]) return '#';
    if (from->factors[i] > 1) return '~';
    return from->factors[i] < 1 ? '=' : '.';
}

static ng_status begin_small_map(ng_report *self) {
    exporter *to = &self->to;
    if ((uint32_t)to->cells.width > to->options.columns || to->cells.depth > TALLEST_SMALL_MAP) return NG_OK;
    char *cell = self->small_map = ng_allocate(to->out.allocator, (size_t)to->cells.width, (size_t)to->cells.depth);
    if (!cell) return NG_OUT_OF_MEMORY(to->error);
    for (int32_t row = 0; row < to->cells.depth; row++) {
        NG_TRY(ng_exporter_read_row(to, row_from_top(to, row)));
        for (int32_t i = 0; i < to->cells.width; i++) *cell++ = cell_letter(to, i);
    }
    return NG_OK;
}

static void mark_small_map(const ng_report *self, const page_entry *entry, const ng_vec3 *points) {
    for (size_t n = 1; points && n < entry->point_count; n++) {
        ng_vec3 from = points[n - 1], way = {points[n].x - from.x, 0, points[n].z - from.z};
        int steps = (int)NG_MAX(ceil(NG_MAX(fabs(way.x), fabs(way.z)) / self->to.cells.cell_size - 1e-6), 1);
        for (int step = 1; step <= steps; step++) {
            char *cell = small_map_at(self, (ng_vec3){from.x + way.x * step / steps, 0, from.z + way.z * step / steps});
            if (cell && *cell != 'S' && *cell != 'G') *cell = 'o';
        }
    }
    char *start = small_map_at(self, entry->start), *goal = small_map_at(self, entry->goal);
    if (start) *start = 'S';
    if (goal) *goal = 'G';
}

static void add_small_map(ng_report *self) {
    exporter *to = &self->to;
    const char *gap = 2 * (uint32_t)to->cells.width <= to->options.columns ? " " : "";
    text_add_char(&to->out, '\n');
    for (int32_t n = 0; n < to->cells.width * to->cells.depth; n++) {
        text_add_char(&to->out, self->small_map[n]);
        text_add(&to->out, (n + 1) % to->cells.width == 0 ? "\n" : gap);
    }
    ng_text_format(&to->out, "\nS start  G goal  o path  # blocked  ~ dear  = cheap  (+x right, +z %s)\n",
                   to->scene->is_right_handed ? "down" : "up");
}

static void add_obj_polyline(ng_report *self, size_t count) {
    if (count > 0) text_add(&self->to.out, count > 1 ? "l" : "p");
    for (size_t n = 0; n < count; n++) {
        text_add_char(&self->to.out, ' ');
        ng_text_add_integer(&self->to.out, (int64_t)++self->vertices);
    }
    if (count > 0) text_add_char(&self->to.out, '\n');
}

static ng_status begin_report(ng_report *self) {
    exporter *to = &self->to;
    switch (to->options.format) {
    case NG_FORMAT_TEXT:
        ng_export_text_head(to);
        return begin_small_map(self);
    case NG_FORMAT_JSON:
        ng_export_json_head(to);
        text_add(&to->out, " \"paths\": [");
        return NG_OK;
    case NG_FORMAT_CSV:
        text_add(&to->out, to->options.frame == NG_FRAME_ROS ? "name,status,index,x,y,yaw\n"
                                                             : "name,status,index,x,y,z,heading\n");
        return NG_OK;
    case NG_FORMAT_SVG:
        return ng_svg_begin(to);
    case NG_FORMAT_PNG:
        return ng_canvas_begin(&self->picture, to);
    default:
        return NG_OK;
    }
}

ng_status ng_report_create(ng_stage *stage, const ng_export_options *options, ng_output *output, ng_report **report,
                           ng_error *error) {
    NG_REQUIRE(stage, error);
    NG_REQUIRE(report, error);
    ng_report *made = ng_allocate_zeroed(&ng_stage_scene(stage)->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    ng_status status = ng_exporter_begin(&made->to, stage, options, NG_PATH_FORMATS, "a path", output, error);
    if (status == NG_OK) status = begin_report(made);
    if (status == NG_OK) status = ng_report_page_create(made, &made->own_page, error);
    if (status == NG_OK)
        *report = made;
    else
        ng_report_destroy(made);
    return status;
}

void ng_report_destroy(ng_report *report) {
    if (!report) return;
    const ng_allocator *allocator = &report->to.scene->allocator;
    ng_report_page_destroy(report->own_page);
    ng_release(allocator, report->picture.rgb);
    ng_release(allocator, report->small_map);
    ng_exporter_end(&report->to, NG_ERROR_STATE);
    ng_release(allocator, report);
}

static ng_status add_entry(ng_report *self, const ng_report_page *page, const page_entry *entry, ng_error *error) {
    exporter *to = &self->to;
    bool is_first = entry == page->entries.items;
    size_t start = is_first ? 0 : entry[-1].text_end;
    const ng_vec3 *points = page->points.count > 0 ? page->points.items + (is_first ? 0 : entry[-1].points_end) : NULL;
    if (to->options.format == NG_FORMAT_JSON && self->written > 0) text_add_char(&to->out, ',');
    ng_text_add_bytes(&to->out, text_string(&page->style.out) + start, entry->text_end - start);
    if (to->options.format == NG_FORMAT_OBJ) add_obj_polyline(self, entry->point_count);
    if (self->picture.rgb)
        ng_canvas_draw_path(&self->picture, to, (ng_points){points, entry->point_count},
                            (ng_vec3[]){entry->start, entry->goal}, path_colour(entry->number));
    if (self->small_map) mark_small_map(self, entry, points);
    if (self->written < MOST_NAMED_PATHS) self->names[self->written] = (named_start){entry->number, entry->start};
    self->written++;
    self->found += entry->is_found;
    return ng_text_drain(&to->out, to->output, error);
}

ng_status ng_report_add_page(ng_report *report, ng_report_page *page, ng_error *error) {
    NG_REQUIRE(report, error);
    NG_REQUIRE(page, error);
    if (page->style.options.format != report->to.options.format || page->keeps_points != report->own_page->keeps_points)
        return NG_REFUSE(error, "page was made for another report");
    ng_status status = NG_OK;
    for (size_t n = 0; n < page->entries.count && status == NG_OK; n++)
        status = add_entry(report, page, &page->entries.items[n], error);
    page->entries.count = page->points.count = page->style.out.count = 0;
    return status;
}

ng_status ng_report_add(ng_report *report, uint32_t number, const ng_path *path, ng_error *error) {
    NG_REQUIRE(report, error);
    NG_TRY(ng_report_page_add(report->own_page, number, path, error));
    return ng_report_add_page(report, report->own_page, error);
}

static void add_names(ng_report *self) {
    for (size_t n = 0; self->written <= MOST_NAMED_PATHS && n < self->written; n++) {
        const char *name = ng_scene_path_name(self->to.scene, self->names[n].number);
        if (self->picture.rgb) ng_canvas_write_name(&self->picture, in_picture(&self->to, self->names[n].start), name);
        if (self->to.options.format == NG_FORMAT_SVG) ng_svg_add_name(&self->to, self->names[n].start, name);
    }
}

ng_status ng_report_finish(ng_report *report, ng_error *error) {
    NG_REQUIRE(report, error);
    exporter *to = &report->to;
    to->error = error;
    add_names(report);
    if (report->picture.rgb) return ng_canvas_export(&report->picture, to, (picture_key){.has_paths = true});
    if (to->options.format == NG_FORMAT_JSON) text_add(&to->out, "]}\n");
    if (to->options.format == NG_FORMAT_SVG) ng_svg_end(to);
    if (to->options.format == NG_FORMAT_TEXT && report->written > 1)
        ng_text_format(&to->out, "%llu of %llu paths found\n", (unsigned long long)report->found,
                       (unsigned long long)report->written);
    if (report->small_map) add_small_map(report);
    return ng_text_flush(&to->out, to->output, error);
}
