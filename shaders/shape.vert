layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec3 centre;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec3 half_size;
layout(location = 5) in vec4 colour;
layout(location = 6) in uint obstacle;
layout(location = 7) in float side; // Which way a capsule's stretch moves this corner.
layout(location = 8) in float stretch;

const uint NO_OBSTACLE = 0xffffffffu;
const int BOTH_SIDES = 0, UNDER_CUT = 1, OVER_CUT = 2;

uniform bool is_for_shadow;
uniform bool is_model; // Then `half_size` is its scale.
uniform int cut_side;
uniform uint selected_obstacle;

out vec3 position;
out vec3 normal;
flat out vec4 paint;
flat out float selection;
flat out uint is_obstacle;

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// The cross product of two scaled edges. So it keeps to the anticlockwise side, even in a mirror.
vec3 scaled_normal() {
    return normalize(own_normal * half_size.yzx * half_size.zxy);
}

float distance_inside_cut() {
    if (cut_side == UNDER_CUT) return cut - position.y;
    if (cut_side == OVER_CUT) return position.y - cut;
    return 1.0;
}

void main() {
    vec3 own = corner * half_size;
    if (!is_model) own.y += side * stretch;
    position = centre + turned(own);
    normal = turned(is_model ? scaled_normal() : own_normal);
    paint = colour;
    selection = obstacle != NO_OBSTACLE && obstacle == selected_obstacle ? 1.0 : 0.0;
    is_obstacle = obstacle != NO_OBSTACLE ? 1u : 0u;
    gl_ClipDistance[0] = distance_inside_cut();
    gl_Position = (is_for_shadow ? to_shadow : to_screen) * vec4(position, 1.0);
}
