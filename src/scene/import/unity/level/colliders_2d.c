#include "scene/import/unity/level/colliders_2d.h"

#include "scene/import/unity/level/composites.h"
#include "scene/import/unity/lists.h"

/* A tile's kind of collider is in the top bits of its flags. */
enum { COLLIDER_SHIFT = 30, NO_TILE_COLLIDER = 0, CELL_COLLIDER = 2 };

/* A composite's outline has the scale in it already. */
static ng_vec3 place_in_plane(const placing *self, double x, double y) {
    const double *offset = self->collider->collider.center;
    ng_vec3 point = {x + offset[0], y + offset[1], 0};
    if (self->collider->class_id == COMPOSITE_COLLIDER_2D)
        point = (ng_vec3){point.x / self->stretch[0][0], point.y / self->stretch[1][1], 0};
    return ng_unity_place_point(self->level, &self->node->pose, point);
}

static double distance_between(ng_vec3 a, ng_vec3 b) {
    return hypot(b.x - a.x, b.z - a.z);
}

static ng_vec3 middle_of(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){ng_unity_tidy((a.x + b.x) / 2), 0, ng_unity_tidy((a.z + b.z) / 2)};
}

static ng_status add_piece(const placing *self, const outline *rings) {
    return ng_composite_add_piece(self->composite, rings) ? NG_OK : NG_OUT_OF_MEMORY(self->level->project.error);
}

static ng_status add_round_piece(const placing *self, ng_vec3 center, double radius) {
    enum { CIRCLE_SIDES = 24 };
    outline_edge ring[CIRCLE_SIDES];
    for (size_t n = 0; n < NG_COUNT(ring); n++) {
        ng_quat turn = ng_turn_about((ng_vec3){0, 1, 0}, 360.0 * (double)n / CIRCLE_SIDES);
        ring[n].to = ring[(n + 1) % NG_COUNT(ring)].from =
            add_scaled(center, ng_quat_rotate(turn, (ng_vec3){1, 0, 0}), radius);
    }
    return add_piece(self, &(outline){ring, NG_COUNT(ring), NG_COUNT(ring)});
}

static ng_status add_disc(const placing *self, ng_vec3 center, double radius) {
    if (self->composite) return add_round_piece(self, center, radius);
    ng_obstacle disc = self->shape;
    disc.shape = NG_SHAPE_CAPSULE;
    disc.position = center;
    disc.rotation = (ng_quat){0, 0, 0, 1};
    disc.radius = tidy_length(radius);
    disc.height = 2 * (HALF_HEIGHT_2D + disc.radius);
    return ng_placing_add(self, disc);
}

/* From the middle of one end to that of the other. */
static ng_status add_bar(const placing *self, ng_vec3 from, ng_vec3 to, double width) {
    ng_obstacle bar = self->shape;
    bar.shape = NG_SHAPE_BOX;
    bar.position = middle_of(from, to);
    bar.rotation = ng_quat_from_euler((ng_vec3){0, atan2(from.z - to.z, to.x - from.x) * (180 / NG_PI), 0});
    bar.size = (ng_vec3){tidy_length(distance_between(from, to)), 2 * HALF_HEIGHT_2D, tidy_length(width)};
    return ng_placing_add(self, bar);
}

static ng_status add_capsule(const placing *self) {
    const unity_collider *own = &self->collider->collider;
    int along = own->axis == 0 ? 1 : 0;
    double radius = fabs(own->size[1 - along]) * self->scale[1 - along] / 2;
    double half_spine = fabs(own->size[along]) / 2 - radius / self->scale[along];
    if (!(half_spine > 0)) return add_disc(self, self->shape.position, radius);
    ng_vec3 from = along ? place_in_plane(self, 0, -half_spine) : place_in_plane(self, -half_spine, 0);
    ng_vec3 to = along ? place_in_plane(self, 0, half_spine) : place_in_plane(self, half_spine, 0);
    NG_TRY(add_disc(self, from, radius));
    NG_TRY(add_disc(self, to, radius));
    return add_bar(self, from, to, 2 * radius);
}

static ng_status add_edge(const placing *self, outline *edges, ng_vec3 from, ng_vec3 to) {
    const unity_project *project = &self->level->project;
    return NG_APPEND(project->allocator, *edges, (outline_edge){from, to}) ? NG_OK : NG_OUT_OF_MEMORY(project->error);
}

static ng_status round_edges(const placing *self, const outline *edges, bool is_closed) {
    double radius = self->collider->collider.edge_radius;
    for (size_t n = 0; radius > 0 && !self->composite && n < edges->count; n++) {
        NG_TRY(add_disc(self, edges->items[n].from, radius));
        NG_TRY(add_bar(self, edges->items[n].from, edges->items[n].to, 2 * radius));
        if (!is_closed && n + 1 == edges->count) NG_TRY(add_disc(self, edges->items[n].to, radius));
    }
    return NG_OK;
}

static ng_status add_outline(const placing *self, const outline *edges, bool is_filled) {
    if (self->composite) return add_piece(self, edges);
    unity_project *project = &self->level->project;
    mesh_draft draft;
    uint32_t number;
    ng_begin_draft(&draft, project);
    ng_status status = ng_draft_walls(&draft, edges);
    if (status == NG_OK && is_filled) status = ng_draft_lids(&draft, edges);
    NG_TRY(ng_finish_draft(&draft, status, &number));
    const unity_mesh *made = &project->meshes.items[number];
    if (!made->surface) return ng_placing_note(self, FATE_LEFT_OUT, unity_string(project, made->why_unread));
    ng_obstacle shape;
    ng_obstacle_init(&shape, sizeof shape);
    shape.shape = NG_SHAPE_MESH;
    shape.flags = NG_OBSTACLE_HOLLOW;
    shape.layer = self->shape.layer;
    shape.mesh = made->surface;
    return ng_placing_add(self, shape);
}

/* A stretched parent shears it, and it is then no box. `edges` is for scratch. */
static ng_status add_rectangle(const placing *self, outline *edges, double left, double bottom, double right,
                               double top) {
    const ng_vec3 corners[] = {place_in_plane(self, left, bottom), place_in_plane(self, right, bottom),
                               place_in_plane(self, right, top), place_in_plane(self, left, top)};
    edges->count = 0;
    for (size_t n = 0; n < NG_COUNT(corners); n++) NG_TRY(add_edge(self, edges, corners[n], corners[(n + 1) % 4]));
    NG_TRY(round_edges(self, edges, true));
    double diagonal = distance_between(corners[0], corners[2]);
    if (self->composite || fabs(diagonal - distance_between(corners[1], corners[3])) > 1e-4 * diagonal)
        return add_outline(self, edges, true);
    return add_bar(self, middle_of(corners[0], corners[3]), middle_of(corners[1], corners[2]),
                   distance_between(corners[0], corners[3]));
}

static ng_status add_paths(const placing *self, outline *edges) {
    const unity_project *project = &self->level->project;
    const unity_object *collider = self->collider;
    bool is_closed = collider->class_id != EDGE_COLLIDER_2D;
    for (size_t path = 0; path < unity_row_count(project, collider); path++) {
        unity_row row = unity_row_of(project, collider, path);
        size_t count = row.count / NUMBERS_A_POINT;
        for (size_t n = 0; n + (is_closed ? 0 : 1) < count; n++) {
            const double *from = row.items + NUMBERS_A_POINT * n;
            const double *to = row.items + NUMBERS_A_POINT * ((n + 1) % count);
            NG_TRY(add_edge(self, edges, place_in_plane(self, from[0], from[1]), place_in_plane(self, to[0], to[1])));
        }
    }
    if (edges->count == 0) return ng_placing_note(self, FATE_LEFT_OUT, "its outline has no points");
    NG_TRY(round_edges(self, edges, is_closed));
    return add_outline(self, edges, collider->class_id == POLYGON_COLLIDER_2D || collider->collider.is_filled != 0);
}

static uint32_t collider_of_tile(const double *tile) {
    return mask_of(tile[TILE_FLAGS]) >> COLLIDER_SHIFT | mask_of(tile[TILE_OLD_COLLIDER]);
}

/* Unity lists tiles row by row, so each run of them becomes one box. */
static ng_status add_tiles(const placing *self, outline *edges) {
    const unity_level *level = self->level;
    if (self->node->tilemap == NO_OBJECT || self->node->pose.tile_grid == NO_OBJECT)
        return ng_placing_note(self, FATE_LEFT_OUT,
                               "its tilemap is missing or too large; add a composite collider to it");
    const unity_tile_grid *grid = &level->objects[self->node->pose.tile_grid].tile_grid;
    if (grid->layout != 0 || grid->swizzle != 0)
        return ng_placing_note(self, FATE_LEFT_OUT,
                               "its tiles are not rectangles in x and y; add a composite collider to it");
    unity_row tiles = unity_row_of(&level->project, &level->objects[self->node->tilemap], 0);
    double width = grid->cell_size[0] + grid->cell_gap[0];
    double height = grid->cell_size[1] + grid->cell_gap[1];
    bool has_sprites = false;
    for (size_t n = 0; n + NUMBERS_A_TILE <= tiles.count; n += NUMBERS_A_TILE) {
        const double *first = tiles.items + n;
        const double *last = first;
        if (collider_of_tile(first) == NO_TILE_COLLIDER) continue;
        has_sprites = has_sprites || collider_of_tile(first) != CELL_COLLIDER;
        for (; grid->cell_gap[0] == 0 && n + 2 * (size_t)NUMBERS_A_TILE <= tiles.count; n += NUMBERS_A_TILE) {
            const double *next = last + NUMBERS_A_TILE;
            if (next[TILE_X] != last[TILE_X] + 1 || next[TILE_Y] != last[TILE_Y] ||
                collider_of_tile(next) != collider_of_tile(first))
                break;
            last = next;
        }
        NG_TRY(add_rectangle(self, edges, first[TILE_X] * width, first[TILE_Y] * height,
                             last[TILE_X] * width + grid->cell_size[0], first[TILE_Y] * height + grid->cell_size[1]));
    }
    if (!has_sprites) return NG_OK;
    return ng_placing_note(self, FATE_APPROXIMATED,
                           "a tile that collides as its sprite's outline fills its whole cell");
}

static ng_status add_by_class(const placing *self, outline *edges) {
    const unity_collider *own = &self->collider->collider;
    switch (self->collider->class_id) {
    case CIRCLE_COLLIDER_2D:
        return add_disc(self, self->shape.position, own->radius * fmax(self->scale[0], self->scale[1]));
    case CAPSULE_COLLIDER_2D:
        return add_capsule(self);
    case BOX_COLLIDER_2D:
        return add_rectangle(self, edges, -own->size[0] / 2, -own->size[1] / 2, own->size[0] / 2, own->size[1] / 2);
    case TILEMAP_COLLIDER_2D:
        return add_tiles(self, edges);
    case OTHER_COLLIDER_2D:
        return ng_placing_note(self, FATE_LEFT_OUT, "its kind of 2D collider is not read");
    default:
        return add_paths(self, edges);
    }
}

/* Unity composes no capsules and no edges. */
static uint32_t composite_of(const unity_level *level, uint32_t number) {
    const unity_object *own = &level->objects[number];
    bool may_be_part = own->class_id == BOX_COLLIDER_2D || own->class_id == CIRCLE_COLLIDER_2D ||
                       own->class_id == POLYGON_COLLIDER_2D || own->class_id == TILEMAP_COLLIDER_2D;
    if (!may_be_part || own->collider.composite_operation == 0 || own->is_on == 0 ||
        !is_live(level, number, own->class_id))
        return NO_OBJECT;
    return known_node_of(level, number)->pose.composite;
}

void ng_unity_mark_composites(const unity_level *level) {
    for (uint32_t n = 0; n < level->count; n++) {
        uint32_t whole = composite_of(level, n);
        if (whole != NO_OBJECT && level->objects[n].collider.composite_operation > COMPOSITE_MERGE)
            known_node_of(level, whole)->has_cut_composite = true;
    }
}

static ng_status compose(const placing *self, composite *whole, outline *edges) {
    unity_level *level = self->level;
    for (uint32_t n = 0; n < level->count; n++) {
        const unity_collider *own = &level->objects[n].collider;
        if (composite_of(level, n) != (uint32_t)(self->collider - level->objects)) continue;
        placing part = ng_begin_placing(level, n);
        part.composite = whole;
        edges->count = 0;
        if (!ng_composite_add_part(whole, own->composite_operation, own->composite_order))
            return NG_OUT_OF_MEMORY(level->project.error);
        NG_TRY(add_by_class(&part, edges));
    }
    if (whole->edges.count > MOST_COMPOSITE_EDGES)
        return SOURCE_LIMIT(&level->project.load->from, WHOLE_FILE,
                            "the composite '%.60s' has no outline saved, and its parts have more than the limit of %d "
                            "corners; generate its geometry in Unity",
                            unity_string(&level->project, self->name), MOST_COMPOSITE_EDGES);
    edges->count = 0;
    if (!ng_composite_outline(whole, edges)) return NG_OUT_OF_MEMORY(level->project.error);
    return edges->count > 0 ? add_outline(self, edges, true) : NG_OK;
}

/* A composite stands for its parts. If it was saved without its outline, and they only merge, they stand for it. */
ng_status ng_unity_add_collider_2d(const placing *self) {
    const unity_level *level = self->level;
    bool is_composite = self->collider->class_id == COMPOSITE_COLLIDER_2D;
    uint32_t number = (uint32_t)(self->collider - level->objects);
    uint32_t whole = is_composite ? number : composite_of(level, number);
    bool has_outline = whole != NO_OBJECT && unity_row_count(&level->project, &level->objects[whole]) > 0;
    bool is_cut = whole != NO_OBJECT && known_node_of(level, whole)->has_cut_composite;
    if (is_composite != (has_outline || is_cut)) return NG_OK;
    outline edges = {0};
    composite parts = {.allocator = level->project.allocator};
    placing own = *self;
    if (whole != NO_OBJECT) own.shape.layer = layer_of(&level->objects[owner_of(level, whole)]);
    ng_status status = is_composite && !has_outline ? compose(self, &parts, &edges) : add_by_class(&own, &edges);
    ng_composite_free(&parts);
    ng_release(level->project.allocator, edges.items);
    return status;
}
