/* open_world FILE.nav [SIDE]: generates a land, bakes it, and streams it round a walker that crosses it. */
#include "example.h"
#include "land.h"

#include <navgrid/scene.h>

static void bake(const land *place, const char *file) {
    static const char *const layers[LAND_LAYERS] = {"hills", "houses", "roofs", "trees", "doors", "roads"};
    ng_error error;
    ng_scene *scene;
    ng_scene_path path;
    uint32_t layer;
    ng_scene_path_init(&path, sizeof path);
    path.start = before_door(&place->houses[0]);
    path.goal = upstairs(&place->houses[place->house_count - 1]);
    path.speed = 6;

    check(ng_scene_create(&place->world, &scene, &error), &error);
    for (int n = 0; n < LAND_LAYERS; n++) check(ng_scene_add_layer(scene, layers[n], &layer, &error), &error);
    for (size_t n = 0; n < place->obstacle_count; n++)
        check(ng_scene_add_obstacle(scene, NULL, &place->obstacles[n], &error), &error);
    check(ng_scene_add_agent(scene, "body", &place->body, &path.agent, &error), &error);
    check(ng_scene_add_path(scene, "errand", &path, &error), &error);
    check(ng_scene_save(scene, file, &error), &error);
    ng_scene_destroy(scene);
}

/* A game might map the file into memory instead, as only the tiles that it loads are read. */
static void *read_file(const char *file, size_t *size) {
    FILE *stream = fopen(file, "rb");
    require(stream && fseek(stream, 0, SEEK_END) == 0, "cannot read the file");
    *size = (size_t)ftell(stream);
    void *bytes = malloc(*size);
    require(bytes && fseek(stream, 0, SEEK_SET) == 0 && fread(bytes, 1, *size, stream) == *size,
            "cannot read the file");
    fclose(stream);
    return bytes;
}

static void cross(const void *bytes, size_t size, ng_vec3 start, ng_vec3 goal) {
    ng_error error;
    ng_world *world;
    ng_search *search;
    ng_walker *walker;
    ng_open_options options;
    ng_walker_desc desc;
    ng_open_options_init(&options, sizeof options);
    options.flags = NG_OPEN_UNLOADED;
    check(ng_world_open(bytes, size, &options, &world, &error), &error);
    ng_grid *grid = ng_world_next_grid(world, NULL);
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = start;
    check(ng_search_create(world, &search, &error), &error);
    check(ng_walker_create(grid, &desc, &walker, &error), &error);
    check(ng_walker_set_goal(walker, goal, NULL, &error), &error);

    int seconds = 0;
    for (ng_cell under; ng_walker_state(walker) != NG_WALKER_ARRIVED; seconds++) {
        require(seconds < 100000 && ng_world_cell_at(world, ng_walker_position(walker), &under), "the walker is lost");
        check(ng_grid_stream_tiles(grid, (ng_rect){under.i - 600, under.k - 600, 1200, 1200}, bytes, size, &error),
              &error);
        check(ng_walker_step(walker, search, 1, &error), &error);
    }
    ng_tiles_info tiles;
    ng_grid_get_tiles_info(grid, &tiles, sizeof tiles);
    printf("The walker is upstairs after %d s, with %u of %u tiles loaded.\n", seconds, tiles.loaded, tiles.total);
    ng_walker_destroy(walker);
    ng_search_destroy(search);
    ng_world_destroy(world);
}

int main(int count, char **words) {
    double side = count == 3 ? strtod(words[2], NULL) : 500;
    require((count == 2 || count == 3) && side >= 150 && side <= 4000,
            "usage: open_world FILE.nav [SIDE, from 150 to 4000]");
    land place = land_create(side);
    bake(&place, words[1]);
    size_t size;
    void *bytes = read_file(words[1], &size);
    printf("%s has %zu houses in %.1f MB.\n", words[1], place.house_count, (double)size / 1e6);
    cross(bytes, size, before_door(&place.houses[0]), upstairs(&place.houses[place.house_count - 1]));
    free(bytes);
    land_destroy(&place);
    return 0;
}
