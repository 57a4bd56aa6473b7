#include "scene/import/model/stl.h"

#include "scene/import/model/placement.h"
#include "scene/io/bytes.h"

enum { COUNT_AT = 80, TRIANGLES_AT = 84, TRIANGLE_BYTES = 50, NORMAL_BYTES = 12 };

static ng_status add_corner(triangle_list *into, const double numbers[3], spot at) {
    NG_TRY(ng_triangles_add_point(into, vec3_of(numbers), at));
    return triangles_add_corner(into, (uint32_t)into->points.count - 1);
}

static bool is_padding(const char *bytes, size_t size) {
    return size % TRIANGLE_BYTES != 0 || size == 0 || memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* A writer that streams its triangles may leave the count at 0. */
static ng_status count_triangles(const source *from, size_t *count) {
    size_t size = from->content.count;
    if (size < TRIANGLES_AT) return SOURCE_FAIL(from, WHOLE_FILE, "this is not an STL file, or it is cut off");
    size_t held = (size - TRIANGLES_AT) / TRIANGLE_BYTES;
    size_t claimed = source_little_endian_at(from, COUNT_AT);
    if (claimed > held)
        return SOURCE_FAIL(from, WHOLE_FILE, "the file is cut off: it has %zu of its %.0f bytes", size,
                           TRIANGLES_AT + TRIANGLE_BYTES * (double)claimed);
    size_t end = TRIANGLES_AT + TRIANGLE_BYTES * claimed;
    *count = claimed > 0 ? claimed : held;
    if (claimed == 0 || is_padding(from->content.items + end, size - end)) return NG_OK;
    return SOURCE_FAIL(from, WHOLE_FILE, "its header counts %zu triangles, and it holds %zu", claimed, held);
}

static ng_status read_binary(const source *from, triangle_list *into) {
    size_t count;
    NG_TRY(count_triangles(from, &count));
    NG_TRY(ng_triangles_reserve(into, 3.0 * (double)count, (double)count));
    for (size_t n = 0; n < count; n++) {
        const uint8_t *bytes = (const uint8_t *)from->content.items + TRIANGLES_AT + TRIANGLE_BYTES * n + NORMAL_BYTES;
        double numbers[9];
        for (size_t each = 0; each < 9; each++) numbers[each] = number_at(bytes + 4 * each, NUMBER_FLOAT32);
        for (size_t corner = 0; corner < 3; corner++) NG_TRY(add_corner(into, numbers + 3 * corner, WHOLE_FILE));
        NG_TRY(ng_triangles_end_face(into, WHOLE_FILE));
    }
    return NG_OK;
}

typedef struct text_reader {
    line_reader lines;
    skip_list *skip;
    triangle_list *into;
    bool is_in_solid, is_skipped;
} text_reader;

static ng_status read_vertex(text_reader *self) {
    double numbers[3];
    for (size_t n = 0; n < NG_COUNT(numbers); n++) {
        const char *word = ng_next_word(&self->lines);
        if (!word) word = ng_next_filled_line(&self->lines);
        if (!word) return SOURCE_FAIL(self->lines.from, word_spot(&self->lines), "the file is cut off");
        if (!ng_parse_model_number(word, strlen(word), &numbers[n]))
            return SOURCE_FAIL(self->lines.from, word_spot(&self->lines),
                               "a coordinate must be a finite number, not '%.60s'", word);
    }
    return self->is_skipped ? NG_OK : add_corner(self->into, numbers, word_spot(&self->lines));
}

static ng_status end_facet(text_reader *self) {
    size_t count = self->into->face.count;
    if (count == 0) return NG_OK;
    if (count < 3) return SOURCE_FAIL(self->lines.from, word_spot(&self->lines), "a facet needs three corners");
    return ng_triangles_end_face(self->into, word_spot(&self->lines));
}

/* A solid's name is the rest of its line, unless the whole file is one line. */
static const char *take_name(line_reader *lines) {
    if (lines->number == 1 && !*lines->next_line) return "";
    char *name = lines->rest;
    lines->rest += strlen(name);
    return ng_trim(name);
}

static ng_status read_word(text_reader *self, const char *word) {
    if (is_same_in_any_case(word, "vertex")) return read_vertex(self);
    if (is_same_in_any_case(word, "endloop") || is_same_in_any_case(word, "endfacet")) return end_facet(self);
    if (is_same_in_any_case(word, "facet")) self->is_in_solid = true;
    bool begins = is_same_in_any_case(word, "solid");
    bool is_split_end = is_same_in_any_case(word, "end") && starts_with(self->lines.rest, "solid");
    if (!begins && !is_split_end && !is_same_in_any_case(word, "endsolid")) return NG_OK;
    const char *name = take_name(&self->lines);
    self->is_in_solid = begins;
    self->is_skipped = begins && ng_skip_list_matches(self->skip, name);
    return end_facet(self);
}

static ng_status read_text(source *from, skip_list *skip, triangle_list *into) {
    bool is_guessed;
    NG_TRY(ng_source_decode(from, &is_guessed));
    text_reader self = {.lines = lines_of(from), .skip = skip, .into = into, .is_in_solid = true};
    while (ng_next_line(&self.lines)) {
        for (const char *word; (word = ng_next_word(&self.lines));) NG_TRY(read_word(&self, word));
    }
    if (!self.is_in_solid) return NG_OK;
    return SOURCE_FAIL(from, WHOLE_FILE, "this is not an STL file, or it is cut off: it has no 'endsolid'");
}

/* A binary file may start with "solid" too, but the top byte of its count is 0. Text has zeros only as padding. */
ng_status ng_read_stl(source *from, skip_list *skip, triangle_list *into) {
    const char *content = from->content.items;
    size_t length = strlen(content);
    bool is_wide = starts_with(content, "\xff\xfe") || starts_with(content, "\xfe\xff");
    if (from->content.count >= TRIANGLES_AT &&
        from->content.count == TRIANGLES_AT + TRIANGLE_BYTES * (uint64_t)source_little_endian_at(from, COUNT_AT))
        is_wide = false;
    if (!is_wide && length < from->content.count && length < TRIANGLES_AT) return read_binary(from, into);
    if (!is_wide && strstr(content, "endsolid")) from->content.count = length;
    return read_text(from, skip, into);
}
