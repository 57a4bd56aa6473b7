#include "scene/import/model/fbx/objects.h"

enum { FIRST_VERSION = 7000 };
enum { ID, NAME, CLASS, HEAD_COUNT };

static fbx_kind kind_of(const fbx_file *file, const fbx_record *record, fbx_value class) {
    static const struct {
        const char *record, *class;
        fbx_kind kind;
    } kinds[] = {{"Geometry", "Mesh", FBX_MESH},
                 {"Geometry", "Shape", FBX_SHAPE},
                 {"Geometry", "Nurb", FBX_CURVED_SURFACE},
                 {"Geometry", "NurbsSurface", FBX_CURVED_SURFACE},
                 {"Geometry", "TrimNurbsSurface", FBX_CURVED_SURFACE},
                 {"Geometry", "Patch", FBX_CURVED_SURFACE},
                 {"Deformer", "Skin", FBX_SKIN},
                 {"Deformer", "Cluster", FBX_CLUSTER},
                 {"Deformer", "BlendShape", FBX_BLEND},
                 {"Deformer", "BlendShapeChannel", FBX_BLEND_CHANNEL}};
    fbx_value name = fbx_name_of(file, record);
    for (size_t n = 0; n < NG_COUNT(kinds); n++) {
        if (fbx_is(name, kinds[n].record) && fbx_is(class, kinds[n].class)) return kinds[n].kind;
    }
    return fbx_is(name, "Model") ? FBX_NODE : FBX_OTHER;
}

static ng_status add_object(fbx_graph *self, uint64_t id, fbx_object made) {
    const source *from = self->file.from;
    return ng_table_set(&self->numbers, from->content.allocator, id, (uint32_t)self->objects.count) &&
                   NG_APPEND(from->content.allocator, self->objects, made)
               ? NG_OK
               : NG_OUT_OF_MEMORY(from->error);
}

static ng_status read_objects(fbx_graph *self, const fbx_record *list) {
    NG_TRY(add_object(self, 0, (fbx_object){.kind = FBX_OTHER}));
    for (const fbx_record *each = NULL; (each = ng_fbx_next(&self->file, list, each, NULL));) {
        fbx_value head[HEAD_COUNT];
        ng_fbx_values(&self->file, each, head, HEAD_COUNT);
        fbx_object made = {.record = each, .kind = kind_of(&self->file, each, head[CLASS])};
        if (made.kind == FBX_OTHER) continue;
        if (head[ID].id == 0)
            return SOURCE_FAIL(self->file.from, WHOLE_FILE, "the model is damaged: an object has no id");
        NG_TRY(add_object(self, head[ID].id, made));
    }
    return NG_OK;
}

static ng_status read_connections(fbx_graph *self, const fbx_record *list) {
    enum { TYPE, CHILD, PARENT, COUNT };
    for (const fbx_record *each = NULL; (each = ng_fbx_next(&self->file, list, each, NULL));) {
        fbx_value ends[COUNT];
        ng_fbx_values(&self->file, each, ends, COUNT);
        uint32_t child = ng_table_get(&self->numbers, ends[CHILD].id);
        uint32_t parent = ng_table_get(&self->numbers, ends[PARENT].id);
        if (!fbx_is(ends[TYPE], "OO") || child == TABLE_NONE || parent == TABLE_NONE) continue;
        if (!NG_APPEND(self->file.from->content.allocator, self->connections, (fbx_connection){child, 0}))
            return NG_OUT_OF_MEMORY(self->file.from->error);
        fbx_object *owner = &self->objects.items[parent];
        uint32_t *link = owner->last_connection ? &self->connections.items[owner->last_connection - 1].next
                                                : &owner->first_connection;
        *link = owner->last_connection = (uint32_t)self->connections.count;
    }
    return NG_OK;
}

static ng_status refuse_as_old(const source *from) {
    return SOURCE_FAIL(from, WHOLE_FILE, "FBX from before version 7 is not read; export it as FBX 2011 or later");
}

ng_status ng_fbx_read_graph(fbx_graph *made, source *from, instance_list *instances) {
    *made = (fbx_graph){.file = {.from = from}};
    const fbx_file *file = &made->file;
    /* Their text has another grammar too. */
    if (starts_with(from->content.items, "; FBX 6.")) return refuse_as_old(from);
    NG_TRY(ng_fbx_open(&made->file, from, instances));
    const fbx_record *top = file->records.items;
    const fbx_record *objects = ng_fbx_next(file, top, NULL, "Objects");
    const fbx_record *connections = ng_fbx_next(file, top, NULL, "Connections");
    fbx_value version;
    ng_fbx_values(file, ng_fbx_next(file, ng_fbx_next(file, top, NULL, "FBXHeaderExtension"), NULL, "FBXVersion"),
                  &version, 1);
    if (version.number < FIRST_VERSION || (isnan(version.number) && ng_fbx_next(file, top, NULL, "Model")))
        return refuse_as_old(from);
    if (!objects || !connections)
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not an FBX file, or it is cut off: it has no %s",
                           objects ? "Connections" : "Objects");
    NG_TRY(read_objects(made, objects));
    return read_connections(made, connections);
}

void ng_fbx_close_graph(fbx_graph *self) {
    const ng_allocator *allocator = self->file.from->content.allocator;
    ng_release(allocator, self->file.records.items);
    ng_release(allocator, self->objects.items);
    ng_release(allocator, self->connections.items);
    ng_table_free(&self->numbers, allocator);
}

fbx_object *ng_fbx_next_child(const fbx_graph *self, const fbx_object *parent, fbx_kind kind, uint32_t *cursor) {
    while ((*cursor = *cursor ? self->connections.items[*cursor - 1].next : parent->first_connection)) {
        fbx_object *child = &self->objects.items[self->connections.items[*cursor - 1].child];
        self->file.instances->step_count++;
        if (child->kind == kind) return child;
    }
    return NULL;
}

void ng_fbx_read_properties(const fbx_file *file, const fbx_record *record, const fbx_property *wanted, size_t count,
                            void *into) {
    enum { FIRST_NUMBER = 4, MOST_NUMBERS = 3 };
    const fbx_record *list = ng_fbx_next(file, record, NULL, "Properties70");
    for (const fbx_record *each = NULL; (each = ng_fbx_next(file, list, each, NULL));) {
        fbx_value values[FIRST_NUMBER + MOST_NUMBERS];
        ng_fbx_values(file, each, values, NG_COUNT(values));
        for (const fbx_property *known = wanted; known < wanted + count; known++) {
            for (size_t n = 0; n < known->count && fbx_is(values[0], known->name); n++)
                ((double *)((char *)into + known->offset))[n] = values[FIRST_NUMBER + n].number;
        }
    }
}

/* A binary file has "name\0\1Model", and a text file "Model::name". */
void ng_fbx_add_name(const fbx_file *file, const fbx_object *object, text *into) {
    static const char class[] = "Model::";
    fbx_value head[HEAD_COUNT];
    ng_fbx_values(file, object->record, head, HEAD_COUNT);
    fbx_value name = head[NAME];
    size_t skipped = name.length >= strlen(class) && starts_with(name.text, class) ? strlen(class) : 0;
    const char *end = memchr(name.text, '\0', name.length);
    ng_text_add_bytes(into, name.text + skipped, (end ? (size_t)(end - name.text) : name.length) - skipped);
}
