/* What differs between file systems. Names are UTF-8 on all of them. A failure sets errno. */
#ifndef NG_IO_SYSTEM_H
#define NG_IO_SYSTEM_H

#include "scene/io/text.h"

#include <stdio.h>

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#define SLASHES "/\\"
#else
#define NULL_DEVICE "/dev/null"
#define SLASHES "/"
#endif

typedef enum file_kind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } file_kind;
typedef ng_status name_visitor(void *context, const char *name);

/* How much of a path is its folder, with the last slash. */
static inline size_t ng_folder_length(const char *file) {
    size_t length = strlen(file);
    while (length > 0 && !strchr(SLASHES, file[length - 1])) length--;
    return length;
}

file_kind ng_file_kind(const char *file);
/* Adds a file's absolute path, with forward slashes and, but on Windows, links followed. False if it does not exist. */
bool ng_text_add_real_path(text *self, const char *file);
/* Stops at the first visit that fails. A folder that cannot be read has no names. */
ng_status ng_visit_folder(const char *folder, name_visitor *visit, void *context);

FILE *ng_open_to_read(const char *file);
FILE *ng_open_to_write(const char *file);
/* Fails with EEXIST if there is one. */
FILE *ng_create_file(const char *file);
/* Makes standard input or output pass its bytes unchanged, and returns it. */
FILE *ng_as_binary(FILE *stream);
/* -1 unless it is a regular file. */
int64_t ng_stream_size(FILE *stream);

/* Adds the name that writing to `file` would reach. If that is a stream that is open already, `open` gets a copy. */
bool ng_find_target(text *target, const char *file, FILE **open);
bool ng_is_writable(const char *file);
/* Gives a new file the owner and permissions of an earlier one, if there is one. False if the owner must differ. */
bool ng_take_over_rights(FILE *stream, const char *earlier);
/* Waits until what was flushed is on the disk. */
bool ng_store(FILE *stream);
bool ng_replace_file(const char *file, const char *target);
void ng_remove_file(const char *file);
long ng_process_number(void);

#endif
