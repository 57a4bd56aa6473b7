#include "scene/import/model/gltf/draco.h"

#include "scene/io/child.h"

#include <navgrid/scene.h>

#include <stdio.h>

/* Many times what a sound mesh takes. */
#define LEAST_SECONDS 10.0
#define SECONDS_A_CORNER 1e-5
#define LEAST_BYTES 256e6
#define BYTES_A_CORNER 1000.0

/* What the child tells of a primitive. It is not trusted. */
typedef struct draco_report {
    draco_counts counts;
    size_t is_whole;
} draco_report;

typedef struct draco_primitive {
    gltf_item item;
    draco_mesh mesh;
    size_t first_attribute;
    draco_report *report;
} draco_primitive;

/* 0 for an attribute that does not shape the mesh. */
static size_t width_of(const char *name) {
    if (is_same_text(name, "POSITION")) return 3;
    return starts_with(name, "JOINTS_") || starts_with(name, "WEIGHTS_") ? 4 : 0;
}

static ng_status list_attribute(draco_set *self, const gltf_file *file, const gltf_item *ids, const char *name,
                                draco_primitive *made) {
    const json_t *reference = json_object_get(gltf_get(&made->item, "attributes"), name);
    draco_attribute attribute = {.width = width_of(name)};
    if (attribute.width == 0 || !reference) return NG_OK;
    gltf_item item;
    accessor claimed;
    NG_TRY(ng_gltf_describe_accessor(file, ids, reference, attribute.width, &item, &claimed));
    NG_TRY(ng_gltf_count(file, ids, name, REQUIRED, &attribute.id));
    attribute.full = claimed.full;
    made->mesh.most.points = NG_MAX(made->mesh.most.points, claimed.count);
    made->mesh.attribute_count++;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    return NG_APPEND(file->allocator, self->attributes, attribute) && NG_APPEND(file->allocator, self->names, name)
               ? NG_OK
               : NG_OUT_OF_MEMORY(file->from->error);
}

/* Draco splits and drops points as it packs, and not every exporter then mends the accessors' counts. */
static ng_status bound_counts(const gltf_file *file, draco_primitive *made) {
    enum { MOST_CORNERS_A_POINT = 6 };
    draco_counts *most = &made->mesh.most;
    gltf_item item;
    accessor indices = {.count = MOST_CORNERS_A_POINT * most->points};
    if (gltf_get(&made->item, "indices"))
        NG_TRY(ng_gltf_describe_accessor(file, &made->item, gltf_get(&made->item, "indices"), 1, &item, &indices));
    *most = (draco_counts){indices.count, NG_MAX(most->points, indices.count)};
    return ng_count_steps(file->instances, (double)most->points * (double)made->mesh.attribute_count);
}

static ng_status list_primitive(draco_set *self, gltf_file *file, const gltf_item *primitive) {
    gltf_item packed = gltf_extension(primitive, "KHR_draco_mesh_compression");
    if (!packed.json) return NG_OK;
    draco_primitive made = {.item = *primitive, .first_attribute = self->attributes.count};
    byte_span bytes;
    NG_TRY(ng_gltf_read_view(file, &packed, &bytes, &(size_t){0}));
    made.mesh.bytes = bytes.items;
    made.mesh.size = bytes.count;
    gltf_item ids = gltf_within(packed, gltf_get(&packed, "attributes"));
    for (void *each = json_object_iter(ids.json); each; each = json_object_iter_next(ids.json, each))
        NG_TRY(list_attribute(self, file, &ids, json_object_iter_key(each), &made));
    if (made.mesh.attribute_count == 0) return GLTF_REFUSE(file, primitive, "has a Draco mesh with no POSITION");
    NG_TRY(bound_counts(file, &made));
    return ng_table_set(&self->numbers, file->allocator, gltf_key(primitive->json), (uint32_t)self->primitives.count) &&
                   NG_APPEND(file->allocator, self->primitives, made)
               ? NG_OK
               : NG_OUT_OF_MEMORY(file->from->error);
}

static ng_status list_primitives(draco_set *self, gltf_file *file) {
    const json_t *meshes = json_object_get(file->root, "meshes");
    for (size_t n = 0; n < json_array_size(meshes); n++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, n), "primitives");
        gltf_item item;
        snprintf(item.name, sizeof item.name, "meshes[%zu]", n);
        for (size_t each = 0; each < json_array_size(primitives); each++) {
            item.json = json_array_get(primitives, each);
            NG_TRY(list_primitive(self, file, &item));
        }
    }
    return NG_OK;
}

/* The reports come first, and then numbers of four bytes. */
static bool share_memory(draco_set *self) {
    double words = 0;
    for (size_t n = 0; n < self->primitives.count; n++) {
        const draco_mesh *mesh = &self->primitives.items[n].mesh;
        words += (double)mesh->most.corners + 4 * (double)mesh->most.points * (double)mesh->attribute_count;
    }
    double size = (double)(self->primitives.count * sizeof(draco_report)) + sizeof(float) * words;
    self->shared_size = size < (double)PTRDIFF_MAX ? (size_t)size : 0;
    draco_report *reports = self->shared = ng_share_memory(self->shared_size);
    if (!reports) return false;
    uint32_t *next = (uint32_t *)(reports + self->primitives.count);
    for (size_t n = 0; n < self->primitives.count; n++) {
        draco_primitive *own = &self->primitives.items[n];
        draco_attribute *attributes = self->attributes.items + own->first_attribute;
        own->report = reports + n;
        own->mesh.attributes = attributes;
        own->mesh.corners = next;
        next += own->mesh.most.corners;
        for (size_t each = 0; each < own->mesh.attribute_count; each++) {
            attributes[each].values = (float *)next;
            next += attributes[each].width * own->mesh.most.points;
        }
    }
    return true;
}

static void unpack_each(void *context) {
    const draco_set *self = context;
    for (const draco_primitive *own = self->primitives.items; own < self->primitives.items + self->primitives.count;
         own++) {
        own->report->is_whole = ng_draco_decode(&own->mesh, &own->report->counts);
        if (!own->report->is_whole) return;
    }
}

static ng_status run_child(draco_set *self, const gltf_file *file) {
    static const char *const signs[] = {[CHILD_CRASHED] = "crashes the decoder",
                                        [CHILD_DONE] = "cannot be unpacked",
                                        [CHILD_TOO_SLOW] = "takes too long to unpack",
                                        [CHILD_TOO_LARGE] = "takes too much memory to unpack"};
    double corners = 0;
    for (size_t n = 0; n < self->primitives.count; n++) corners += (double)self->primitives.items[n].mesh.most.corners;
    child_limits limits = {LEAST_SECONDS + SECONDS_A_CORNER * corners, LEAST_BYTES + BYTES_A_CORNER * corners};
    child_end end = ng_run_in_child(unpack_each, self, limits);
    if (end == CHILD_NOT_STARTED)
        return NG_FAIL(file->from->error, NG_ERROR_IO, "%s: cannot start the process that unpacks Draco meshes",
                       file->from->name);
    for (size_t n = 0; n < self->primitives.count; n++) {
        const draco_primitive *own = &self->primitives.items[n];
        draco_counts counts = own->report->counts;
        if (!own->report->is_whole || counts.corners > own->mesh.most.corners || counts.points > own->mesh.most.points)
            return GLTF_FAIL(file, &own->item, "is damaged: its Draco data %s",
                             signs[(size_t)end < NG_COUNT(signs) ? end : CHILD_CRASHED]);
    }
    return NG_OK;
}

/* Draco has no checksum, and a damaged mesh often unpacks into nonsense. That seldom keeps to the stated bounds. */
static ng_status check_bounds(const draco_set *self, const gltf_file *file, const gltf_item *primitive) {
    const double slack = 0.1;
    double low[3] = {-INFINITY, -INFINITY, -INFINITY}, high[3] = {INFINITY, INFINITY, INFINITY}, point[3] = {0};
    gltf_item item;
    accessor claimed, held;
    if (!ng_draco_find(self, primitive, "POSITION", &held)) return NG_OK;
    NG_TRY(ng_gltf_describe_accessor(file, primitive, json_object_get(gltf_get(primitive, "attributes"), "POSITION"), 3,
                                     &item, &claimed));
    NG_TRY(ng_gltf_numbers(file, &item, "min", NG_COUNT(low), low));
    NG_TRY(ng_gltf_numbers(file, &item, "max", NG_COUNT(high), high));
    double margin = slack * fmax(fmax(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
    for (size_t n = 0; claimed.full == 0 && margin > 0 && n < held.count; n++) {
        ng_accessor_get(&held, n, point);
        for (size_t axis = 0; axis < NG_COUNT(point); axis++) {
            if (point[axis] < low[axis] - margin || point[axis] > high[axis] + margin)
                return GLTF_FAIL(file, primitive, "is damaged: its Draco data lies outside the min and max of %s",
                                 item.name);
        }
    }
    return NG_OK;
}

ng_status ng_draco_unpack_all(draco_set *made, gltf_file *file) {
    *made = (draco_set){.shared = NULL};
    if (ng_has_codecs()) NG_TRY(list_primitives(made, file));
    if (made->primitives.count == 0) return NG_OK;
    NG_TRY(share_memory(made) ? run_child(made, file) : NG_OUT_OF_MEMORY(file->from->error));
    for (size_t n = 0; n < made->primitives.count; n++)
        NG_TRY(check_bounds(made, file, &made->primitives.items[n].item));
    return NG_OK;
}

void ng_draco_free(draco_set *self, const gltf_file *file) {
    ng_release_shared_memory(self->shared, self->shared_size);
    ng_release(file->allocator, self->primitives.items);
    ng_release(file->allocator, self->attributes.items);
    ng_release(file->allocator, (void *)self->names.items);
    ng_table_free(&self->numbers, file->allocator);
}

static accessor packed_numbers(const void *first, size_t count, size_t width, number_type type) {
    return (accessor){
        .bytes = first, .count = count, .stride = width * size_of_number(type), .width = width, .type = type};
}

bool ng_draco_find(const draco_set *self, const gltf_item *primitive, const char *name, accessor *made) {
    uint32_t number = ng_table_get(&self->numbers, gltf_key(primitive->json));
    if (number == TABLE_NONE) return false;
    const draco_primitive *own = &self->primitives.items[number];
    *made = packed_numbers(own->mesh.corners, own->report->counts.corners, 1, NUMBER_UINT32);
    for (size_t n = 0; name && n < own->mesh.attribute_count; n++) {
        const draco_attribute *held = &own->mesh.attributes[n];
        *made = packed_numbers(held->values, own->report->counts.points, held->width, NUMBER_FLOAT32);
        if (is_same_text(self->names.items[own->first_attribute + n], name)) return true;
    }
    return !name;
}
