/* What is kept while a scene file is read. */
#ifndef NG_IMPORT_SCENE_FILE_READER_H
#define NG_IMPORT_SCENE_FILE_READER_H

#include "scene/import/loader.h"
#include "scene/io/yaml/values.h"

/* What a path leaves to be settled once the whole file is read. */
typedef struct path_note {
    label agent, followed;
    spot at, agent_at, followed_at;
} path_note;

/* What a link leaves to be checked once the world is known. */
typedef struct link_note {
    spot at;
    bool lacks_heights[2];
} link_note;

/* A mesh that the file spells out. */
typedef struct mesh_note {
    ng_mesh *mesh;
} mesh_note;

typedef struct scene_reader {
    loader *load;
    ng_scene *scene;
    ng_error *error;
    yaml_reader yaml;
    NG_ARRAY(path_note) notes;
    NG_ARRAY(link_note) link_notes;
    NG_ARRAY(mesh_note) meshes;
    name_table mesh_names;
    spot world_at;
    bool is_world_settled; /* A flat one is as soon as it is read. One with ground waits for the obstacles. */
    uint32_t layers_in_use;
    spot first_named[NG_MAX_LAYERS]; /* Where a mask first names each layer. */
} scene_reader;

#define LAYER_LIST_SHAPE "a list of layer names, such as [obstacle]"

/* `shape` shows the user what is wanted. */
ng_status ng_read_layer_mask(scene_reader *self, const fields *from, int key, const char *shape, uint32_t *mask);
ng_status ng_read_rotation(scene_reader *self, const fields *from, int key, ng_quat *rotation);
/* As [x, y, z] or [x, z]. The key is required. */
ng_status ng_read_point(const fields *from, int key, ng_vec3 *point);
/* Finds or adds the layer that a mask or a table names. */
ng_status ng_read_layer_name(scene_reader *self, const node *name, uint32_t *layer);
/* Fails if the key is there. `reason` follows its name in the message. */
ng_status ng_refuse_key(const fields *from, int key, const char *reason);

#endif
