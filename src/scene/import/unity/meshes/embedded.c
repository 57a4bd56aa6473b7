#include "scene/import/unity/meshes/embedded.h"

#include "scene/import/unity/lists.h"
#include "scene/import/unity/meshes/draft.h"

enum { TRIANGLES = 0, QUADS = 2, FIRST_WITH_NEW_FORMATS = 10 };

typedef struct mesh_document {
    mesh_draft draft;
    const yaml_reader *yaml;
    const node *body;
} mesh_document;

typedef struct hex_bytes {
    const char *digits;
    double count;
} hex_bytes;

/* 0 if it is absent, or no whole number of 32 bits. */
static double count_in(const mesh_document *self, const node *map, const char *key) {
    double number = node_member_number(self->yaml, map, key, 0);
    return number >= 0 && number <= UINT32_MAX ? floor(number) : 0;
}

static hex_bytes bytes_in(const mesh_document *self, const node *map, const char *key) {
    const char *digits = node_member_text(self->yaml, map, key);
    return (hex_bytes){digits, floor((double)strlen(digits) / 2)};
}

/* Negative if it is not all there. */
static int64_t hex_number_at(hex_bytes bytes, double offset, size_t size) {
    return offset + (double)size <= bytes.count ? ng_unity_hex_number(bytes.digits + 2 * (size_t)offset, size) : -1;
}

/* Unity 2019 numbered the formats afresh. */
static double bytes_a_component(const mesh_document *self, double format) {
    static const uint8_t newer[] = {4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4};
    static const uint8_t older[] = {4, 2, 1, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4};
    bool is_newer = count_in(self, self->body, "serializedVersion") >= FIRST_WITH_NEW_FORMATS;
    return is_newer ? newer[(size_t)fmin(format, sizeof newer - 1)] : older[(size_t)fmin(format, sizeof older - 1)];
}

static double stride_of_first_stream(const mesh_document *self, const node *channels) {
    double stride = 0;
    for (const node *each = NULL; (each = node_next_item(channels, each));) {
        /* The high bits of a dimension are flags. */
        double size =
            fmod(count_in(self, each, "dimension"), 16) * bytes_a_component(self, count_in(self, each, "format"));
        if (count_in(self, each, "stream") == 0 && size > 0)
            stride = fmax(stride, count_in(self, each, "offset") + size);
    }
    return stride;
}

static ng_status read_points(mesh_document *self) {
    const node *data = node_member(self->yaml, self->body, "m_VertexData");
    const node *channels = node_member(self->yaml, data, "m_Channels");
    const node *positions = node_next_item(channels, NULL);
    if (count_in(self, positions, "stream") != 0 || count_in(self, positions, "format") != 0 ||
        count_in(self, positions, "dimension") < 3)
        return DRAFT_FAIL(&self->draft, "its points are not three floats each");
    hex_bytes bytes = bytes_in(self, data, "_typelessdata");
    double stride = stride_of_first_stream(self, channels);
    double first = count_in(self, positions, "offset");
    size_t count = (size_t)count_in(self, data, "m_VertexCount");
    if ((double)count * stride > bytes.count || stride == 0) return DRAFT_FAIL(&self->draft, "its points are cut off");
    for (size_t n = 0; n < count; n++) {
        float point[3];
        for (size_t axis = 0; axis < NG_COUNT(point); axis++) {
            /* Digits that are missing give the bits of a NaN, which is refused. */
            uint32_t bits =
                (uint32_t)hex_number_at(bytes, first + (double)n * stride + 4.0 * (double)axis, sizeof bits);
            memcpy(&point[axis], &bits, sizeof bits);
        }
        NG_TRY(ng_draft_add_point(&self->draft, (ng_vec3){point[0], point[1], point[2]}));
    }
    return NG_OK;
}

static ng_status read_submesh(mesh_document *self, const node *submesh, hex_bytes bytes) {
    double topology = count_in(self, submesh, "topology");
    if (topology != TRIANGLES && topology != QUADS) return NG_OK;
    size_t corner_count = topology == QUADS ? 4 : 3;
    size_t size = count_in(self, self->body, "m_IndexFormat") == 1 ? 4 : 2;
    double at = count_in(self, submesh, "firstByte");
    double base = count_in(self, submesh, "baseVertex");
    for (size_t left = (size_t)count_in(self, submesh, "indexCount") / corner_count; left > 0; left--) {
        double corners[4] = {0};
        for (size_t n = 0; n < corner_count; n++) {
            int64_t index = hex_number_at(bytes, at, size);
            if (index < 0) return DRAFT_FAIL(&self->draft, "its indices are cut off");
            corners[n] = base + (double)index;
            at += (double)size;
        }
        for (size_t n = 2; n < corner_count; n++)
            NG_TRY(ng_draft_join(&self->draft, corners[0], corners[n - 1], corners[n]));
    }
    return NG_OK;
}

static ng_status read_document(mesh_document *self) {
    if (count_in(self, self->body, "m_MeshCompression") != 0)
        return DRAFT_FAIL(&self->draft, "it is compressed; turn Mesh Compression off");
    NG_TRY(read_points(self));
    hex_bytes indices = bytes_in(self, self->body, "m_IndexBuffer");
    const node *submeshes = node_member(self->yaml, self->body, "m_SubMeshes");
    double index_count = 0;
    for (const node *each = NULL; (each = node_next_item(submeshes, each));) {
        /* Submeshes that all name the same indices would multiply a small file. */
        index_count += count_in(self, each, "indexCount");
        if (index_count > 4 * indices.count) return DRAFT_FAIL(&self->draft, "its indices are cut off");
        NG_TRY(read_submesh(self, each, indices));
    }
    return NG_OK;
}

ng_status ng_unity_read_embedded_mesh(unity_project *project, const yaml_reader *yaml, const node *body,
                                      uint32_t *mesh) {
    mesh_document self = {.yaml = yaml, .body = body};
    ng_begin_draft(&self.draft, project);
    return ng_finish_draft(&self.draft, read_document(&self), mesh);
}

bool ng_unity_script_builds_mesh(const unity_project *project, const unity_object *script) {
    return script->class_id == SCRIPT && unity_row_count(project, script) > FIRST_ROW_OF_FACES;
}

static ng_status build_mesh(mesh_draft *draft, const unity_object *script) {
    unity_row positions = unity_row_of(draft->project, script, ROW_OF_POSITIONS);
    for (size_t n = 0; n + 2 < positions.count; n += NUMBERS_A_POSITION)
        NG_TRY(
            ng_draft_add_point(draft, (ng_vec3){positions.items[n], positions.items[n + 1], positions.items[n + 2]}));
    for (size_t row = FIRST_ROW_OF_FACES; row < unity_row_count(draft->project, script); row++) {
        unity_row face = unity_row_of(draft->project, script, row);
        for (size_t n = 0; n + 2 < face.count; n += 3)
            NG_TRY(ng_draft_join(draft, face.items[n], face.items[n + 1], face.items[n + 2]));
    }
    return NG_OK;
}

ng_status ng_unity_find_built_mesh(unity_project *project, const unity_object *script, uint32_t *mesh) {
    uint32_t *known = &project->lists.items[script->lists].mesh;
    if (*known == NO_OBJECT) {
        mesh_draft draft;
        ng_begin_draft(&draft, project);
        NG_TRY(ng_finish_draft(&draft, build_mesh(&draft, script), known));
    }
    *mesh = *known;
    return NG_OK;
}
