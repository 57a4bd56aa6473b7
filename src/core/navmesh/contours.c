/*
 * Each cell is cut three by three: a speck at its centre, a thin strip to each side, and four quarters. A part belongs
 * to the mesh if the step that crosses it is allowed. Contours follow the lines between the parts.
 */
#include "core/navmesh/contours.h"

enum { PARTS = 3 };

/* In parts, from the corner of the picture. It names a part, or the corner to its south-west. */
typedef struct part_place {
    uint32_t x, z;
} part_place;

typedef struct tracer {
    contour_set *made;
    const chart_picture *picture;
    part_place at;
    int heading;
    uint16_t left, right;
} tracer;

NG_INLINE uint16_t patch_of_part(const chart_picture *picture, uint32_t x, uint32_t z) {
    enum { E = 1 << EAST, N = 1 << NORTH, W = 1 << WEST, S = 1 << SOUTH };
    static const uint8_t needs[PARTS][PARTS] = {{S | W | 1 << SOUTH_WEST, S, S | E | 1 << SOUTH_EAST},
                                                {W, 0, E},
                                                {N | W | 1 << NORTH_WEST, N, N | E | 1 << NORTH_EAST}};
    uint32_t cell = z / PARTS * PICTURE_SIDE + x / PARTS;
    return needs[z % PARTS][x % PARTS] & ~picture->neighbours[cell] ? 0 : picture->patches[cell];
}

/* Of the part that is ahead and to the left for one who faces in a direction. */
NG_INLINE uint16_t patch_ahead(const tracer *self, int direction) {
    return patch_of_part(self->picture, self->at.x - (direction == NORTH || direction == WEST),
                         self->at.z - (direction >= WEST));
}

static int32_t in_units(uint32_t line, int32_t first_cell) {
    static const int32_t offsets[PARTS] = {0, UNITS_PER_CELL / 2 - 1, UNITS_PER_CELL / 2 + 1};
    return (first_cell - 1 + (int32_t)(line / PARTS)) * UNITS_PER_CELL + offsets[line % PARTS];
}

static uint32_t layers_of(const chart_picture *picture, uint32_t number) {
    return picture->tile->covers.items[picture_patch(picture, number)->cover].layers;
}

/*
 * Simplifying takes from the patch that owns a side. An area never loses by it, as a query may avoid it. Otherwise the
 * cheaper does, so that lines stay off dear cells.
 */
static bool owns_side(const chart_picture *picture, uint32_t own, uint32_t other) {
    if (layers_of(picture, own) != layers_of(picture, other))
        return layers_of(picture, own) < layers_of(picture, other);
    const patch *a = picture_patch(picture, own);
    const patch *b = picture_patch(picture, other);
    return a->cost != b->cost ? a->cost < b->cost : own < other;
}

/* Whether an area would lose, whichever patch owned the side. */
static bool parts_areas(const tracer *self) {
    if (!self->right) return false;
    uint32_t left = layers_of(self->picture, self->left);
    uint32_t right = layers_of(self->picture, self->right);
    return (left & ~right) && (right & ~left);
}

static side_kind kind_ahead(const tracer *self) {
    if (self->right) return owns_side(self->picture, self->left, self->right) ? SIDE_PATCH : SIDE_NONE;
    return (self->heading % 2 ? self->at.x : self->at.z) % PARTS == 0 ? SIDE_BORDER : SIDE_WALL;
}

/* Goes on to where the contour turns or meets another. Returns whether it meets one. */
static bool advance(tracer *self) {
    for (;;) {
        if (self->heading == SOUTH && self->at.z % PARTS == 2)
            self->made->is_traced[self->at.z / PARTS * PICTURE_SIDE + self->at.x / PARTS] = true;
        self->at.x += (uint32_t)step_i[self->heading];
        self->at.z += (uint32_t)step_k[self->heading];
        int to_the_right = (self->heading + 3) % STRAIGHTS;
        uint16_t left = patch_ahead(self, self->heading);
        uint16_t right = patch_ahead(self, to_the_right);
        uint16_t before = self->right;
        if (left != self->left) {
            self->heading = (self->heading + 1) % STRAIGHTS;
            self->right = left;
            return left != before || right != before;
        }
        if (right == self->left) {
            self->heading = to_the_right;
            return false;
        }
        self->right = right;
        if (right != before) return true;
    }
}

static void close_loop(contour_set *self, uint32_t first) {
    contour_point *points = self->points.items;
    uint32_t last = (uint32_t)self->points.count - 1;
    for (uint32_t n = first; n <= last; n++) {
        contour_point *own = &points[n];
        own->previous = n == first ? last : n - 1;
        own->next = own->next_traced = n == last ? first : n + 1;
        own->is_junction |= own->kind == SIDE_BORDER || points[own->previous].kind == SIDE_BORDER;
        own->is_removed = own->kind == SIDE_NONE && !own->is_junction;
    }
}

static bool trace_loop(tracer self) {
    const ng_allocator *allocator = &self.picture->charts->grid->world->allocator;
    cell_bounds cells = self.picture->tile->cells;
    uint32_t first = (uint32_t)self.made->points.count;
    advance(&self);
    const tracer start = self;
    do {
        bool is_junction = advance(&self);
        mesh_point at = {in_units(self.at.x, cells.first_i), in_units(self.at.z, cells.first_k)};
        contour_point point = {.at = at,
                               .traced = at,
                               .left = self.left,
                               .right = self.right,
                               .kind = (uint8_t)kind_ahead(&self),
                               .is_junction = is_junction || parts_areas(&self)};
        if (!NG_APPEND(allocator, self.made->points, point)) return false;
    } while (self.at.x != start.at.x || self.at.z != start.at.z || self.heading != start.heading);
    close_loop(self.made, first);
    return true;
}

/* Every loop passes to the west of some centre, going south. */
bool ng_trace_contours(contour_set *self, const chart_picture *picture) {
    self->points.count = 0;
    for (size_t n = 0; n < picture->starts.count; n++) self->is_traced[picture->starts.items[n]] = false;
    for (size_t n = 0; n < picture->starts.count; n++) {
        uint32_t cell = picture->starts.items[n];
        bool is_at_wall = !(picture->neighbours[cell] >> WEST & 1);
        uint16_t west = is_at_wall ? 0 : picture->patches[cell - 1];
        if (self->is_traced[cell] || west == picture->patches[cell]) continue;
        part_place at = {cell % PICTURE_SIDE * PARTS + is_at_wall, cell / PICTURE_SIDE * PARTS + 2};
        if (!trace_loop((tracer){self, picture, at, SOUTH, picture->patches[cell], west})) return false;
    }
    return true;
}
