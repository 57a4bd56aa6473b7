/* Unity's binary terrains, as the ground of a small scene. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char scene[] = "world: {node_radius: 0.25, ground: all}\n"
                                "obstacles: [{type: heightmap, file: input.asset, size: [6, 2, 6]}]\n";
    enter_sandbox((const char *const[]){NULL});
    write_file("input.asset", bytes, size);
    try_scene("input.yaml", (const uint8_t *)scene, sizeof scene - 1, NULL);
    return 0;
}
