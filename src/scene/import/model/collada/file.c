#include "scene/import/model/collada/file.h"

static void begin_key(collada_file *self, const char *tag) {
    self->key.count = 0;
    text_add(&self->key, tag);
    text_add_char(&self->key, ' ');
}

ng_status ng_collada_open(collada_file *made, source *from, instance_list *instances) {
    const ng_allocator *allocator = from->content.allocator;
    *made = (collada_file){
        .from = from, .ids = empty_name_table(allocator), .key = {.allocator = allocator}, .instances = instances};
    NG_TRY(ng_xml_read(&made->xml, from));
    if (!is_same_text(xml_tag(&made->xml, made->xml.elements.items), "COLLADA"))
        return SOURCE_FAIL(from, WHOLE_FILE, "this is XML, but not COLLADA");
    /* Backwards, so that the first with an id keeps it. */
    for (size_t n = made->xml.elements.count; n-- > 0;) {
        const xml_element *each = &made->xml.elements.items[n];
        const char *id = ng_xml_attribute(&made->xml, each, "id");
        if (!*id) continue;
        begin_key(made, xml_tag(&made->xml, each));
        text_add(&made->key, id);
        if (made->key.failed || !ng_name_table_set(&made->ids, made->key.items, (uint32_t)n))
            return NG_OUT_OF_MEMORY(from->error);
    }
    return NG_OK;
}

void ng_collada_close(collada_file *self) {
    ng_xml_free(&self->xml);
    ng_name_table_free(&self->ids);
    ng_text_free(&self->key);
}

/* An id with a blank in it is escaped by some exporters, and one with a percent sign is not by others. */
const xml_element *ng_collada_look_up(collada_file *self, const char *url, const char *tag) {
    url += *url == '#';
    for (int is_escaped = 0; is_escaped < 2; is_escaped++) {
        begin_key(self, tag);
        if (is_escaped)
            ng_text_add_uri_path(&self->key, url);
        else
            text_add(&self->key, url);
        uint32_t number = self->key.failed ? TABLE_NONE : ng_name_table_get(&self->ids, self->key.items);
        if (number != TABLE_NONE) return &self->xml.elements.items[number];
    }
    return NULL;
}

ng_status ng_collada_find(collada_file *self, const xml_element *user, const char *attribute, const char *tag,
                          const xml_element **found) {
    const char *url = ng_xml_attribute(&self->xml, user, attribute);
    *found = ng_collada_look_up(self, url, tag);
    if (*found) return NG_OK;
    if (self->key.failed) return NG_OUT_OF_MEMORY(self->from->error);
    if (*url != '#' && strchr(url, '#'))
        return COLLADA_FAIL(self, user, "'%.200s' is in another file; export the model as one file", url);
    return COLLADA_FAIL(self, user, "the file has no <%s> '%.200s'", tag, url);
}

ng_status ng_collada_find_input(const collada_file *self, const xml_element *parent, const char *semantic,
                                const xml_element **found) {
    NG_TRY(ng_count_steps(self->instances, parent->size));
    for (*found = NULL; (*found = ng_xml_next(&self->xml, parent, *found, "input"));) {
        if (is_same_text(ng_xml_attribute(&self->xml, *found, "semantic"), semantic)) return NG_OK;
    }
    return COLLADA_FAIL(self, parent, "this <%.60s> has no input for %s", xml_tag(&self->xml, parent), semantic);
}

/* The nearest first, as some exporters give the sources of every mesh the same ids. */
static ng_status find_near(collada_file *self, const xml_element *user, const xml_element *scope, const char *tag,
                           const xml_element **found) {
    const char *url = ng_xml_attribute(&self->xml, user, "source");
    NG_TRY(ng_count_steps(self->instances, scope->size));
    for (*found = NULL; *url && (*found = ng_xml_next(&self->xml, scope, *found, tag));) {
        if (is_same_text(ng_xml_attribute(&self->xml, *found, "id"), url + 1)) return NG_OK;
    }
    return ng_collada_find(self, user, "source", tag, found);
}

ng_status ng_collada_find_source(collada_file *self, const xml_element *parent, const char *semantic,
                                 const xml_element **found) {
    const xml_element *input;
    NG_TRY(ng_collada_find_input(self, parent, semantic, &input));
    return find_near(self, input, &self->xml.elements.items[parent->parent], "source", found);
}

ng_status ng_collada_count(const collada_file *self, const xml_element *element, const char *attribute, size_t fallback,
                           size_t *count) {
    const char *word = ng_xml_attribute(&self->xml, element, attribute);
    size_t length = next_word_length(&word);
    double number;
    *count = fallback;
    if (length == 0) return NG_OK;
    if (!ng_parse_model_number(word, length, &number) || number < 0 || number > INT32_MAX)
        return COLLADA_FAIL(self, element, "%s must be a whole number from 0, not '%.60s'", attribute, word);
    *count = (size_t)number;
    return NG_OK;
}

ng_status ng_collada_numbers(const collada_file *self, const xml_element *element, collada_numbers *numbers) {
    const char *at = xml_content(&self->xml, element);
    numbers->count = 0;
    NG_TRY(ng_count_steps(self->instances, (double)strlen(at) / 2));
    for (size_t length; (length = next_word_length(&at)) > 0; at += length) {
        double number;
        if (!ng_parse_model_number(at, length, &number))
            return COLLADA_FAIL(self, element, "this <%.60s> holds '%.*s', where it needs a finite number",
                                xml_tag(&self->xml, element), (int)NG_MIN(length, 60), at);
        if (!NG_APPEND(self->from->content.allocator, *numbers, number)) return NG_OUT_OF_MEMORY(self->from->error);
    }
    return NG_OK;
}

/* Of a point's three numbers. A parameter with no name is passed over. */
static void find_columns(const collada_file *self, const xml_element *accessor, size_t columns[3]) {
    size_t column = 0, named[3], count = 0;
    for (const xml_element *each = NULL; count < 3 && (each = ng_xml_next(&self->xml, accessor, each, "param"));
         column++) {
        if (*ng_xml_attribute(&self->xml, each, "name")) named[count++] = column;
    }
    if (count == 3) memcpy(columns, named, sizeof named);
}

ng_status ng_collada_read_source(collada_file *self, const xml_element *source_element, size_t width,
                                 collada_numbers *numbers) {
    const xml_element *accessor =
        collada_child(self, collada_child(self, source_element, "technique_common"), "accessor");
    const xml_element *array = collada_child(self, source_element, "float_array");
    size_t offset, stride, count, columns[16] = {0};
    if (!accessor) return COLLADA_FAIL(self, source_element, "this <source> has no <accessor>");
    if (!array) array = collada_child(self, source_element, "int_array");
    if (!array) NG_TRY(ng_collada_find(self, accessor, "source", "float_array", &array));
    NG_TRY(ng_count_steps(self->instances, source_element->size));
    NG_TRY(ng_collada_numbers(self, array, numbers));
    NG_TRY(ng_collada_count(self, accessor, "offset", 0, &offset));
    NG_TRY(ng_collada_count(self, accessor, "stride", width, &stride));
    for (size_t n = 0; n < width; n++) columns[n] = n;
    if (width == 3) find_columns(self, accessor, columns);
    size_t last = columns[width - 1];
    if (stride <= last) return COLLADA_FAIL(self, accessor, "this <accessor> needs a stride of at least %zu", last + 1);
    size_t held = numbers->count > offset + last ? (numbers->count - offset - last - 1) / stride + 1 : 0;
    /* Some exporters count numbers and not items. An index past what is held is refused where it is used. */
    NG_TRY(ng_collada_count(self, accessor, "count", held, &count));
    numbers->count = NG_MIN(count, held) * width;
    for (size_t n = 0; n < numbers->count; n++)
        numbers->items[n] = numbers->items[offset + n / width * stride + columns[n % width]];
    return NG_OK;
}
