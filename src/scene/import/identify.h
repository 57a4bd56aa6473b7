/* Telling what kind of file this is. */
#ifndef NG_IMPORT_IDENTIFY_H
#define NG_IMPORT_IDENTIFY_H

#include "scene/io/source.h"

typedef enum image_format { IMAGE_UNKNOWN, IMAGE_NETPBM, IMAGE_PNG, IMAGE_JPEG, IMAGE_BMP } image_format;

typedef enum model_format {
    MODEL_UNKNOWN,
    MODEL_OBJ,
    MODEL_GLTF,
    MODEL_FBX,
    MODEL_DAE,
    MODEL_STL,
    MODEL_PLY
} model_format;

/* Gives one of NG_SOURCE_*, which is a scene for a file of no known kind. Decodes the source, unless it is an image or
 * a model. */
ng_status ng_identify(source *from, uint32_t *kind);
/* By its first bytes, whatever its name. */
image_format ng_image_format(const source *from);
/* By its ending, since it has no header. */
bool ng_is_raw_heightmap(const source *from);
/* By its first bytes where they tell, and else by its ending. */
model_format ng_model_format(const source *from);
/* Names a file of a tool whose levels are not read, and says what to export from it. */
ng_status ng_refuse_other_tools(const source *from);
ng_status ng_unity_check_is_text(const source *from);

static inline bool is_unity_text(const source *from) {
    return starts_with(from->content.items + strspn(from->content.items, "\xef\xbb\xbf"), "%YAML");
}

#define UNITY_BINARY_ADVICE                                                                                            \
    "in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, "                             \
    "and save it again"

#endif
