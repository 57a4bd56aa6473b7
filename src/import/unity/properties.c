/* The properties of Unity's objects that matter here, by their serialized names. */
#include "import/unity/unity.h"
#include "io/yaml/values.h"

#include <stdlib.h>

typedef enum family { OF_ANY, OF_OBJECT, OF_TRANSFORM, OF_COLLIDER, OF_SCRIPT } family;
typedef enum value_type { AS_NUMBER, AS_VECTOR, AS_ROTATION, AS_MASK, AS_LINK, AS_NAME, AS_MESH } value_type;

typedef struct known_property {
    const char *name;
    family owner;
    value_type type;
    size_t place; /* The offset of its field, or the number of its link. */
} known_property;

#define FIELD(name) offsetof(unity_object, name)

static const known_property known[] = {
    {"m_GameObject", OF_ANY, AS_LINK, LINK_OWNER},
    {"m_Name", OF_OBJECT, AS_NAME, 0},
    {"m_IsActive", OF_OBJECT, AS_NUMBER, FIELD(is_on)},
    {"m_Layer", OF_OBJECT, AS_NUMBER, FIELD(layer)},
    {"m_Father", OF_TRANSFORM, AS_LINK, LINK_PARENT},
    {"m_LocalPosition", OF_TRANSFORM, AS_VECTOR, FIELD(transform.position)},
    {"m_AnchoredPosition", OF_TRANSFORM, AS_VECTOR, FIELD(transform.position)},
    {"m_LocalRotation", OF_TRANSFORM, AS_ROTATION, FIELD(transform.rotation)},
    {"m_LocalScale", OF_TRANSFORM, AS_VECTOR, FIELD(transform.scale)},
    {"m_Enabled", OF_ANY, AS_NUMBER, FIELD(is_on)},
    {"m_IsTrigger", OF_COLLIDER, AS_NUMBER, FIELD(collider.is_trigger)},
    {"m_Center", OF_COLLIDER, AS_VECTOR, FIELD(collider.center)},
    {"m_Size", OF_COLLIDER, AS_VECTOR, FIELD(collider.size)},
    {"m_Radius", OF_COLLIDER, AS_NUMBER, FIELD(collider.radius)},
    {"m_Height", OF_COLLIDER, AS_NUMBER, FIELD(collider.height)},
    {"m_Direction", OF_COLLIDER, AS_NUMBER, FIELD(collider.axis)},
    {"m_Mesh", OF_COLLIDER, AS_MESH, FIELD(collider.mesh)},
    /* Every copy of the grid script spells these its own way: see is_script_field. */
    {"noderadius", OF_SCRIPT, AS_NUMBER, FIELD(script.node_radius)},
    {"gridworldsize", OF_SCRIPT, AS_VECTOR, FIELD(script.world_size)},
    {"worldsize", OF_SCRIPT, AS_VECTOR, FIELD(script.world_size)},
    {"gridsize", OF_SCRIPT, AS_VECTOR, FIELD(script.grid_size)},
    {"unwalkablemask", OF_SCRIPT, AS_MASK, FIELD(script.mask)},
    {"unwalkablelayer", OF_SCRIPT, AS_MASK, FIELD(script.mask)},
    {"unwalkablelayermask", OF_SCRIPT, AS_MASK, FIELD(script.mask)},
    {"unwalkable", OF_SCRIPT, AS_MASK, FIELD(script.mask)},
    {"wallmask", OF_SCRIPT, AS_MASK, FIELD(script.mask)},
    {"obstaclemask", OF_SCRIPT, AS_MASK, FIELD(script.mask)},
    {"obstaclelayer", OF_SCRIPT, AS_MASK, FIELD(script.mask)},
    {"seeker", OF_SCRIPT, AS_LINK, LINK_START},
    {"startnode", OF_SCRIPT, AS_LINK, LINK_START},
    {"startposition", OF_SCRIPT, AS_LINK, LINK_START},
    {"target", OF_SCRIPT, AS_LINK, LINK_TARGET},
    {"endnode", OF_SCRIPT, AS_LINK, LINK_TARGET},
    {"targetposition", OF_SCRIPT, AS_LINK, LINK_TARGET},
};

static family family_of(int32_t class_id) {
    if (class_id == GAME_OBJECT) return OF_OBJECT;
    if (is_transform(class_id)) return OF_TRANSFORM;
    if (is_collider(class_id)) return OF_COLLIDER;
    return class_id == SCRIPT ? OF_SCRIPT : OF_ANY;
}

unity_object ng_unity_new_object(int32_t class_id, int64_t id) {
    unity_object made = {.id = id, .class_id = class_id, .is_on = 1, .collider = {.is_trigger = 0}};
    for (int link = 0; link < LINK_COUNT; link++) made.links[link].object = NO_OBJECT;
    family kind = family_of(class_id);
    if (kind == OF_TRANSFORM) made.transform = (unity_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    if (kind == OF_COLLIDER) made.collider = (unity_collider){.size = {1, 1, 1}, .radius = 0.5, .height = 2, .axis = 1};
    if (kind == OF_SCRIPT) made.script = (unity_script){NAN, {NAN, NAN, NAN}, {NAN, NAN, NAN}, NAN};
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
    if (property->type != AS_VECTOR && property->type != AS_ROTATION) return *rest ? -1 : 0;
    static const char *const axes[] = {".x", ".y", ".z", ".w"};
    for (int axis = 0; axis < (property->type == AS_ROTATION ? 4 : 3); axis++) {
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
    if (found->type == AS_LINK) {
        object->links[found->place] = (unity_link){property.reference, NO_OBJECT};
        return NG_OK;
    }
    double *number = (double *)((char *)object + found->place) + part;
    if (found->type == AS_MESH)
        *number = property.is_built_in || property.reference == NO_MESH ? (double)property.reference : MESH_OF_A_MODEL;
    else if (found->owner == OF_SCRIPT)
        ng_parse_number(property.value, number); /* Any script may have a field of that name and another type. */
    else
        return ng_parse_named_number(property.path, property.value, number, project->error);
    return NG_OK;
}
