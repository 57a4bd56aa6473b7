/* The names of the parts of a model that are left out, and which of them the model has. */
#ifndef NG_IMPORT_MODEL_SKIP_LIST_H
#define NG_IMPORT_MODEL_SKIP_LIST_H

#include "scene/io/name_table.h"
#include "scene/scene.h"

typedef struct skip_list {
    name_table names; /* Each has the value 1 once a part has matched it. */
    size_t match_count;
} skip_list;

/* Each of `names` ends in a newline. False when there is no memory; free the list even then. */
bool ng_skip_list_create(skip_list *made, const ng_allocator *allocator, const char *names);
void ng_skip_list_free(skip_list *self);
bool ng_skip_list_matches(skip_list *self, const char *name);
/* Warns of each name that nothing has matched. */
ng_status ng_skip_list_warn(const skip_list *self, ng_scene *scene, const source *from);

#endif
