#include "scene/inline_mesh.h"

#include "scene/io/name_table.h"

static void spell_point(text *into, ng_vec3 point) {
    const double numbers[] = {point.x, point.y, point.z};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) {
        text_add(into, n ? ", " : "[");
        ng_text_add_exact(into, numbers[n]);
    }
    text_add_char(into, ']');
}

/* Adds the point to the list unless it is there. */
static uint32_t number_of_point(name_table *known, text *points, const char *spelt) {
    size_t count = known->entries.count;
    uint32_t number = ng_name_table_enter(known, spelt);
    points->failed = points->failed || number == TABLE_NONE;
    if (number == count) ng_text_format(points, "%s%s", count ? ", " : "", spelt);
    return number;
}

void ng_spell_mesh(const ng_mesh *mesh, text *points, text *triangles) {
    name_table known = empty_name_table(points->allocator);
    text spelt = {.allocator = points->allocator};
    ng_vec3 corners[3];
    text_add_char(points, '[');
    text_add_char(triangles, '[');
    for (size_t n = 0; !points->failed && ng_mesh_copy_triangles(mesh, n, 1, corners) == 1; n++) {
        text_add(triangles, n ? ", [" : "[");
        for (size_t corner = 0; corner < NG_COUNT(corners); corner++) {
            spelt.count = 0;
            spell_point(&spelt, corners[corner]);
            text_add(triangles, corner ? ", " : "");
            ng_text_add_integer(triangles, number_of_point(&known, points, text_string(&spelt)));
        }
        text_add_char(triangles, ']');
    }
    text_add_char(points, ']');
    text_add_char(triangles, ']');
    points->failed = triangles->failed = points->failed || triangles->failed || spelt.failed;
    ng_text_free(&spelt);
    ng_name_table_free(&known);
}
