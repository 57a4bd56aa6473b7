#include "scene/import/unity/meshes/terrain.h"

#include "scene/import/identify.h"
#include "scene/import/model/triangles.h"
#include "scene/import/unity/binary.h"
#include "scene/import/unity/lists.h"

enum { TERRAIN_DATA_CLASS = 156, FULL_HEIGHT = 32766 };

static ng_status make_mesh(const source *from, byte_reader *heights, int32_t side, ng_mesh **mesh) {
    size_t count = (size_t)side * (size_t)side;
    float *samples = ng_allocate(from->content.allocator, count, sizeof *samples);
    if (!samples) return NG_OUT_OF_MEMORY(from->error);
    for (size_t n = 0; n < count; n++) samples[n] = (float)(int16_t)bytes_take(heights, 2) / FULL_HEIGHT;
    ng_heightmap_desc desc;
    ng_heightmap_desc_init(&desc, sizeof desc);
    desc.heights = samples;
    desc.columns = side;
    desc.rows = side;
    desc.allocator = *from->content.allocator;
    ng_status status = ng_source_blame(from, WHOLE_FILE, ng_mesh_create_heightmap(&desc, mesh, from->error));
    ng_release(from->content.allocator, samples);
    return status;
}

/* `holes` has a byte for each square, which is 0 for a hole. It replaces the heightmap with the rest of its triangles.
 */
static ng_status cut_holes(const source *from, const uint8_t *holes, int32_t squares, ng_mesh **mesh) {
    const ng_allocator *allocator = from->content.allocator;
    size_t count = 2 * (size_t)squares * (size_t)squares;
    ng_vec3 *points = ng_allocate(allocator, (size_t)(squares + 1) * (size_t)(squares + 1), sizeof *points);
    uint32_t *indices = ng_allocate(allocator, count, 3 * sizeof *indices);
    ng_mesh_desc desc;
    ng_mesh_desc_init(&desc, sizeof desc);
    desc.points = points;
    desc.point_count = (size_t)(squares + 1) * (size_t)(squares + 1);
    desc.indices = indices;
    desc.allocator = *allocator;
    ng_vec3 corners[3];
    for (size_t n = 0; points && indices && ng_mesh_copy_triangles(*mesh, n, 1, corners) == 1; n++) {
        int32_t least_i = squares;
        int32_t least_k = squares;
        for (int corner = 0; corner < 3; corner++) {
            int32_t i = (int32_t)((corners[corner].x + 0.5) * squares + 0.5);
            int32_t k = (int32_t)((corners[corner].z + 0.5) * squares + 0.5);
            uint32_t index = (uint32_t)(k * (squares + 1) + i);
            points[index] = corners[corner];
            indices[3 * desc.triangle_count + (size_t)corner] = index;
            least_i = NG_MIN(least_i, i);
            least_k = NG_MIN(least_k, k);
        }
        desc.triangle_count += holes[(size_t)least_k * (size_t)squares + (size_t)least_i] != 0;
    }
    ng_mesh_release(*mesh);
    *mesh = NULL;
    ng_status status = points && indices ? ng_source_blame(from, WHOLE_FILE, ng_mesh_create(&desc, mesh, from->error))
                                         : NG_OUT_OF_MEMORY(from->error);
    ng_release(allocator, points);
    ng_release(allocator, indices);
    return status;
}

/* From either form of the file. */
typedef struct terrain_data {
    byte_reader heights, holes;
    double scale[3];
} terrain_data;

static ng_status make_terrain(const source *from, terrain_data data, unity_terrain *made) {
    size_t count = (data.heights.end - data.heights.at) / 2;
    int32_t side = (int32_t)sqrt((double)count);
    if (side < 2 || (size_t)side * (size_t)side != count)
        return SOURCE_FAIL(from, WHOLE_FILE, "the terrain's heights are not a square of 16-bit samples");
    made->size = (ng_vec3){data.scale[0] * (side - 1), data.scale[1], data.scale[2] * (side - 1)};
    if (!(made->size.x > 0 && made->size.y > 0 && made->size.z > 0))
        return SOURCE_FAIL(from, WHOLE_FILE, "the terrain has no size");
    NG_TRY(make_mesh(from, &data.heights, side, &made->mesh));
    size_t squares = (size_t)(side - 1) * (size_t)(side - 1);
    bool has_holes = data.holes.end - data.holes.at >= squares && memchr(data.holes.bytes + data.holes.at, 0, squares);
    return has_holes ? cut_holes(from, data.holes.bytes + data.holes.at, side - 1, &made->mesh) : NG_OK;
}

static ng_status read_binary(const source *from, unity_terrain *made) {
    enum { HEIGHTS, HOLES, SCALE, TREES };
    wanted_field found[] = {
        {.name = "m_Heights"}, {.name = "m_Holes"}, {.name = "m_Scale"}, {.name = "m_TreeInstances"}};
    NG_TRY(ng_unity_read_binary_fields(from, TERRAIN_DATA_CLASS, found, NG_COUNT(found)));
    terrain_data data = {.heights = found[HEIGHTS].bytes, .holes = found[HOLES].bytes};
    uint64_t count = bytes_take(&data.heights, 4);
    data.heights.end = data.heights.at + (2 * count <= data.heights.end - data.heights.at ? 2 * (size_t)count : 0);
    bytes_skip(&data.holes, 4);
    for (size_t n = 0; n < NG_COUNT(data.scale); n++)
        data.scale[n] = bytes_take_number(&found[SCALE].bytes, NUMBER_FLOAT32);
    made->has_trees = bytes_take(&found[TREES].bytes, 4) > 0;
    return make_terrain(from, data, made);
}

/* What follows a key, or "". */
static const char *text_after(const char *content, const char *key) {
    const char *found = strstr(content, key);
    return found ? found + strlen(key) : "";
}

static byte_reader unspell(const char *digits, text *bytes) {
    ng_unity_add_hex_bytes(bytes, digits);
    return (byte_reader){(const uint8_t *)bytes->items, 0, bytes->count, false};
}

/* The file also holds textures, far larger than what is wanted, so it is searched and not parsed. */
static ng_status read_text(const source *from, unity_terrain *made) {
    static const char *const axes[] = {"x: ", "y: ", "z: "};
    const char *content = text_after(from->content.items, "\nTerrainData:");
    if (!*content) return SOURCE_FAIL(from, WHOLE_FILE, "it holds no TerrainData");
    text heights = {.allocator = from->content.allocator}, holes = heights;
    terrain_data data = {.heights = unspell(text_after(content, " m_Heights: "), &heights),
                         .holes = unspell(text_after(content, " m_Holes: "), &holes)};
    const char *scale = text_after(text_after(content, " m_Heightmap:"), " m_Scale: {");
    for (size_t n = 0; n < NG_COUNT(axes); n++)
        ng_parse_model_number(text_after(scale, axes[n]), strcspn(text_after(scale, axes[n]), ",}"), &data.scale[n]);
    made->has_trees = strchr("\r\n", *text_after(content, " m_TreeInstances:")) && strstr(content, " m_TreeInstances:");
    ng_status status = heights.failed || holes.failed ? NG_OUT_OF_MEMORY(from->error) : make_terrain(from, data, made);
    ng_text_free(&heights);
    ng_text_free(&holes);
    return status;
}

ng_status ng_unity_read_terrain(const source *from, unity_terrain *made) {
    *made = (unity_terrain){.mesh = NULL};
    return is_unity_text(from) ? read_text(from, made) : read_binary(from, made);
}
