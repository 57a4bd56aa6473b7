/* Exporting the walkable flags. */
#include "scene/export/lettering.h"
#include "scene/export/navmesh.h"

/* A floor's height is good to a small part of a cell, not to the last digit of a coordinate. */
enum { HEIGHT_DECIMALS_SPARED = 5 };

static ng_status add_row(exporter *self, int32_t k, const char *before, char blocked, const char *after) {
    NG_TRY(ng_exporter_read_row(self, k));
    for (int32_t i = 0; i < self->cells.width; i++) self->flags[i] = (uint8_t)(self->flags[i] ? '.' : blocked);
    text_add(&self->out, before);
    ng_text_add_bytes(&self->out, (const char *)self->flags, (size_t)self->cells.width);
    text_add(&self->out, after);
    return exporter_drain(self);
}

/* Of the row that was last read: a list for each cell, lowest first. */
static void add_walkable_heights(exporter *self) {
    size_t next = 0;
    for (int32_t i = 0; i < self->cells.width; i++) {
        const char *separator = "";
        text_add(&self->out, i ? ",[" : "[");
        for (; next < self->floors.count && self->floors.items[next].cell.i == i; next++) {
            if (!(self->floors.items[next].flags & NG_FLOOR_WALKABLE)) continue;
            text_add(&self->out, separator);
            ng_text_add_rounded(&self->out, self->floors.items[next].height, self->decimals - HEIGHT_DECIMALS_SPARED);
            separator = ",";
        }
        text_add_char(&self->out, ']');
    }
}

static ng_status add_heights(exporter *self) {
    text_add(&self->out, ",\n \"heights\": [");
    for (int32_t k = 0; k < self->cells.depth; k++) {
        NG_TRY(ng_exporter_read_row(self, k));
        text_add(&self->out, k ? ",\n  [" : "\n  [");
        add_walkable_heights(self);
        text_add_char(&self->out, ']');
        NG_TRY(exporter_drain(self));
    }
    text_add_char(&self->out, ']');
    return NG_OK;
}

static ng_status write_json(exporter *self) {
    ng_grid_info info;
    ng_grid_get_info(self->grid, &info, sizeof info);
    ng_export_json_head(self);
    ng_text_format(&self->out, " \"blocked\": %llu,\n \"rows\": [\n", (unsigned long long)info.blocked_cells);
    for (int32_t k = 0; k < self->cells.depth; k++)
        NG_TRY(add_row(self, k, "  \"", '#', k + 1 < self->cells.depth ? "\",\n" : "\"]"));
    if (self->cells.ground) NG_TRY(add_heights(self));
    text_add(&self->out, "}\n");
    return NG_OK;
}

static ng_status write_picture(exporter *self, const ng_path *path) {
    canvas picture;
    ng_points points = {ng_path_points(path), ng_path_point_count(path)};
    ng_status status = ng_canvas_begin(&picture, self);
    if (status == NG_OK && points.count > 0)
        ng_canvas_draw_path(&picture, self, points, (ng_vec3[]){points.items[0], points.items[points.count - 1]},
                            path_colour(0));
    if (status == NG_OK) status = ng_canvas_export(&picture, self, (picture_key){.has_paths = points.count > 0});
    ng_release(self->out.allocator, picture.rgb);
    return status;
}

static ng_status write_grid(exporter *self) {
    if (self->options.format == NG_FORMAT_PNG) return write_picture(self, NULL);
    if (self->options.format == NG_FORMAT_OBJ) return ng_write_navmesh(self);
    if (self->cells.flags & NG_WORLD_SPARSE)
        return NG_FAIL(self->error, NG_ERROR_ARGUMENT,
                       "a grid as %s needs every cell, and a sparse world keeps none; png and obj show its polygons",
                       ng_format_name(self->options.format));

    if (self->options.format == NG_FORMAT_JSON) return write_json(self);

    bool is_map = self->options.format == NG_FORMAT_MAP;
    if (is_map)
        ng_text_format(&self->out, "type octile\nheight %d\nwidth %d\nmap\n", self->cells.depth, self->cells.width);
    else
        ng_export_text_head(self);
    for (int32_t row = 0; row < self->cells.depth; row++)
        NG_TRY(add_row(self, is_map ? row : row_from_top(self, row), "", is_map ? '@' : '#', "\n"));
    return NG_OK;
}

ng_status ng_export_grid(ng_stage *stage, const ng_export_options *options, ng_output *output, ng_error *error) {
    exporter self;
    ng_status status = ng_exporter_begin(&self, stage, options, NG_GRID_FORMATS, "a grid", output, error);
    return ng_exporter_end(&self, status == NG_OK ? write_grid(&self) : status);
}

ng_status ng_export_picture(const ng_grid *grid, const ng_path *path, uint32_t view, ng_output *output,
                            ng_error *error) {
    exporter self;
    ng_status status = ng_exporter_begin_picture(&self, grid, view, output, error);
    return ng_exporter_end(&self, status == NG_OK ? write_picture(&self, path) : status);
}
