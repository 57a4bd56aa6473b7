/* The Unity project around a scene: its settings, and which file has which guid. */
#ifndef NG_IMPORT_UNITY_PROJECT_H
#define NG_IMPORT_UNITY_PROJECT_H

#include "scene/import/unity/unity.h"

/* Finds the project around the scene, and reads its layer names and its settings. */
ng_status ng_unity_open_project(unity_project *made, loader *load);
void ng_unity_close_project(unity_project *self);
/* Calls `read` on a file of ProjectSettings, which is empty if it is absent or not text. */
ng_status ng_unity_read_setting(unity_project *self, const char *name,
                                ng_status (*read)(unity_project *, const source *));
/* The number of the file with this guid, or NO_OBJECT. */
ng_status ng_unity_find_file(unity_project *self, uint32_t guid, uint32_t *file);
ng_status ng_unity_keep(unity_project *self, const char *string, uint32_t *kept);
/* It is the last of the project's, and never moves. */
ng_status ng_unity_add_asset(unity_project *self, const char *file, unity_asset **added);

/* A file whose faults only leave something out, and do not refuse the scene. */
typedef struct unity_source {
    source from;
    text path;
    ng_error fault;
} unity_source;

/* Reads a file of the project, with an ending added to its name. Close it even when this fails. */
ng_status ng_unity_open_source(unity_project *self, uint32_t file, const char *ending, unity_source *made);
void ng_unity_close_source(unity_source *self);
/*
 * Turns the failure of a call on `from` into a reason that does not name the file, so that like faults can be grouped.
 * Only a lack of memory stays a failure. `subject` is such as "its model".
 */
ng_status ng_unity_excuse(unity_project *self, const source *from, ng_status status, const char *subject,
                          uint32_t *reason);

#endif
