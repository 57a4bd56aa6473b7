#include "scene/import/scene_file/obstacle.h"

#include "scene/import/scene_file/inline_mesh.h"
#include "scene/io/files.h"

enum {
    TYPE,
    NAME,
    POSITION,
    ROTATION,
    SIZE,
    RADIUS,
    HEIGHT,
    LAYER,
    COST,
    DYNAMIC,
    FILE_NAME,
    SCALE,
    UP,
    SKIP,
    HOLLOW,
    MESH_NAME,
    POINTS,
    TRIANGLES,
    PRIORITY
};
static const char *const obstacle_keys[] = {"type",   "name", "position", "rotation",  "size",    "radius", "height",
                                            "layer",  "cost", "dynamic",  "file",      "scale",   "up",     "skip",
                                            "hollow", "mesh", "points",   "triangles", "priority"};

static ng_status refuse_keys_of_models(const fields *from) {
    for (int key = SCALE; key <= TRIANGLES; key++) NG_TRY(ng_refuse_key(from, key, "is for a mesh"));
    return NG_OK;
}

static ng_status read_dimensions(const fields *from, ng_obstacle *shape) {
    bool is_box = shape->shape == NG_SHAPE_BOX;
    bool is_capsule = shape->shape == NG_SHAPE_CAPSULE;
    NG_TRY(ng_refuse_key(from, FILE_NAME, "is for a mesh or a heightmap"));
    NG_TRY(refuse_keys_of_models(from));
    NG_TRY(is_box ? ng_refuse_key(from, RADIUS, "is for a sphere or a capsule; a box has a size")
                  : ng_refuse_key(from, SIZE, "is for a box; this shape has a radius"));
    NG_TRY(is_capsule ? ng_fields_require(from, HEIGHT) : ng_refuse_key(from, HEIGHT, "is for a capsule"));
    NG_TRY(ng_fields_require(from, is_box ? SIZE : RADIUS));
    NG_TRY(ng_field_vector(from, SIZE, &shape->size));
    NG_TRY(ng_field_number(from, RADIUS, &shape->radius));
    return ng_field_number(from, HEIGHT, &shape->height);
}

static ng_status load_mesh(scene_reader *self, const fields *from, ng_mesh_file file, ng_mesh **mesh) {
    const char *name = "";
    NG_TRY(ng_fields_require(from, FILE_NAME));
    NG_TRY(ng_field_string(from, FILE_NAME, &name));
    text path = {.allocator = &self->scene->allocator};
    ng_text_add_path_beside(&path, self->load->from.name, name);
    file.file = text_string(&path);
    ng_status status =
        path.failed ? NG_OUT_OF_MEMORY(self->error) : ng_scene_load_mesh(self->scene, &file, mesh, self->error);
    ng_text_free(&path);
    return ng_source_blame(&self->load->from, from->values[FILE_NAME]->at, status);
}

static ng_status read_heightmap(scene_reader *self, const fields *from, ng_obstacle *shape) {
    NG_TRY(refuse_keys_of_models(from));
    NG_TRY(ng_fields_require(from, SIZE));
    NG_TRY(ng_field_vector(from, SIZE, &shape->size));
    ng_mesh_file file;
    ng_mesh_file_init(&file, sizeof file);
    file.flags = NG_MESH_FILE_HEIGHTMAP;
    return load_mesh(self, from, file, &shape->mesh);
}

static ng_status read_scale(const fields *from, ng_vec3 *scale) {
    if (!from->values[SCALE]) return NG_OK;
    double numbers[3];
    size_t count = 1;
    NG_TRY(from->values[SCALE]->kind == NODE_SCALAR
               ? ng_field_number(from, SCALE, &numbers[0])
               : ng_field_numbers(from, SCALE, "one number, or three as [x, y, z]", 3, 3, numbers, &count));
    *scale = (ng_vec3){numbers[0], numbers[0], numbers[0]};
    if (count == 3) *scale = (ng_vec3){numbers[0], numbers[1], numbers[2]};
    return ng_fields_blame(from, ng_check_scale(*scale, from->reader->from->error));
}

/* `names` has room for every child of the list. */
static ng_status read_skipped_names(scene_reader *self, const node *list, const char **names) {
    static const char wanted[] = "skip must be a list of node names, such as [navmesh]";
    if (list->kind != NODE_LIST) return SOURCE_FAIL(&self->load->from, list->at, wanted);
    for (const node *name = node_next(list, NULL); name; name = node_next(list, name)) {
        *names = node_text(&self->yaml, name);
        if (!**names++) return SOURCE_FAIL(&self->load->from, name->at, wanted);
    }
    return NG_OK;
}

static ng_status read_spelt_model(scene_reader *self, const fields *from, ng_obstacle *shape) {
    NG_TRY(ng_refuse_key(from, FILE_NAME, "cannot go with mesh, points or triangles"));
    NG_TRY(ng_refuse_key(from, UP, "goes with file"));
    NG_TRY(ng_refuse_key(from, SKIP, "goes with file"));
    return ng_read_inline_mesh(self, from, (inline_mesh_keys){MESH_NAME, POINTS, TRIANGLES}, &shape->mesh);
}

static ng_status read_model(scene_reader *self, const fields *from, ng_obstacle *shape) {
    ng_mesh_file file;
    ng_mesh_file_init(&file, sizeof file);
    NG_TRY(ng_refuse_key(from, SIZE, "is for a box or a heightmap; a mesh has a scale"));
    NG_TRY(read_scale(from, &shape->size));
    if (from->values[MESH_NAME] || from->values[POINTS] || from->values[TRIANGLES])
        return read_spelt_model(self, from, shape);
    NG_TRY(ng_field_choice(from, UP, "y|z", &file.up));
    const node *list = from->values[SKIP];
    if (!list) return load_mesh(self, from, file, &shape->mesh);
    const char **names = ng_allocate(&self->scene->allocator, list->children, sizeof *names);
    if (!names) return NG_OUT_OF_MEMORY(self->error);
    file.skip = names;
    file.skip_count = list->children;
    ng_status status = read_skipped_names(self, list, names);
    if (status == NG_OK) status = load_mesh(self, from, file, &shape->mesh);
    ng_release(&self->scene->allocator, (void *)names);
    return status;
}

static ng_status read_geometry(scene_reader *self, const fields *from, ng_obstacle *shape) {
    uint32_t type = 0;
    NG_TRY(ng_fields_require(from, TYPE));
    NG_TRY(ng_field_choice(from, TYPE, SHAPE_NAMES, &type));
    shape->shape = type == TYPE_HEIGHTMAP ? NG_SHAPE_MESH : type;
    if (shape->shape != NG_SHAPE_MESH) NG_TRY(ng_fields_require(from, POSITION));
    NG_TRY(ng_field_vector(from, POSITION, &shape->position));
    NG_TRY(ng_read_rotation(self, from, ROTATION, &shape->rotation));
    if (shape->shape != NG_SHAPE_MESH) return read_dimensions(from, shape);
    NG_TRY(ng_refuse_key(from, RADIUS, "is for a sphere or a capsule"));
    NG_TRY(ng_refuse_key(from, HEIGHT, "is for a capsule"));
    return type == TYPE_HEIGHTMAP ? read_heightmap(self, from, shape) : read_model(self, from, shape);
}

static ng_status read_priority(const fields *from, ng_obstacle *shape) {
    double priority = 0;
    if (!from->values[COST]) return ng_refuse_key(from, PRIORITY, "goes with cost");
    NG_TRY(ng_field_number(from, PRIORITY, &priority));
    if (priority != floor(priority) || fabs(priority) > INT32_MAX)
        return ng_refuse_key(from, PRIORITY, "must be a whole number, within two thousand million of 0");
    shape->priority = (int32_t)priority;
    return NG_OK;
}

static ng_status read_flags(const fields *from, ng_obstacle *shape) {
    bool is_dynamic = false;
    bool is_hollow = false;
    NG_TRY(ng_field_number(from, COST, &shape->cost));
    NG_TRY(ng_field_switch(from, DYNAMIC, &is_dynamic));
    NG_TRY(ng_field_switch(from, HOLLOW, &is_hollow));
    if (from->values[COST]) shape->flags |= NG_OBSTACLE_COST_AREA;
    if (is_dynamic) shape->flags |= NG_OBSTACLE_DYNAMIC;
    if (is_hollow) shape->flags |= NG_OBSTACLE_HOLLOW;
    return read_priority(from, shape);
}

ng_status ng_read_shape(scene_reader *self, const node *item, scene_obstacle *made) {
    if (scene_obstacle_total(self->scene) == NG_MAX_OBSTACLES)
        return SOURCE_LIMIT(&self->load->from, item->at, "the limit is %d obstacles", NG_MAX_OBSTACLES);
    fields from;
    ng_obstacle shape;
    const char *name = NULL;
    const char *layer = "default";
    ng_obstacle_init(&shape, sizeof shape);
    NG_TRY(ng_fields_read(&from, &self->yaml, item, "an obstacle", obstacle_keys, NG_COUNT(obstacle_keys)));
    NG_TRY(read_geometry(self, &from, &shape));
    NG_TRY(ng_field_string(&from, NAME, &name));
    NG_TRY(ng_field_string(&from, LAYER, &layer));
    NG_TRY(read_flags(&from, &shape));
    NG_TRY(ng_fields_blame(&from, ng_scene_add_layer(self->scene, layer, &shape.layer, self->error)));
    self->layers_in_use |= 1u << shape.layer;
    return ng_fields_blame(&from, ng_scene_describe_obstacle(self->scene, name, &shape, made, self->error));
}
