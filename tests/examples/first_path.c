/* From nothing to a path. The README shows the lines between the two markers. */
#include <navgrid/navgrid.h>

#include <stdio.h>

int main(void) {
    /* begin */
    ng_world *world = NULL;
    ng_search *search = NULL;
    ng_path *path = NULL;
    ng_error error;

    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = 10;
    ng_obstacle rock;
    ng_obstacle_init(&rock, sizeof rock);
    rock.position = (ng_vec3){5, 0, 5};

    if (ng_world_create(&desc, &world, &error) || ng_world_add(world, &rock, NULL, &error) ||
        ng_search_create(world, &search, &error) || ng_path_create(world, &path, &error) ||
        ng_find_path(search, ng_world_grid(world), (ng_vec3){0, 0, 5}, (ng_vec3){9, 0, 5}, NULL, path, &error))
        puts(error.message);
    for (size_t n = 0; n < ng_path_point_count(path); n++)
        printf("%g, %g\n", ng_path_points(path)[n].x, ng_path_points(path)[n].z);
    /* end */

    /* The rock blocks cells 4 and 5 of rows 4 and 5, so the sixth of the ten points has left the straight line. */
    int goes_round = ng_path_point_count(path) == 10 && ng_path_points(path)[5].z == 6.5;
    ng_path_destroy(path);
    ng_search_destroy(search);
    ng_world_destroy(world);
    return goes_round ? 0 : 1;
}
