/* Saving the meshes of a world's obstacles, each once. */
#ifndef NG_SAVE_MESHES_H
#define NG_SAVE_MESHES_H

#include "core/save/archive.h"
#include "core/world/world.h"

typedef struct listed_mesh {
    ng_mesh *mesh;
    size_t number; /* In the archive. */
} listed_mesh;

/* When reading it is in the order of the archive, and has a share in each. When writing, in the order of addresses. */
typedef NG_ARRAY(listed_mesh) mesh_list;

void ng_write_meshes(archive *out, const ng_world *world, mesh_list *list);
size_t ng_number_of_mesh(const mesh_list *list, const ng_mesh *mesh);
void ng_read_meshes(archive *in, mesh_list *list);

#endif
