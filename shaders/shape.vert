layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 normal_and_side;
layout(location = 2) in vec3 centre;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 half_size_and_stretch;
layout(location = 5) in vec4 colour;
layout(location = 6) in uint owner;

uniform bool is_for_shadow;
uniform uint selected_owner;

out vec3 position;
out vec3 normal;
flat out vec4 paint;
flat out float selection;

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

void main() {
    vec3 own = corner * half_size_and_stretch.xyz;
    own.y += normal_and_side.w * half_size_and_stretch.w;
    position = centre + turned(own);
    normal = turned(normal_and_side.xyz);
    paint = colour;
    selection = owner != 0u && owner == selected_owner ? 1.0 : 0.0;
    gl_Position = (is_for_shadow ? to_shadow : to_screen) * vec4(position, 1.0);
}
