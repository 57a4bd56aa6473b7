/* The viewer's state in words. Each writes an empty string when it has nothing to say. */
#ifndef NG_VIEWER_MODEL_WORDING_H
#define NG_VIEWER_MODEL_WORDING_H

#include "viewer/model/picture/sources.h"
#include "viewer/model/scene/scene_file.h"
#include "viewer/model/ui/question.h"
#include "viewer/model/ui/state.h"

typedef struct sentence {
    char text[1024];
} sentence;

sentence describe_outcome(const route_table *routes, const document *doc);
sentence describe_figures(const route_table *routes, const document *doc);
sentence describe_walker(const event_timeline *timeline, const document *doc);
sentence describe_hover(const picture_sources *from);
sentence describe_floor(const document *doc);
/* Why the selected link is out of use; empty if it is in use. */
sentence describe_link(const document *doc);
sentence describe_obstacle(const document *doc, uint32_t number);
/* What the mouse does at present. */
sentence describe_controls(drag_tool tool, bool is_commanding, const document *doc);
sentence describe_question(const file_dialog *dialog);
sentence describe_window(const scene_file *file, const document *doc);
const char *layer_label(layer_kind layer);

#endif
