/* What is kept while a scene file is read. */
#ifndef NG_IMPORT_SCENE_FILE_READER_H
#define NG_IMPORT_SCENE_FILE_READER_H

#include "import/loader.h"
#include "io/yaml/values.h"

/* What a path leaves to be settled once the whole file is read. */
typedef struct path_note {
    label agent;
    spot at, agent_at;
} path_note;

typedef struct scene_reader {
    loader *load;
    ng_scene *scene;
    ng_error *error;
    yaml_reader yaml;
    NG_ARRAY(path_note) notes;
    uint32_t layers_in_use;
    spot first_named[NG_MAX_LAYERS]; /* Where a mask first names each layer. */
} scene_reader;

ng_status ng_read_layer_mask(scene_reader *self, const fields *from, int key, uint32_t *mask);

#endif
