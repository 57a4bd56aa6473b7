/* Finding out that a scene file passes a limit before its items take any memory. */
#ifndef NG_IMPORT_SCENE_FILE_LIMITS_H
#define NG_IMPORT_SCENE_FILE_LIMITS_H

#include "scene/io/source.h"

/* Reads the file through once and keeps nothing, if it is long enough or has aliases enough for that to matter. */
ng_status ng_check_limits_ahead(const source *from);

#endif
