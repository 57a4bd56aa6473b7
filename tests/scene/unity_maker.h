/* Writing a small Unity scene in the fixture project, one game object at a time. */
#ifndef NG_TESTS_SCENE_UNITY_MAKER_H
#define NG_TESTS_SCENE_UNITY_MAKER_H

#include "support.h"

#define UNWALKABLE_GRID "  unwalkableMask: {m_Bits: 256}\n  nodeRadius: 0.5\n"
#define BOX_OF(size) "--- !u!65\nBoxCollider:\n  m_Enabled: 1\n  m_Center: {x: 0, y: 0, z: 0}\n  m_Size: " size "\n"
#define SCRIPT_OF(fields) "--- !u!114\nMonoBehaviour:\n" fields
#define MESH_OF(reference) "--- !u!64\nMeshCollider:\n  m_Enabled: 1\n  m_Mesh: " reference "\n"

/* Zeros stand for no turn, a scale of 1 and no parent. */
typedef struct thing {
    const char *name;
    int layer, parent;
    bool is_inactive;
    ng_vec3 position, degrees, scale;
} thing;

void begin_scene(void);
/* The same with a grid script of cells of 1 about the origin, which has the id 10. */
void begin_grid(int width, int depth);
/*
 * Returns the id of its game object, which counts up in tens; that of its transform is one more. The components are
 * documents without their ids and owners.
 */
int add_thing(thing made, const char *components);
void add_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
ng_status open_scene(const ng_load_options *options);
/* Checks that it opens, and that its converted file gives the same flags. Returns them. */
const char *open_flags(void);
/* All of them, a line each. */
const char *warnings(void);
/* An asset of the project, with its .meta file. */
void write_asset(const char *file, const char *content, const char *guid, const char *importer);

#endif
