#include "scene/export/report_state.h"
#include "scene/export/svg.h"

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
    text_add(out, path->count ? "]],\n   \"points\": [" : "],\n   \"points\": [");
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
