#include "scene/import/unity/prefabs.h"

#include "scene/import/identify.h"
#include "scene/import/unity/meshes/models.h"
#include "scene/import/unity/parse.h"
#include "scene/import/unity/project.h"
#include "scene/import/unity/properties.h"
#include "scene/io/files.h"

#include <stdio.h>

/* Objects in all the files once their instances are written out. An obstacle takes at least three. */
#define MOST_OBJECTS (3.0 * NG_MAX_OBSTACLES)

static ng_status read_asset(unity_project *project, source *from, int depth);

/* One that is no text is left out, and one whose text is damaged refuses the scene. */
static ng_status read_prefab(unity_project *project, uint32_t file, int depth) {
    unity_source read;
    ng_status status = ng_unity_open_source(project, file, "", &read);
    if (status == NG_OK) status = ng_unity_check_is_text(&read.from);
    if (status == NG_OK) status = ng_source_decode(&read.from, NULL);
    char subject[56];
    snprintf(subject, sizeof subject, "its prefab %.40s", read.from.name + ng_folder_length(read.from.name));
    status = ng_unity_excuse(project, &read.from, status, subject, &project->files.items[file].why_unread);
    if (status == NG_OK && !project->files.items[file].why_unread) {
        project->files.items[file].asset = (uint32_t)project->assets.count;
        read.from.error = project->error;
        status = read_asset(project, &read.from, depth);
    }
    ng_unity_close_source(&read);
    return status;
}

static ng_status find_prefab(unity_project *project, const source *user, unity_instance *instance, int depth) {
    uint32_t file;
    NG_TRY(ng_unity_find_file(project, instance->guid, &file));
    const char *path = file == NO_OBJECT ? "" : unity_string(project, project->files.items[file].path);
    if (*path && !has_ending(path, ".prefab"))
        return ng_unity_find_model_asset(project, file, instance->guid, &instance->asset);
    if (ng_file_kind(path) != FILE_REGULAR)
        return ng_unity_keep(
            project,
            project->root.count
                ? "its prefab is missing; one from a package is there only after Unity has opened the project"
                : "its prefab cannot be found, as the scene is in no Assets folder",
            &instance->why_unread);
    if (project->files.items[file].asset == NO_OBJECT && !project->files.items[file].why_unread) {
        if (depth == NG_MAX_NESTING)
            return SOURCE_LIMIT(user, instance->at, "prefabs are nested deeper than the limit of %d", NG_MAX_NESTING);
        NG_TRY(read_prefab(project, file, depth + 1));
    }
    instance->why_unread = project->files.items[file].why_unread;
    if (instance->why_unread) return NG_OK;
    instance->asset = project->files.items[file].asset;
    const unity_asset *prefab = project->assets.items[instance->asset];
    if (!prefab->is_being_read) return NG_OK;
    return SOURCE_FAIL(user, instance->at,
                       "there is a prefab cycle: %s contains itself. Remove this instance of it in Unity",
                       prefab->file.items);
}

static ng_status read_asset(unity_project *project, source *from, int depth) {
    unity_asset *asset;
    NG_TRY(ng_unity_add_asset(project, from->name, &asset));
    asset->is_being_read = true;
    NG_TRY(ng_unity_parse(project, asset, from));
    asset->total_objects = (double)asset->objects.count;
    for (size_t n = 0; n < asset->instances.count; n++) {
        unity_instance *instance = &asset->instances.items[n];
        NG_TRY(find_prefab(project, from, instance, depth));
        asset->total_objects +=
            instance->asset == NO_OBJECT ? 3 : project->assets.items[instance->asset]->total_objects;
    }
    asset->is_being_read = false;
    project->total_objects += asset->total_objects;
    if (project->total_objects <= MOST_OBJECTS) return NG_OK;
    return SOURCE_LIMIT(from, WHOLE_FILE, "its prefabs multiply to more than the limit of %.0f objects", MOST_OBJECTS);
}

/* The first object to claim an id keeps it, so a computed id never hides one that the file spells out. */
static ng_status claim_id(unity_project *project, unity_asset *asset, int64_t id, size_t object) {
    if (ng_table_get(&asset->ids, (uint64_t)id) != TABLE_NONE) return NG_OK;
    return ng_table_set(&asset->ids, project->allocator, (uint64_t)id, (uint32_t)object)
               ? NG_OK
               : NG_OUT_OF_MEMORY(project->error);
}

static ng_status apply_override(unity_project *project, const unity_asset *asset, const unity_override *change,
                                unity_object *object) {
    object->is_removed = object->is_removed || !change->path;
    unity_property property = {unity_string(project, change->path), unity_string(project, change->value),
                               change->reference.id, unity_string(project, change->reference.guid)};
    source from = {asset->file.items, {0}, project->error};
    return change->path ? ng_source_blame(&from, change->at, ng_unity_set_property(project, object, property)) : NG_OK;
}

static ng_status copy_prefab(unity_project *project, unity_asset *asset, const unity_instance *instance) {
    const unity_asset *prefab = project->assets.items[instance->asset];
    uint32_t first = (uint32_t)asset->objects.count;
    project->edition++;
    for (size_t n = 0; n < prefab->objects.count; n++) {
        unity_object copy = prefab->objects.items[n];
        copy.id = (copy.id ^ instance->id) & INT64_MAX;
        if (is_transform(copy.class_id) && copy.links[LINK_PARENT].object == NO_OBJECT)
            copy.links[LINK_PARENT].id = instance->parent;
        for (int link = 0; link < LINK_COUNT; link++)
            copy.links[link].object += copy.links[link].object == NO_OBJECT ? 0 : first;
        asset->objects.items[asset->objects.count++] = copy;
    }
    for (size_t n = 0; n < instance->override_count; n++) {
        const unity_override *change = &asset->overrides.items[instance->first_override + n];
        uint32_t target = ng_table_get(&prefab->ids, (uint64_t)change->target);
        if (target != TABLE_NONE) NG_TRY(apply_override(project, asset, change, &asset->objects.items[first + target]));
    }
    return NG_OK;
}

/* An instance that cannot be read becomes a game object, a transform, and a collider that stands for what is unknown.
 */
static ng_status add_placeholder(unity_project *project, unity_asset *asset, const unity_instance *instance) {
    uint32_t first = (uint32_t)asset->objects.count;
    unity_object *made = asset->objects.items + first;
    made[0] = ng_unity_new_object(GAME_OBJECT, 0);
    made[1] = ng_unity_new_object(TRANSFORM, 0);
    made[2] = ng_unity_new_object(PREFAB_INSTANCE, 0);
    asset->objects.count += 3;
    made[0].layer = UNKNOWN_LAYER;
    made[1].is_unplaced = true;
    made[1].links[LINK_PARENT].id = instance->parent;
    made[1].links[LINK_OWNER].object = made[2].links[LINK_OWNER].object = first;
    made[2].name = instance->why_unread;
    /* An override can be for any object inside. Only those on the root, which has the name, are known to fit. */
    const unity_override *changes = instance->override_count ? &asset->overrides.items[instance->first_override] : NULL;
    int64_t root_object = 0, root_transform = 0;
    for (size_t n = 0; n < instance->override_count; n++) {
        if (is_same_text(unity_string(project, changes[n].path), "m_Name")) root_object = changes[n].target;
        if (is_same_text(unity_string(project, changes[n].path), "m_LocalRotation.w"))
            root_transform = changes[n].target;
    }
    for (size_t n = 0; n < instance->override_count; n++) {
        if (changes[n].target == root_object || changes[n].target == root_transform)
            NG_TRY(apply_override(project, asset, &changes[n], &made[changes[n].target != root_object]));
    }
    if (made[0].name) return NG_OK;
    char name[48];
    snprintf(name, sizeof name, "the instance at line %u", instance->at.line);
    return ng_unity_keep(project, name, &made[0].name);
}

/* The number, within its instance, of the object that a stand-in is for; TABLE_NONE if there is none. */
static uint32_t find_inner(const unity_project *project, const unity_instance *instance,
                           const unity_stand_in *stand_in) {
    uint32_t in_placeholder = stand_in->class_id == GAME_OBJECT ? 0 : 1;
    if (instance->asset == NO_OBJECT) return in_placeholder;
    const unity_asset *prefab = project->assets.items[instance->asset];
    uint32_t inner = ng_table_get(&prefab->ids, (uint64_t)stand_in->source);
    return inner == TABLE_NONE && prefab->is_model ? (uint32_t)prefab->objects.count - 2 + in_placeholder : inner;
}

static ng_status link_stand_ins(unity_project *project, unity_asset *asset, const table *instances) {
    for (size_t n = 0; n < asset->stand_ins.count; n++) {
        const unity_stand_in *stand_in = &asset->stand_ins.items[n];
        uint32_t number = ng_table_get(instances, (uint64_t)stand_in->instance);
        if (number == TABLE_NONE) continue;
        const unity_instance *instance = &asset->instances.items[number];
        uint32_t inner = find_inner(project, instance, stand_in);
        if (inner == TABLE_NONE) continue;
        asset->objects.items[instance->first_object + inner].id = stand_in->id;
        NG_TRY(claim_id(project, asset, stand_in->id, instance->first_object + inner));
    }
    return NG_OK;
}

static ng_status flatten(unity_project *project, unity_asset *asset);

static ng_status expand_instances(unity_project *project, unity_asset *asset, table *instances) {
    if (!NG_RESERVE(project->allocator, asset->objects, (size_t)asset->total_objects))
        return NG_OUT_OF_MEMORY(project->error);
    for (size_t n = 0; n < asset->objects.count; n++) NG_TRY(claim_id(project, asset, asset->objects.items[n].id, n));
    for (uint32_t n = 0; n < asset->instances.count; n++) {
        unity_instance *instance = &asset->instances.items[n];
        if (!ng_table_set(instances, project->allocator, (uint64_t)instance->id, n))
            return NG_OUT_OF_MEMORY(project->error);
        if (instance->asset != NO_OBJECT) NG_TRY(flatten(project, project->assets.items[instance->asset]));
        instance->first_object = asset->objects.count;
        NG_TRY(instance->asset == NO_OBJECT ? add_placeholder(project, asset, instance)
                                            : copy_prefab(project, asset, instance));
    }
    return link_stand_ins(project, asset, instances);
}

static ng_status flatten(unity_project *project, unity_asset *asset) {
    if (asset->is_flat) return NG_OK;
    asset->is_flat = true;
    table instances = {0};
    ng_status status = expand_instances(project, asset, &instances);
    ng_table_free(&instances, project->allocator);
    NG_TRY(status);
    for (size_t n = 0; n < asset->objects.count; n++) NG_TRY(claim_id(project, asset, asset->objects.items[n].id, n));
    for (size_t n = 0; n < asset->objects.count; n++) {
        unity_object *object = &asset->objects.items[n];
        for (unity_link *link = object->links; link < object->links + LINK_COUNT; link++) {
            if (!link->id) continue;
            *link = (unity_link){0, ng_table_get(&asset->ids, (uint64_t)link->id)};
            bool places_it = link == &object->links[LINK_OWNER] || link == &object->links[LINK_PARENT];
            object->is_unplaced = object->is_unplaced || (link->object == NO_OBJECT && places_it);
        }
    }
    return NG_OK;
}

ng_status ng_unity_load(unity_project *project, const unity_asset **scene) {
    NG_TRY(read_asset(project, &project->load->from, 0));
    *scene = project->assets.items[0];
    return flatten(project, project->assets.items[0]);
}
