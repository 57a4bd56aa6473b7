/* Whatever is wrong with a model, its reader comes back, with a mesh or with one line that names the file. */
#include "../support/random.h"
#include "../support/rounds.h"
#include "meshes.h"

#include <pthread.h>
#include <signal.h>

enum { LARGEST = 1 << 14 };

/* A small file may rightly ask for gigabytes. */
static void *allocate_little(void *context, size_t size) {
    (void)context;
    return size <= 1 << 24 ? malloc(size) : NULL;
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

/* Returns whether it was refused. */
static bool survives(const char *file, const char *bytes, size_t size) {
    ng_load_options options = no_overrides();
    options.allocator = (ng_allocator){.allocate = allocate_little, .release = release};
    tear_down(NULL);
    ng_status status = ng_scene_parse(bytes, size, file, &options, &scene, &error);
    if (status == NG_OK || status == NG_ERROR_MEMORY) return false;
    assert_has(error.message, file);
    assert_null(strchr(error.message, '\n'));
    return true;
}

/* Puts another in place of a number of a text, or else of up to four bytes. Returns the new size. */
static size_t change_one_value(rng *random, const char *sound, size_t size, char *changed) {
    static const char *const numbers[] = {"-1",    "0",      "1",   "2",          "3",          "7",   "255", "65536",
                                          "1e308", "1e-320", "nan", "2147483647", "4294967295", "0.5", "",    "x"};
    static const uint32_t words[] = {0, 1, 0x7f, 0xff, 0xffff, 0x7fffffff, 0xffffffff, 0x7fc00000, 0x7f800000};
    size_t at = (size_t)random_below(random, (int)size - 4);
    memcpy(changed, sound, size);
    if (strlen(sound) < size || random_below(random, 4) == 0) {
        uint32_t word =
            random_below(random, 2) ? words[random_below(random, COUNT(words))] : (uint32_t)random_bits(random);
        memcpy(changed + at, &word, random_below(random, 2) ? 1 : sizeof word);
        return size;
    }
    at += strcspn(sound + at, "0123456789");
    return at + (size_t)sprintf(changed + at, "%s%s", numbers[random_below(random, COUNT(numbers))],
                                sound + at + strspn(sound + at, "0123456789."));
}

TEST(no_change_of_one_value_crashes_a_reader) {
    static const char *const files[] = {"posed.gltf",       "mound-meshopt.glb", "mound-draco.glb",   "posed.fbx",
                                        "posed-7400.fbx",   "posed-7500.fbx",    "posed.dae",         "plate.stl",
                                        "plate-binary.stl", "square.ply",        "square-little.ply", "square-big.ply",
                                        "deck.obj"};
    static char sound[LARGEST], changed[LARGEST];
    rng random = {23};
    for (size_t n = 0; n < COUNT(files); n++) {
        const char *content = read_text(files[n]);
        size_t size = size_of_last_read();
        memcpy(sound, content, size + 1);
        int refused = 0;
        /* Each Draco mesh takes a process. */
        for (int round = rounds(strstr(files[n], "draco") ? 1000 : 3000); round > 0; round--)
            refused += survives(files[n], changed, change_one_value(&random, sound, size, changed));
        assert_true(refused > 0);
        for (size_t cut = 1; cut < size; cut += 1 + size / (size_t)rounds(500)) survives(files[n], sound, cut);
    }
}

/* Triangles between random points of a cube, or of small cubes within it. */
static ng_status load_soup(int count, double side, double scale) {
    rng random = {1};
    FILE *stream = fopen("soup.obj", "wb");
    for (int n = 0; n < count; n++) {
        int corner[3] = {random_below(&random, 50), random_below(&random, 50), random_below(&random, 50)};
        for (int each = 0; each < 9; each++)
            fprintf(stream, "%s %g", each % 3 ? "" : "\nv",
                    (corner[each % 3] + random_below(&random, (int)side)) % 60 * scale);
        fputs("\nf -3 -2 -1\n", stream);
    }
    fclose(stream);
    return load("soup.obj", NULL);
}

TEST(a_scrambled_mesh_is_refused_and_foliage_is_not) {
    assert_fails(load_soup(600, 60, 1), "soup.obj: a mesh is scrambled");
    assert_ok(load_soup(200, 60, 1));
    assert_ok(load_soup(3000, 60, 0.1));
    assert_ok(load_soup(20000, 10, 1));
}

#if HAS_CODECS
TEST(a_draco_mesh_keeps_to_its_bounds) {
    char glb[LARGEST];
    const char *content = read_text("mound-draco.glb");
    memcpy(glb, content, size_of_last_read() + 1);
    strstr(glb + 20, "[8,1,8]")[1] = '4';
    assert_true(survives("mound.glb", glb, size_of_last_read()));
    assert_has(error.message, "meshes[0] is damaged: its Draco data lies outside the min and max of accessors[1]");
}

/* Each thread has a fault of its own, and must be told of that one. */
static void *load_by_turns(void *bad_file) {
    for (int n = 0; n < 20; n++) {
        ng_scene *own = NULL;
        ng_error told;
        if (ng_scene_load("mound-draco.glb", NULL, &own, &told) != NG_OK) return "a sound file was refused";
        ng_scene_destroy(own);
        if (ng_scene_load(bad_file, NULL, &own, &told) == NG_OK || !strstr(told.message, bad_file) ||
            !strstr(told.message, "Draco data"))
            return "the fault was not told";
    }
    return NULL;
}

TEST(threads_read_draco_at_once_in_a_host_that_ignores_its_children) {
    if (!FORKS_BESIDE_THREADS) skip();
    char glb[LARGEST], names[4][16];
    pthread_t threads[COUNT(names)];
    const char *content = read_text("mound-draco.glb");
    size_t size = size_of_last_read();
    memcpy(glb, content, size);
    memset(glb + size - 230, 0xff, 100);
    signal(SIGCHLD, SIG_IGN);
    for (size_t n = 0; n < COUNT(names); n++) {
        sprintf(names[n], "bad%zu.glb", n);
        write_file(names[n], glb, size);
        assert_int_equal(pthread_create(&threads[n], NULL, load_by_turns, names[n]), 0);
    }
    for (size_t n = 0; n < COUNT(names); n++) {
        void *fault;
        pthread_join(threads[n], &fault);
        if (fault) fail_msg("%s", (const char *)fault);
    }
    signal(SIGCHLD, SIG_DFL);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_change_of_one_value_crashes_a_reader),
        cmocka_unit_test(a_scrambled_mesh_is_refused_and_foliage_is_not),
#if HAS_CODECS
        cmocka_unit_test(a_draco_mesh_keeps_to_its_bounds),
        cmocka_unit_test(threads_read_draco_at_once_in_a_host_that_ignores_its_children),
#endif
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
