/* A COLLADA file's elements by their ids, and the lists of numbers in them. */
#ifndef NG_IMPORT_MODEL_COLLADA_FILE_H
#define NG_IMPORT_MODEL_COLLADA_FILE_H

#include "scene/import/model/instances.h"
#include "scene/io/name_table.h"
#include "scene/io/xml.h"

typedef struct collada_file {
    const source *from;
    xml_document xml;
    name_table ids; /* Each after its tag, as exporters give one id to a node and to its mesh. */
    text key;
    instance_list *instances;
} collada_file;

typedef NG_ARRAY(double) collada_numbers;

#define COLLADA_FAIL(self, element, ...) SOURCE_FAIL((self)->from, (element)->at, __VA_ARGS__)

/* Close it even when this fails. */
ng_status ng_collada_open(collada_file *made, source *from, instance_list *instances);
void ng_collada_close(collada_file *self);
/* The element with this tag that a URL such as "#wall" names, or NULL. */
const xml_element *ng_collada_look_up(collada_file *self, const char *url, const char *tag);
/* The same for one of `user`'s attributes, where it must be there. */
ng_status ng_collada_find(collada_file *self, const xml_element *user, const char *attribute, const char *tag,
                          const xml_element **found);
/* The input of `parent` with this semantic, which must be there. */
ng_status ng_collada_find_input(const collada_file *self, const xml_element *parent, const char *semantic,
                                const xml_element **found);
/* The source that it names. */
ng_status ng_collada_find_source(collada_file *self, const xml_element *parent, const char *semantic,
                                 const xml_element **found);
ng_status ng_collada_count(const collada_file *self, const xml_element *element, const char *attribute, size_t fallback,
                           size_t *count);
/* Replaces `numbers` with those of an element's text, or with none for NULL. */
ng_status ng_collada_numbers(const collada_file *self, const xml_element *element, collada_numbers *numbers);
/* Replaces `numbers` with the first `width` of each item of a source. */
ng_status ng_collada_read_source(collada_file *self, const xml_element *source_element, size_t width,
                                 collada_numbers *numbers);

static inline const xml_element *collada_child(const collada_file *self, const xml_element *parent, const char *tag) {
    return ng_xml_next(&self->xml, parent, NULL, tag);
}

#endif
