#include "scene/import/queries/units.h"

#include <stdio.h>

#define DEGREE_SIGN "\xc2\xb0"
#define FULL_WIDTH_OPENING "\xef\xbc\x88"
#define FULL_WIDTH_CLOSING "\xef\xbc\x89"

/* In lower case, with '|' before and after each. */
typedef struct named_unit {
    const char *names;
    unit size;
} named_unit;

static const named_unit lengths[] = {{"||m|metre|metres|meter|meters|unit|units|world units|", {1, 1}},
                                     {"|mm|millimetre|millimetres|millimeter|millimeters|", {1, 1000}},
                                     {"|cm|centimetre|centimetres|centimeter|centimeters|", {1, 100}},
                                     {"|km|kilometre|kilometres|kilometer|kilometers|", {1000, 1}},
                                     {"|in|inch|inches|", {254, 10000}},
                                     {"|ft|foot|feet|", {3048, 10000}},
                                     {"|yd|yard|yards|", {9144, 10000}}};
static const named_unit cells[] = {{"|px|pixel|pixels|cell|cells|", {1, 1}}};
static const named_unit angles[] = {{"||rad|radian|radians|", {1, 1}},
                                    {"|deg|degree|degrees|" DEGREE_SIGN "|", {NG_PI, 180}}};

const char *ng_unit_in(const char *heading) {
    const char *found = strpbrk(heading, "([");
    if (!found) found = strstr(heading, FULL_WIDTH_OPENING);
    return found ? found : strstr(heading, DEGREE_SIGN);
}

static void copy_name_of_unit(const char *heading, char *name, size_t size) {
    const char *first = ng_unit_in(heading) ? ng_unit_in(heading) : "";
    first += starts_with(first, FULL_WIDTH_OPENING) ? strlen(FULL_WIDTH_OPENING) : strspn(first, "([");
    snprintf(name, size, "%.*s", (int)strcspn(first, ".)]"), first);
    char *closing = strstr(name, FULL_WIDTH_CLOSING);
    if (closing) *closing = '\0';
    for (char *at = name; *at; at++) *at = lower_case(*at);
}

static bool find_unit(const char *heading, const named_unit *known, size_t count, unit *found) {
    char inside[32], wanted[sizeof inside + 2];
    copy_name_of_unit(heading, inside, sizeof inside);
    const char *name = ng_trim(inside);
    snprintf(wanted, sizeof wanted, "|%s|", starts_with(name, "in ") ? name + 3 : name);
    for (size_t n = 0; n < count; n++) {
        if (!strstr(known[n].names, wanted)) continue;
        *found = known[n].size;
        return true;
    }
    return false;
}

/* A scene file or an image may be in any unit. */
static bool is_in_metres(const ng_scene *scene) {
    bool is_on_ros_map = scene->map.tiles.count > 0 && scene->map.source == NG_SOURCE_ROS;
    return is_on_ros_map || scene->source == NG_SOURCE_MODEL || scene->source == NG_SOURCE_UNITY;
}

static bool is_in_cells(const ng_scene *scene) {
    return scene_cell_size(scene) == 1 && scene->world.origin.x == 0 && scene->world.origin.z == 0;
}

ng_status ng_length_unit(const ng_scene *scene, const char *heading, unit *found, ng_error *error) {
    if (is_in_cells(scene) && find_unit(heading, cells, NG_COUNT(cells), found)) return NG_OK;
    if (!find_unit(heading, lengths, NG_COUNT(lengths), found))
        return NG_FAIL(error, NG_ERROR_ARGUMENT,
                       "the unit in '%.60s' is none of m, mm, cm, km, in, ft and yd; give the numbers in the world's "
                       "own units, and take the brackets out of the heading",
                       heading);
    if (!needs_converting(*found) || is_in_metres(scene)) return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT,
                   "'%.60s' cannot be converted, since this world does not say what its unit is; give the numbers in "
                   "the world's own units, and take the brackets out of the heading",
                   heading);
}

ng_status ng_angle_unit(const char *heading, unit *found, ng_error *error) {
    if (find_unit(heading, angles, NG_COUNT(angles), found)) return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT, "the unit in '%.60s' is neither rad nor deg", heading);
}
