#include "scene/export/svg.h"

#include <navgrid/mesh.h>

enum { TRIANGLES_AT_ONCE = 64 };

static ng_vec3 in_world(const ng_obstacle *mesh, ng_vec3 point) {
    ng_vec3 scaled = {point.x * mesh->size.x, point.y * mesh->size.y, point.z * mesh->size.z};
    ng_vec3 turned = ng_quat_rotate(mesh->rotation, scaled);
    return (ng_vec3){mesh->position.x + turned.x, mesh->position.y + turned.y, mesh->position.z + turned.z};
}

static bool cut_triangle(const ng_vec3 corners[3], double height, ng_vec3 ends[2]) {
    int count = 0;
    for (int n = 0; n < 3; n++) {
        ng_vec3 from = corners[n];
        ng_vec3 to = corners[(n + 1) % 3];
        if ((from.y > height) == (to.y > height)) continue;
        double along = (height - from.y) / (to.y - from.y);
        ends[count++] = (ng_vec3){from.x + (to.x - from.x) * along, height, from.z + (to.z - from.z) * along};
    }
    return count == 2;
}

/* Calls `take` with the ends of each line. A plane that only touches a face from above does not cut it. */
static ng_status cut_mesh(const ng_obstacle *mesh, double height,
                          ng_status (*take)(void *context, const ng_vec3 ends[2]), void *context) {
    ng_vec3 corners[3 * TRIANGLES_AT_ONCE];
    size_t count;
    for (size_t first = 0; (count = ng_mesh_copy_triangles(mesh->mesh, first, TRIANGLES_AT_ONCE, corners));
         first += count) {
        for (size_t n = 0; n < 3 * count; n++) corners[n] = in_world(mesh, corners[n]);
        for (size_t n = 0; n < count; n++) {
            ng_vec3 ends[2];
            if (cut_triangle(corners + 3 * n, height, ends)) NG_TRY(take(context, ends));
        }
    }
    return NG_OK;
}

/* XML readers refuse very long attributes. A run of cells or a point takes under 30 bytes, so these stay under 1 MB. */
enum { MOST_PARTS = 1 << 15 };

static void add_point(const exporter *self, text *into, const char *before, ng_vec3 point) {
    picture_point at = in_picture(self, point);
    add_number(into, before, at.x);
    add_number(into, ",", at.y);
}

static void open_cells(exporter *self, int paint) {
    ng_text_format(&self->out, "<path fill=\"#%06x\" shape-rendering=\"crispEdges\" d=\"M0,0", ng_paint_colour(paint));
}

/* Where the run of one paint that starts at cell `i` ends. */
static int32_t end_of_run(const exporter *self, int32_t i) {
    int paint = ng_cell_paint(self, i);
    while (i < self->cells.width && ng_cell_paint(self, i) == paint) i++;
    return i;
}

static void add_run(text *into, int32_t row, int32_t i, int32_t end) {
    ng_text_format(into, "M%d,%dh%dv1h-%dz", i, row, end - i, end - i);
}

static ng_status add_cells(exporter *self, int paint) {
    size_t runs = 0;
    open_cells(self, paint);
    for (int32_t row = 0; row < self->cells.depth; row++) {
        NG_TRY(ng_exporter_read_row(self, row_from_top(self, row)));
        for (int32_t i = 0, end; i < self->cells.width; i = end) {
            end = end_of_run(self, i);
            if (ng_cell_paint(self, i) != paint) continue;
            if (++runs % MOST_PARTS == 0) {
                text_add(&self->out, "\"/>\n");
                open_cells(self, paint);
            }
            add_run(&self->out, row, i, end);
        }
        NG_TRY(exporter_drain(self));
    }
    text_add(&self->out, "\"/>\n");
    return NG_OK;
}

static ng_status add_flat_cells(exporter *self) {
    ng_grid_info info;
    ng_grid_get_info(self->grid, &info, sizeof info);
    if (info.max_cost > 1) NG_TRY(add_cells(self, PAINT_DEAR));
    if (info.min_cost < 1) NG_TRY(add_cells(self, PAINT_CHEAP));
    return add_cells(self, PAINT_BLOCKED);
}

static ng_status flush_runs(exporter *self, int paint, text *runs) {
    if (runs->failed) return NG_OUT_OF_MEMORY(self->error);
    if (runs->count == 0) return NG_OK;
    open_cells(self, paint);
    ng_text_add_bytes(&self->out, runs->items, runs->count);
    text_add(&self->out, "\"/>\n");
    runs->count = 0;
    return exporter_drain(self);
}

static ng_status gather_runs(exporter *self, text runs[PAINT_COUNT]) {
    enum { MOST_BYTES = 1 << 16 };
    NG_TRY(ng_exporter_measure_heights(self));
    for (int32_t row = 0; row < self->cells.depth; row++) {
        NG_TRY(ng_exporter_read_row(self, row_from_top(self, row)));
        for (int32_t i = 0, end; i < self->cells.width; i = end) {
            int paint = ng_cell_paint(self, i);
            end = end_of_run(self, i);
            if (paint != PAINT_PLAIN) add_run(&runs[paint], row, i, end);
            if (runs[paint].count > MOST_BYTES) NG_TRY(flush_runs(self, paint, &runs[paint]));
        }
    }
    for (int paint = 0; paint < PAINT_COUNT; paint++) NG_TRY(flush_runs(self, paint, &runs[paint]));
    return NG_OK;
}

/* Ground has too many paints to read the grid once for each. */
static ng_status add_shaded_cells(exporter *self) {
    text runs[PAINT_COUNT];
    for (int paint = 0; paint < PAINT_COUNT; paint++) runs[paint] = (text){.allocator = self->out.allocator};
    ng_status status = gather_runs(self, runs);
    for (int paint = 0; paint < PAINT_COUNT; paint++) ng_text_free(&runs[paint]);
    return status;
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

typedef struct outline {
    exporter *to;
    size_t line_count;
} outline;

static ng_status add_outline_line(void *context, const ng_vec3 ends[2]) {
    outline *self = context;
    text *out = &self->to->out;
    /* A line has two points. */
    if (self->line_count % (MOST_PARTS / 2) == 0) {
        text_add(out, self->line_count ? "\"/>\n" : "");
        add_number(out, "<path fill=\"none\" stroke-linecap=\"round\" stroke-width=\"", pen(self->to) * 0.1);
        text_add(out, "\" d=\"");
    }
    self->line_count++;
    add_point(self->to, out, "M", ends[0]);
    add_point(self->to, out, "L", ends[1]);
    return exporter_drain(self->to);
}

/* Just over what the probe passes on a flat world, which leaves out a mesh's floor. On ground, through its middle. */
static double height_of_section(const exporter *self, ng_vec3 low, ng_vec3 high) {
    if (self->cells.ground) return (low.y + high.y) / 2;
    ng_agent body = {.step = 0};
    ng_scene_get_agent(self->scene, self->options.agent, &body, sizeof body, NULL);
    return self->cells.origin.y + body.step + self->cells.cell_size / 100;
}

static ng_status add_mesh_outline(exporter *self, const ng_obstacle *mesh) {
    ng_vec3 low;
    ng_vec3 high;
    NG_TRY(ng_obstacle_bounds(mesh, &low, &high, self->error));
    double height = height_of_section(self, low, high);
    outline lines = {.to = self};
    if (height >= low.y && height < high.y) NG_TRY(cut_mesh(mesh, height, add_outline_line, &lines));
    if (lines.line_count > 0) text_add(&self->out, "\"/>\n");
    return NG_OK;
}

ng_status ng_svg_add_outline(exporter *self, const ng_obstacle *shape) {
    if (shape->shape == NG_SHAPE_MESH)
        NG_TRY(add_mesh_outline(self, shape));
    else
        (shape->shape == NG_SHAPE_BOX ? add_box_outline : add_round_outline)(self, shape);
    return exporter_drain(self);
}

static bool is_drawn(const exporter *self, const ng_obstacle *shape, ng_obstacle_id id) {
    uint32_t blocking_layers = self->cells.unwalkable & ~self->cells.ground;
    if ((shape->flags & NG_OBSTACLE_COST_AREA) || !(blocking_layers >> shape->layer & 1)) return false;
    if (shape->shape == NG_SHAPE_MESH || !ng_world_cell_at(self->world, shape->position, NULL)) return true;
    /* Those that block nothing at their own middle are floors and decoration, and would hide the rest. */
    return ng_grid_is_blocked_by(self->grid, shape->position, id);
}

static ng_status add_obstacles(exporter *self) {
    add_number(&self->out, "<g fill=\"#8e99ad\" fill-opacity=\"0.45\" stroke=\"#8e99ad\" stroke-width=\"",
               pen(self) * 0.05);
    text_add(&self->out, "\">\n");
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(self->world, id));) {
        ng_obstacle shape;
        NG_TRY(ng_world_get_obstacle(self->world, id, &shape, sizeof shape, self->error));
        if (!is_drawn(self, &shape, id)) continue;
        NG_TRY(ng_svg_add_outline(self, &shape));
    }
    text_add(&self->out, "</g>\n");
    return NG_OK;
}

/* A dashed arc, with a dot at each end from which it can be taken. One that is loose is red. */
static ng_status add_link(exporter *self, ng_link_id id) {
    ng_link link;
    ng_join join;
    NG_TRY(ng_world_get_link(self->world, id, &link, sizeof link, self->error));
    NG_TRY(ng_grid_get_join(self->grid, id, &join, sizeof join, self->error));
    if (join.flags & NG_JOIN_OTHER_LAYER) return NG_OK;
    text *out = &self->out;
    ng_text_format(out, "<g stroke=\"#%06x\" stroke-linecap=\"round\" fill=\"none\"><title>",
                   (unsigned)(join.flags ? LOOSE_COLOUR : LINK_COLOUR));
    ng_text_add_xml_string(out, ng_scene_link_name(self->scene, ng_stage_link_number(self->stage, id)));
    add_number(out, "</title><path stroke-width=\"", pen(self) * 0.15);
    add_number(out, "\" stroke-dasharray=\"", pen(self) * 0.35);
    add_point(self, out, "\" d=\"M", join.from);
    ng_vec3 half = {(join.to.x - join.from.x) / 2, 0, (join.to.z - join.from.z) / 2};
    add_point(self, out, "Q", (ng_vec3){join.from.x + half.x - half.z / 2, 0, join.from.z + half.z + half.x / 2});
    add_point(self, out, " ", join.to);
    add_number(out, "\"/><path stroke-width=\"", pen(self) * 0.6);
    add_point(self, out, "\" d=\"M", join.from);
    if (!(link.flags & NG_LINK_ONE_WAY)) add_point(self, out, "h0M", join.to);
    text_add(out, "h0\"/></g>\n");
    return exporter_drain(self);
}

static picture_key key_of(const exporter *self) {
    double cell_pixels = 1024.0 / NG_MAX(self->cells.width, self->cells.depth);
    return (picture_key){.top = self->cells.depth * cell_pixels,
                         .width = fmax(self->cells.width * cell_pixels, NARROWEST_PICTURE),
                         .cell_pixels = cell_pixels,
                         .has_paths = true,
                         .has_links = self->scene->links.count > 0};
}

/* What is in this group is measured in pixels. */
static void open_lettering(exporter *self) {
    text_add(&self->out, "<g font-family=\"sans-serif\" font-size=\"17\" transform=\"scale(");
    ng_text_add_exact(&self->out, 1 / key_of(self).cell_pixels);
    ng_text_format(&self->out, ")\" fill=\"#%06x\">", (unsigned)TEXT_COLOUR);
}

static void fill_box(void *context, pixel_box box, uint32_t colour) {
    text *out = context;
    add_number(out, "<rect x=\"", box.x);
    add_number(out, "\" y=\"", box.y);
    add_number(out, "\" width=\"", box.width);
    add_number(out, "\" height=\"", box.height);
    ng_text_format(out, "\" fill=\"#%06x\"/>\n", (unsigned)colour);
}

static void write_words(void *context, picture_point top_left, const char *words) {
    text *out = context;
    add_number(out, "<text x=\"", top_left.x);
    add_number(out, "\" y=\"", top_left.y + LETTER_HEIGHT - 1);
    text_add(out, "\">");
    ng_text_add_xml_string(out, words);
    text_add(out, "</text>\n");
}

void ng_svg_add_name(exporter *self, ng_vec3 point, const char *name) {
    picture_key key = key_of(self);
    picture_point cell = in_picture(self, point);
    picture_point at =
        ng_place_name((picture_point){cell.x * key.cell_pixels, cell.y * key.cell_pixels}, name, key.width, key.top);
    open_lettering(self);
    text_add(&self->out, "<g stroke=\"#fff\" stroke-width=\"4\" stroke-linejoin=\"round\">");
    write_words(&self->out, at, name);
    text_add(&self->out, "</g>");
    write_words(&self->out, at, name);
    text_add(&self->out, "</g>\n");
}

void ng_svg_end(exporter *self) {
    picture_key key = key_of(self);
    open_lettering(self);
    fill_box(&self->out, (pixel_box){0, key.top, key.width, ng_draw_key(self, &key, NULL)}, KEY_COLOUR);
    ng_draw_key(self, &key, &(key_pen){&self->out, fill_box, write_words});
    text_add(&self->out, "</g>\n</svg>\n");
}

ng_status ng_svg_begin(exporter *self) {
    int32_t width = self->cells.width, depth = self->cells.depth, side = NG_MAX(width, depth);
    picture_key key = key_of(self);
    double height = key.top + ng_draw_key(self, &key, NULL);
    add_number(&self->out, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"", key.width);
    add_number(&self->out, "\" height=\"", height);
    add_number(&self->out, "\" viewBox=\"0 0 ", key.width / key.cell_pixels);
    add_number(&self->out, " ", height / key.cell_pixels);
    text_add(&self->out, "\">\n");
    ng_text_format(&self->out, "<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", width, depth,
                   (unsigned)GROUND_COLOUR);
    NG_TRY(self->cells.ground ? add_shaded_cells(self) : add_flat_cells(self));
    if (side <= 128) {
        text_add(&self->out, "<path stroke=\"#808080\" stroke-opacity=\"0.2\" stroke-width=\"0.03\" d=\"M0,0");
        for (int32_t n = 1; n < side; n++)
            ng_text_format(&self->out, "M%d,0v%dM0,%dh%d", NG_MIN(n, width), depth, NG_MIN(n, depth), width);
        text_add(&self->out, "\"/>\n");
    }
    NG_TRY(add_obstacles(self));
    for (ng_link_id id = 0; (id = ng_world_next_link(self->world, id));) NG_TRY(add_link(self, id));
    return NG_OK;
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
