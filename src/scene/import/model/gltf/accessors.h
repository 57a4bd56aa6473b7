/* A glTF's lists of numbers: plain, interleaved, quantized, sparse, or packed by meshoptimizer. */
#ifndef NG_IMPORT_MODEL_GLTF_ACCESSORS_H
#define NG_IMPORT_MODEL_GLTF_ACCESSORS_H

#include "scene/import/model/gltf/file.h"

typedef struct accessor {
    const uint8_t *bytes; /* NULL for zeros. */
    size_t count, stride;
    size_t width; /* Numbers in an item. */
    number_type type;
    double full; /* The value that stands for 1 if it is normalized, or else 0. */
    /* The items that a sparse one replaces. */
    size_t sparse_count;
    const uint8_t *sparse_indices, *sparse_bytes;
    number_type sparse_index_type;
} accessor;

/* The bytes of the buffer view that `user` names. */
ng_status ng_gltf_read_view(gltf_file *file, const gltf_item *user, byte_span *bytes, size_t *stride);
/* All but the accessor's data. `reference` is a value within `user`. */
ng_status ng_gltf_describe_accessor(const gltf_file *file, const gltf_item *user, const json_t *reference, size_t width,
                                    gltf_item *item, accessor *made);
ng_status ng_gltf_open_accessor(gltf_file *file, const gltf_item *user, const json_t *reference, size_t width,
                                accessor *made);
/* Writes `width` numbers. `item` is less than `count`. */
void ng_accessor_get(const accessor *self, size_t item, double *numbers);

static inline ng_vec3 accessor_point(const accessor *self, size_t item) {
    double numbers[3] = {0};
    ng_accessor_get(self, item, numbers);
    return vec3_of(numbers);
}

#endif
