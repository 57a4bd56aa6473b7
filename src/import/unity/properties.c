/* The properties of Unity's objects that matter here, by their serialized names. */
#include "import/unity/unity.h"
#include "io/yaml/values.h"

#include <stdlib.h>

typedef enum family { OF_ANY, OF_OBJECT, OF_TRANSFORM, OF_COLLIDER, OF_SCRIPT } family;
typedef enum value_type { AS_NUMBER, AS_VECTOR, AS_MASK, AS_LINK, AS_NAME, AS_MESH } value_type;

typedef struct known_property {
    const char *name;
    family owner;
    value_type type;
    int place;
} known_property;

static const known_property known[] = {
    {"m_GameObject", OF_ANY, AS_LINK, LINK_OWNER},
    {"m_Name", OF_OBJECT, AS_NAME, 0},
    {"m_IsActive", OF_OBJECT, AS_NUMBER, IS_ON},
    {"m_Layer", OF_OBJECT, AS_NUMBER, OBJECT_LAYER},
    {"m_Father", OF_TRANSFORM, AS_LINK, LINK_PARENT},
    {"m_LocalPosition", OF_TRANSFORM, AS_VECTOR, LOCAL_POSITION},
    {"m_AnchoredPosition", OF_TRANSFORM, AS_VECTOR, LOCAL_POSITION},
    {"m_LocalRotation", OF_TRANSFORM, AS_VECTOR, LOCAL_ROTATION},
    {"m_LocalScale", OF_TRANSFORM, AS_VECTOR, LOCAL_SCALE},
    {"m_Enabled", OF_ANY, AS_NUMBER, IS_ON},
    {"m_IsTrigger", OF_COLLIDER, AS_NUMBER, IS_TRIGGER},
    {"m_Center", OF_COLLIDER, AS_VECTOR, SHAPE_CENTER},
    {"m_Size", OF_COLLIDER, AS_VECTOR, SHAPE_SIZE},
    {"m_Radius", OF_COLLIDER, AS_NUMBER, SHAPE_RADIUS},
    {"m_Height", OF_COLLIDER, AS_NUMBER, SHAPE_HEIGHT},
    {"m_Direction", OF_COLLIDER, AS_NUMBER, SHAPE_AXIS},
    {"m_Mesh", OF_COLLIDER, AS_MESH, BUILT_IN_MESH},
    /* Every copy of the grid script spells these its own way: see is_script_field. */
    {"noderadius", OF_SCRIPT, AS_NUMBER, GRID_RADIUS},
    {"gridworldsize", OF_SCRIPT, AS_VECTOR, GRID_WORLD_SIZE},
    {"worldsize", OF_SCRIPT, AS_VECTOR, GRID_WORLD_SIZE},
    {"gridsize", OF_SCRIPT, AS_VECTOR, GRID_SIZE},
    {"unwalkablemask", OF_SCRIPT, AS_MASK, GRID_MASK},
    {"unwalkablelayer", OF_SCRIPT, AS_MASK, GRID_MASK},
    {"unwalkablelayermask", OF_SCRIPT, AS_MASK, GRID_MASK},
    {"unwalkable", OF_SCRIPT, AS_MASK, GRID_MASK},
    {"wallmask", OF_SCRIPT, AS_MASK, GRID_MASK},
    {"obstaclemask", OF_SCRIPT, AS_MASK, GRID_MASK},
    {"obstaclelayer", OF_SCRIPT, AS_MASK, GRID_MASK},
    {"seeker", OF_SCRIPT, AS_LINK, LINK_START},
    {"startnode", OF_SCRIPT, AS_LINK, LINK_START},
    {"startposition", OF_SCRIPT, AS_LINK, LINK_START},
    {"target", OF_SCRIPT, AS_LINK, LINK_TARGET},
    {"endnode", OF_SCRIPT, AS_LINK, LINK_TARGET},
    {"targetposition", OF_SCRIPT, AS_LINK, LINK_TARGET},
};

static family family_of(int32_t class_id) {
    return class_id == GAME_OBJECT  ? OF_OBJECT
           : is_transform(class_id) ? OF_TRANSFORM
           : is_collider(class_id)  ? OF_COLLIDER
           : class_id == SCRIPT     ? OF_SCRIPT
                                    : OF_ANY;
}

unity_object ng_unity_new_object(int32_t class_id, int64_t id) {
    static const double defaults[][NUMBER_COUNT] = {
        [OF_ANY] = {1},
        [OF_OBJECT] = {1},
        [OF_TRANSFORM] = {1, [LOCAL_ROTATION + 3] = 1, [LOCAL_SCALE] = 1, 1, 1},
        [OF_COLLIDER] = {1, [SHAPE_SIZE] = 1, 1, 1, [SHAPE_RADIUS] = 0.5, [SHAPE_HEIGHT] = 2, [SHAPE_AXIS] = 1},
        [OF_SCRIPT] = {1, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}};
    unity_object made = {.id = id, .class_id = class_id, .links = {{0, NO_OBJECT}, {0, NO_OBJECT}, {0, NO_OBJECT}}};
    memcpy(made.numbers, defaults[family_of(class_id)], sizeof made.numbers);
    return made;
}

/* Ignores case, underscores, and a prefix as in m_nodeRadius and fNodeRadius. */
static bool is_script_field(const char *field, size_t length, const char *name) {
    bool has_prefix = length > 2 && strchr("fvm", field[0]) && (field[1] == '_' || lower_case(field[1]) != field[1]);
    for (size_t at = has_prefix; at < length; at++) {
        if (field[at] != '_' && lower_case(field[at]) != *name++) return false;
    }
    return !*name;
}

static const known_property *find_known(const unity_object *object, const char *path, size_t length) {
    for (const known_property *each = known; each < known + NG_COUNT(known); each++) {
        if (each->owner != OF_ANY && each->owner != family_of(object->class_id)) continue;
        if (each->owner == OF_SCRIPT ? is_script_field(path, length, each->name)
                                     : strncmp(path, each->name, length) == 0 && !each->name[length])
            return each;
    }
    return NULL;
}

/* Which number of a property the rest of its path means; negative for none. */
static int part_of(const known_property *property, const char *rest) {
    if (property->type == AS_MASK) return is_same_text(rest, ".m_Bits") ? 0 : -1;
    if (property->type != AS_VECTOR) return *rest ? -1 : 0;
    static const char *const axes[] = {".x", ".y", ".z", ".w"};
    for (int axis = 0; axis < (property->place == LOCAL_ROTATION && property->owner == OF_TRANSFORM ? 4 : 3); axis++) {
        if (is_same_text(rest, axes[axis])) return axis;
    }
    return -1;
}

ng_status ng_unity_set_property(unity_project *project, unity_object *object, unity_property property) {
    size_t length = strcspn(property.path, ".");
    const known_property *found = find_known(object, property.path, length);
    int part = found ? part_of(found, property.path + length) : -1;
    if (part < 0) return NG_OK;
    if (found->type == AS_NAME) return ng_unity_keep(project, property.value, &object->name);
    double *number = &object->numbers[found->place + part];
    if (found->type == AS_LINK)
        object->links[found->place] = (unity_link){property.reference, NO_OBJECT};
    else if (found->type == AS_MESH)
        *number = property.is_built_in || property.reference == 0 ? (double)property.reference : -1;
    else if (found->owner == OF_SCRIPT)
        ng_parse_number(property.value, number); /* Any script may have a field of that name and another type. */
    else
        return ng_parse_named_number(property.path, property.value, number, project->error);
    return NG_OK;
}
