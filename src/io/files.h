/* The little that differs between file systems. */
#ifndef NG_IO_FILES_H
#define NG_IO_FILES_H

#include "io/text.h"

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

typedef enum file_kind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } file_kind;

file_kind ng_file_kind(const char *file);
/* How much of a path is its folder, with the last slash. */
size_t ng_folder_length(const char *file);
/* Adds the path of `name`, which is absolute or relative to the folder of `file`. */
void ng_text_add_path_beside(text *self, const char *file, const char *name);
/* Adds a file's absolute path, with links followed and forward slashes. False if it does not exist. */
bool ng_text_add_real_path(text *self, const char *file);
/* Adds the way from the folder of `file` to the absolute path `target`. */
void ng_text_add_relative_path(text *self, const char *file, const char *target);

#endif
