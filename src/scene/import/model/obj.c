#include "scene/import/model/obj.h"
#include "scene/io/spelling.h"

/* Stands for the newline of a continued line. Decoding has left none of these in the text. */
#define CONTINUED '\r'

typedef struct obj_reader {
    const source *from;
    skip_list *skip;
    triangle_list *into;
    model_tree *tree;
    char *line; /* The start of the line that `rest` is on. */
    char *rest; /* What is left of the statement. */
    char *word; /* The last that was taken from it. */
    uint32_t line_number;
    spot word_at;
    bool is_unended; /* The statement is the file's last, and has no newline. */
    bool skips_object, skips_group;
} obj_reader;

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == CONTINUED;
}

static bool is_in_comment(const char *content, const char *at) {
    while (at > content && *at != '\n' && *at != CONTINUED && *at != '#') at--;
    return *at == '#';
}

/* A comment that ends in a backslash is a Windows path, and continues nothing. */
static void join_continued_lines(char *content) {
    for (char *at = strchr(content, '\\'); at; at = strchr(at + 1, '\\')) {
        char *end = at + 1 + strspn(at + 1, " \t");
        if (*end != '\n' || is_in_comment(content, at)) continue;
        *at = ' ';
        *end = CONTINUED;
    }
}

/* The words from `at` to the end of the statement, or to its comment. */
static size_t count_words(const char *at) {
    size_t count = 0;
    for (; *at && *at != '\n' && !(*at == '#' && is_blank(at[-1])); at++) count += !is_blank(*at) && is_blank(at[-1]);
    return count;
}

static ng_status reserve_ahead(const char *content, triangle_list *into) {
    double point_count = 0;
    double triangle_count = 0;
    for (const char *at = content; *at; at += *at == '\n') {
        while (is_blank(*at)) at++;
        if (at[0] == 'v' && is_blank(at[1])) point_count++;
        if (at[0] == 'f' && is_blank(at[1])) triangle_count += fmax((double)count_words(at + 1) - 2, 0);
        at += strcspn(at, "\n");
    }
    return ng_triangles_reserve(into, point_count, triangle_count);
}

static void pass_character(obj_reader *self) {
    if (*self->rest++ != CONTINUED) return;
    self->line = self->rest;
    self->line_number++;
}

/* NULL at the end of the statement, or at its comment. */
static char *next_word(obj_reader *self) {
    while (is_blank(*self->rest)) pass_character(self);
    self->word = self->rest;
    self->word_at = (spot){self->line_number, (uint32_t)(self->word - self->line) + 1};
    if (!*self->word || *self->word == '#') return NULL;
    while (*self->rest && !is_blank(*self->rest)) self->rest++;
    char *end = self->rest;
    if (*end) pass_character(self);
    *end = '\0';
    return self->word;
}

static ng_status refuse_as_cut_off(const obj_reader *self) {
    return SOURCE_FAIL(self->from, self->word_at, "the file ends in the middle of a line; is it cut off?");
}

static ng_status read_point(obj_reader *self) {
    spot at = self->word_at;
    double numbers[3];
    for (size_t n = 0; n < NG_COUNT(numbers); n++) {
        if (!next_word(self)) return SOURCE_FAIL(self->from, self->word_at, "a point needs three numbers");
        if (!ng_parse_number(self->word, &numbers[n]))
            return SOURCE_FAIL(self->from, self->word_at, "a point needs finite numbers, not '%.60s'%s", self->word,
                               strchr(self->word, ',') ? "; the decimal mark is a point" : "");
    }
    return ng_triangles_add_point(self->into, (ng_vec3){numbers[0], numbers[1], numbers[2]}, at);
}

/* A corner is `v`, `v/vt`, `v//vn` or `v/vt/vn`, where `v` counts from 1, or back from the last point so far. */
static ng_status read_corner(obj_reader *self) {
    const char *at = self->word + (*self->word == '-' || *self->word == '+');
    const char *digits = at;
    size_t count = self->into->points.count;
    uint64_t number = 0;
    for (; is_digit(*at); at++) number = NG_MIN(number, UINT32_MAX) * 10 + (uint64_t)(*at - '0');
    if (at == digits || (*at && *at != '/'))
        return SOURCE_FAIL(self->from, self->word_at, "a face needs the numbers of points, not '%.60s'", self->word);
    if (number == 0 || number > count)
        return SOURCE_FAIL(self->from, self->word_at,
                           "the index %.*s is out of range: points count from 1, and there are %zu so far",
                           (int)NG_MIN(at - self->word, 60), self->word, count);
    return triangles_add_corner(self->into, (uint32_t)(*self->word == '-' ? count - number : number - 1));
}

static size_t count_slashes(const char *corner) {
    size_t count = 0;
    for (; *corner; corner++) count += *corner == '/';
    return count;
}

static ng_status read_face(obj_reader *self) {
    spot at = self->word_at;
    const char *first = next_word(self);
    for (const char *corner = first; corner; corner = next_word(self)) {
        if (self->is_unended && count_slashes(corner) < count_slashes(first)) return refuse_as_cut_off(self);
        NG_TRY(read_corner(self));
    }
    if (self->into->face.count < 3)
        return self->is_unended ? refuse_as_cut_off(self) : SOURCE_FAIL(self->from, at, "a face needs three corners");
    if (!self->skips_object && !self->skips_group) return ng_triangles_end_face(self->into, at);
    self->into->face.count = 0;
    return NG_OK;
}

/* A name may have blanks in it. */
static bool skips_whole_name(obj_reader *self) {
    return ng_skip_list_matches(self->skip, ng_trim(self->rest));
}

static ng_status begin_group(model_tree *tree, const char *name) {
    return ng_begin_part(tree, *name ? name : "default", NO_PART, UNMOVED, tree->triangles.indices.count);
}

/* Faces may be in several groups at once. */
static ng_status read_groups(obj_reader *self) {
    self->skips_group = skips_whole_name(self);
    if (self->tree) return begin_group(self->tree, ng_trim(self->rest));
    while (next_word(self)) self->skips_group |= ng_skip_list_matches(self->skip, self->word);
    return NG_OK;
}

static ng_status read_statement(obj_reader *self) {
    const char *keyword = next_word(self);
    if (!keyword) return NG_OK;
    /* No face is left to use it. */
    if (keyword[0] == 'v' && self->is_unended && self->into->indices.count > 0) return refuse_as_cut_off(self);
    if (keyword[1]) return NG_OK;
    switch (keyword[0]) {
    case 'v':
        return read_point(self);
    case 'f':
        return read_face(self);
    case 'o':
        self->skips_object = skips_whole_name(self);
        self->skips_group = false;
        return NG_OK;
    case 'g':
        return read_groups(self);
    default:
        return NG_OK;
    }
}

ng_status ng_read_obj(source *from, skip_list *skip, triangle_list *into, model_tree *tree) {
    bool is_windows_1252;
    NG_TRY(ng_source_decode(from, &is_windows_1252));
    join_continued_lines(from->content.items);
    NG_TRY(reserve_ahead(from->content.items, into));
    obj_reader self = {.from = from, .skip = skip, .into = into, .tree = tree, .rest = from->content.items};
    if (tree) NG_TRY(begin_group(tree, ""));
    for (char *next = self.rest; *next;) {
        char *end = next + strcspn(next, "\n");
        self.line = self.rest = next;
        self.line_number++;
        self.is_unended = !*end;
        next = self.is_unended ? end : end + 1;
        *end = '\0';
        NG_TRY(read_statement(&self));
        while (self.rest < end) pass_character(&self);
    }
    return NG_OK;
}
