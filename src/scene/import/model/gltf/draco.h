/* A glTF's Draco meshes. That library trusts its input, so all are unpacked together in a child process. */
#ifndef NG_IMPORT_MODEL_GLTF_DRACO_H
#define NG_IMPORT_MODEL_GLTF_DRACO_H

#include "scene/import/model/gltf/accessors.h"
#include "scene/import/model/gltf/codecs.h"

typedef struct draco_set {
    NG_ARRAY(struct draco_primitive) primitives;
    table numbers;                        /* By the addresses of their JSON. */
    NG_ARRAY(draco_attribute) attributes; /* Each primitive's in turn. */
    NG_ARRAY(const char *) names;         /* Of those. */
    void *shared;
    size_t shared_size;
} draco_set;

/* Free it even when this fails. */
ng_status ng_draco_unpack_all(draco_set *made, gltf_file *file);
void ng_draco_free(draco_set *self, const gltf_file *file);
/* Gives a primitive's attribute or, for a NULL name, its indices. False if Draco does not hold that. */
bool ng_draco_find(const draco_set *self, const gltf_item *primitive, const char *name, accessor *made);

#endif
