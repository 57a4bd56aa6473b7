#version 330 core
// Put in front of every other shader. Positions are in local space: world space less the viewer's anchor.

layout(std140) uniform frame {
    mat4 to_screen;
    mat4 to_shadow;
    vec4 eye;
    vec3 sun; // The direction towards it.
    float shadow_texel_size;
    float cut; // The height above which all is cut away.
};

const vec3 SELECTED = vec3(0.45, 0.85, 1.0), INK = vec3(0.12, 0.14, 0.2);

uniform sampler2DShadow shadow_map;

vec3 to_linear(vec3 colour) {
    return pow(colour, vec3(2.2));
}

vec3 to_display(vec3 light) {
    return pow(light, vec3(1.0 / 2.2));
}

// Inks the rim where a surface is cut, so that a wall with no thickness still shows there.
vec3 with_cut_edge(vec3 colour, float height, float rise_per_pixel) {
    return mix(INK, colour, smoothstep(1.0, 2.5, (cut - height) / max(rise_per_pixel, 1e-9)));
}

// 1 in full sun, 0 in full shadow.
float sunlight(vec3 position, vec3 normal) {
    vec3 at = (to_shadow * vec4(position + normal * shadow_texel_size * 2.5, 1.0)).xyz * 0.5 + 0.5;
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int n = 0; n < 9; n++)
        lit += textureLod(shadow_map, vec3(at.xy + vec2(n % 3 - 1, n / 3 - 1) * texel * 1.2, at.z - 0.0004), 0.0);
    // Shadows fade out where the map ends.
    vec3 off_centre = abs(at - 0.5);
    return mix(lit / 9.0, 1.0, smoothstep(0.47, 0.5, max(off_centre.x, max(off_centre.y, off_centre.z))));
}

// Scaled so that a level surface in the sun shows its own colour.
vec3 daylight(vec3 position, vec3 normal) {
    vec3 ambient = mix(vec3(0.26, 0.25, 0.24), vec3(0.46, 0.50, 0.58), normal.y * 0.5 + 0.5);
    float direct = max(dot(normal, sun), 0.0) / sun.y * sunlight(position, normal);
    return ambient + vec3(0.54, 0.50, 0.42) * direct;
}
