/* The world from above as SVG, in units of cells. */
#include "export/export.h"

/* XML readers refuse very long attributes. A run of cells or a point takes under 30 bytes, so these stay under 1 MB. */
enum { MOST_PARTS = 1 << 15 };

static void add_number(text *into, const char *before, double value) {
    text_add(into, before);
    ng_text_add_rounded(into, value, 3);
}

static void add_point(const exporter *self, text *into, const char *before, ng_vec3 point) {
    picture_point at = in_picture(self, point);
    add_number(into, before, at.x);
    add_number(into, ",", at.y);
}

/* Strokes and markers keep about the same size on screen, whatever the grid's. */
static double pen(const exporter *self) {
    double side = NG_MAX(self->cells.width, self->cells.depth);
    return ng_clamp(1, side / 100, side / 16);
}

static void open_cells(exporter *self, uint32_t colour) {
    ng_text_format(&self->out, "<path fill=\"#%06x\" shape-rendering=\"crispEdges\" d=\"M0,0", colour);
}

static ng_status add_cells(exporter *self, uint32_t colour) {
    size_t runs = 0;
    open_cells(self, colour);
    for (int32_t row = 0; row < self->cells.depth; row++) {
        NG_TRY(ng_exporter_read_row(self, row_from_top(self, row)));
        for (int32_t i = 0, end; i < self->cells.width; i = end) {
            end = i + 1;
            while (end < self->cells.width && cell_colour(self, end) == cell_colour(self, i)) end++;
            if (cell_colour(self, i) != colour) continue;
            if (++runs % MOST_PARTS == 0) {
                text_add(&self->out, "\"/>\n");
                open_cells(self, colour);
            }
            ng_text_format(&self->out, "M%d,%dh%dv1h-%dz", i, row, end - i, end - i);
        }
        NG_TRY(exporter_drain(self));
    }
    text_add(&self->out, "\"/>\n");
    return NG_OK;
}

static ng_vec3 on_shape(const ng_obstacle *shape, ng_vec3 local) {
    ng_vec3 turned = ng_quat_rotate(shape->rotation, local);
    return (ng_vec3){shape->position.x + turned.x, 0, shape->position.z + turned.z};
}

/* From above, a box is three edges laid end to end in order of their angle, and then the same three back again. */
static void add_box_outline(exporter *self, const ng_obstacle *box) {
    ng_vec3 edges[3] = {{box->size.x, 0, 0}, {0, box->size.y, 0}, {0, 0, box->size.z}}, corner = box->position;
    for (int n = 0; n < 3; n++) {
        ng_vec3 edge = ng_quat_rotate(box->rotation, edges[n]);
        double side = edge.z < 0 || (edge.z == 0 && edge.x < 0) ? -1 : 1;
        edges[n] = (ng_vec3){side * edge.x, 0, fabs(edge.z)};
        corner = (ng_vec3){corner.x - edges[n].x / 2, 0, corner.z - edges[n].z / 2};
        for (int at = n; at > 0 && atan2(edges[at].z, edges[at].x) < atan2(edges[at - 1].z, edges[at - 1].x); at--)
            NG_SWAP(ng_vec3, edges[at], edges[at - 1]);
    }
    for (int n = 0; n < 6; n++) {
        add_point(self, &self->out, n ? " " : "<polygon points=\"", corner);
        corner =
            (ng_vec3){corner.x + (n < 3 ? 1 : -1) * edges[n % 3].x, 0, corner.z + (n < 3 ? 1 : -1) * edges[n % 3].z};
    }
    text_add(&self->out, "\"/>\n");
}

static void add_round_outline(exporter *self, const ng_obstacle *shape) {
    double spine = shape->shape == NG_SHAPE_CAPSULE ? NG_MAX(shape->height / 2 - shape->radius, 0) : 0;
    picture_point a = in_picture(self, on_shape(shape, (ng_vec3){0, -spine, 0})),
                  b = in_picture(self, on_shape(shape, (ng_vec3){0, spine, 0}));
    double radius = NG_MIN(shape->radius / self->cells.cell_size, 1e7);
    add_number(&self->out, "<rect rx=\"", radius);
    add_number(&self->out, "\" x=\"", -radius);
    add_number(&self->out, "\" y=\"", -radius);
    add_number(&self->out, "\" width=\"", hypot(b.x - a.x, b.y - a.y) + 2 * radius);
    add_number(&self->out, "\" height=\"", 2 * radius);
    add_number(&self->out, "\" transform=\"translate(", a.x);
    add_number(&self->out, ",", a.y);
    add_number(&self->out, ") rotate(", atan2(b.y - a.y, b.x - a.x) * (180 / NG_PI));
    text_add(&self->out, ")\"/>\n");
}

static ng_status add_obstacles(exporter *self) {
    add_number(&self->out, "<g fill=\"#8e99ad\" fill-opacity=\"0.45\" stroke=\"#8e99ad\" stroke-width=\"",
               pen(self) * 0.05);
    text_add(&self->out, "\">\n");
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(self->world, id));) {
        ng_obstacle shape;
        NG_TRY(ng_world_get_obstacle(self->world, id, &shape, sizeof shape, self->error));
        /* Those that block nothing at their own middle are floors and decoration, and would hide the rest. */
        bool is_inside = ng_world_cell_at(self->world, shape.position, NULL),
             is_off_mask = !(self->cells.unwalkable >> shape.layer & 1);
        if ((shape.flags & NG_OBSTACLE_COST_AREA) || is_off_mask ||
            (is_inside && !ng_grid_is_blocked_by(self->grid, shape.position, id)))
            continue;
        (shape.shape == NG_SHAPE_BOX ? add_box_outline : add_round_outline)(self, &shape);
        NG_TRY(exporter_drain(self));
    }
    text_add(&self->out, "</g>\n");
    return NG_OK;
}

ng_status ng_svg_begin(exporter *self) {
    int32_t width = self->cells.width, depth = self->cells.depth, side = NG_MAX(width, depth);
    ng_text_format(&self->out,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
                   NG_MAX(width * 1024 / side, 1), NG_MAX(depth * 1024 / side, 1), width, depth);
    ng_text_format(&self->out, "<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", width, depth,
                   (unsigned)GROUND_COLOUR);
    ng_grid_info info;
    ng_grid_get_info(self->grid, &info, sizeof info);
    if (info.max_cost > 1) NG_TRY(add_cells(self, DEAR_COLOUR));
    if (info.min_cost < 1) NG_TRY(add_cells(self, CHEAP_COLOUR));
    NG_TRY(add_cells(self, BLOCKED_COLOUR));
    if (side <= 128) {
        text_add(&self->out, "<path stroke=\"#808080\" stroke-opacity=\"0.2\" stroke-width=\"0.03\" d=\"M0,0");
        for (int32_t n = 1; n < side; n++)
            ng_text_format(&self->out, "M%d,0v%dM0,%dh%d", NG_MIN(n, width), depth, NG_MIN(n, depth), width);
        text_add(&self->out, "\"/>\n");
    }
    return add_obstacles(self);
}

static void add_polyline(const exporter *self, text *into, const char *name, uint32_t number, const ng_vec3 *points,
                         size_t count) {

    ng_text_format(into, "<polyline fill=\"none\" stroke=\"#%06x\" stroke-linejoin=\"round\" stroke-linecap=\"round\"",
                   path_colour(number));
    add_number(into, " stroke-width=\"", pen(self) * 0.25);
    for (size_t n = 0; n < count; n++) add_point(self, into, n ? " " : "\" points=\"", points[n]);
    text_add(into, "\"><title>");
    ng_text_add_xml_string(into, name);
    text_add(into, "</title></polyline>\n");
}

void ng_svg_add_line(const exporter *self, text *into, const char *name, uint32_t number, const ng_vec3 *points,
                     size_t count) {
    if (count == 1) add_polyline(self, into, name, number, points, 1);
    /* Each piece starts at the last point of the one before. */
    for (size_t first = 0; first + 1 < count; first += MOST_PARTS - 1)
        add_polyline(self, into, name, number, points + first, NG_MIN(count - first, MOST_PARTS));
}

void ng_svg_add_ends(const exporter *self, text *into, ng_vec3 start, ng_vec3 goal) {
    for (int end = 0; end < 2; end++) {
        picture_point at = in_picture(self, end ? goal : start);
        add_number(into, "<circle cx=\"", at.x);
        add_number(into, "\" cy=\"", at.y);
        add_number(into, "\" r=\"", pen(self) * 0.4);
        ng_text_format(into, "\" fill=\"#%06x\"/>\n", (unsigned)(end ? GOAL_COLOUR : START_COLOUR));
    }
}
