const int LIT = 0, GLASS = 1, FLAT = 2, HIDDEN = 3;

uniform int style;

in vec3 position;
in vec3 normal;
flat in vec4 paint;
flat in float selection;
flat in uint is_obstacle;

out vec4 pixel;

void main() {
    if (style == FLAT || style == HIDDEN) {
        pixel = vec4(paint.rgb, style == FLAT ? paint.a : 0.4);
        return;
    }
    vec3 facing = normalize(gl_FrontFacing ? normal : -normal), to_eye = normalize(eye.xyz - position);
    float rim = pow(1.0 - min(abs(dot(facing, to_eye)), 1.0), 3.0);
    float gloss = pow(max(dot(facing, normalize(sun + to_eye)), 0.0), 60.0);
    // A flat face would gleam all over at once.
    gloss *= length(fwidth(normal)) > 1e-5 ? 0.22 : 0.0;
    vec3 surface = to_linear(mix(paint.rgb, SELECTED, selection * 0.7));
    vec3 light = surface * (daylight(position, facing) + 0.15 * rim) + gloss;
    vec3 colour = to_display(light);
    if (is_obstacle == 1u) colour = with_cut_edge(colour, position.y, fwidth(position.y));
    pixel = vec4(colour, style == GLASS ? min(paint.a + 0.45 * rim + 0.25 * selection, 1.0) : 1.0);
}
