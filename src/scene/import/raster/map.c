#include "scene/import/raster/map.h"

#include "scene/import/identify.h"
#include "scene/import/raster/moving_ai.h"
#include "scene/import/raster/plain_image.h"
#include "scene/import/raster/ros.h"

static ng_status read_tiles(loader *self, source *from, uint32_t kind) {
    switch (kind) {
    case NG_SOURCE_ROS:
        return ng_read_ros_map(self, from);
    case NG_SOURCE_IMAGE:
        return ng_read_plain_image(self, from);
    case NG_SOURCE_MOVING_AI:
        return ng_read_moving_ai_map(self, from);
    default:
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not a ROS map, a Moving AI map or an image");
    }
}

ng_status ng_read_map(loader *self, source *from, uint32_t kind) {
    ng_scene *scene = self->scene;
    scene->map.source = kind;
    scene->is_right_handed = kind != NG_SOURCE_ROS;
    NG_TRY(read_tiles(self, from, kind));
    self->given |= NG_LOAD_ORIGIN;
    return ng_scene_keep_file(scene, from->name, &scene->map.file, from->error);
}

ng_status ng_read_named_map(loader *self, const char *name) {
    source map;
    text path = {.allocator = &self->scene->allocator};
    uint32_t kind = 0;
    ng_status status = ng_source_read_beside(&map, &self->from, name, &path);
    if (status == NG_OK) status = ng_identify(&map, &kind);
    if (status == NG_OK) status = ng_read_map(self, &map, kind);
    ng_text_free(&map.content);
    ng_text_free(&path);
    return status;
}
