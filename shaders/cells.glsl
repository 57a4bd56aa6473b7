// How a cell is coloured. Put in front of grid.frag and ground.frag.

// In the order of palette.h.
const int WALKABLE = 0, BLOCKED = 1, OPEN = 2, CLOSED = 3, CHEAP = 4, COSTLY = 5, FIELD_NEAR = 6, FIELD_FAR = 7;
// Light and dark by turns, so that neighbouring numbers differ without their hue.
const vec3 REGIONS[6] = vec3[](vec3(0.72, 0.86, 0.96), vec3(0.90, 0.66, 0.22), vec3(0.30, 0.68, 0.58),
                               vec3(0.96, 0.93, 0.55), vec3(0.36, 0.52, 0.80), vec3(0.88, 0.72, 0.84));

uniform bool has_cells; // A sparse world has none.
uniform bool shows_blocked, shows_costs, shows_sets, shows_regions, shows_field;
uniform vec3 palette[8];
uniform vec2 cell_count;

vec3 with_cost(vec3 colour, uint encoded) {
    float doublings = (float(encoded) - 64.0) / 16.0;
    if (!shows_costs || doublings == 0.0) return colour;
    return mix(colour, palette[doublings < 0.0 ? CHEAP : COSTLY], min(0.15 + 0.3 * abs(doublings), 1.0));
}

vec3 with_tint(vec3 colour, uint tint) {
    if (tint == 0u) return colour;
    if (shows_regions) return REGIONS[(tint - 1u) % 6u];
    if (shows_field) return mix(palette[FIELD_NEAR], palette[FIELD_FAR], float(tint - 1u) / 254.0);
    return colour;
}

vec3 with_state(vec3 colour, uint state) {
    if (!shows_sets || state == 0u) return colour;
    return mix(colour, palette[state == 1u ? OPEN : CLOSED], 0.8);
}

// How much of the pixel lies on a line between cells. Lines fade out before they crowd.
float line_cover(vec2 place) {
    vec2 per_pixel = fwidth(place);
    vec2 cover = 1.0 - min(abs(fract(place + 0.5) - 0.5) / per_pixel, 1.0);
    cover *= 1.0 - smoothstep(0.1, 0.35, per_pixel);
    return max(cover.x, cover.y);
}

// How much the lines darken the pixel. Every tenth is stronger.
float line_shade(vec2 place) {
    return max(0.13 * line_cover(place), 0.16 * line_cover(place / 10.0));
}

// Multisampling smooths only the edges of triangles, so those of cells take four samples. This gives one of them.
vec2 sample_place(vec2 place, int number) {
    const vec2 OFFSETS[4] = vec2[](vec2(3.0, 1.0), vec2(-3.0, -1.0), vec2(-1.0, 3.0), vec2(1.0, -3.0));
    return place + OFFSETS[number].x * (dFdx(place) / 8.0) + OFFSETS[number].y * (dFdy(place) / 8.0);
}
