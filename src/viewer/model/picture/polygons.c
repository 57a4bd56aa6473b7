#include "viewer/model/picture/polygons.h"

#include "viewer/model/picture/sizes.h"

#include <navgrid/sparse.h>
#include <stdlib.h>

enum { PART_COUNT = TILES_ACROSS * TILES_ACROSS, MOST_CHANGES = 16 };
/* Polygons that are smaller on screen than this suggests would be a blot. */
#define MOST_CELLS_A_PIXEL 4

static void free_part(mesh_part *self) {
    free(self->triangles);
    *self = (mesh_part){0};
}

void polygons_free(polygon_sides *self) {
    for (int n = 0; n < PART_COUNT; n++) free_part(&self->parts[n]);
    *self = (polygon_sides){0};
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

/* There are none on the CheckSphere grid, or without memory. */
static void read_part(mesh_part *self, const ng_grid *grid, ng_rect cells) {
    size_t room = 4096;
    size_t count = room + 1;
    while (count > room) {
        free_part(self);
        room = count;
        self->triangles = malloc(room * sizeof *self->triangles);
        if (!self->triangles || ng_grid_read_navmesh(grid, cells, 0, self->triangles, room, &count, NULL) != NG_OK)
            count = 0;
    }
    self->cells = cells;
    for (size_t n = 0; n < count; n++) {
        if (is_drawn(&self->triangles[n])) self->triangles[self->count++] = self->triangles[n];
    }
}

static bool overlap(ng_rect a, ng_rect b) {
    return a.i < b.i + b.width && b.i < a.i + a.width && a.k < b.k + b.depth && b.k < a.k + a.depth;
}

static void forget_changed_parts(polygon_sides *self, const document *doc) {
    uint64_t revision = ng_world_revision(ng_stage_world(doc->stage));
    if (self->grid != doc->grid || (revision != self->revision && has_cells(doc))) polygons_free(self);
    ng_change changes[MOST_CHANGES];
    uint32_t count = self->grid ? ng_grid_changes(doc->grid, self->revision, changes, MOST_CHANGES) : 0;
    for (mesh_part *each = self->parts; each < self->parts + PART_COUNT; each++) {
        for (uint32_t n = 0; n < count; n++) {
            if (each->cells.width > 0 && overlap(each->cells, changes[n].cells)) each->cells.width = 0;
        }
    }
    self->grid = doc->grid;
    self->revision = revision;
}

/* Of the tiles along one axis that are round a place, the one whose number leaves this remainder. */
static void tile_round(double place, int32_t cells, int remainder, int32_t *first, int32_t *count) {
    int32_t tiles = (cells + NG_TILE_CELLS - 1) / NG_TILE_CELLS;
    int32_t least = (int32_t)fmax(fmin(place / NG_TILE_CELLS - (TILES_ACROSS - 1) / 2.0, tiles - TILES_ACROSS), 0);
    *first = (least + (remainder + TILES_ACROSS - least % TILES_ACROSS) % TILES_ACROSS) * NG_TILE_CELLS;
    *count = (int32_t)fmax(fmin(cells - *first, NG_TILE_CELLS), 0);
}

static ng_rect cells_of_part(const picture_sources *from, int number) {
    const ng_world_info *world = &from->doc->world_info;
    if (has_cells(from->doc)) return (ng_rect){0, 0, number == 0 ? world->width : 0, world->depth};
    ng_vec3 target = to_world(from->doc, from->camera->target);
    ng_rect cells;
    tile_round((target.x - world->origin.x) / world->cell_size, world->width, number % TILES_ACROSS, &cells.i,
               &cells.width);
    tile_round((target.z - world->origin.z) / world->cell_size, world->depth, number / TILES_ACROSS, &cells.k,
               &cells.depth);
    return cells;
}

static void read_parts(polygon_sides *self, const picture_sources *from, double milliseconds) {
    double ends = milliseconds_now() + milliseconds;
    self->is_pending = false;
    for (int n = 0, read = 0; n < PART_COUNT && !self->is_pending; n++) {
        mesh_part *own = &self->parts[n];
        ng_rect wanted = cells_of_part(from, n);
        if (wanted.width == 0 || wanted.depth == 0 || (own->cells.width > 0 && overlap(own->cells, wanted))) continue;
        self->is_pending = read++ > 0 && milliseconds_now() >= ends;
        if (!self->is_pending) read_part(own, from->doc->grid, wanted);
        self->pixel_size = 0;
    }
}

void polygons_update(polygon_sides *self, shape_table *shapes, const picture_sources *from, double milliseconds) {
    const document *doc = from->doc;
    float pixel_size = camera_pixel_size(from->camera);
    if (!from->layers[LAYER_POLYGONS] ||
        (!has_cells(doc) && pixel_size > MOST_CELLS_A_PIXEL * doc->world_info.cell_size)) {
        shapes_clear(shapes, GROUP_POLYGONS);
        polygons_free(self);
        return;
    }
    forget_changed_parts(self, doc);
    read_parts(self, from, milliseconds);
    if (self->pixel_size == pixel_size) return;

    self->pixel_size = pixel_size;
    shapes_clear(shapes, GROUP_POLYGONS);
    for (const mesh_part *each = self->parts; each < self->parts + PART_COUNT; each++) {
        for (size_t n = 0; n < each->count; n++) add_side(shapes, from, &each->triangles[n]);
    }
}
