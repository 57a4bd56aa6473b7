/* The two libraries that unpack compressed glTF. The build picks codecs.cpp or, without them, no_codecs.c. */
#ifndef NG_IMPORT_MODEL_GLTF_CODECS_H
#define NG_IMPORT_MODEL_GLTF_CODECS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct meshopt_stream {
    const uint8_t *bytes;
    size_t size;
    const char *mode, *filter;
    size_t count, stride; /* Of the items that it unpacks into. */
} meshopt_stream;

typedef struct draco_attribute {
    size_t id, width;
    double full;   /* What a whole number is divided by, or 0. */
    float *values; /* Has room for the mesh's `most.points`. */
} draco_attribute;

typedef struct draco_counts {
    size_t corners, points;
} draco_counts;

typedef struct draco_mesh {
    const uint8_t *bytes;
    size_t size;
    draco_counts most;
    uint32_t *corners;
    const draco_attribute *attributes;
    size_t attribute_count;
} draco_mesh;

bool ng_has_codecs(void);
/* NULL, or what is wrong with the stream. It is safe on any bytes. */
const char *ng_meshopt_decode(const meshopt_stream *stream, void *into);
/* False if the mesh is damaged. That may also crash it, or take all the time and memory there is. */
bool ng_draco_decode(const draco_mesh *mesh, draco_counts *made);

#ifdef __cplusplus
}
#endif

#endif
