#include "scene/import/unity/project.h"

#include "scene/io/files.h"
#include "scene/io/yaml/tree.h"

#include <stdio.h>

enum { MOST_STRING_BYTES = 1 << 30 };

ng_status ng_unity_keep(unity_project *self, const char *string, uint32_t *kept) {
    *kept = 0;
    if (!*string) return NG_OK;
    /* The string may be one of the project's own, which growing the pool would move. */
    uintptr_t offset = (uintptr_t)string - (uintptr_t)self->strings.items;
    if (offset < self->strings.count) {
        *kept = (uint32_t)offset;
        return NG_OK;
    }
    *kept = (uint32_t)self->strings.count;
    ng_text_add_bytes(&self->strings, string, strlen(string) + 1);
    if (self->strings.count >= MOST_STRING_BYTES)
        return NG_FAIL(self->error, NG_ERROR_LIMIT, "the project's names take more than the limit of 1 GiB");
    return self->strings.failed ? NG_OUT_OF_MEMORY(self->error) : NG_OK;
}

/* Leaves `made` empty if the file is absent or not text: settings and .meta files are all optional. */
static ng_status read_if_text(const unity_project *self, source *made, const text *path) {
    *made = (source){text_string(path), {.allocator = self->allocator}, NULL};
    ng_status status = path->failed ? NG_ERROR_MEMORY : NG_ERROR_IO;
    bool guessed;
    if (!path->failed && ng_file_kind(path->items) == FILE_REGULAR)
        status = ng_source_read(made, path->items, self->allocator, NULL);
    if (status == NG_OK) status = ng_source_decode(made, &guessed);
    if (status != NG_OK) made->content.count = 0;
    return status == NG_ERROR_MEMORY ? NG_OUT_OF_MEMORY(self->error) : NG_OK;
}

static ng_status add_layer(unity_project *self, const char *name) {
    ng_scene *scene = self->load->scene;
    uint32_t wanted = scene->layer_count, layer = NG_MAX_LAYERS;
    if (*name && wanted < NG_MAX_LAYERS) NG_TRY(ng_scene_add_layer(scene, name, &layer, self->error));
    /* Layers must keep Unity's numbers, so one with no name, or with another's, is named for its number. */
    for (int attempt = 0; layer != wanted && wanted < NG_MAX_LAYERS; attempt++) {
        char numbered[48];
        snprintf(numbered, sizeof numbered, "layer%u%.*s", wanted, attempt, "________________________________");
        NG_TRY(ng_scene_add_layer(scene, wanted == 0 ? "Default" : numbered, &layer, self->error));
    }
    return NG_OK;
}

static ng_status read_layer_list(unity_project *self, const source *from) {
    const char *start = strstr(text_string(&from->content), "\n  layers:");
    if (!start) return NG_OK;
    yaml_reader yaml;
    const node *map = NULL;
    ng_status status = ng_yaml_open(&yaml, from, start, strlen(start), 1);
    if (status == NG_OK) status = ng_yaml_read(&yaml, &map);
    const node *list = status == NG_OK && map->kind == NODE_MAP ? map + 2 : NULL;
    status = status == NG_ERROR_MEMORY ? NG_OUT_OF_MEMORY(self->error) : NG_OK;
    for (const node *name = list ? node_next(list, NULL) : NULL; name && status == NG_OK; name = node_next(list, name))
        status = add_layer(self, node_text(&yaml, name));
    ng_yaml_close(&yaml);
    return status;
}

static bool hits_triggers(const source *from) {
    const char *content = text_string(&from->content);
    return !strstr(content, "m_QueriesHitTriggers: 0") && !strstr(content, "m_RaycastsHitTriggers: 0");
}

static ng_status read_physics(unity_project *self, const source *from) {
    self->hits_triggers = hits_triggers(from);
    return NG_OK;
}

static ng_status read_physics_2d(unity_project *self, const source *from) {
    self->hits_triggers_2d = hits_triggers(from);
    return NG_OK;
}

ng_status ng_unity_read_setting(unity_project *self, const char *name,
                                ng_status (*read)(unity_project *, const source *)) {
    text path = {.allocator = self->allocator};
    source from;
    if (self->root.count > 0) ng_text_format(&path, "%sProjectSettings/%s", self->root.items, name);
    text_add(&path, "");
    ng_status status = read_if_text(self, &from, &path);
    if (status == NG_OK) status = read(self, &from);
    ng_text_free(&from.content);
    ng_text_free(&path);
    return status;
}

static void find_root(unity_project *self) {
    text *root = &self->root;
    size_t length = 0;
    if (!ng_text_add_real_path(root, self->load->from.name) || root->failed) return;
    /* A package's samples may be opened where they lie, outside any project. */
    const char *samples = strstr(root->items, "/Samples~/");
    if (samples && !strstr(samples, "/Assets/")) {
        root->items[root->count = (size_t)(samples - root->items) + 1] = '\0';
        return;
    }
    /* The innermost Assets that has ProjectSettings beside it, or else the innermost. */
    for (size_t at = root->count, found = 0; at-- > 0 && !found && !root->failed;) {
        if (!starts_with(root->items + at, "/Assets/")) continue;
        root->count = at + 1;
        text_add(root, "ProjectSettings");
        found = ng_file_kind(root->items) == FILE_FOLDER;
        if (found || !length) length = at + 1;
        root->count = at + 1;
        text_add(root, "Assets/");
    }
    root->items[root->count = length] = '\0';
}

ng_status ng_unity_open_project(unity_project *made, loader *load) {
    const ng_allocator *allocator = &load->scene->allocator;
    *made = (unity_project){.load = load,
                            .allocator = allocator,
                            .error = load->from.error,
                            .root = {.allocator = allocator},
                            .strings = {.allocator = allocator},
                            .files_by_guid = empty_name_table(allocator)};
    text_add_char(&made->strings, '\0');
    find_root(made);
    if (made->root.failed || made->strings.failed) return NG_OUT_OF_MEMORY(made->error);
    NG_TRY(ng_unity_read_setting(made, "TagManager.asset", read_layer_list));
    while (load->scene->layer_count < NG_MAX_LAYERS) NG_TRY(add_layer(made, ""));
    NG_TRY(ng_unity_read_setting(made, "DynamicsManager.asset", read_physics));
    return ng_unity_read_setting(made, "Physics2DSettings.asset", read_physics_2d);
}

void ng_unity_close_project(unity_project *self) {
    for (size_t n = 0; n < self->assets.count; n++) {
        unity_asset *asset = self->assets.items[n];
        ng_text_free(&asset->file);
        ng_table_free(&asset->ids, self->allocator);
        void *owned[] = {asset->objects.items, asset->instances.items, asset->overrides.items, asset->stand_ins.items,
                         asset};
        for (size_t part = 0; part < NG_COUNT(owned); part++) ng_release(self->allocator, owned[part]);
    }
    for (unity_lists *each = self->lists.items; each && each < self->lists.items + self->lists.count; each++) {
        for (size_t n = 0; n < each->rows.count; n++) ng_release(self->allocator, each->rows.items[n].items);
        ng_release(self->allocator, each->rows.items);
    }
    for (size_t n = 0; n < self->meshes.count; n++) {
        ng_mesh_release(self->meshes.items[n].surface);
        ng_mesh_release(self->meshes.items[n].hull);
    }
    ng_release(self->allocator, self->agent_types.items);
    ng_release(self->allocator, self->lists.items);
    ng_release(self->allocator, self->meshes.items);
    ng_release(self->allocator, self->assets.items);
    ng_release(self->allocator, self->files.items);
    ng_name_table_free(&self->files_by_guid);
    ng_text_free(&self->root);
    ng_text_free(&self->strings);
}

static bool may_be_wanted(const char *meta) {
    static const char *const endings[] = {".prefab.meta", ".fbx.meta",   ".obj.meta",  ".blend.meta", ".dae.meta",
                                          ".3ds.meta",    ".glb.meta",   ".gltf.meta", ".max.meta",   ".ma.meta",
                                          ".mb.meta",     ".asset.meta", ".mesh.meta"};
    for (size_t n = 0; n < NG_COUNT(endings); n++) {
        if (has_ending(meta, endings[n])) return true;
    }
    return false;
}

static ng_status add_file(unity_project *self, const char *path, const char *meta) {
    static const char key[] = "guid: ";
    const char *line = strstr(meta, key);
    if (!line) return NG_OK;
    const char *value = line + strlen(key);
    char guid[40];
    snprintf(guid, sizeof guid, "%.*s", (int)strcspn(value, " \n"), value);
    unity_file file = {.asset = NO_OBJECT, .model = NO_OBJECT, .mesh = NO_OBJECT, .terrain = NO_OBJECT};
    if (ng_name_table_get(&self->files_by_guid, guid) != TABLE_NONE) return NG_OK;
    NG_TRY(ng_unity_keep(self, path, &file.path));
    if (!NG_APPEND(self->allocator, self->files, file) ||
        !ng_name_table_set(&self->files_by_guid, guid, (uint32_t)self->files.count - 1))
        return NG_OUT_OF_MEMORY(self->error);
    return NG_OK;
}

static ng_status note_guid(unity_project *self, text *path) {
    source meta;
    ng_status status = read_if_text(self, &meta, path);
    if (status == NG_OK) {
        path->items[path->count - strlen(".meta")] = '\0';
        status = add_file(self, path->items, text_string(&meta.content));
    }
    ng_text_free(&meta.content);
    return status;
}

/* Whether a folder is new to the walk. Links can lead back into one that has been seen. */
static ng_status is_unseen(unity_project *self, const text *path, name_table *seen, bool *unseen) {
    text real = {.allocator = self->allocator};
    *unseen = ng_text_add_real_path(&real, path->items) && ng_name_table_get(seen, text_string(&real)) == TABLE_NONE;
    bool ok = !real.failed && ng_name_table_set(seen, text_string(&real), 1);
    ng_text_free(&real);
    return ok ? NG_OK : NG_OUT_OF_MEMORY(self->error);
}

typedef struct folder_visit {
    unity_project *project;
    text *path;
    size_t folder_length;
    name_table *seen;
} folder_visit;

static ng_status list_folder(unity_project *self, text *path, name_table *seen);

static ng_status list_entry(void *context, const char *name) {
    const folder_visit *visit = context;
    if (name[0] == '.' || has_ending(name, "~")) return NG_OK;
    visit->path->count = visit->folder_length;
    ng_text_format(visit->path, "/%s", name);
    if (may_be_wanted(name)) return note_guid(visit->project, visit->path);
    return has_ending(name, ".meta") ? NG_OK : list_folder(visit->project, visit->path, visit->seen);
}

static ng_status list_folder(unity_project *self, text *path, name_table *seen) {
    bool unseen;
    if (path->failed) return NG_OUT_OF_MEMORY(self->error);
    if (ng_file_kind(path->items) != FILE_FOLDER) return NG_OK;
    NG_TRY(is_unseen(self, path, seen, &unseen));
    return unseen ? ng_visit_folder(path->items, list_entry, &(folder_visit){self, path, path->count, seen}) : NG_OK;
}

static ng_status list_files(unity_project *self, const char *folder) {
    text path = {.allocator = self->allocator};
    name_table seen = empty_name_table(self->allocator);
    ng_text_format(&path, "%s%s", self->root.items, folder);
    ng_status status = list_folder(self, &path, &seen);
    ng_text_free(&path);
    ng_name_table_free(&seen);
    return status;
}

/* Each folder is listed only when those before it lack a file, as the last can hold tens of thousands. */
ng_status ng_unity_find_file(unity_project *self, uint32_t guid, uint32_t *file) {
    static const char *const folders[] = {"Assets", "Packages", "Library/PackageCache", "Samples~"};
    for (;;) {
        *file = ng_name_table_get(&self->files_by_guid, unity_string(self, guid));
        if (*file != NO_OBJECT || self->root.count == 0 || self->folders_listed == NG_COUNT(folders)) return NG_OK;
        NG_TRY(list_files(self, folders[self->folders_listed++]));
    }
}

ng_status ng_unity_add_asset(unity_project *self, const char *file, unity_asset **added) {
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers, so that an asset never moves. */
    if (!NG_RESERVE(self->allocator, self->assets, self->assets.count + 1)) return NG_OUT_OF_MEMORY(self->error);
    unity_asset *asset = ng_allocate(self->allocator, 1, sizeof *asset);
    if (!asset) return NG_OUT_OF_MEMORY(self->error);
    *asset = (unity_asset){.file = {.allocator = self->allocator}};
    self->assets.items[self->assets.count++] = asset;
    *added = asset;
    text_add(&asset->file, file);
    return asset->file.failed ? NG_OUT_OF_MEMORY(self->error) : NG_OK;
}

ng_status ng_unity_open_source(unity_project *self, uint32_t file, const char *ending, unity_source *made) {
    *made = (unity_source){.path = {.allocator = self->allocator}};
    ng_text_format(&made->path, "%s%s", unity_string(self, self->files.items[file].path), ending);
    made->from = (source){text_string(&made->path), {.allocator = self->allocator}, &made->fault};
    if (made->path.failed) return NG_OUT_OF_MEMORY(&made->fault);
    if (ng_file_kind(made->path.items) != FILE_REGULAR)
        return SOURCE_FAIL(&made->from, WHOLE_FILE, "only its .meta file is there");
    NG_TRY(ng_source_read(&made->from, made->path.items, self->allocator, &made->fault));
    return ng_source_refuse_pointer(&made->from);
}

void ng_unity_close_source(unity_source *self) {
    ng_text_free(&self->from.content);
    ng_text_free(&self->path);
}

ng_status ng_unity_excuse(unity_project *self, const source *from, ng_status status, const char *subject,
                          uint32_t *reason) {
    *reason = 0;
    if (status == NG_OK) return NG_OK;
    if (status == NG_ERROR_MEMORY) return NG_OUT_OF_MEMORY(self->error);
    const char *cause = from->error->message;
    const char *after_place = starts_with(cause, from->name) ? strstr(cause + strlen(from->name), ": ") : NULL;
    char line[400];
    snprintf(line, sizeof line, "%s cannot be read: %.340s", subject, after_place ? after_place + 2 : cause);
    return ng_unity_keep(self, line, reason);
}
