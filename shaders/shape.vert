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

uniform bool is_for_shadow;
uniform uint selected_obstacle;

out vec3 position;
out vec3 normal;
flat out vec4 paint;
flat out float selection;

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

void main() {
    vec3 own = corner * half_size;
    own.y += side * stretch;
    position = centre + turned(own);
    normal = turned(own_normal);
    paint = colour;
    selection = obstacle != NO_OBSTACLE && obstacle == selected_obstacle ? 1.0 : 0.0;
    gl_Position = (is_for_shadow ? to_shadow : to_screen) * vec4(position, 1.0);
}
