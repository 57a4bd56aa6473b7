// In the order of palette.h.
const int WALKABLE = 0, BLOCKED = 1, OPEN = 2, CLOSED = 3, CHEAP = 4, COSTLY = 5, FIELD_NEAR = 6, FIELD_FAR = 7;
// Light and dark by turns, so that neighbouring numbers differ without their hue.
const vec3 REGIONS[6] = vec3[](vec3(0.72, 0.86, 0.96), vec3(0.90, 0.66, 0.22), vec3(0.30, 0.68, 0.58),
                               vec3(0.96, 0.93, 0.55), vec3(0.36, 0.52, 0.80), vec3(0.88, 0.72, 0.84));

uniform usampler2D walkable_plane, cost_plane, state_plane, tint_plane;
uniform bool shows_blocked, shows_costs, shows_sets, shows_regions, shows_field;
uniform vec3 palette[8];
uniform vec2 cell_count;

in vec3 position;
in vec2 cell;

out vec4 pixel;

vec3 with_cost(vec3 colour, uint encoded) {
    float doublings = (float(encoded) - 64.0) / 16.0;
    if (doublings == 0.0) return colour;
    return mix(colour, palette[doublings < 0.0 ? CHEAP : COSTLY], min(0.15 + 0.3 * abs(doublings), 1.0));
}

vec3 with_tint(vec3 colour, uint tint) {
    if (tint == 0u) return colour;
    if (shows_regions) return REGIONS[(tint - 1u) % 6u];
    return mix(palette[FIELD_NEAR], palette[FIELD_FAR], float(tint - 1u) / 254.0);
}

vec3 colour_at(vec2 place) {
    ivec2 at = ivec2(clamp(place, vec2(0.0), cell_count - 0.5));
    if (shows_blocked && texelFetch(walkable_plane, at, 0).r == 0u) return palette[BLOCKED];
    vec3 colour = palette[WALKABLE];
    if (shows_costs) colour = with_cost(colour, texelFetch(cost_plane, at, 0).r);
    if (shows_regions || shows_field) colour = with_tint(colour, texelFetch(tint_plane, at, 0).r);
    uint state = shows_sets ? texelFetch(state_plane, at, 0).r : 0u;
    return state == 0u ? colour : mix(colour, palette[state == 1u ? OPEN : CLOSED], 0.8);
}

// How much of the pixel lies on a line between cells. Lines fade out before they crowd.
float line_cover(vec2 place) {
    vec2 per_pixel = fwidth(place);
    vec2 cover = 1.0 - min(abs(fract(place + 0.5) - 0.5) / per_pixel, 1.0);
    cover *= 1.0 - smoothstep(0.1, 0.35, per_pixel);
    return max(cover.x, cover.y);
}

void main() {
    // Multisampling smooths only the edges of triangles, so those of cells take four samples here.
    vec2 across = dFdx(cell) / 8.0, down = dFdy(cell) / 8.0;
    vec3 colour = (colour_at(cell + 3.0 * across + down) + colour_at(cell - 3.0 * across - down) +
                   colour_at(cell - across + 3.0 * down) + colour_at(cell + across - 3.0 * down)) / 4.0;
    colour *= 1.0 - max(0.13 * line_cover(cell), 0.16 * line_cover(cell / 10.0));
    pixel = vec4(to_display(to_linear(colour) * daylight(position, vec3(0.0, 1.0, 0.0))), 1.0);
}
