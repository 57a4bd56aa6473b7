#include "core/geometry/parts.h"

typedef struct part_visit {
    part_visitor *visit;
    void *context;
} part_visit;

static bool visit_as_part(void *context, const facet *found) {
    const part_visit *self = context;
    return self->visit(self->context, (convex_part){NULL, found});
}

bool ng_visit_parts(const ng_obstacle *obstacle, const lattice *on, facet_search search, part_visitor *visit,
                    void *context) {
    if (obstacle->shape == NG_SHAPE_MESH) {
        part_visit each = {visit, context};
        search.visit = visit_as_part;
        search.context = &each;
        return ng_visit_facets(obstacle, on, &search);
    }
    solid shape;
    solid_init(&shape, obstacle, on);
    return visit(context, (convex_part){&shape, NULL});
}
