#include "scene/import/model/gltf/accessors.h"

#include "scene/import/model/gltf/codecs.h"

#include <navgrid/scene.h>

static gltf_item meshopt_of(const gltf_item *view) {
    gltf_item packed = gltf_extension(view, "EXT_meshopt_compression");
    return packed.json ? packed : gltf_extension(view, "KHR_meshopt_compression");
}

static ng_status unpack_view(gltf_file *file, const gltf_item *packed, byte_span *bytes) {
    meshopt_stream stream = {.mode = gltf_string(gltf_get(packed, "mode")),
                             .filter = gltf_string(gltf_get(packed, "filter"))};
    if (ng_gltf_kept(file, packed, bytes)) return NG_OK;
    NG_TRY(ng_gltf_read_range(file, packed, bytes));
    NG_TRY(ng_gltf_count(file, packed, "count", REQUIRED, &stream.count));
    NG_TRY(ng_gltf_count(file, packed, "byteStride", REQUIRED, &stream.stride));
    stream.bytes = bytes->items;
    stream.size = bytes->count;
    /* The best that its formats can do is about half of this. */
    const double most_bytes_a_byte = 2048;
    double size = (double)stream.count * (double)stream.stride;
    if (size > most_bytes_a_byte * (double)stream.size || size > INT32_MAX)
        return GLTF_FAIL(file, packed, "claims to unpack %zu bytes into %.0f", stream.size, size);
    text block = {.allocator = file->allocator, .count = (size_t)size};
    block.items = ng_allocate(file->allocator, block.count, 1);
    block.failed = !block.items;
    NG_TRY(ng_gltf_keep(file, packed, block));
    const char *fault = ng_meshopt_decode(&stream, block.items);
    *bytes = (byte_span){(const uint8_t *)block.items, block.count};
    return fault ? GLTF_REFUSE(file, packed, fault) : NG_OK;
}

ng_status ng_gltf_read_view(gltf_file *file, const gltf_item *user, byte_span *bytes, size_t *stride) {
    gltf_item view;
    NG_TRY(ng_gltf_find(file, user, gltf_get(user, "bufferView"), "bufferViews", &view));
    NG_TRY(ng_gltf_count(file, file->is_version_1 ? user : &view, "byteStride", 0, stride));
    gltf_item packed = meshopt_of(&view);
    return packed.json && ng_has_codecs() ? unpack_view(file, &packed, bytes) : ng_gltf_read_range(file, &view, bytes);
}

static ng_status read_type(const gltf_file *file, const gltf_item *item, number_type *type) {
    enum { FIRST_CODE = 5120 };
    size_t code;
    NG_TRY(ng_gltf_count(file, item, "componentType", REQUIRED, &code));
    if (code < FIRST_CODE || code > FIRST_CODE + NUMBER_FLOAT32)
        return GLTF_FAIL(file, item, "has the componentType %zu, which is not one of glTF's", code);
    *type = (number_type)(code - FIRST_CODE);
    return NG_OK;
}

ng_status ng_gltf_describe_accessor(const gltf_file *file, const gltf_item *user, const json_t *reference, size_t width,
                                    gltf_item *item, accessor *made) {
    static const double fulls[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, INT32_MAX, UINT32_MAX, 0};
    const char *wanted = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    *made = (accessor){.width = width};
    NG_TRY(ng_gltf_find(file, user, reference, "accessors", item));
    if (!is_same_text(gltf_string(gltf_get(item, "type")), wanted))
        return GLTF_FAIL(file, item, "must be of the type %s, as %s uses it", wanted, user->name);
    NG_TRY(read_type(file, item, &made->type));
    NG_TRY(ng_gltf_count(file, item, "count", REQUIRED, &made->count));
    if (made->count > 3 * (size_t)NG_MAX_TRIANGLES)
        return SOURCE_LIMIT(file->from, WHOLE_FILE, "%s claims more than the limit of %d triangles", item->name,
                            NG_MAX_TRIANGLES);
    made->full = json_is_true(gltf_get(item, "normalized")) ? fulls[made->type] : 0;
    return NG_OK;
}

/* `stride` comes in as the size of an item. */
static ng_status find_items(gltf_file *file, const gltf_item *item, size_t count, const uint8_t **first,
                            size_t *stride) {
    byte_span bytes;
    size_t offset, size = *stride;
    NG_TRY(ng_gltf_read_view(file, item, &bytes, stride));
    NG_TRY(ng_gltf_count(file, item, "byteOffset", 0, &offset));
    if (*stride == 0) *stride = size;
    if (*stride < size) return GLTF_FAIL(file, item, "has items of %zu bytes, only %zu apart", size, *stride);
    if ((double)offset + (count > 0 ? (double)(count - 1) * (double)*stride + (double)size : 0) > (double)bytes.count)
        return GLTF_FAIL(file, item, "reaches past the %zu bytes of its buffer view", bytes.count);
    *first = bytes.items + offset;
    return NG_OK;
}

static double sparse_index(const accessor *self, size_t n) {
    return number_at(self->sparse_indices + n * size_of_number(self->sparse_index_type), self->sparse_index_type);
}

static ng_status open_sparse(gltf_file *file, const gltf_item *sparse, accessor *made) {
    gltf_item indices = gltf_within(*sparse, gltf_get(sparse, "indices"));
    gltf_item values = gltf_within(*sparse, gltf_get(sparse, "values"));
    NG_TRY(ng_gltf_count(file, sparse, "count", REQUIRED, &made->sparse_count));
    NG_TRY(read_type(file, &indices, &made->sparse_index_type));
    NG_TRY(find_items(file, &indices, made->sparse_count, &made->sparse_indices,
                      &(size_t){size_of_number(made->sparse_index_type)}));
    NG_TRY(find_items(file, &values, made->sparse_count, &made->sparse_bytes,
                      &(size_t){made->width * size_of_number(made->type)}));
    for (size_t n = 0; n < made->sparse_count; n++) {
        double index = sparse_index(made, n);
        if (!(index > (n > 0 ? sparse_index(made, n - 1) : -1) && index < (double)made->count))
            return GLTF_REFUSE(file, sparse, "has sparse indices that are out of order or out of range");
    }
    return ng_count_steps(file->instances, (double)made->sparse_count);
}

ng_status ng_gltf_open_accessor(gltf_file *file, const gltf_item *user, const json_t *reference, size_t width,
                                accessor *made) {
    gltf_item item;
    NG_TRY(ng_gltf_describe_accessor(file, user, reference, width, &item, made));
    made->stride = width * size_of_number(made->type);
    if (gltf_get(&item, "bufferView")) NG_TRY(find_items(file, &item, made->count, &made->bytes, &made->stride));
    gltf_item sparse = gltf_within(item, gltf_get(&item, "sparse"));
    return sparse.json ? open_sparse(file, &sparse, made) : NG_OK;
}

static const uint8_t *bytes_of_item(const accessor *self, size_t item) {
    for (size_t low = 0, high = self->sparse_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        double index = sparse_index(self, middle);
        if (index == (double)item) return self->sparse_bytes + middle * self->width * size_of_number(self->type);
        if (index < (double)item)
            low = middle + 1;
        else
            high = middle;
    }
    return self->bytes ? self->bytes + item * self->stride : NULL;
}

void ng_accessor_get(const accessor *self, size_t item, double *numbers) {
    const uint8_t *bytes = bytes_of_item(self, item);
    for (size_t n = 0; n < self->width; n++) {
        numbers[n] = bytes ? number_at(bytes + n * size_of_number(self->type), self->type) : 0;
        if (self->full > 0) numbers[n] = NG_MAX(numbers[n] / self->full, -1);
    }
}
