in vec2 place;

out vec4 pixel;

void main() {
    pixel = vec4(mix(vec3(0.10, 0.12, 0.16), vec3(0.19, 0.23, 0.30), place.y * 0.5 + 0.5), 1.0);
}
