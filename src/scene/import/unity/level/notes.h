/* What a Unity scene has that is not read as it is, gathered by cause so that a hundred alike take one line. */
#ifndef NG_IMPORT_UNITY_LEVEL_NOTES_H
#define NG_IMPORT_UNITY_LEVEL_NOTES_H

#include "scene/import/loader.h"
#include "scene/io/name_table.h"

typedef enum fate { FATE_LEFT_OUT, FATE_APPROXIMATED, FATE_COUNTED } fate;

typedef struct note_group {
    fate verdict;
    text names; /* The first few, quoted, with commas between them. */
    uint32_t named_count, count;
} note_group;

typedef struct unity_notes {
    loader *load;
    name_table reasons; /* Their places are those of the groups. */
    NG_ARRAY(note_group) groups;
} unity_notes;

ng_status ng_unity_note(unity_notes *self, const char *name, fate verdict, const char *reason);
/* Gives the scene a warning for each cause. */
ng_status ng_unity_report_notes(const unity_notes *self);
void ng_unity_free_notes(unity_notes *self);

#endif
