/* XML through Expat, as a tree of elements. */
#ifndef NG_IO_XML_H
#define NG_IO_XML_H

#include "scene/io/source.h"

/* Those inside it follow it. Its strings are offsets among the document's. */
typedef struct xml_element {
    uint32_t tag;     /* Without its namespace's prefix. Then come each attribute's name and value, and then "". */
    uint32_t content; /* The text before its first child. */
    uint32_t size;    /* Elements from this one to the end of its last child. */
    uint32_t parent;
    spot at;
} xml_element;

typedef struct xml_document {
    NG_ARRAY(xml_element) elements; /* The root first. */
    text strings;
} xml_document;

/* Free it even when this fails. */
ng_status ng_xml_read(xml_document *made, source *from);
void ng_xml_free(xml_document *self);
/* "" if it has none, or `element` is NULL. */
const char *ng_xml_attribute(const xml_document *self, const xml_element *element, const char *name);
/* The next child after `child` with this tag, or with any for NULL. Either element may be NULL, as is the answer. */
const xml_element *ng_xml_next(const xml_document *self, const xml_element *parent, const xml_element *child,
                               const char *tag);

static inline const char *xml_tag(const xml_document *self, const xml_element *element) {
    return self->strings.items + element->tag;
}

static inline uint32_t xml_number(const xml_document *self, const xml_element *element) {
    return (uint32_t)(element - self->elements.items);
}

/* "" for NULL. */
static inline const char *xml_content(const xml_document *self, const xml_element *element) {
    return element ? self->strings.items + element->content : "";
}

#endif
