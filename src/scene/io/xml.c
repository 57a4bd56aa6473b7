#include "scene/io/xml.h"

#include <navgrid/scene.h>

#include <expat.h>

typedef struct xml_builder {
    xml_document *made;
    XML_Parser parser;
    uint32_t open; /* The innermost element that has not ended. */
    bool is_in_content, is_whole, has_entities;
} xml_builder;

static void add_string(text *strings, const char *string) {
    ng_text_add_bytes(strings, string, strlen(string) + 1);
}

static spot spot_of(XML_Parser parser) {
    return (spot){(uint32_t)XML_GetCurrentLineNumber(parser), (uint32_t)XML_GetCurrentColumnNumber(parser) + 1};
}

static void end_content(xml_builder *self) {
    if (self->is_in_content) add_string(&self->made->strings, "");
    self->is_in_content = false;
}

static void XMLCALL on_start(void *context, const XML_Char *tag, const XML_Char **attributes) {
    xml_builder *self = context;
    text *strings = &self->made->strings;
    end_content(self);
    xml_element made = {.tag = (uint32_t)strings->count, .parent = self->open, .at = spot_of(self->parser)};
    add_string(strings, strchr(tag, ':') ? strchr(tag, ':') + 1 : tag);
    for (; *attributes; attributes++) add_string(strings, *attributes);
    add_string(strings, "");
    made.content = (uint32_t)strings->count;
    self->open = (uint32_t)self->made->elements.count;
    self->is_in_content = true;
    if (!NG_APPEND(strings->allocator, self->made->elements, made)) strings->failed = true;
    if (strings->failed) XML_StopParser(self->parser, XML_FALSE);
}

static void XMLCALL on_end(void *context, const XML_Char *tag) {
    xml_builder *self = context;
    (void)tag;
    if (self->made->strings.failed) return;
    end_content(self);
    xml_element *ended = &self->made->elements.items[self->open];
    ended->size = (uint32_t)self->made->elements.count - self->open;
    self->is_whole = self->open == 0;
    self->open = ended->parent;
}

static void XMLCALL on_text(void *context, const XML_Char *characters, int count) {
    xml_builder *self = context;
    if (self->is_in_content) ng_text_add_bytes(&self->made->strings, characters, (size_t)count);
}

/* Entities and default attributes, which multiply a small file, are declared there. */
static void XMLCALL on_doctype(void *context, const XML_Char *name, const XML_Char *system, const XML_Char *public,
                               int has_declarations) {
    xml_builder *self = context;
    (void)name, (void)system, (void)public;
    self->has_entities = has_declarations;
    if (has_declarations) XML_StopParser(self->parser, XML_FALSE);
}

static ng_status parse(xml_builder *self, const source *from) {
    XML_SetUserData(self->parser, self);
    XML_SetElementHandler(self->parser, on_start, on_end);
    XML_SetCharacterDataHandler(self->parser, on_text);
    XML_SetStartDoctypeDeclHandler(self->parser, on_doctype);
    const char *start = from->content.items + strspn(from->content.items, " \t\n");
    XML_Parse(self->parser, start, (int)strlen(start), XML_TRUE);
    enum XML_Error fault = XML_GetErrorCode(self->parser);
    if (self->made->strings.failed || fault == XML_ERROR_NO_MEMORY) return NG_OUT_OF_MEMORY(from->error);
    if (self->is_whole) return NG_OK;
    if (self->has_entities) return SOURCE_FAIL(from, spot_of(self->parser), "declarations in a DOCTYPE are not read");
    return SOURCE_FAIL(from, spot_of(self->parser), "the XML is damaged or cut off: %s", XML_ErrorString(fault));
}

ng_status ng_xml_read(xml_document *made, source *from) {
    *made = (xml_document){.strings = {.allocator = from->content.allocator}};
    bool is_guessed;
    NG_TRY(ng_source_decode(from, &is_guessed));
    xml_builder self = {.made = made, .parser = XML_ParserCreate("UTF-8")};
    if (!self.parser) return NG_OUT_OF_MEMORY(from->error);
    ng_status status = parse(&self, from);
    XML_ParserFree(self.parser);
    return status;
}

void ng_xml_free(xml_document *self) {
    ng_release(self->strings.allocator, self->elements.items);
    ng_text_free(&self->strings);
}

static const char *next_string(const char *string) {
    return string + strlen(string) + 1;
}

const char *ng_xml_attribute(const xml_document *self, const xml_element *element, const char *name) {
    for (const char *at = element ? next_string(xml_tag(self, element)) : ""; *at; at = next_string(next_string(at))) {
        if (is_same_text(at, name)) return next_string(at);
    }
    return "";
}

const xml_element *ng_xml_next(const xml_document *self, const xml_element *parent, const xml_element *child,
                               const char *tag) {
    if (!parent) return NULL;
    for (child = child ? child + child->size : parent + 1; child < parent + parent->size; child += child->size) {
        if (!tag || is_same_text(xml_tag(self, child), tag)) return child;
    }
    return NULL;
}
