/* The viewer's state in words. Each writes an empty string when it has nothing to say. */
#ifndef NG_VIEWER_MODEL_WORDING_H
#define NG_VIEWER_MODEL_WORDING_H

#include "model/viewer.h"

typedef struct sentence {
    char text[TEXT_BYTES];
} sentence;

sentence describe_outcome(const viewer *self);
sentence describe_figures(const viewer *self);
sentence describe_walker(const viewer *self);
sentence describe_hover(const viewer *self);
sentence describe_floor(const viewer *self);
sentence describe_obstacle(const viewer *self, uint32_t number);
sentence describe_question(const viewer *self);
sentence describe_window(const viewer *self);
const char *layer_label(layer_kind layer);

#endif
