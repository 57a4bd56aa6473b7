/* What a glTF says of itself, for the faults that Assimp passes in silence or words badly. */
#ifndef NG_IMPORT_MODEL_GLTF_H
#define NG_IMPORT_MODEL_GLTF_H

#include "scene/scene.h"

typedef struct gltf_outline {
    table face_counts; /* Its keys are those of the file's primitives. Empty if they are not known. */
} gltf_outline;

/* Refuses a file that is cut off, over a limit, or packed in a way that is not read. Free the outline even then. */
ng_status ng_gltf_read_outline(gltf_outline *made, ng_scene *scene, const source *from, bool is_binary);
void ng_gltf_free_outline(gltf_outline *self, const ng_allocator *allocator);

/* Assimp drops the faces that have an index out of range, which leaves a count that the file does not have. */
static inline bool gltf_has_lost_faces(const gltf_outline *self, uint32_t face_count) {
    return self->face_counts.count > 0 && ng_table_get(&self->face_counts, face_count) == TABLE_NONE;
}

#endif
