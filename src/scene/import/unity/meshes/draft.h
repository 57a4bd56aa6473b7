/* A mesh while its triangles are gathered, in Unity's space. */
#ifndef NG_IMPORT_UNITY_MESHES_DRAFT_H
#define NG_IMPORT_UNITY_MESHES_DRAFT_H

#include "scene/import/model/triangles.h"
#include "scene/import/unity/unity.h"

/* Its faults become the mesh's reason for being unread. It must not move. */
typedef struct mesh_draft {
    unity_project *project;
    source from;
    ng_error fault;
    triangle_list triangles;
} mesh_draft;

#define DRAFT_FAIL(self, ...) SOURCE_FAIL(&(self)->from, WHOLE_FILE, __VA_ARGS__)

void ng_begin_draft(mesh_draft *made, unity_project *project);
/* Rounded to the digits that a float has, so that a converted scene is short. */
ng_status ng_draft_add_point(mesh_draft *self, ng_vec3 point);
/* By the numbers of three points, which are checked. */
ng_status ng_draft_join(mesh_draft *self, double a, double b, double c);
/* Of three or more new points in a ring, as a fan. */
ng_status ng_draft_add_face(mesh_draft *self, const ng_vec3 *corners, size_t count);
/* Adds it to the project's meshes, read or not as `status` says, and frees the draft. */
ng_status ng_finish_draft(mesh_draft *self, ng_status status, uint32_t *mesh);
/* Adds one that cannot be read. */
ng_status ng_add_unread_mesh(unity_project *project, const char *reason, uint32_t *mesh);

#endif
