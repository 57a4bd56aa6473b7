/* Loading, watching, saving and exporting. */
#ifndef NG_VIEWER_MODEL_FILES_H
#define NG_VIEWER_MODEL_FILES_H

#include "viewer/model/viewer.h"

/* `flags` may be NULL, and must otherwise outlive the viewer. */
ng_status files_open(viewer *self, const char *name, const struct arguments *flags, ng_error *error);
/* The same with an empty world, which is to be saved under that name. It may be "". */
ng_status files_start_afresh(viewer *self, const char *name, const struct arguments *flags, ng_error *error);
/* Either, with all that is known of the file. */
ng_status files_show(viewer *self, const scene_file *wanted, ng_error *error);
/* As a step that can be undone. If the file does not load, the scene stays and `file.fault` says why. */
void files_reload(viewer *self);
/* Reloads the file if it has been written, but asks first if there are unsaved edits. Returns whether it had been. */
bool files_watch(viewer *self);
ng_status files_save(viewer *self, const char *name, ng_error *error);
ng_status files_export(viewer *self, const char *name, ng_error *error);

#endif
