#include "scene/import/identify.h"

#include <navgrid/scene.h>

#include <stdio.h>

image_format ng_image_format(const source *from) {
    const char *bytes = from->content.items;
    if (bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' && bytes[2] && strchr(" \t\r\n#", bytes[2]))
        return IMAGE_NETPBM;
    if (starts_with(bytes, "\x89PNG")) return IMAGE_PNG;
    if (starts_with(bytes, "\xff\xd8\xff")) return IMAGE_JPEG;
    /* Byte 9 is reserved and zero, which tells a BMP from text that starts with those letters. */
    if (starts_with(bytes, "BM") && from->content.count >= 30 && !bytes[9]) return IMAGE_BMP;
    return IMAGE_UNKNOWN;
}

static bool is_image(const source *from) {
    static const char *const endings[] = {".png", ".pgm", ".pbm", ".ppm",  ".jpg", ".jpeg",
                                          ".bmp", ".gif", ".tif", ".tiff", ".webp"};
    for (size_t n = 0; n < NG_COUNT(endings); n++) {
        if (has_ending(from->name, endings[n])) return true;
    }
    return ng_image_format(from) != IMAGE_UNKNOWN;
}

static bool has_line_starting(const char *content, const char *start) {
    for (const char *at = strstr(content, start); at; at = strstr(at + 1, start)) {
        if (at == content || at[-1] == '\n') return true;
    }
    return false;
}

bool ng_is_raw_heightmap(const source *from) {
    return has_ending(from->name, ".raw") || has_ending(from->name, ".r16");
}

model_format ng_model_format(const source *from) {
    static const struct {
        const char *ending;
        model_format format;
    } known[] = {{".obj", MODEL_OBJ}, {".gltf", MODEL_GLTF}, {".glb", MODEL_GLTF}, {".fbx", MODEL_FBX},
                 {".dae", MODEL_DAE}, {".stl", MODEL_STL},   {".ply", MODEL_PLY}};
    const char *bytes = from->content.items;
    if (starts_with(bytes, "glTF") && bytes[4] && bytes[4] < '\t') return MODEL_GLTF;
    if (starts_with(bytes, "Kaydara FBX Binary")) return MODEL_FBX;
    if (starts_with(bytes, "ply\n") || starts_with(bytes, "ply\r")) return MODEL_PLY;
    for (size_t n = 0; n < NG_COUNT(known); n++) {
        if (has_ending(from->name, known[n].ending)) return known[n].format;
    }
    bool is_scene = has_ending(from->name, ".yaml") || has_ending(from->name, ".json") ||
                    has_ending(from->name, ".unity") || strstr(bytes, "world:");
    return !is_scene && has_line_starting(bytes, "v ") && has_line_starting(bytes, "f ") ? MODEL_OBJ : MODEL_UNKNOWN;
}

typedef struct other_tool {
    const char *endings; /* With a blank after each. */
    const char *sign;    /* That only its files have, whatever their names. NULL for none. */
    const char *advice;
} other_tool;

static const other_tool other_tools[] = {
    {".tmx .tmj .tsx ", "tiledversion",
     "this is a map of Tiled's; show only its walls, use File > Export As Image, and give that image with the size of "
     "a pixel as the cell size"},
    {".ldtk .ldtkl ", "\"LDtk Project JSON\"",
     "this is a project of LDtk's; turn on Super Simple Export in its settings, and give the PNG of the IntGrid layer "
     "that holds the walls"},
    {".tscn .escn .scn .tres .res .godot ", "[gd_scene ",
     "this is a file of Godot's; open the scene there, and use Scene > Export As > glTF 2.0 Scene"},
    {".sdf .world ", "<sdf version",
     "this is a world or a model of Gazebo's; give the DAE, STL or OBJ that its <mesh> names, or a ROS map of it"},
    {".urdf .xacro ", NULL, "this describes a robot; give the DAE, STL or OBJ that its <mesh> names"},
    {".umap .uasset ", NULL, "this is a file of Unreal's; use File > Export All there, as glTF or FBX"},
    {".blend .max .ma .mb .c4d .skp .3dm ", NULL,
     "only its modelling tool reads this file; export it as glTF, FBX or OBJ"},
    {".usd .usda .usdc .usdz .3ds .3mf .x3d .wrl .ifc .step .stp .drc ", NULL,
     "this format of model is not read; convert it to glTF, FBX or OBJ"},
};

static bool has_listed_ending(const char *file, const char *endings) {
    for (const char *at = endings; *at; at += strcspn(at, " ") + 1) {
        char ending[16];
        snprintf(ending, sizeof ending, "%.*s", (int)strcspn(at, " "), at);
        if (has_ending(file, ending)) return true;
    }
    return false;
}

ng_status ng_refuse_other_tools(const source *from) {
    const char *content = from->content.items;
    /* A scene may be saved under any name, and may quote anything. */
    if (has_line_starting(content, "world:") || strstr(content, "node_radius") || is_unity_text(from)) return NG_OK;
    for (const other_tool *each = other_tools; each < other_tools + NG_COUNT(other_tools); each++) {
        if (has_listed_ending(from->name, each->endings) || (each->sign && strstr(content, each->sign)))
            return SOURCE_FAIL(from, WHOLE_FILE, "%s", each->advice);
    }
    return NG_OK;
}

/* Scripts write these as JSON, or on one line, too. */
static bool looks_like_ros_map(const char *content) {
    if (has_line_starting(content, "world:")) return false;
    return has_line_starting(content, "image:") || has_line_starting(content, "resolution:") ||
           (strstr(content, "occupied_thresh") && !strstr(content, "world:") && !strstr(content, "\"world\""));
}

ng_status ng_unity_check_is_text(const source *from) {
    if (!has_ending(from->name, ".unity") && !has_ending(from->name, ".prefab")) return NG_OK;
    /* A binary scene starts with big-endian sizes, so with zeros; UTF-16 never has two in a row. */
    for (size_t at = 1; at < NG_MIN(from->content.count, 64); at++) {
        if (!from->content.items[at] && !from->content.items[at - 1])
            return SOURCE_FAIL(from, WHOLE_FILE, "this Unity file is binary; %s", UNITY_BINARY_ADVICE);
    }
    return NG_OK;
}

static uint32_t kind_of_text(const source *from) {
    const char *content = from->content.items;
    const char *first_word = content + strspn(content, " \t\n");
    if (has_ending(from->name, ".unity") || has_line_starting(content, "--- !u!")) return NG_SOURCE_UNITY;
    if (has_ending(from->name, ".map") || starts_with(first_word, "type octile")) return NG_SOURCE_MOVING_AI;
    return looks_like_ros_map(content) ? NG_SOURCE_ROS : NG_SOURCE_SCENE;
}

ng_status ng_identify(source *from, uint32_t *kind) {
    *kind = NG_SOURCE_IMAGE;
    NG_TRY(ng_source_refuse_pointer(from));
    if (is_image(from)) return NG_OK;
    *kind = NG_SOURCE_MODEL;
    if (ng_model_format(from) != MODEL_UNKNOWN) return NG_OK;
    NG_TRY(ng_refuse_other_tools(from));
    if (ng_is_raw_heightmap(from))
        return SOURCE_FAIL(from, WHOLE_FILE,
                           "a heightmap has no size of its own; name it in a scene, as an obstacle of type heightmap");
    NG_TRY(ng_unity_check_is_text(from));
    *kind = NG_SOURCE_SCENE;
    NG_TRY(ng_source_decode(from, NULL));
    *kind = kind_of_text(from);

    return NG_OK;
}
