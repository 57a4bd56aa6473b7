/* Moving AI scenarios, and the changing maps of the Grid-based Path Planning Competition. */
#include "scene/import/queries/scenario.h"
#include "scene/io/spelling.h"

static ng_status add_step(ng_scenario *self, line_reader *lines, scenario_step step) {
    if (ng_next_word(lines))
        return SOURCE_FAIL(lines->from, word_spot(lines), "unexpected '%.60s' at the end of the line", lines->word);
    return NG_APPEND(lines->from->content.allocator, self->steps, step) ? NG_OK : NG_OUT_OF_MEMORY(lines->from->error);
}

static ng_status read_query(ng_scenario *self, line_reader *lines) {
    scenario_step step = {.is_patch = false};
    NG_TRY(ng_next_whole_number(lines, "start x", 0, self->width - 1, &step.start.i));
    NG_TRY(ng_next_whole_number(lines, "start y", 0, self->depth - 1, &step.start.k));
    NG_TRY(ng_next_whole_number(lines, "goal x", 0, self->width - 1, &step.goal.i));
    NG_TRY(ng_next_whole_number(lines, "goal y", 0, self->depth - 1, &step.goal.k));
    NG_TRY(ng_next_number(lines, "length", &step.length));
    return add_step(self, lines, step);
}

static size_t words_in(const char *line) {
    size_t count = 0;
    for (; *(line += strspn(line, " \t")); line += strcspn(line, " \t")) count++;
    return count;
}

static ng_status read_fixed_line(ng_scenario *self, line_reader *lines) {
    enum { NUMBERS_AFTER_NAME = 7 };
    bool is_first = self->steps.count == 0;
    double bucket;
    if (!ng_parse_number(lines->word, &bucket))
        return SOURCE_FAIL(lines->from, word_spot(lines), "a query starts with its bucket's number, not '%.60s'",
                           lines->word);
    /* The map's name may have spaces in it. */
    for (size_t left = NG_MAX(words_in(lines->rest), NUMBERS_AFTER_NAME + 1);
         left > NUMBERS_AFTER_NAME && ng_next_word(lines); left--) {
        if (is_first) ng_text_format(&self->map_name, "%s%s", self->map_name.count ? " " : "", lines->word);
    }
    if (self->map_name.failed) return NG_OUT_OF_MEMORY(lines->from->error);
    int32_t width, depth;
    NG_TRY(ng_next_whole_number(lines, "width", 1, NG_MAX_SIDE, &width));
    NG_TRY(ng_next_whole_number(lines, "height", 1, NG_MAX_SIDE, &depth));
    if (!is_first && (width != self->width || depth != self->depth))
        return SOURCE_FAIL(lines->from, word_spot(lines), "this query is for a map of another size than the first");
    self->width = width;
    self->depth = depth;
    return read_query(self, lines);
}

static ng_status read_patches(ng_scenario *self, source *from) {
    NG_TRY(ng_source_decode(from, NULL));
    line_reader lines = lines_of(from);
    int32_t count = -1, id;
    for (const char *word; (word = ng_next_filled_line(&lines));) {
        if (is_same_text(word, "patches")) NG_TRY(ng_next_whole_number(&lines, "count", 0, INT32_MAX, &count));
        if (is_same_text(word, "type") || is_same_text(word, "patches")) continue;
        if (!is_same_text(word, "patch"))
            return SOURCE_FAIL(from, word_spot(&lines), "expected 'patch' and its id, not '%.60s'", word);
        NG_TRY(ng_next_whole_number(&lines, "id", 0, INT32_MAX, &id));
        size_t first_tile = self->patch_tiles.tiles.count;
        NG_TRY(ng_read_tile_block(&self->patch_tiles, &lines));
        if (!NG_APPEND(from->content.allocator, self->patches,
                       (patch){first_tile, self->patch_tiles.width, self->patch_tiles.depth}) ||
            !ng_table_set(&self->patch_ids, from->content.allocator, (uint64_t)id, (uint32_t)self->patches.count - 1))
            return NG_OUT_OF_MEMORY(from->error);
    }
    if ((size_t)count == self->patches.count) return NG_OK;
    return SOURCE_FAIL(from, word_spot(&lines), "there are %u patches, which is not what the line 'patches' says",
                       (unsigned)self->patches.count);
}

static ng_status read_patch_file(ng_scenario *self, line_reader *lines) {
    source file;
    text path = {.allocator = lines->from->content.allocator};
    ng_status status = ng_source_read_beside(&file, lines->from, ng_trim(lines->rest), &path);
    status = status == NG_OK ? read_patches(self, &file) : ng_source_blame(lines->from, word_spot(lines), status);
    ng_text_free(&file.content);
    ng_text_free(&path);
    return status;
}

static ng_status read_changing_header(ng_scenario *self, line_reader *lines) {
    for (const char *word; (word = ng_next_filled_line(lines));) {
        if (is_same_text(word, "commands"))
            return ng_check_map_size(lines->from, word_spot(lines), self->width, self->depth);
        if (is_same_text(word, "width") || is_same_text(word, "height"))
            NG_TRY(ng_next_whole_number(lines, word, 1, INT32_MAX, *word == 'w' ? &self->width : &self->depth));
        else if (is_same_text(word, "patch"))
            NG_TRY(read_patch_file(self, lines));
        else if (!is_same_text(word, "cost") || words_in(lines->rest) != 2 || !strstr(lines->rest, "octile"))
            break;
    }
    return SOURCE_FAIL(lines->from, word_spot(lines),
                       "expected 'height', 'width', 'cost 1 octile', 'patch' or 'commands'");
}

static ng_status read_command(ng_scenario *self, line_reader *lines) {
    bool is_query = is_same_text(lines->word, "Q");
    if (!is_query && !is_same_text(lines->word, "P"))
        return SOURCE_FAIL(lines->from, word_spot(lines), "a command starts with P or Q, not '%.60s'", lines->word);
    int32_t bucket, id;
    NG_TRY(ng_next_whole_number(lines, "bucket", 0, INT32_MAX, &bucket));
    if (is_query) return read_query(self, lines);
    NG_TRY(ng_next_whole_number(lines, "patch id", 0, INT32_MAX, &id));
    scenario_step step = {.is_patch = true, .patch = ng_table_get(&self->patch_ids, (uint64_t)id)};
    size_t place = step.patch;
    if (place >= self->patches.count)
        return SOURCE_FAIL(lines->from, word_spot(lines), "the patch file has no patch %d", id);
    NG_TRY(ng_next_whole_number(lines, "x", 0, self->width - self->patches.items[place].width, &step.corner.i));
    NG_TRY(ng_next_whole_number(lines, "y", 0, self->depth - self->patches.items[place].depth, &step.corner.k));
    return add_step(self, lines, step);
}

ng_status ng_scenario_read(ng_scenario *made, source *from) {
    *made = (ng_scenario){.map_name = {.allocator = from->content.allocator}};
    line_reader lines = lines_of(from);
    const char *word = ng_next_filled_line(&lines);
    int32_t version;
    if (!word || !is_same_in_any_case(word, "version"))
        return SOURCE_FAIL(from, word_spot(&lines), "a scenario starts with 'version 1' or 'version 2'");
    NG_TRY(ng_next_whole_number(&lines, "version", 1, 2, &version));
    made->is_changing = version == 2;
    if (made->is_changing) NG_TRY(read_changing_header(made, &lines));
    while (ng_next_filled_line(&lines))
        NG_TRY(made->is_changing ? read_command(made, &lines) : read_fixed_line(made, &lines));
    return made->steps.count > 0 ? NG_OK : SOURCE_FAIL(from, word_spot(&lines), "the scenario has no queries");
}

void ng_scenario_free(ng_scenario *self, const ng_allocator *allocator) {
    ng_text_free(&self->map_name);
    ng_release(allocator, self->steps.items);
    ng_release(allocator, self->patches.items);
    ng_release(allocator, self->patch_tiles.tiles.items);
    ng_table_free(&self->patch_ids, allocator);
}

ng_status ng_scenario_load(const char *file, ng_scenario **scenario, ng_error *error) {
    NG_REQUIRE(file, error);
    NG_REQUIRE(scenario, error);
    ng_scenario *made = ng_allocate_zeroed(NULL, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    source from;
    bool guessed;
    ng_status status = ng_source_read(&from, file, NULL, error);
    if (status == NG_OK) status = ng_source_decode(&from, &guessed);
    if (status == NG_OK) status = ng_scenario_read(made, &from);
    ng_text_free(&from.content);
    if (status == NG_OK)
        *scenario = made;
    else
        ng_scenario_destroy(made);
    return status;
}

void ng_scenario_destroy(ng_scenario *scenario) {
    if (scenario) ng_scenario_free(scenario, NULL);
    ng_release(NULL, scenario);
}

void ng_scenario_get_info(const ng_scenario *scenario, ng_scenario_info *info, size_t size) {
    ng_scenario_info ours = {0};
    if (scenario) ours = (ng_scenario_info){0, (uint32_t)scenario->steps.count, scenario->width, scenario->depth};
    ng_struct_export(info, size, &ours, sizeof ours);
}

const char *ng_scenario_map_name(const ng_scenario *scenario) {
    return scenario && !scenario->is_changing ? text_string(&scenario->map_name) : NULL;
}

static const patch *patch_of(const ng_scenario *self, uint32_t number) {
    bool is_patch = self && number < self->steps.count && self->steps.items[number].is_patch;
    return is_patch ? &self->patches.items[self->steps.items[number].patch] : NULL;
}

ng_status ng_scenario_get_step(const ng_scenario *scenario, uint32_t number, ng_scenario_step *step, size_t size,
                               ng_error *error) {
    NG_REQUIRE(scenario, error);
    NG_REQUIRE(step, error);
    if (number >= scenario->steps.count) return NG_REFUSE(error, "number: the scenario has no step %u", number);
    const scenario_step *stored = &scenario->steps.items[number];
    const patch *pasted = patch_of(scenario, number);
    ng_scenario_step ours = {
        .kind = NG_STEP_QUERY, .start = stored->start, .goal = stored->goal, .length = stored->length};
    if (pasted)
        ours = (ng_scenario_step){.kind = NG_STEP_PATCH,
                                  .cells = {stored->corner.i, stored->corner.k, pasted->width, pasted->depth}};
    ng_struct_export(step, size, &ours, sizeof ours);
    return NG_OK;
}

const uint8_t *ng_scenario_patch(const ng_scenario *scenario, uint32_t number) {
    const patch *pasted = patch_of(scenario, number);
    return pasted ? scenario->patch_tiles.tiles.items + pasted->first_tile : NULL;
}
