uniform vec3 origin;
uniform float cell_size;
uniform vec2 cell_count;

out vec3 position;
out vec2 cell;

void main() {
    cell = vec2(gl_VertexID & 1, gl_VertexID >> 1) * cell_count;
    position = origin + vec3(cell.x, 0.0, cell.y) * cell_size;
    gl_Position = to_screen * vec4(position, 1.0);
}
