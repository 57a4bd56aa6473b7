/* File names are UTF-8 in any program, whatever its code page. It leaves two files where it runs. */
#include <navgrid/scene.h>

#include <stdio.h>
#include <string.h>

#define MAP_NAME "карта.map"
#define SCENE_NAME "地図 é.yaml"

static ng_status write_file(const char *name, const char *content, ng_error *error) {
    ng_output *output;
    ng_status status = ng_output_open(name, &output, error);
    if (status != NG_OK) return status;
    /* A failed write fails the commit too. */
    ng_output_write(output, content, strlen(content), error);
    return ng_output_commit(output, error);
}

int main(void) {
    ng_error error;
    ng_scene *first = NULL, *again = NULL;
    ng_world_desc world = {0};
    if (write_file(MAP_NAME, "type octile\nheight 1\nwidth 3\nmap\n.@.\n", &error) ||
        write_file(SCENE_NAME, "world: {map: " MAP_NAME "}\n", &error) ||
        ng_scene_load(SCENE_NAME, NULL, &first, &error) || ng_scene_save(first, SCENE_NAME, &error) ||
        ng_scene_load(SCENE_NAME, NULL, &again, &error))
        puts(error.message);
    else
        ng_scene_get_world(again, &world, sizeof world);
    ng_scene_destroy(first);
    ng_scene_destroy(again);
    return world.size_x == 3 ? 0 : 1;
}
