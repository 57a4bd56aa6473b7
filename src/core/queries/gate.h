/* A gate: a line across the way from wall to wall, or a link. One query may take some to be closed. */
#ifndef NG_QUERIES_GATE_H
#define NG_QUERIES_GATE_H

#include "core/geometry/footprint.h"

typedef struct gate {
    vec2 ends[2]; /* For a link, both are where it is entered. */
    band heights; /* Of the feet of those who pass it. */
    uint64_t link;
} gate;

typedef struct gate_list {
    const gate *items;
    uint32_t count;
} gate_list;

static inline vec2 gate_middle(const gate *self) {
    return vec2_mix(self->ends[0], self->ends[1], 0.5);
}

static inline cell_bounds cells_of_gate(const gate *self) {
    return bounds_around(self->ends[0], self->ends[1], 1);
}

static inline bool is_left_of_gate(const gate *self, vec2 point) {
    return vec2_turn(self->ends[0], self->ends[1], point) > 0;
}

/* For a line whose heights lie between those of its ends. One that ends on the gate passes it from one side only. */
static inline bool line_passes_gate(const gate *self, ng_vec3 from, ng_vec3 to) {
    vec2 a = from_above(from);
    vec2 b = from_above(to);
    return is_left_of_gate(self, a) != is_left_of_gate(self, b) &&
           vec2_turn(a, b, self->ends[0]) * vec2_turn(a, b, self->ends[1]) <= 0 &&
           NG_MIN(from.y, to.y) <= self->heights.high && NG_MAX(from.y, to.y) >= self->heights.low;
}

static inline bool line_passes_any_gate(gate_list gates, ng_vec3 from, ng_vec3 to) {
    for (uint32_t n = 0; n < gates.count; n++) {
        if (line_passes_gate(&gates.items[n], from, to)) return true;
    }
    return false;
}

/* A drop, whose id is 0, is never a gate. */
static inline bool link_is_any_gate(gate_list gates, uint64_t link) {
    for (uint32_t n = 0; link != 0 && n < gates.count; n++) {
        if (gates.items[n].link == link) return true;
    }
    return false;
}

#endif
