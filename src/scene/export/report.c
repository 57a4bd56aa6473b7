/* A report of paths. Each is formatted into a page, on any thread, and the pages are put together in order. */
#include "scene/export/key.h"
#include "scene/export/lettering.h"
#include "scene/export/svg.h"

/* A path whose name goes on a picture, over all the lines. */
typedef struct named_start {
    uint32_t number;
    ng_vec3 start;
} named_start;

struct ng_report {
    exporter to;
    canvas picture;  /* For PNG. */
    char *small_map; /* For text, if it fits: a character a cell, top row first. */
    uint64_t written, found, vertices;
    named_start names[MOST_NAMED_PATHS];
    ng_report_page *own_page;
};

/* What is left to do for a path when its turn comes. */
typedef struct page_entry {
    size_t text_end, points_end;
    size_t point_count;
    uint32_t number;
    bool is_found;
    ng_vec3 start, goal;
} page_entry;

struct ng_report_page {
    exporter style; /* A copy, with the page's own text in `out`. */
    bool keeps_points;
    NG_ARRAY(page_entry) entries;
    NG_ARRAY(ng_vec3) points;
    NG_ARRAY(ng_cell) cells; /* These three are scratch for one path. */
    NG_ARRAY(double) headings;
    NG_ARRAY(ng_path_link) links;
};

typedef struct answer {
    const char *name;
    ng_scene_path asked;
    ng_path_info info;
    const ng_vec3 *points;
    size_t count;
} answer;

ng_status ng_report_page_create(const ng_report *report, ng_report_page **page, ng_error *error) {
    NG_REQUIRE(report, error);
    NG_REQUIRE(page, error);
    const exporter *to = &report->to;
    ng_report_page *made = ng_allocate_zeroed(to->out.allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->style = (exporter){.options = to->options,
                             .stage = to->stage,
                             .scene = to->scene,
                             .cells = to->cells,
                             .view = to->view,
                             .decimals = to->decimals,
                             .out = {.allocator = to->out.allocator}};
    made->keeps_points = report->picture.rgb || report->small_map;
    *page = made;
    return NG_OK;
}

void ng_report_page_destroy(ng_report_page *page) {
    if (!page) return;
    const ng_allocator *allocator = page->style.out.allocator;
    void *owned[] = {page->style.out.items,
                     page->entries.items,
                     page->points.items,
                     page->cells.items,
                     page->headings.items,
                     page->links.items,
                     page};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}

static const char *truth(uint32_t value) {
    return value ? "true" : "false";
}

static void add_json_measure(ng_report_page *self, const char *key, const answer *path, double value) {
    text_add(&self->style.out, key);
    if (path->count == 0)
        text_add(&self->style.out, "null");
    else
        ng_text_add_rounded(&self->style.out, value, self->style.decimals);
}

static const char *name_of_link(const ng_report_page *self, size_t number) {
    return ng_scene_link_name(self->style.scene,
                              ng_stage_link_number(self->style.stage, self->links.items[number].link));
}

static void add_json(ng_report_page *self, const answer *path) {
    text *out = &self->style.out;
    uint32_t flags = path->info.flags;
    text_add(out, "\n  {\"name\": ");
    ng_text_add_json_string(out, path->name);
    ng_text_format(out, ", \"status\": \"%s\", \"algorithm\": \"%s\", \"optimal\": %s, \"expanded\": %llu",
                   ng_outcome_name(path->info.outcome), ng_algorithm_name(path->info.algorithm),
                   truth(flags & NG_PATH_OPTIMAL), (unsigned long long)path->info.expanded);
    add_json_measure(self, ",\n   \"cost\": ", path, path->info.cost);
    add_json_measure(self, ", \"length\": ", path, path->info.length);
    ng_text_format(out, ", \"start_snapped\": %s, \"goal_snapped\": %s,\n   \"cells\": [",
                   truth(flags & NG_PATH_START_SNAPPED), truth(flags & NG_PATH_GOAL_SNAPPED));
    for (size_t n = 0; n < self->cells.count; n++) {
        text_add(out, n ? "],[" : "[");
        ng_text_add_integer(out, self->cells.items[n].i);
        text_add_char(out, ',');
        ng_text_add_integer(out, self->cells.items[n].k);
    }
    text_add(out, self->cells.count ? "]],\n   \"points\": [" : "],\n   \"points\": [");
    for (size_t n = 0; n < path->count; n++) {
        text_add(out, n ? "],[" : "[");
        ng_export_point(&self->style, out, path->points[n], self->headings.items[n], ',');
    }
    text_add(out, path->count ? "]],\n   \"headings\": [" : "],\n   \"headings\": [");
    bool is_ros = self->style.options.frame == NG_FRAME_ROS;
    for (size_t n = 0; n < path->count; n++) {
        if (n) text_add_char(out, ',');
        ng_text_add_rounded(out, is_ros ? yaw_of_heading(self->headings.items[n]) : self->headings.items[n],
                            is_ros ? self->style.decimals : 6);
    }
    text_add(out, "], \"links\": [");
    for (size_t n = 0; n < self->links.count; n++) {
        text_add(out, n ? ", {\"name\": " : "{\"name\": ");
        ng_text_add_json_string(out, name_of_link(self, n));
        ng_text_format(out, ", \"point\": %llu}", (unsigned long long)self->links.items[n].point);
    }
    text_add(out, "]}");
}

/* A path without points still gets a row, so that its status is not lost. */
static void add_csv(ng_report_page *self, const answer *path) {
    text *out = &self->style.out;
    bool has_heading = self->style.options.frame != NG_FRAME_ROS;
    size_t start = out->count;
    ng_text_add_csv_string(out, path->name);
    ng_text_format(out, ",%s,", ng_outcome_name(path->info.outcome));
    size_t length = out->count - start;
    if (path->count == 0) text_add(out, has_heading ? ",,,,\n" : ",,,\n");
    for (size_t n = 0; n < path->count && !out->failed; n++) {
        out->failed = !NG_RESERVE(out->allocator, *out, out->count + length + 1);
        if (n) ng_text_add_bytes(out, out->items + start, length);
        ng_text_add_integer(out, (int64_t)n);
        text_add_char(out, ',');
        ng_export_point(&self->style, out, path->points[n], self->headings.items[n], ',');
        if (has_heading) {
            text_add_char(out, ',');
            ng_text_add_rounded(out, self->headings.items[n], 6);
        }
        text_add_char(out, '\n');
    }
}

static void add_obj(ng_report_page *self, const answer *path) {
    text *out = &self->style.out;
    text_add(out, "o ");
    size_t start = out->count;
    ng_text_add_one_line(out, *path->name ? path->name : "path");
    /* A backslash would join the next line on, and a hash would start a comment. */
    for (; start < out->count; start++)
        out->items[start] = (char)(strchr("\\# ", out->items[start]) ? '_' : out->items[start]);
    text_add_char(out, '\n');
    for (size_t n = 0; n < path->count; n++) {
        text_add(out, "v ");
        ng_export_point(&self->style, out, path->points[n], heading_of_yaw(0), ' ');
        text_add_char(out, '\n');
    }
}

static const char *explanation_of(ng_outcome outcome) {
    static const char *const reasons[] = {
        [NG_NO_PATH] = "nothing joins the two (--partial goes as near as it can)",
        [NG_OUT_OF_BUDGET] = "the search reached max_expansions",
        [NG_START_OUTSIDE] = "the start is outside the world (--snap D moves it in)",
        [NG_GOAL_OUTSIDE] = "the goal is outside the world (see --snap D and --partial)",
        [NG_START_BLOCKED] = "the start is on a blocked cell (--snap D moves it off)",
        [NG_GOAL_BLOCKED] = "the goal is on a blocked cell (see --snap D and --partial)"};
    return reasons[outcome];
}

static void add_end(ng_report_page *self, const answer *path, bool is_goal) {
    bool is_on_ground = self->style.cells.ground;
    bool lacks_height = path->asked.flags & (is_goal ? NG_SCENE_PATH_GOAL_ON_LOWEST : NG_SCENE_PATH_START_ON_LOWEST);
    if (path->count > 0)
        ng_export_place(&self->style.out, path->points[is_goal ? path->count - 1 : 0], is_on_ground);
    else
        ng_export_place(&self->style.out, is_goal ? path->asked.goal : path->asked.start,
                        is_on_ground && !lacks_height);
}

static void add_text(ng_report_page *self, const answer *path) {
    text *out = &self->style.out;
    uint32_t flags = path->info.flags;
    ng_text_add_one_line(out, path->name);
    ng_text_format(out, ": %s, ", ng_outcome_name(path->info.outcome));
    add_end(self, path, false);
    text_add(out, flags & NG_PATH_START_SNAPPED ? " (snapped) to " : " to ");
    add_end(self, path, true);
    text_add(out, flags & NG_PATH_GOAL_SNAPPED ? " (snapped)\n  " : "\n  ");
    if (path->count == 0) {
        ng_text_format(out, "%s\n", explanation_of(path->info.outcome));
        return;
    }
    text_add(out, "cost ");
    ng_text_add_rounded(out, path->info.cost, self->style.decimals - 6);
    text_add(out, ", length ");
    ng_text_add_rounded(out, path->info.length, self->style.decimals - 6);
    ng_text_format(out, ", %llu point%s; %s expanded %llu%s\n", (unsigned long long)path->count,
                   path->count == 1 ? "" : "s", ng_algorithm_name(path->info.algorithm),
                   (unsigned long long)path->info.expanded, flags & NG_PATH_OPTIMAL ? ", optimal" : "");
    for (size_t n = 0; n < self->links.count; n++) {
        text_add(out, n ? ", " : "  by way of ");
        ng_text_add_one_line(out, self->links.items[n].link ? name_of_link(self, n) : "a drop");
    }
    if (self->links.count > 0) text_add_char(out, '\n');
}

static bool read_details(ng_report_page *self, const ng_path *path, const answer *found) {
    const ng_allocator *allocator = self->style.out.allocator;
    uint32_t format = self->style.options.format;
    self->links.count = ng_path_copy_links(path, NULL, 0);
    if (!NG_RESERVE(allocator, self->links, self->links.count)) return false;
    ng_path_copy_links(path, self->links.items, self->links.count);
    if (format != NG_FORMAT_JSON && format != NG_FORMAT_CSV) return true;
    self->cells.count = format == NG_FORMAT_JSON ? ng_path_copy_cells(path, NULL, 0) : 0;
    if (!NG_RESERVE(allocator, self->cells, self->cells.count) || !NG_RESERVE(allocator, self->headings, found->count))
        return false;
    ng_path_copy_cells(path, self->cells.items, self->cells.count);
    ng_path_copy_headings(path, self->headings.items, found->count);
    if (found->count > 0 && (found->asked.flags & NG_SCENE_PATH_GOAL_HEADING))
        self->headings.items[found->count - 1] = found->asked.goal_heading;
    return true;
}

static void add_formatted(ng_report_page *self, const answer *path, const page_entry *entry) {
    uint32_t format = self->style.options.format;
    if (format == NG_FORMAT_TEXT) add_text(self, path);
    if (format == NG_FORMAT_JSON) add_json(self, path);
    if (format == NG_FORMAT_CSV) add_csv(self, path);
    if (format == NG_FORMAT_OBJ) add_obj(self, path);
    if (format != NG_FORMAT_SVG) return;
    ng_svg_add_line(&self->style, &self->style.out, path->name, entry->number, path->points, path->count);
    ng_svg_add_ends(&self->style, &self->style.out, entry->start, entry->goal);
}

ng_status ng_report_page_add(ng_report_page *page, uint32_t number, const ng_path *path, ng_error *error) {
    NG_REQUIRE(page, error);
    NG_REQUIRE(path, error);
    text *out = &page->style.out;
    answer found = {.name = ng_scene_path_name(page->style.scene, number),
                    .points = ng_path_points(path),
                    .count = ng_path_point_count(path)};
    NG_TRY(ng_scene_get_path(page->style.scene, number, &found.asked, sizeof found.asked, error));
    ng_path_get_info(path, &found.info, sizeof found.info);
    size_t text_start = out->count, kept = page->keeps_points ? found.count : 0;
    if (!read_details(page, path, &found) || !NG_RESERVE(out->allocator, page->points, page->points.count + kept) ||
        !NG_RESERVE(out->allocator, page->entries, page->entries.count + 1))
        return NG_OUT_OF_MEMORY(error);
    bool is_found = found.info.outcome == NG_FOUND;
    page_entry entry = {0,
                        page->points.count + kept,
                        found.count,
                        number,
                        is_found,
                        found.count ? found.points[0] : found.asked.start,
                        is_found ? found.points[found.count - 1] : found.asked.goal};
    add_formatted(page, &found, &entry);
    if (out->failed) {
        out->failed = false;
        out->count = text_start;
        return NG_OUT_OF_MEMORY(error);
    }
    if (kept) page->points.count += ng_path_copy_points(path, page->points.items + page->points.count, kept);
    entry.text_end = out->count;
    page->entries.items[page->entries.count++] = entry;
    return NG_OK;
}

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
                   to->view == NG_VIEW_Z_UP ? "up" : "down");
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
