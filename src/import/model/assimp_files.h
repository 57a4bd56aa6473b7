/* The files that Assimp sees: the model from memory, and those that it names by navgrid's own rules and limits. */
#ifndef NG_IMPORT_MODEL_ASSIMP_FILES_H
#define NG_IMPORT_MODEL_ASSIMP_FILES_H

#include "io/source.h"

#include <assimp/cfileio.h>

typedef struct assimp_files {
    const source *model;
    const char *model_alias; /* What Assimp is asked to open. Its ending picks the reader. */
    ng_error failure;        /* Why another file could not be had; its status is NG_OK until then. */
} assimp_files;

struct aiFileIO ng_assimp_file_system(assimp_files *files);

#endif
