#include "core/polygons/portals.h"

#include "core/base/containers.h"

#include <string.h>

static portal side_of_polygon(const mesh_polygon *polygon, uint32_t corner) {
    return (portal){polygon_vertex(polygon, corner + 1), polygon_vertex(polygon, corner), polygon};
}

/* In units from the tile's corner: how far a vertex is in a straight direction's axis. */
static int32_t offset_along(const mesh_tile *tile, const mesh_vertex *vertex, int direction) {
    return direction % 2 ? vertex->at.z - tile->cells.first_k * UNITS_PER_CELL
                         : vertex->at.x - tile->cells.first_i * UNITS_PER_CELL;
}

chart_border ng_border_of_side(const mesh_tile *tile, uint32_t polygon, uint32_t corner) {
    portal side = side_of_polygon(&tile->polygons.items[polygon], corner);
    int along = direction_of(side.left->at.x - side.right->at.x, side.left->at.z - side.right->at.z);
    int outwards = (along + 3) % STRAIGHTS;
    int32_t ends[] = {offset_along(tile, side.left, along), offset_along(tile, side.right, along)};
    return (chart_border){.polygon = polygon,
                          .corner = (uint16_t)corner,
                          .line = (uint16_t)(offset_along(tile, side.left, outwards) / UNITS_PER_CELL),
                          .outwards = (uint8_t)outwards,
                          .first = (uint8_t)(NG_MIN(ends[0], ends[1]) / UNITS_PER_CELL),
                          .last = (uint8_t)((NG_MAX(ends[0], ends[1]) - 1) / UNITS_PER_CELL),
                          .low = -FLT_MAX,
                          .high = FLT_MAX};
}

static uint32_t key_of(const chart_border *border) {
    return (uint32_t)border->outwards << 24 | (uint32_t)border->line << 8 | border->first;
}

static bool border_precedes(const void *first, const void *second) {
    const chart_border *a = first;
    const chart_border *b = second;
    if (key_of(a) != key_of(b)) return key_of(a) < key_of(b);
    return a->polygon != b->polygon ? a->polygon < b->polygon : a->corner < b->corner;
}

void ng_order_borders(mesh_tile *draft) {
    size_t ordered = 1;
    while (ordered < draft->borders.count &&
           border_precedes(&draft->borders.items[ordered - 1], &draft->borders.items[ordered]))
        ordered++;
    if (ordered < draft->borders.count) NG_SORT(draft->borders, border_precedes);
    for (size_t n = 0; n < draft->corners.count; n++) {
        if (draft->corners.items[n].across & ON_BORDER) draft->corners.items[n].across = NOWHERE;
    }
    for (uint32_t n = (uint32_t)draft->borders.count; n-- > 0;) {
        chart_border *each = &draft->borders.items[n];
        uint32_t *across =
            &draft->corners.items[draft->polygons.items[each->polygon].first_corner + each->corner].across;
        each->next = *across == NOWHERE ? NOWHERE : *across & ~ON_BORDER;
        *across = ON_BORDER | n;
    }
}

/* It grows by little, as a world has many tiles and most never change. */
static bool reserve_portals(mesh_tile *tile, const ng_allocator *allocator, size_t count) {
    if (count <= tile->portals.capacity) return true;
    portal *items = ng_allocate(allocator, count, sizeof *items);
    if (!items) return false;
    if (tile->portals.count > 0) memcpy(items, tile->portals.items, tile->portals.count * sizeof *items);
    ng_release(allocator, tile->portals.items);
    tile->portals.items = items;
    tile->portals.capacity = count;
    return true;
}

static bool add_portal(mesh_tile *tile, const ng_allocator *allocator, portal added) {
    size_t count = tile->portals.count;
    if (count == tile->portals.capacity && !reserve_portals(tile, allocator, count + count / 8 + 2)) return false;
    tile->portals.items[tile->portals.count++] = added;
    return true;
}

/* How far to the left a vertex is, for one who faces in a direction. */
static int32_t leftwards(const mesh_vertex *vertex, int facing) {
    return vertex->at.z * step_i[facing] - vertex->at.x * step_k[facing];
}

/* Sides that are on one storey somewhere are so all along, so only their first common stretches are compared. */
static bool join_borders(mesh_tile *tile, const chart_border *border, const mesh_tile *other, const chart_border *match,
                         const ng_allocator *allocator) {
    int facing = border->outwards;
    portal own = side_of_polygon(&tile->polygons.items[border->polygon], border->corner);
    portal back = side_of_polygon(&other->polygons.items[match->polygon], match->corner);
    portal both = {leftwards(back.right, facing) < leftwards(own.left, facing) ? back.right : own.left,
                   leftwards(back.left, facing) > leftwards(own.right, facing) ? back.left : own.right, back.to};
    if (leftwards(both.left, facing) <= leftwards(both.right, facing)) return true;
    int32_t first =
        NG_MIN(offset_along(tile, both.left, facing + 1), offset_along(tile, both.right, facing + 1)) / UNITS_PER_CELL;
    return first != NG_MAX(border->first, match->first) || add_portal(tile, allocator, both);
}

/* The charts on the two sides of a line each cut it up in their own way. */
static bool cross_border(const tile_grid *tiles, mesh_tile *tile, const chart_border *border,
                         const ng_allocator *allocator) {
    const mesh_tile *other = tile;
    chart_border wanted = {.outwards = (uint8_t)opposite_of(border->outwards), .line = border->line};
    if (is_outer_border(tile, border)) {
        other = tile_beside(tiles, tile->number, border->outwards);
        wanted.line = (uint16_t)(border->outwards >= WEST ? 1 << tiles->shift : 0);
    }
    for (size_t n = other ? NG_FIRST_NOT_BEFORE(other->borders, &wanted, border_precedes) : 0;
         other && n < other->borders.count; n++) {
        const chart_border *match = &other->borders.items[n];
        if (key_of(match) > (key_of(&wanted) | border->last)) break;
        bool may_meet = match->last >= border->first && match->low <= border->high && border->low <= match->high;
        if (may_meet && !join_borders(tile, border, other, match, allocator)) return false;
    }
    return true;
}

static bool add_portals(const tile_grid *tiles, mesh_tile *tile, mesh_polygon *polygon, const ng_allocator *allocator) {
    const mesh_corner *corners = tile->corners.items + polygon->first_corner;
    polygon->first_portal = (uint32_t)tile->portals.count;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        if (corners[n].across & ON_BORDER) continue;
        portal side = side_of_polygon(polygon, n);
        side.to = &tile->polygons.items[corners[n].across];
        if (!add_portal(tile, allocator, side)) return false;
    }
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        if (!(corners[n].across & ON_BORDER) || corners[n].across == NOWHERE) continue;
        for (uint32_t each = corners[n].across & ~ON_BORDER; each != NOWHERE; each = tile->borders.items[each].next) {
            if (!cross_border(tiles, tile, &tile->borders.items[each], allocator)) return false;
        }
    }
    polygon->portal_count = (uint16_t)(tile->portals.count - polygon->first_portal);
    return true;
}

bool ng_make_portals(const tile_grid *tiles, mesh_tile *tile, const ng_allocator *allocator) {
    size_t sides = 0;
    for (size_t n = 0; n < tile->corners.count; n++) sides += tile->corners.items[n].across != NOWHERE;
    tile->portals.count = 0;
    if (!reserve_portals(tile, allocator, sides + tile->borders.count / 5 + (tile->polygons.count > 0))) return false;
    for (size_t n = 0; n < tile->polygons.count; n++) {
        if (!add_portals(tiles, tile, &tile->polygons.items[n], allocator)) return false;
    }
    return true;
}

static int64_t squared_distance(mesh_point a, mesh_point b) {
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.z - b.z) * (a.z - b.z);
}

static bool lies_between(mesh_point from, mesh_point to, mesh_point point) {
    return point_turn(from, to, point) == 0 &&
           NG_MAX(squared_distance(from, point), squared_distance(to, point)) <= squared_distance(from, to);
}

portal ng_part_of_side(const mesh_polygon *polygon, const mesh_vertex *from, const mesh_vertex *to) {
    for (const portal *each = polygon_portals(polygon), *end = each + polygon->portal_count; each < end; each++) {
        if (!lies_between(from->at, to->at, each->right->at) || is_same_point(each->right->at, to->at)) continue;
        to = each->right;
        if (is_same_point(to->at, from->at)) return *each;
    }
    return (portal){to, from, NULL};
}
