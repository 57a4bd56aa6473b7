/* Finding a scene's objects by their words, and selecting them. */
#ifndef NG_VIEWER_MODEL_OUTLINER_H
#define NG_VIEWER_MODEL_OUTLINER_H

#include "viewer/model/viewer.h"
#include "viewer/model/wording.h"

/* Lists them again if the scene or the text has changed. Case does not count in Latin letters. */
void outliner_update(viewer *self);
sentence describe_object(const document *doc, scene_object object);
bool object_is_selected(const document *doc, scene_object object);
/* With `toggles`, other obstacles stay selected. */
void outliner_select(viewer *self, scene_object object, bool toggles);
/* Every obstacle in the list. */
void outliner_select_all(viewer *self);

#endif
