/* Each input is a scene in the fixture project, and also a prefab that the project's own scene uses. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    enter_sandbox((const char *const[]){"unity", NULL});
    ng_load_options options;
    ng_load_options_init(&options, sizeof options);
    options.flags = size % 2 ? NG_LOAD_NODE_RADIUS : 0;
    options.node_radius = 0.5;
    write_file("Assets/Input.unity", bytes, size);
    try_scene("Assets/Input.unity", NULL, size, &options);
    write_file("Assets/Prefabs/Stack.prefab", bytes, size);
    try_scene("Assets/Level.unity", NULL, size, &options);
    /* So that a finding does not depend on the input before it. */
    static const char empty[] = "--- !u!29 &1\nSettings: {}\n";
    write_file("Assets/Prefabs/Stack.prefab", empty, sizeof empty - 1);
    return 0;
}
