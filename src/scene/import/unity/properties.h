/* The properties of Unity's objects that matter here, by their serialized names. */
#ifndef NG_IMPORT_UNITY_PROPERTIES_H
#define NG_IMPORT_UNITY_PROPERTIES_H

#include "scene/import/unity/unity.h"

/* One scalar of an object, from its own document or from an instance's overrides. */
typedef struct unity_property {
    const char *path, *value;
    int64_t id;       /* These two are of a reference. */
    const char *guid; /* "" within one file. */
} unity_property;

unity_object ng_unity_new_object(int32_t class_id, int64_t id);
/* Ignores a property that navgrid has no use for. */
ng_status ng_unity_set_property(unity_project *project, unity_object *object, unity_property property);

#endif
