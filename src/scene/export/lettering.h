/* Words on a canvas, and its key. The font has only ASCII, so any other letter is a question mark. */
#ifndef NG_EXPORT_LETTERING_H
#define NG_EXPORT_LETTERING_H

#include "scene/export/key.h"

void ng_canvas_write_name(canvas *self, picture_point cell, const char *name);
/* Adds the key under it, and writes the whole as PNG. The key's size and scale are set here. */
ng_status ng_canvas_export(canvas *self, exporter *to, picture_key key);

#endif
