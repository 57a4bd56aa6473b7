/* A model as its tree of nodes, each with its own triangles, as an engine shows it. */
#ifndef NG_IMPORT_MODEL_PARTS_H
#define NG_IMPORT_MODEL_PARTS_H

#include "scene/import/model/placement.h"
#include "scene/import/model/triangles.h"

#define NO_PART UINT32_MAX

typedef struct model_part {
    size_t name;     /* Its offset in `names`. */
    uint32_t parent; /* An earlier part, or NO_PART. */
    placement place; /* Within its parent, with y up. */
    size_t first_index, index_count;
    bool is_skinned;
} model_part;

/* In an OBJ each run of a group's faces is a part, so names may repeat. */
typedef struct model_tree {
    triangle_list triangles; /* Each part's are in its own space. */
    text names;
    NG_ARRAY(model_part) parts;
    double unit; /* In metres. */
} model_tree;

/* It gets the triangles from `first_index` to where the next part begins. */
ng_status ng_begin_part(model_tree *self, const char *name, uint32_t parent, placement place, size_t first_index);
/* After the last part's triangles. */
void ng_end_parts(model_tree *self);
void ng_model_tree_free(model_tree *self);

static inline const char *part_name(const model_tree *self, uint32_t part) {
    return self->names.items + self->parts.items[part].name;
}

#endif
