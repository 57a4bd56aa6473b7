#include "viewer/model/picture/polygons.h"

#include "viewer/model/picture/sizes.h"

#include <stdlib.h>

void polygons_free(polygon_sides *self) {
    free(self->triangles);
    *self = (polygon_sides){0};
}

/* There are none on the CheckSphere grid, or without memory. */
static void read_triangles(polygon_sides *self, const document *doc) {
    ng_rect all = {0, 0, doc->world_info.width, doc->world_info.depth};
    size_t room = self->count + self->count / 8;
    for (size_t count = room + 1; count > room;) {
        polygons_free(self);
        room = count;
        self->triangles = malloc(room * sizeof *self->triangles);
        if (!self->triangles || ng_grid_read_navmesh(doc->grid, all, 0, self->triangles, room, &count, NULL) != NG_OK)
            count = 0;
        self->count = count;
    }
    self->is_read = true;
    self->grid = doc->grid;
    self->revision = ng_world_revision(ng_stage_world(doc->stage));
}

/* A side keeps only within a step of the ground, so it is drawn a little above. */
static void add_side(shape_table *shapes, const picture_sources *from, const ng_navmesh_triangle *each) {
    const document *doc = from->doc;
    bool is_wall = each->side == NG_SIDE_WALL;
    float width = (is_wall ? 0.9f : 0.5f) * camera_pixel_size(from->camera);
    rgba colour = faded(PAINT_POLYGON, is_wall ? 1 : 0.6f);
    vec3s a = underfoot(doc, each->a);
    vec3s b = underfoot(doc, each->b);
    float lift = a.y == b.y ? width : fmaxf(width, (float)doc->body.step / 2);
    shapes_add(shapes, GROUP_POLYGONS, MESH_BOX,
               is_on_ground(doc) ? make_beam(raised(a, lift), raised(b, lift), width, width, colour)
                                 : make_strip(a, b, width, colour));
}

/* The polygons on both sides of a portal list it. */
static bool is_drawn(const ng_navmesh_triangle *each) {
    bool runs_forwards = each->a.x < each->b.x || (each->a.x == each->b.x && each->a.z < each->b.z);
    return each->side == NG_SIDE_WALL || (each->side == NG_SIDE_PORTAL && runs_forwards);
}

void polygons_update(polygon_sides *self, shape_table *shapes, const picture_sources *from) {
    const document *doc = from->doc;
    if (!from->layers[LAYER_POLYGONS]) {
        if (self->triangles) shapes_clear(shapes, GROUP_POLYGONS);
        polygons_free(self);
        return;
    }
    if (!self->is_read || self->grid != doc->grid || self->revision != ng_world_revision(ng_stage_world(doc->stage)))
        read_triangles(self, doc);
    if (self->pixel_size == camera_pixel_size(from->camera)) return;
    self->pixel_size = camera_pixel_size(from->camera);
    shapes_clear(shapes, GROUP_POLYGONS);
    for (size_t n = 0; n < self->count; n++) {
        if (is_drawn(&self->triangles[n])) add_side(shapes, from, &self->triangles[n]);
    }
}
