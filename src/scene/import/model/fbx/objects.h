/* The objects of an FBX that shape a model, their properties, and which is connected to which. */
#ifndef NG_IMPORT_MODEL_FBX_OBJECTS_H
#define NG_IMPORT_MODEL_FBX_OBJECTS_H

#include "scene/import/model/fbx/records.h"
#include "scene/io/table.h"

typedef enum fbx_kind {
    FBX_OTHER,
    FBX_NODE,
    FBX_MESH,
    FBX_CURVED_SURFACE,
    FBX_SKIN,
    FBX_CLUSTER, /* The points that follow one joint. */
    FBX_BLEND,
    FBX_BLEND_CHANNEL,
    FBX_SHAPE
} fbx_kind;

typedef struct fbx_object {
    const fbx_record *record;
    fbx_kind kind;
    uint32_t first_connection, last_connection; /* To its children. Each counts from 1. */
    uint32_t number;                            /* Among the nodes or the meshes that are read, from 1. */
} fbx_object;

typedef struct fbx_connection {
    uint32_t child, next;
} fbx_connection;

typedef struct fbx_graph {
    fbx_file file;
    NG_ARRAY(fbx_object) objects; /* The root node first. */
    NG_ARRAY(fbx_connection) connections;
    table numbers; /* Of the objects, by their ids. */
} fbx_graph;

typedef struct fbx_property {
    const char *name;
    size_t count; /* Of numbers. */
    size_t offset;
} fbx_property;

/* Close it even when this fails. */
ng_status ng_fbx_read_graph(fbx_graph *made, source *from, instance_list *instances);
void ng_fbx_close_graph(fbx_graph *self);
/* The next child of this kind, or NULL. `cursor` starts at 0. Adds to the count of steps, which the caller checks. */
fbx_object *ng_fbx_next_child(const fbx_graph *self, const fbx_object *parent, fbx_kind kind, uint32_t *cursor);
/* Writes the doubles of each listed property that a record has, at their offsets in `into`. The record may be NULL. */
void ng_fbx_read_properties(const fbx_file *file, const fbx_record *record, const fbx_property *wanted, size_t count,
                            void *into);
/* Adds an object's name, without its class. */
void ng_fbx_add_name(const fbx_file *file, const fbx_object *object, text *into);

#endif
