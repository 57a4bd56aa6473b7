#include "scene/import/model/gltf/codecs.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <string_view>

namespace {

constexpr const char *bad_settings = "has a mode, a filter or a stride that meshopt compression does not allow";

/* The library asserts what is checked here. */
const char *decode_vertices(const meshopt_stream &stream, void *into) {
    if (stream.stride == 0 || stream.stride > 256 || stream.stride % 4 != 0) return bad_settings;
    int result = meshopt_decodeVertexBuffer(into, stream.count, stream.stride, stream.bytes, stream.size);
    if (result == -1) return "is damaged, or packed by a later meshoptimizer than navgrid was built with";
    if (result != 0) return "holds meshopt data that is damaged";
    std::string_view filter = stream.filter;
    if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(into, stream.count, stream.stride);
    else if (filter == "QUATERNION" && stream.stride == 8)
        meshopt_decodeFilterQuat(into, stream.count, stream.stride);
    else if (filter == "OCTAHEDRAL" && stream.stride <= 8)
        meshopt_decodeFilterOct(into, stream.count, stream.stride);
    else if (!filter.empty() && filter != "NONE")
        return bad_settings;
    return nullptr;
}

bool copy_attribute(draco::Mesh &mesh, const draco_attribute &wanted) {
    int32_t place = mesh.GetAttributeIdByUniqueId(static_cast<uint32_t>(wanted.id));
    if (place < 0) return false;
    draco::PointAttribute &held = *mesh.attribute(place);
    if (held.num_components() != wanted.width) return false;
    /* Whether it is normalized is for the glTF to say. */
    held.set_normalized(false);
    double divisor = wanted.full > 0 && draco::IsDataTypeIntegral(held.data_type()) ? wanted.full : 1;
    float *values = wanted.values;
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        if (!held.ConvertValue(held.mapped_index(point), values)) return false;
        for (size_t n = 0; n < wanted.width; n++, values++) *values = static_cast<float>(*values / divisor);
    }
    return true;
}

bool decode_mesh(const draco_mesh &wanted, draco_counts &made) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(wanted.bytes), wanted.size);
    draco::Mesh mesh;
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok()) return false;
    made = {3 * static_cast<size_t>(mesh.num_faces()), mesh.num_points()};
    if (made.corners > wanted.most.corners || made.points > wanted.most.points) return false;
    uint32_t *corners = wanted.corners;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (draco::PointIndex corner : mesh.face(face)) *corners++ = corner.value();
    }
    for (size_t n = 0; n < wanted.attribute_count; n++) {
        if (!copy_attribute(mesh, wanted.attributes[n])) return false;
    }
    return true;
}

} // namespace

bool ng_has_codecs(void) {
    return true;
}

const char *ng_meshopt_decode(const meshopt_stream *stream, void *into) {
    std::string_view mode = stream->mode;
    if (mode == "ATTRIBUTES") return decode_vertices(*stream, into);
    bool is_triangles = mode == "TRIANGLES" && stream->count % 3 == 0;
    if ((!is_triangles && mode != "INDICES") || (stream->stride != 2 && stream->stride != 4)) return bad_settings;
    int result = is_triangles
                     ? meshopt_decodeIndexBuffer(into, stream->count, stream->stride, stream->bytes, stream->size)
                     : meshopt_decodeIndexSequence(into, stream->count, stream->stride, stream->bytes, stream->size);
    return result == 0 ? nullptr : "holds meshopt data that is damaged";
}

bool ng_draco_decode(const draco_mesh *mesh, draco_counts *made) {
    try {
        return decode_mesh(*mesh, *made);
    } catch (const std::exception &) {
        return false;
    }
}
