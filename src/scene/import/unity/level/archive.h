/* The zip archive in which an AstarPath keeps its graphs. */
#ifndef NG_IMPORT_UNITY_LEVEL_ARCHIVE_H
#define NG_IMPORT_UNITY_LEVEL_ARCHIVE_H

#include "scene/io/source.h"

/* Adds the bytes that a string spells in hexadecimal or in base64. */
void ng_unity_unspell_archive(const char *spelt, text *bytes);
/* Leaves `content` empty if the archive has no file of that name. */
ng_status ng_unity_unzip(const source *archive, const char *name, text *content);

#endif
