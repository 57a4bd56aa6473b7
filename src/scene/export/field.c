/* Exporting a field. */
#include "scene/export/lettering.h"

typedef struct field_writer {
    exporter to;
    const ng_field *field;
    ng_field_sample *row;
    NG_ARRAY(ng_field_sample) on_floors; /* One for each floor of the row. */
} field_writer;

static ng_status read_row(field_writer *self, int32_t k) {
    NG_TRY(exporter_drain(&self->to));
    return ng_field_read(self->field, exporter_row(&self->to, k), self->row, self->to.error);
}

static ng_status read_floors(field_writer *self, int32_t k) {
    exporter *to = &self->to;
    NG_TRY(exporter_drain(to));
    NG_TRY(ng_exporter_read_row(to, k));
    if (to->floors.count == 0) return NG_OK;
    if (!NG_RESERVE(to->out.allocator, self->on_floors, to->floors.count)) return NG_OUT_OF_MEMORY(to->error);
    return ng_field_read_floors(self->field, (ng_floors){to->floors.items, to->floors.count}, self->on_floors.items,
                                to->error);
}

/* On ground, each cell shows its highest floor that reaches a goal. */
static ng_status read_row_from_above(field_writer *self, int32_t k) {
    if (!self->to.cells.ground) return read_row(self, k);
    NG_TRY(read_floors(self, k));
    for (int32_t i = 0; i < self->to.cells.width; i++) self->row[i] = (ng_field_sample){.cost = INFINITY};
    for (size_t n = 0; n < self->to.floors.count; n++) {
        if (!isinf(self->on_floors.items[n].cost))
            self->row[self->to.floors.items[n].cell.i] = self->on_floors.items[n];
    }
    return NG_OK;
}

static int sign(double value) {
    return (value > 0) - (value < 0);
}

static void add_cost(field_writer *self, ng_field_sample sample) {
    ng_text_add_rounded(&self->to.out, sample.cost, self->to.decimals - 2);
}

static void add_step(text *out, ng_field_sample sample) {
    ng_text_add_integer(out, sign(sample.direction.x));
    text_add_char(out, ',');
    ng_text_add_integer(out, sign(sample.direction.z));
}

static void add_json_step(text *out, ng_field_sample sample) {
    text_add_char(out, '[');
    add_step(out, sample);
    text_add_char(out, ']');
}

static ng_status add_json_rows(field_writer *self, bool costs) {
    text *out = &self->to.out;
    for (int32_t k = 0; k < self->to.cells.depth; k++) {
        NG_TRY(read_row(self, k));
        const char *row_start = k ? "],\n  [" : "\n  [";
        for (int32_t i = 0; i < self->to.cells.width; i++) {
            text_add(out, i ? "," : row_start);
            if (isinf(self->row[i].cost))
                text_add(out, "null");
            else if (costs)
                add_cost(self, self->row[i]);
            else
                add_json_step(out, self->row[i]);
        }
    }
    return NG_OK;
}

static ng_status write_json(field_writer *self) {
    ng_export_json_head(&self->to);
    text_add(&self->to.out, " \"costs\": [");
    NG_TRY(add_json_rows(self, true));
    text_add(&self->to.out, "]],\n \"directions\": [");
    NG_TRY(add_json_rows(self, false));
    text_add(&self->to.out, "]]}\n");
    return NG_OK;
}

static void add_csv_line(field_writer *self, ng_cell cell, double height, ng_field_sample sample) {
    text *out = &self->to.out;
    ng_vec3 center = ng_world_cell_center(self->to.world, cell);
    center.y = height;
    ng_text_format(out, "%d,%d,", cell.i, cell.k);
    ng_export_point(&self->to, out, center, atan2(sample.direction.x, sample.direction.z) * (180 / NG_PI), ',');
    text_add(out, isinf(sample.cost) ? ",,," : ",");
    if (!isinf(sample.cost)) {
        add_cost(self, sample);
        text_add_char(out, ',');
        add_step(out, sample);
    }
    text_add_char(out, '\n');
}

static ng_status add_csv_cells(field_writer *self, int32_t k) {
    NG_TRY(read_row(self, k));
    for (int32_t i = 0; i < self->to.cells.width; i++)
        add_csv_line(self, (ng_cell){i, k}, self->to.cells.origin.y, self->row[i]);
    return NG_OK;
}

static ng_status add_csv_floors(field_writer *self, int32_t k) {
    NG_TRY(read_floors(self, k));
    const ng_floor *floors = self->to.floors.items;
    for (size_t n = 0; n < self->to.floors.count; n++)
        add_csv_line(self, floors[n].cell, floors[n].height, self->on_floors.items[n]);
    return NG_OK;
}

static ng_status write_csv(field_writer *self) {
    text_add(&self->to.out, self->to.options.frame == NG_FRAME_ROS ? "i,k,x,y,yaw,cost,step_i,step_k\n"
                                                                   : "i,k,x,y,z,cost,step_i,step_k\n");
    for (int32_t k = 0; k < self->to.cells.depth; k++)
        NG_TRY(self->to.cells.ground ? add_csv_floors(self, k) : add_csv_cells(self, k));
    return NG_OK;
}

static void draw_sample(const field_writer *self, canvas *picture, ng_cell cell, double dearest) {
    ng_field_sample sample = self->row[cell.i];
    if (isinf(sample.cost)) return;
    int32_t row = row_from_top(&self->to, cell.k);
    ng_canvas_fill_cell(picture, cell.i, row, ng_heat_colour(dearest > 0 ? sample.cost / dearest : 0));
    if (picture->zoom < 10) return;
    double down = self->to.view != NG_VIEW_Z_UP ? sample.direction.z : -sample.direction.z;
    picture_point center = {cell.i + 0.5, row + 0.5},
                  tip = {center.x + 0.38 * sample.direction.x, center.y + 0.38 * down};
    ng_canvas_draw_line(picture, center, tip, 0.05, BLOCKED_COLOUR);
    ng_canvas_draw_line(picture, center, center, 0.18, BLOCKED_COLOUR);
}

static void mark_goals(const field_writer *self, canvas *picture, int32_t k) {
    for (int32_t i = 0; i < self->to.cells.width; i++) {
        ng_field_sample sample = self->row[i];
        picture_point center = {i + 0.5, row_from_top(&self->to, k) + 0.5};
        if (!isinf(sample.cost) && sample.direction.x == 0 && sample.direction.y == 0 && sample.direction.z == 0)
            ng_canvas_draw_line(picture, center, center, 0.8, GOAL_COLOUR);
    }
}

static ng_status draw_field(field_writer *self, canvas *picture) {
    double dearest = 0;
    NG_TRY(ng_canvas_begin(picture, &self->to));
    for (int32_t k = 0; k < self->to.cells.depth; k++) {
        NG_TRY(read_row_from_above(self, k));
        for (int32_t i = 0; i < self->to.cells.width; i++)
            dearest = isinf(self->row[i].cost) ? dearest : NG_MAX(dearest, self->row[i].cost);
    }
    for (int32_t k = 0; k < self->to.cells.depth; k++) {
        NG_TRY(read_row_from_above(self, k));
        for (int32_t i = 0; i < self->to.cells.width; i++) draw_sample(self, picture, (ng_cell){i, k}, dearest);
    }
    for (int32_t k = 0; k < self->to.cells.depth; k++) {
        NG_TRY(read_row_from_above(self, k));
        mark_goals(self, picture, k);
    }
    return ng_canvas_export(picture, &self->to, (picture_key){.is_field = true, .dearest = dearest});
}

static ng_status write_field(field_writer *self, canvas *picture) {
    self->row = ng_allocate(self->to.out.allocator, (size_t)self->to.cells.width, sizeof *self->row);
    if (!self->row) return NG_OUT_OF_MEMORY(self->to.error);
    if (self->to.options.format == NG_FORMAT_JSON) return write_json(self);
    return self->to.options.format == NG_FORMAT_CSV ? write_csv(self) : draw_field(self, picture);
}

static ng_status finish(field_writer *self, ng_status status) {
    canvas picture = {0};
    if (status == NG_OK) status = write_field(self, &picture);
    ng_release(self->to.out.allocator, self->row);
    ng_release(self->to.out.allocator, self->on_floors.items);
    ng_release(self->to.out.allocator, picture.rgb);
    return ng_exporter_end(&self->to, status);
}

ng_status ng_export_field(ng_stage *stage, const ng_field *field, const ng_export_options *options, ng_output *output,
                          ng_error *error) {
    NG_REQUIRE(field, error);
    field_writer self = {.field = field};
    return finish(&self, ng_exporter_begin(&self.to, stage, options, NG_FIELD_FORMATS, "a field", output, error));
}

ng_status ng_export_field_picture(const ng_field *field, uint32_t view, ng_output *output, ng_error *error) {
    NG_REQUIRE(field, error);
    field_writer self = {.field = field};
    return finish(&self, ng_exporter_begin_picture(&self.to, ng_field_grid(field), view, output, error));
}
