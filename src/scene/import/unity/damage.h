/*
 * Noticing that a Unity file is cut off or damaged. What is left of one is often valid YAML, so the signs are in how
 * its documents refer to each other. They are warnings, since Unity opens such files too.
 */
#ifndef NG_IMPORT_UNITY_DAMAGE_H
#define NG_IMPORT_UNITY_DAMAGE_H

#include "scene/import/unity/unity.h"
#include "scene/io/yaml/tree.h"

typedef struct unity_mention {
    int64_t id;
    spot at;
} unity_mention;

typedef struct damage_check {
    unity_project *project;
    const source *from;
    table documents;
    NG_ARRAY(unity_mention) mentions;
    double roots, last_root_order;
    bool is_scene, lists_roots, needs_root_list;
    bool has_warned; /* The first sign is enough: the rest mostly follow from it. */
} damage_check;

/* For every document. */
ng_status ng_unity_note_header(damage_check *self, int32_t class_id, int64_t id, spot at);
/* For those that are parsed. */
ng_status ng_unity_note_body(damage_check *self, const yaml_reader *yaml, int32_t class_id, bool is_stripped,
                             const node *body);
ng_status ng_unity_check_whole(damage_check *self, uint32_t last_line);
void ng_unity_free_damage_check(damage_check *self);

#endif
