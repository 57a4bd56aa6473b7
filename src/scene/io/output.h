/* Sending text to an output. */
#ifndef NG_IO_OUTPUT_H
#define NG_IO_OUTPUT_H

#include "scene/io/text.h"

#include <navgrid/output.h>

/* Writes the text and empties it. */
ng_status ng_text_flush(text *self, ng_output *output, ng_error *error);
/* The same, but only once there is enough to be worth a write. */
ng_status ng_text_drain(text *self, ng_output *output, ng_error *error);
/* The file that an output will become; NULL for standard output. */
const char *ng_output_file(const ng_output *output);

#endif
