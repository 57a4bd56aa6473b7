/* Heightmaps, as the ground of a small scene. */
#include "support.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){NULL});
    bool is_image = size > 0 && (bytes[0] == 'P' || bytes[0] == 0x89);
    const char *file = is_image ? "input.pgm" : "input.raw";
    write_file(file, bytes, size);
    char scene[256];
    int length = snprintf(scene, sizeof scene,
                          "world: {node_radius: 0.25, ground: all}\nagents: [{name: a, radius: 0.3}]\n"
                          "obstacles: [{type: heightmap, file: %s, size: [6, 2, 6]}]\n",
                          file);
    try_scene("input.yaml", (const uint8_t *)scene, (size_t)length, NULL);
    return 0;
}
