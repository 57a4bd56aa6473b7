/* A model on its own as a scene: all of it is ground, for one body. */
#ifndef NG_IMPORT_MODEL_LEVEL_H
#define NG_IMPORT_MODEL_LEVEL_H

#include "import/loader.h"

ng_status ng_read_level(loader *self);

#endif
