/* A build without Assimp. */
#include "support.h"

TEST(a_model_that_needs_assimp_says_so) {
    assert_fails(load("wedges.gltf", NULL), "wedges.gltf: this navgrid was built without Assimp");
    assert_ok(load("deck.obj", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_that_needs_assimp_says_so),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
