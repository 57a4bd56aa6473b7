uniform usampler2D walkable_plane, cost_plane, state_plane, tint_plane;

in vec3 position;
in vec2 cell;

out vec4 pixel;

vec3 colour_at(vec2 place) {
    if (!has_cells) return palette[WALKABLE];
    ivec2 at = ivec2(clamp(place, vec2(0.0), cell_count - 0.5));
    if (shows_blocked && texelFetch(walkable_plane, at, 0).r == 0u) return palette[BLOCKED];
    vec3 colour = with_cost(palette[WALKABLE], texelFetch(cost_plane, at, 0).r);
    colour = with_tint(colour, texelFetch(tint_plane, at, 0).r);
    return with_state(colour, texelFetch(state_plane, at, 0).r);
}

void main() {
    vec3 colour = vec3(0.0);
    for (int n = 0; n < 4; n++) colour += colour_at(sample_place(cell, n));
    colour *= (1.0 - line_shade(cell)) / 4.0;
    pixel = vec4(to_display(to_linear(colour) * daylight(position, vec3(0.0, 1.0, 0.0))), 1.0);
}
