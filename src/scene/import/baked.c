#include "scene/import/baked.h"

#include "scene/import/scene_file/scene_file.h"

#include <navgrid/sparse.h>

bool ng_is_baked_file(const source *from) {
    return starts_with(from->content.items, "navbake\x1a") || has_ending(from->name, ".nav");
}

typedef struct notes_reader {
    loader *load;
    ng_scene *scene;
    ng_error *error;
    const char *at, *end;
    ng_world *world, *of_events;
} notes_reader;

static ng_status refuse_notes(const notes_reader *self) {
    return NG_FAIL(self->error, NG_ERROR_FORMAT, "the baked scene is damaged: there is a fault in its notes");
}

static ng_status next_string(notes_reader *self, const char **string) {
    const char *last = memchr(self->at, '\0', (size_t)(self->end - self->at));
    if (!last) return refuse_notes(self);
    *string = self->at;
    self->at = last + 1;
    return NG_OK;
}

static ng_status next_number(notes_reader *self, uint32_t most, uint32_t *value) {
    const char *spelt;
    double number;
    NG_TRY(next_string(self, &spelt));
    if (!ng_parse_number(spelt, &number) || number < 0 || number > most) return refuse_notes(self);
    *value = (uint32_t)number;
    return NG_OK;
}

static ng_status open_world(const notes_reader *self, const char *bytes, size_t size, ng_world **world) {
    ng_open_options options;
    ng_open_options_init(&options, sizeof options);
    options.flags = NG_OPEN_UNLOADED;
    options.allocator = self->scene->allocator;
    return ng_world_open(bytes, size, &options, world, self->error);
}

static ng_status read_layers(notes_reader *self) {
    uint32_t count;
    NG_TRY(next_number(self, NG_MAX_LAYERS, &count));
    for (uint32_t n = 0, layer; n < count; n++) {
        const char *name;
        NG_TRY(next_string(self, &name));
        NG_TRY(ng_scene_add_layer(self->scene, name, &layer, self->error));
    }
    return NG_OK;
}

static ng_status read_obstacles(notes_reader *self) {
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(self->world, id));) {
        const char *name;
        ng_obstacle shape;
        NG_TRY(next_string(self, &name));
        NG_TRY(ng_world_get_obstacle(self->world, id, &shape, sizeof shape, self->error));
        NG_TRY(ng_scene_add_obstacle(self->scene, name, &shape, self->error));
    }
    return NG_OK;
}

static ng_status read_map(notes_reader *self) {
    raster *map = &self->scene->map;
    uint32_t width, depth, unknown_is_walkable;
    NG_TRY(next_number(self, NG_MAX_SIDE, &width));
    NG_TRY(next_number(self, NG_MAX_SIDE, &depth));
    NG_TRY(next_number(self, NG_SOURCE_MODEL, &map->source));
    NG_TRY(next_number(self, 1, &unknown_is_walkable));
    size_t count = (size_t)width * depth;
    if (count > (size_t)(self->end - self->at)) return refuse_notes(self);
    if (!NG_RESERVE(&self->scene->allocator, map->tiles, count)) return NG_OUT_OF_MEMORY(self->error);

    map->width = (int32_t)width;
    map->depth = (int32_t)depth;
    map->unknown_is_walkable = unknown_is_walkable;
    while (map->tiles.count < count) {
        uint8_t tile = (uint8_t)*self->at++;
        if (grade_of(tile) >= FULL_GRADE) return refuse_notes(self);
        map->tiles.items[map->tiles.count++] = tile;
    }
    return NG_OK;
}

/* Leaves the YAML as the content of the source. */
static ng_status read_notes(notes_reader *self) {
    const baked_file *file = self->scene->baked;
    size_t offset, size;
    NG_TRY(ng_baked_notes(file->bytes, file->size, &offset, &size, self->error));
    if (size < sizeof SCENE_NOTES || !is_same_text(file->bytes + offset, SCENE_NOTES))
        return NG_FAIL(self->error, NG_ERROR_FORMAT,
                       "this world was baked without a scene, so only ng_world_open reads it");
    self->at = file->bytes + offset + sizeof SCENE_NOTES;
    self->end = file->bytes + offset + size;

    const char *yaml;
    NG_TRY(open_world(self, file->bytes, file->size, &self->world));
    NG_TRY(next_number(self, NG_SOURCE_MODEL, &self->scene->source));
    NG_TRY(read_layers(self));
    NG_TRY(read_obstacles(self));
    NG_TRY(next_string(self, &yaml));
    NG_TRY(read_map(self));
    NG_TRY(open_world(self, self->at, (size_t)(self->end - self->at), &self->of_events));
    text_add(&self->load->from.content, yaml);
    return self->load->from.content.failed ? NG_OUT_OF_MEMORY(self->error) : NG_OK;
}

ng_status ng_read_baked_scene(loader *self) {
    ng_scene *scene = self->scene;
    scene->baked = ng_allocate(&scene->allocator, 1, sizeof *scene->baked);
    if (!scene->baked) return NG_OUT_OF_MEMORY(self->from.error);
    *scene->baked = (baked_file){1, self->from.content.items, self->from.content.count};
    self->from.content = (text){.allocator = &scene->allocator};

    notes_reader notes = {.load = self, .scene = scene, .error = self->from.error};
    ng_status status = ng_source_blame(&self->from, WHOLE_FILE, read_notes(&notes));
    ng_world_destroy(notes.world);
    self->options.flags |= NG_LOAD_SPARSE;
    if (status == NG_OK) status = ng_read_scene_file(self, notes.of_events);
    ng_world_destroy(notes.of_events);
    return status;
}
