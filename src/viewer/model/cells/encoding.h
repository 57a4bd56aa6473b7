/* The bytes that stand for a cell's cost, region and place in a field. cells.glsl turns them into colours. */
#ifndef NG_VIEWER_MODEL_CELLS_ENCODING_H
#define NG_VIEWER_MODEL_CELLS_ENCODING_H

#include <math.h>
#include <stdint.h>

enum { COST_OF_ONE = 64, NO_TINT = 0 };

/* Sixteen steps for each doubling. */
static inline uint8_t cost_byte(float factor) {
    if (factor == 1) return COST_OF_ONE;
    return (uint8_t)fminf(255, COST_OF_ONE + roundf(16 * log2f(factor)));
}

static inline uint8_t region_byte(uint32_t region) {
    return region ? (uint8_t)(1 + (region - 1) % 255) : NO_TINT;
}

static inline uint8_t field_byte(double cost, double highest_cost) {
    return isfinite(cost) ? (uint8_t)(1 + 254 * fmin(cost / highest_cost, 1)) : NO_TINT;
}

#endif
