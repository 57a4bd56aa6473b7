#include "scene/import/scene_file/paint.h"

#include "scene/paint.h"

enum { FROM, TO, BLOCKED, COST };
static const char *const paint_keys[] = {"from", "to", "blocked", "cost"};

ng_status ng_read_paint(void *reader, const node *item) {
    scene_reader *self = reader;
    fields from;
    ng_paint patch;
    bool is_blocked = false;
    ng_paint_init(&patch, sizeof patch);
    NG_TRY(ng_fields_read(&from, &self->yaml, item, "a patch of paint", paint_keys, NG_COUNT(paint_keys)));
    NG_TRY(ng_read_point(&from, FROM, &patch.from));
    NG_TRY(ng_read_point(&from, TO, &patch.to));
    NG_TRY(ng_field_switch(&from, BLOCKED, &is_blocked));
    NG_TRY(ng_field_number(&from, COST, &patch.cost));
    if (!from.values[BLOCKED] && !from.values[COST])
        return SOURCE_FAIL(&self->load->from, item->at, "a patch of paint needs 'blocked: true' or a 'cost'");
    patch.flags = is_blocked ? NG_PAINT_BLOCKED : 0;
    return ng_fields_blame(&from, ng_scene_append_paint(self->scene, &patch, self->error));
}
