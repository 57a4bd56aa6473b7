/* The way from one file to another. */
#ifndef NG_IO_FILES_H
#define NG_IO_FILES_H

#include "scene/io/system.h"

/* Adds the path of `name`, which is absolute or relative to the folder of `file`. */
void ng_text_add_path_beside(text *self, const char *file, const char *name);
/* Adds the way from the folder of `file` to the absolute path `target`. */
void ng_text_add_relative_path(text *self, const char *file, const char *target);

#endif
