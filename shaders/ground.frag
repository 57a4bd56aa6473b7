// The shapes of the ground, with each floor painted on the surface that it lies on.

// As in floor_table.h.
const int TILE_SIDE = 32;
const uint FLOOR_ABSENT = 0u, FLOOR_BLOCKED = 1u;

uniform usamplerBuffer tile_table, floor_table;
uniform vec3 origin;
uniform float cell_size;
uniform float level_bottom, level_height;
uniform float body_step;
uniform float steepest; // The body's max_slope, as rise over run.

in vec3 position;
in vec3 normal;
flat in vec4 paint;
flat in float selection;

out vec4 pixel;

struct floor_texel {
    uint kind, cost, state, tint;
};

const floor_texel PLAIN_FLOOR = floor_texel(2u, 64u, 0u, 0u);

// The floor of a cell that is nearest to this pixel in height, if one is within `reach`.
floor_texel floor_at(vec2 place, float reach) {
    if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, cell_count))) return floor_texel(0u, 0u, 0u, 0u);
    ivec2 tile = ivec2(place) / TILE_SIDE;
    ivec2 within = ivec2(place) % TILE_SIDE;
    int tiles_across = (int(cell_count.x) + TILE_SIDE - 1) / TILE_SIDE;
    ivec2 pages = ivec2(texelFetch(tile_table, tile.y * tiles_across + tile.x).rg);
    uint bytes = 0u;
    for (int page = pages.x; page < pages.x + pages.y; page++) {
        uvec2 texel = texelFetch(floor_table, (page * TILE_SIDE + within.y) * TILE_SIDE + within.x).rg;
        if ((texel.g & 255u) == FLOOR_ABSENT) break;
        float gap = abs(uintBitsToFloat(texel.r) - position.y);
        if (gap > reach) continue;
        reach = gap;
        bytes = texel.g;
    }
    return floor_texel(bytes & 255u, bytes >> 8 & 255u, bytes >> 16 & 255u, bytes >> 24);
}

vec3 floor_colour(floor_texel found) {
    if (shows_blocked && found.kind == FLOOR_BLOCKED) return palette[BLOCKED];
    // More of the ground's own colour shows on lower floors, which tells a storey from the one under it.
    float own_share = mix(0.38, 0.0, clamp((position.y - level_bottom) / level_height, 0.0, 1.0));
    vec3 colour = with_cost(mix(palette[WALKABLE], paint.rgb, own_share), found.cost);
    return with_state(with_tint(colour, found.tint), found.state);
}

vec3 surface_colour(vec3 facing) {
    vec2 cell = (position.xz - origin.xz) / cell_size;
    float slope = length(facing.xz) / max(facing.y, 1e-6);
    if (!has_cells) return slope <= steepest ? floor_colour(PLAIN_FLOOR) : paint.rgb;
    // Risers and undersides stay bare, which makes stairs stand out.
    bool may_be_floor = slope < 2.0 * steepest + 1.0;
    // A floor's height is that of its cell's centre, which may be a step away, or up the slope.
    float reach = body_step + cell_size * (0.25 + 0.75 * max(min(slope, steepest), steepest / 2.0));
    float shade = line_shade(cell);
    vec3 colour = vec3(0.0);
    for (int n = 0; n < 4; n++) {
        floor_texel found = floor_at(sample_place(cell, n), reach);
        colour += may_be_floor && found.kind != FLOOR_ABSENT ? floor_colour(found) * (1.0 - shade) : paint.rgb;
    }
    return colour / 4.0;
}

void main() {
    vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
    vec3 surface = to_linear(mix(surface_colour(facing), SELECTED, selection * 0.45));
    // Indoors all is in shadow, where this light from the other side still tells one wall or slope from the next.
    float fill = 0.1 * dot(facing, normalize(vec3(-sun.x, 0.0, 3.0 * sun.z)));
    vec3 colour = to_display(surface * (daylight(position, facing) + fill));
    pixel = vec4(with_cut_edge(colour, position.y, fwidth(position.y)), 1.0);
}
