/* The world from above as SVG, in units of cells. */
#ifndef NG_EXPORT_SVG_H
#define NG_EXPORT_SVG_H

#include "core/base/base.h"
#include "scene/export/key.h"

#include <navgrid/world.h>

/* A mesh as a plan shows it: the lines along which a level plane cuts it. */

/* Starts an SVG document with the cells and the obstacles. */
ng_status ng_svg_begin(exporter *self);
ng_status ng_svg_add_outline(exporter *self, const ng_obstacle *shape);
void ng_svg_add_line(const exporter *self, text *into, const char *name, uint32_t number, const ng_vec3 *points,
                     size_t count);
void ng_svg_add_ends(const exporter *self, text *into, ng_vec3 start, ng_vec3 goal);
void ng_svg_add_name(exporter *self, ng_vec3 point, const char *name);
/* Adds the key, and ends the document. */
void ng_svg_end(exporter *self);

static inline void add_number(text *into, const char *before, double value) {
    text_add(into, before);
    ng_text_add_rounded(into, value, 3);
}

/* Strokes and markers keep about the same size on screen, whatever the grid's. */
static inline double pen(const exporter *self) {
    double side = NG_MAX(self->cells.width, self->cells.depth);
    return ng_clamp(1, side / 100, side / 16);
}

#endif
