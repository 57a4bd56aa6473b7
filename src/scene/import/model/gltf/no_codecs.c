#include "scene/import/model/gltf/codecs.h"

bool ng_has_codecs(void) {
    return false;
}

const char *ng_meshopt_decode(const meshopt_stream *stream, void *into) {
    (void)stream, (void)into;
    return "is compressed, and this navgrid was built without meshoptimizer";
}

bool ng_draco_decode(const draco_mesh *mesh, draco_counts *made) {
    (void)mesh, (void)made;
    return false;
}
