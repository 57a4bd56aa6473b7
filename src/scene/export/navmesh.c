#include "scene/export/navmesh.h"

#include "scene/io/name_table.h"

#include <navgrid/navmesh.h>

typedef struct mesh_writer {
    exporter *to;
    NG_ARRAY(ng_navmesh_triangle) triangles;
    name_table vertices; /* From a vertex's line to its number, so that faces which meet share it. */
    text line, face;
} mesh_writer;

static bool has_z_up(const mesh_writer *self) {
    return self->to->options.frame == NG_FRAME_ROS;
}

static bool add_corner(mesh_writer *self, ng_vec3 point) {
    self->line.count = 0;
    text_add_char(&self->line, 'v');
    const double numbers[] = {point.x, has_z_up(self) ? point.z : point.y, has_z_up(self) ? point.y : point.z};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) {
        text_add_char(&self->line, ' ');
        ng_text_add_rounded(&self->line, numbers[n], self->to->decimals);
    }
    text_add_char(&self->line, '\n');
    size_t known = self->vertices.entries.count;
    uint32_t number = ng_name_table_enter(&self->vertices, text_string(&self->line));
    if (number == known) text_add(&self->to->out, text_string(&self->line));
    ng_text_format(&self->face, " %u", number + 1);
    return number != TABLE_NONE;
}

static ng_status end_face(mesh_writer *self, bool has_corners) {
    if (!has_corners || self->line.failed || self->face.failed) return NG_OUT_OF_MEMORY(self->to->error);
    ng_text_format(&self->to->out, "f%s\n", text_string(&self->face));
    self->face.count = 0;
    return exporter_drain(self->to);
}

/* A level one is a single face. With y up, corners must go the other way round for a face to point up. */
static ng_status add_polygon(mesh_writer *self, const ng_navmesh_triangle *first, const ng_navmesh_triangle *end) {
    bool is_level = true;
    for (const ng_navmesh_triangle *each = first; each < end; each++)
        is_level = is_level && each->side != NG_SIDE_INNER && each->a.y == first->c.y && each->c.x == first->c.x &&
                   each->c.z == first->c.z;
    bool ok = true;
    for (ptrdiff_t n = 0; n < end - first; n++) {
        const ng_navmesh_triangle *each = has_z_up(self) ? first + n : end - 1 - n;
        ok = ok && add_corner(self, has_z_up(self) ? each->a : each->b);
        if (is_level) continue;
        NG_TRY(end_face(self, ok && add_corner(self, has_z_up(self) ? each->b : each->a) && add_corner(self, each->c)));
    }
    return is_level ? end_face(self, ok) : NG_OK;
}

static ng_status write_polygons(mesh_writer *self) {
    exporter *to = self->to;
    ng_rect all = {0, 0, to->cells.width, to->cells.depth};
    size_t count;
    NG_TRY(ng_grid_read_navmesh(to->grid, all, 0, NULL, 0, &count, to->error));
    if (!NG_RESERVE(to->out.allocator, self->triangles, count)) return NG_OUT_OF_MEMORY(to->error);
    NG_TRY(ng_grid_read_navmesh(to->grid, all, 0, self->triangles.items, count, &count, to->error));
    text_add(&to->out, "o navmesh\n");
    const ng_navmesh_triangle *items = self->triangles.items;
    for (size_t first = 0, end = 0; items && first < count; first = end) {
        while (end < count && items[end].polygon == items[first].polygon) end++;
        NG_TRY(add_polygon(self, items + first, items + end));
    }
    return NG_OK;
}

ng_status ng_write_navmesh(exporter *self) {
    const ng_allocator *allocator = self->out.allocator;
    if (!ng_grid_get_agent(self->grid, NULL, 0))
        return NG_FAIL(self->error, NG_ERROR_ARGUMENT,
                       "obj writes a navigation mesh, which is made for a body; give --agent or --radius");
    mesh_writer writer = {
        .to = self, .vertices = empty_name_table(allocator), .line.allocator = allocator, .face.allocator = allocator};
    ng_status status = write_polygons(&writer);
    ng_release(allocator, writer.triangles.items);
    ng_name_table_free(&writer.vertices);
    ng_text_free(&writer.line);
    ng_text_free(&writer.face);
    return status;
}
