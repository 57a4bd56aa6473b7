#include "scene/import/unity/properties.h"

#include "scene/import/unity/lists.h"
#include "scene/import/unity/project.h"
#include "scene/io/spelling.h"
#include "scene/io/yaml/values.h"

enum {
    OF_OBJECT = 1 << 0,
    OF_TRANSFORM = 1 << 1,
    OF_COLLIDER = 1 << 2,
    OF_SCRIPT = 1 << 3,
    OF_LINK = 1 << 4,
    OF_TILE_GRID = 1 << 5,
    OF_AGENT = 1 << 6,
    OF_OTHER = 1 << 7,
    OF_ANY = (1 << 8) - 1
};
typedef enum value_type { AS_NUMBER, AS_VECTOR, AS_ROTATION, AS_MASK, AS_LINK, AS_NAME, AS_DATA, AS_GRAPHS } value_type;

typedef struct known_property {
    const char *name;
    unsigned owners;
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
    {"m_Simulated", OF_OTHER, AS_NUMBER, FIELD(is_on)},
    {"m_IsTrigger", OF_COLLIDER, AS_NUMBER, FIELD(collider.is_trigger)},
    {"m_Center", OF_COLLIDER, AS_VECTOR, FIELD(collider.center)},
    {"m_Size", OF_COLLIDER, AS_VECTOR, FIELD(collider.size)},
    {"m_Radius", OF_COLLIDER, AS_NUMBER, FIELD(collider.radius)},
    {"m_Height", OF_COLLIDER, AS_NUMBER, FIELD(collider.height)},
    {"m_Direction", OF_COLLIDER, AS_NUMBER, FIELD(collider.axis)},
    {"m_Convex", OF_COLLIDER, AS_NUMBER, FIELD(collider.is_convex)},
    {"m_Mesh", OF_COLLIDER, AS_DATA, 0},
    {"m_TerrainData", OF_COLLIDER, AS_DATA, 0},
    {"m_EnableTreeColliders", OF_COLLIDER, AS_NUMBER, FIELD(collider.has_tree_colliders)},
    {"m_Offset", OF_COLLIDER, AS_VECTOR, FIELD(collider.center)},
    {"m_EdgeRadius", OF_COLLIDER, AS_NUMBER, FIELD(collider.edge_radius)},
    {"m_UsedByComposite", OF_COLLIDER, AS_NUMBER, FIELD(collider.composite_operation)},
    {"m_CompositeOperation", OF_COLLIDER, AS_NUMBER, FIELD(collider.composite_operation)},
    {"m_CompositeOrder", OF_COLLIDER, AS_NUMBER, FIELD(collider.composite_order)},
    {"m_GeometryType", OF_COLLIDER, AS_NUMBER, FIELD(collider.is_filled)},
    {"m_Extents", OF_COLLIDER, AS_VECTOR, FIELD(collider.extents)},
    {"m_Shape", OF_COLLIDER, AS_NUMBER, FIELD(collider.is_box)},
    {"m_Carve", OF_COLLIDER, AS_NUMBER, FIELD(collider.carves)},
    {"m_CellSize", OF_TILE_GRID, AS_VECTOR, FIELD(tile_grid.cell_size)},
    {"m_CellGap", OF_TILE_GRID, AS_VECTOR, FIELD(tile_grid.cell_gap)},
    {"m_CellLayout", OF_TILE_GRID, AS_NUMBER, FIELD(tile_grid.layout)},
    {"m_CellSwizzle", OF_TILE_GRID, AS_NUMBER, FIELD(tile_grid.swizzle)},
    {"m_Start", OF_LINK, AS_LINK, LINK_LEAP_FROM},
    {"m_End", OF_LINK, AS_LINK, LINK_LEAP_TO},
    {"m_CostOverride", OF_LINK, AS_NUMBER, FIELD(script.cost)},
    {"m_BiDirectional", OF_LINK, AS_NUMBER, FIELD(script.is_two_way)},
    {"m_Activated", OF_LINK | OF_SCRIPT, AS_NUMBER, FIELD(script.is_activated)},
    {"m_AreaIndex", OF_LINK, AS_NUMBER, FIELD(script.area)},
    {"m_NavMeshLayer", OF_LINK, AS_NUMBER, FIELD(script.area)},
    {"m_AgentTypeID", OF_LINK | OF_SCRIPT | OF_AGENT, AS_NUMBER, FIELD(script.agent_type)},
    {"m_WalkableMask", OF_AGENT, AS_NUMBER, FIELD(script.mask)},
    /* NavMeshSurface, NavMeshModifier, NavMeshModifierVolume and NavMeshLink are scripts. */
    {"m_CollectObjects", OF_SCRIPT, AS_NUMBER, FIELD(script.collects)},
    {"m_LayerMask", OF_SCRIPT, AS_MASK, FIELD(script.layers)},
    {"m_UseGeometry", OF_SCRIPT, AS_NUMBER, FIELD(script.uses_colliders)},
    {"m_GenerateLinks", OF_SCRIPT, AS_NUMBER, FIELD(script.generates_links)},
    {"m_IgnoreNavMeshObstacle", OF_SCRIPT, AS_NUMBER, FIELD(script.ignores_obstacles)},
    {"m_NavMeshData", OF_SCRIPT, AS_DATA, 0},
    {"m_DefaultArea", OF_SCRIPT, AS_NUMBER, FIELD(script.area)},
    {"m_Area", OF_SCRIPT, AS_NUMBER, FIELD(script.area)},
    {"m_Size", OF_SCRIPT, AS_VECTOR, FIELD(script.size)},
    {"m_Center", OF_SCRIPT, AS_VECTOR, FIELD(script.center)},
    {"m_IgnoreFromBuild", OF_SCRIPT, AS_NUMBER, FIELD(script.is_ignored)},
    {"m_OverrideArea", OF_SCRIPT, AS_NUMBER, FIELD(script.overrides_area)},
    {"m_OverrideGenerateLinks", OF_SCRIPT, AS_NUMBER, FIELD(script.overrides_links)},
    {"m_ApplyToChildren", OF_SCRIPT, AS_NUMBER, FIELD(script.applies_to_children)},
    {"m_SerializedVersion", OF_SCRIPT, AS_NUMBER, FIELD(script.version)},
    {"m_Width", OF_SCRIPT, AS_NUMBER, FIELD(script.width)},
    {"m_StartPoint", OF_SCRIPT, AS_VECTOR, FIELD(script.start_point)},
    {"m_EndPoint", OF_SCRIPT, AS_VECTOR, FIELD(script.end_point)},
    {"m_StartTransform", OF_SCRIPT, AS_LINK, LINK_LEAP_FROM},
    {"m_EndTransform", OF_SCRIPT, AS_LINK, LINK_LEAP_TO},
    {"m_CostModifier", OF_SCRIPT, AS_NUMBER, FIELD(script.cost)},
    {"m_IsOverridingCost", OF_SCRIPT, AS_NUMBER, FIELD(script.overrides_cost)},
    {"m_Bidirectional", OF_SCRIPT, AS_NUMBER, FIELD(script.is_two_way)},
    {"data", OF_SCRIPT, AS_GRAPHS, 0},
    {"astardata", OF_SCRIPT, AS_GRAPHS, 0},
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
    {"start", OF_SCRIPT, AS_LINK, LINK_START},
    {"startnode", OF_SCRIPT, AS_LINK, LINK_START},
    {"startpoint", OF_SCRIPT, AS_LINK, LINK_START},
    {"startposition", OF_SCRIPT, AS_LINK, LINK_START},
    {"target", OF_SCRIPT, AS_LINK, LINK_TARGET},
    {"endnode", OF_SCRIPT, AS_LINK, LINK_TARGET},
    {"targetposition", OF_SCRIPT, AS_LINK, LINK_TARGET},
    {"end", OF_SCRIPT, AS_LINK, LINK_END},
    {"endpoint", OF_SCRIPT, AS_LINK, LINK_END},
    {"goal", OF_SCRIPT, AS_LINK, LINK_END},
};

static unsigned family_of(int32_t class_id) {
    if (class_id == GAME_OBJECT) return OF_OBJECT;
    if (is_transform(class_id)) return OF_TRANSFORM;
    if (is_collider(class_id) || is_rendered(class_id)) return OF_COLLIDER;
    if (class_id == NAV_MESH_AGENT) return OF_AGENT;
    if (class_id == OFF_MESH_LINK) return OF_LINK;
    if (class_id == TILE_GRID) return OF_TILE_GRID;
    return class_id == SCRIPT ? OF_SCRIPT : OF_OTHER;
}

unity_object ng_unity_new_object(int32_t class_id, int64_t id) {
    const unity_script blank_script = {.node_radius = NAN,
                                       .world_size = {NAN, NAN, NAN},
                                       .grid_size = {NAN, NAN, NAN},
                                       .mask = NAN,
                                       .start_point = {NAN, NAN, NAN},
                                       .end_point = {NAN, NAN, NAN},
                                       .cost = NAN,
                                       .overrides_cost = NAN,
                                       .is_two_way = NAN,
                                       .is_activated = NAN,
                                       .version = NAN,
                                       .agent_type = NAN,
                                       .area = NAN,
                                       .size = {NAN, NAN, NAN},
                                       .collects = NAN,
                                       .layers = NAN,
                                       .ignores_obstacles = 1,
                                       .is_ignored = NAN,
                                       .overrides_area = NAN,
                                       .applies_to_children = 1};
    unity_object made = {.id = id, .class_id = class_id, .lists = NO_OBJECT, .is_on = 1, .script = {.mask = 0}};
    for (int link = 0; link < LINK_COUNT; link++) made.links[link].object = NO_OBJECT;
    unsigned family = family_of(class_id);
    if (family == OF_TRANSFORM) made.transform = (unity_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    if (family == OF_COLLIDER)
        made.collider = (unity_collider){
            .size = {1, 1, 1}, .radius = 0.5, .height = 2, .axis = 1, .has_tree_colliders = class_id == TERRAIN};
    if (family & (OF_SCRIPT | OF_LINK | OF_AGENT)) made.script = blank_script;
    return made;
}

/* Ignores case, underscores, a prefix as in m_nodeRadius and fNodeRadius, and what C# puts round a property's name. */
static bool is_script_field(const char *field, size_t length, const char *name) {
    bool has_prefix = length > 2 && strchr("fvm", field[0]) && (field[1] == '_' || lower_case(field[1]) != field[1]);
    for (size_t at = has_prefix || *field == '<'; at < length && field[at] != '>'; at++) {
        if (field[at] != '_' && lower_case(field[at]) != *name++) return false;
    }
    return !*name;
}

/* Which number of a property the rest of its path means; negative for none. */
static int part_of(const known_property *property, const char *rest) {
    if (property->type == AS_MASK) return is_same_text(rest, ".m_Bits") ? 0 : -1;
    if (property->type == AS_GRAPHS) return is_same_text(rest, ".dataString") || is_same_text(rest, ".data") ? 0 : -1;
    if (property->type != AS_VECTOR && property->type != AS_ROTATION) return *rest ? -1 : 0;
    static const char *const axes[] = {".x", ".y", ".z", ".w"};
    for (int axis = 0; axis < (property->type == AS_ROTATION ? 4 : 3); axis++) {
        if (is_same_text(rest, axes[axis])) return axis;
    }
    return -1;
}

static const known_property *find_known(const unity_object *object, const char *path, int *part) {
    size_t length = strcspn(path, ".");
    unsigned family = family_of(object->class_id);
    for (const known_property *each = known; each < known + NG_COUNT(known); each++) {
        if (!(each->owners & family)) continue;
        bool is_named = starts_with(each->name, "m_") ? strncmp(path, each->name, length) == 0 && !each->name[length]
                                                      : is_script_field(path, length, each->name);
        *part = is_named ? part_of(each, path + length) : -1;
        if (*part >= 0) return each;
    }
    return NULL;
}

/* Unity saves these as it does any number. Whatever they spoil is left out by name. */
static bool is_not_finite(const char *value) {
    return is_same_text(value, "NaN") || is_same_text(value + (*value == '-'), "Infinity");
}

/* In base64 or in hexadecimal. */
static bool spells_archive(const char *value) {
    return starts_with(value, "UEsDB") || starts_with(value, "504b0304");
}

static ng_status set_number(unity_project *project, const known_property *found, unity_property property,
                            double *number) {
    if (found->owners != OF_ANY && (found->owners & OF_SCRIPT))
        ng_parse_number(property.value, number); /* Any script may have a field of that name and another type. */
    else if (is_not_finite(property.value))
        *number = NAN;
    else
        return ng_parse_named_number(property.path, property.value, number, project->error);
    return NG_OK;
}

ng_status ng_unity_set_property(unity_project *project, unity_object *object, unity_property property) {
    if (strstr(property.path, ".Array.") || is_same_text(property.path, "m_AffectedAgents"))
        return ng_unity_set_listed(project, object, property.path, property.value);
    int part;
    const known_property *found = find_known(object, property.path, &part);
    if (!found) return NG_OK;
    /* In another file the same id means something else. */
    unity_link link = {*property.guid ? 0 : property.id, NO_OBJECT};
    switch (found->type) {
    case AS_NAME:
        return ng_unity_keep(project, property.value, &object->name);
    case AS_GRAPHS:
        return spells_archive(property.value) ? ng_unity_keep(project, property.value, &object->script.graphs) : NG_OK;
    case AS_LINK:
        object->links[found->place] = link;
        return NG_OK;
    case AS_DATA:
        object->links[LINK_MESH] = link;
        object->data.id = property.id;
        return ng_unity_keep(project, property.guid, &object->data.guid);
    default:
        return set_number(project, found, property, (double *)((char *)object + found->place) + part);
    }
}
