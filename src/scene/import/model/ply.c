#include "scene/import/model/ply.h"

#include "scene/import/model/placement.h"
#include "scene/io/bytes.h"

typedef enum ply_format { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_format;
typedef enum element_kind { VERTICES, FACES, STRIPS, OTHER_ELEMENT } element_kind;
/* The first three are the axes. */
enum { CORNERS = 3, OTHER_PROPERTY };

typedef struct ply_property {
    number_type type, count_type;
    bool is_list;
    int role;
} ply_property;

typedef struct ply_element {
    element_kind kind;
    int32_t count;
    size_t first_property, end_property;
    unsigned roles; /* A bit for each that it has. */
    size_t start;   /* Of its data, once that has been passed. */
} ply_element;

typedef struct ply_reader {
    source *from;
    triangle_list *into;
    ply_format format;
    NG_ARRAY(ply_element) elements;
    NG_ARRAY(ply_property) properties;
    byte_reader data;
} ply_reader;

/* The place of `word` among so many, or `count`. */
static size_t place_among(const char *word, const char *const *words, size_t count) {
    size_t n = 0;
    while (n < count && !(word && is_same_in_any_case(word, words[n]))) n++;
    return n;
}

static ng_status read_type(const line_reader *lines, number_type *type) {
    static const char *const names[] = {"char",   "uchar", "short",  "ushort",  "int",   "uint",
                                        "float",  "long",  "double", "int8",    "uint8", "int16",
                                        "uint16", "int32", "uint32", "float32", "int64", "float64"};
    size_t place = place_among(lines->word, names, NG_COUNT(names));
    *type = (number_type)(place % (NG_COUNT(names) / 2));
    if (place < NG_COUNT(names)) return NG_OK;
    return SOURCE_FAIL(lines->from, word_spot(lines), "'%.60s' is not one of PLY's types", lines->word);
}

static ng_status read_property(ply_reader *self, line_reader *lines) {
    static const char *const axes[] = {"x", "y", "z"}, *const corners[] = {"vertex_indices", "vertex_index"};
    if (self->elements.count == 0) return SOURCE_FAIL(self->from, word_spot(lines), "a property needs an element");
    ply_element *owner = &self->elements.items[self->elements.count - 1];
    ply_property made = {.is_list = ng_next_word(lines) && is_same_text(lines->word, "list"), .role = OTHER_PROPERTY};
    if (made.is_list) {
        ng_next_word(lines);
        NG_TRY(read_type(lines, &made.count_type));
        ng_next_word(lines);
    }
    NG_TRY(read_type(lines, &made.type));
    size_t axis = place_among(ng_next_word(lines), axes, NG_COUNT(axes));
    if (!made.is_list && axis < NG_COUNT(axes)) made.role = (int)axis;
    if (made.is_list && place_among(lines->word, corners, NG_COUNT(corners)) < NG_COUNT(corners)) made.role = CORNERS;
    owner->roles |= 1u << made.role;
    owner->end_property++;
    return NG_APPEND(self->from->content.allocator, self->properties, made) ? NG_OK
                                                                            : NG_OUT_OF_MEMORY(self->from->error);
}

static ng_status read_header_line(ply_reader *self, line_reader *lines) {
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    static const char *const kinds[] = {"vertex", "face", "tristrips"};
    if (is_same_text(lines->word, "property")) return read_property(self, lines);
    if (is_same_text(lines->word, "format")) {
        size_t format = place_among(ng_next_word(lines), formats, NG_COUNT(formats));
        if (format == NG_COUNT(formats))
            return SOURCE_FAIL(self->from, word_spot(lines), "'%.60s' is not one of PLY's formats", lines->word);
        self->format = (ply_format)format;
    } else if (is_same_text(lines->word, "element")) {
        ply_element made = {.kind = (element_kind)place_among(ng_next_word(lines), kinds, NG_COUNT(kinds)),
                            .first_property = self->properties.count,
                            .end_property = self->properties.count};
        NG_TRY(ng_next_whole_number(lines, "count", 0, INT32_MAX, &made.count));
        if (!NG_APPEND(self->from->content.allocator, self->elements, made)) return NG_OUT_OF_MEMORY(self->from->error);
    }
    return NG_OK;
}

static bool begins_line(const char *content, const char *word) {
    while (word > content && (word[-1] == ' ' || word[-1] == '\t')) word--;
    return word > content && (word[-1] == '\n' || word[-1] == '\r');
}

static ng_status read_header(ply_reader *self) {
    char *content = self->from->content.items;
    char *end = content;
    while ((end = strstr(end, "end_header")) && !begins_line(content, end)) end++;
    if (!end) return SOURCE_FAIL(self->from, WHOLE_FILE, "this is not a PLY file, or it is cut off in its header");
    const char *data = end + strcspn(end, "\r\n");
    self->data = (byte_reader){(const uint8_t *)content, (size_t)(data - content), self->from->content.count, false};
    *end = '\0';
    /* The data may begin with a newline, so the other lines tell how this one ends. */
    bytes_skip(&self->data, starts_with(data, "\r\n") && strstr(content, "\r\n") ? 2 : 1);
    for (char *at = content; (at = strchr(at, '\r'));) *at = '\n';
    line_reader lines = lines_of(self->from);
    while (ng_next_filled_line(&lines)) NG_TRY(read_header_line(self, &lines));
    return NG_OK;
}

/* NaN for a word that is no finite number, which matters only in a property that is used. */
static double take_number(ply_reader *self, number_type type) {
    byte_reader *data = &self->data;
    double number = NAN;
    if (self->format == PLY_LITTLE_ENDIAN) return bytes_take_number(data, type);
    if (self->format == PLY_BIG_ENDIAN) {
        uint8_t reversed[sizeof number] = {0};
        for (size_t n = size_of_number(type); n-- > 0;) reversed[n] = (uint8_t)bytes_take(data, 1);
        return number_at(reversed, type);
    }
    const char *start = self->from->content.items + data->at, *word = start;
    size_t length = next_word_length(&word);
    bytes_skip(data, length > 0 ? (size_t)(word - start) + length : UINT64_MAX);
    ng_parse_model_number(word, length, &number);
    return number;
}

static ng_status refuse_as_cut_off(const ply_reader *self) {
    return SOURCE_FAIL(self->from, WHOLE_FILE, "the file is cut off: it holds less than its header counts");
}

/* In a strip each corner makes a triangle with the two before it, and -1 begins another. */
static ng_status read_corners(ply_reader *self, element_kind kind, number_type type, size_t count) {
    triangle_list *into = self->into;
    double recent[3] = {0};
    for (size_t n = 0, run = 0; n < count; n++) {
        double index = take_number(self, type);
        if (self->data.is_overrun) return refuse_as_cut_off(self);
        if (kind == FACES) {
            NG_TRY(ng_triangles_add_index(into, 0, index, WHOLE_FILE));
            continue;
        }
        recent[run < 2 ? run : 2] = index;
        run = index == -1 ? 0 : run + 1;
        if (run < 3) continue;
        for (size_t each = 0; each < 3; each++) NG_TRY(ng_triangles_add_index(into, 0, recent[each], WHOLE_FILE));
        NG_TRY(ng_triangles_end_face(into, WHOLE_FILE));
        recent[1 - run % 2] = index;
    }
    return ng_triangles_end_face(into, WHOLE_FILE);
}

static ng_status read_item(ply_reader *self, const ply_element *element, element_kind kind) {
    double place[OTHER_PROPERTY + 1] = {0};
    for (size_t n = element->first_property; n < element->end_property; n++) {
        const ply_property *property = &self->properties.items[n];
        double count = property->is_list ? take_number(self, property->count_type) : 1;
        if (self->data.is_overrun || count > (double)self->data.end) return refuse_as_cut_off(self);
        if (!(count >= 0)) return SOURCE_FAIL(self->from, WHOLE_FILE, "a list has the length %g", count);
        if (property->role == CORNERS && (kind == FACES || kind == STRIPS)) {
            NG_TRY(read_corners(self, kind, property->type, (size_t)count));
            continue;
        }
        for (size_t left = (size_t)count; left > 0 && !self->data.is_overrun; left--)
            place[property->role] = take_number(self, property->type);
    }
    if (self->data.is_overrun) return refuse_as_cut_off(self);
    /* An item is a line, and some exporters put more on it than their header says. */
    if (self->format == PLY_TEXT) bytes_skip(&self->data, strcspn(self->from->content.items + self->data.at, "\n"));
    return kind == VERTICES ? ng_triangles_add_point(self->into, vec3_of(place), WHOLE_FILE) : NG_OK;
}

/* `kind` is the element's own, or OTHER_ELEMENT to pass over it. */
static ng_status read_element(ply_reader *self, const ply_element *element, element_kind kind) {
    if (element->count == 0 || element->first_property == element->end_property) return NG_OK;
    if ((size_t)element->count > self->data.end) return refuse_as_cut_off(self);
    if (kind == VERTICES && (element->roles & 7) != 7)
        return SOURCE_FAIL(self->from, WHOLE_FILE, "its vertices need the properties x, y and z");
    if (kind == VERTICES) NG_TRY(ng_triangles_reserve(self->into, element->count, 0));
    for (int32_t n = 0; n < element->count; n++) NG_TRY(read_item(self, element, kind));
    return NG_OK;
}

/* Faces may come before their vertices, and then wait for a second pass. */
static ng_status read_elements(ply_reader *self) {
    size_t first_vertices = 0;
    while (first_vertices < self->elements.count && self->elements.items[first_vertices].kind != VERTICES)
        first_vertices++;
    for (size_t n = 0; n < self->elements.count; n++) {
        ply_element *element = &self->elements.items[n];
        element->start = self->data.at;
        NG_TRY(read_element(self, element, n < first_vertices ? OTHER_ELEMENT : element->kind));
    }
    const char *content = self->from->content.items;
    while (self->data.at < self->data.end && strchr(" \t\r\n", content[self->data.at])) self->data.at++;
    if (self->data.at < self->data.end)
        return SOURCE_FAIL(self->from, WHOLE_FILE, "the file holds more than its header counts");
    for (size_t n = 0; n < first_vertices; n++) {
        self->data.at = self->elements.items[n].start;
        NG_TRY(read_element(self, &self->elements.items[n], self->elements.items[n].kind));
    }
    return NG_OK;
}

static ng_status refuse_point_cloud(const ply_reader *self) {
    for (size_t n = 0; n < self->elements.count; n++) {
        const ply_element *each = &self->elements.items[n];
        if ((each->kind == FACES || each->kind == STRIPS) && each->count > 0) return NG_OK;
    }
    return SOURCE_FAIL(self->from, WHOLE_FILE,
                       "this is a point cloud, with no faces; make a mesh of it first, as MeshLab or CloudCompare can");
}

ng_status ng_read_ply(source *from, triangle_list *into) {
    bool is_guessed;
    const char *format = strstr(from->content.items, "format ");
    if (!format || !starts_with(format, "format binary")) NG_TRY(ng_source_decode(from, &is_guessed));
    ply_reader self = {.from = from, .into = into};
    ng_status status = read_header(&self);
    if (status == NG_OK) status = refuse_point_cloud(&self);
    if (status == NG_OK) status = read_elements(&self);
    ng_release(from->content.allocator, self.elements.items);
    ng_release(from->content.allocator, self.properties.items);
    return status;
}
