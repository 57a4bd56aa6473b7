/* The properties that are lists of numbers: a ProBuilder mesh, a 2D outline, a tilemap, a grid's regions,
 * and the types of agent that a modifier affects. */
#ifndef NG_IMPORT_UNITY_LISTS_H
#define NG_IMPORT_UNITY_LISTS_H

#include "scene/import/unity/unity.h"

/* What each item of a list has, in its row. */
enum { NUMBERS_A_POSITION = 3, NUMBERS_A_POINT = 2 };
enum { REGION_MASK, REGION_PENALTY, NUMBERS_A_REGION };
enum { TILE_X, TILE_Y, TILE_FLAGS, TILE_OLD_COLLIDER, NUMBERS_A_TILE };
/* A script's rows. A collider has one for each of its paths, and a tilemap one for its tiles. */
enum { ROW_OF_REGIONS, ROW_OF_POSITIONS, FIRST_ROW_OF_FACES, ROW_OF_AGENT_TYPES = ROW_OF_REGIONS };

/* Whether any of those lists is under this key of an object. */
bool ng_unity_key_has_list(const char *key);
/* `path` is spelt as in an override, such as m_Points.Array.data[2].x. Any other path is ignored. */
ng_status ng_unity_set_listed(unity_project *project, unity_object *object, const char *path, const char *value);
/* The number that so many bytes spell in hexadecimal, least first. Negative if they are not all there. */
int64_t ng_unity_hex_number(const char *digits, size_t byte_count);
/* Adds the bytes that hexadecimal spells, up to the first other character. */
void ng_unity_add_hex_bytes(text *bytes, const char *digits);

static inline size_t unity_row_count(const unity_project *project, const unity_object *object) {
    return object->lists == NO_OBJECT ? 0 : project->lists.items[object->lists].rows.count;
}

/* Empty past the last. */
static inline unity_row unity_row_of(const unity_project *project, const unity_object *object, size_t row) {
    return row < unity_row_count(project, object) ? project->lists.items[object->lists].rows.items[row]
                                                  : (unity_row){0};
}

#endif
