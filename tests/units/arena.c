#include "arena.h"

static void fill_flat(arena *self, bool has_body) {
    fixture *f = &self->level.f;
    *f = open_random_map(&self->random, 44, 36, has_body ? 0.03 : 0.3);
    for (int n = 0; n < 12; n++) add(f, random_shape(&self->random, f, 2));
    ng_rect wall = {20, 0, 2, 36};
    if (random_below(&self->random, 2)) write_tiles(f, wall, false);
    if (has_body) self->level.body = use_agent(f, 0.7 * f->cells.cell_size, 2 * f->cells.cell_size);
}

static void add_box(arena *self, double cells, double cost) {
    ng_vec3 place = random_place(self);
    double side = cells * self->level.f.cells.cell_size;
    ng_obstacle box = box_at(place.x, place.y, place.z, side, side, side);
    if (cost != 1) box = as_cost_area(box, cost);
    if (self->has_ground)
        add_shape(&self->level, box);
    else
        add(&self->level.f, box);
}

arena open_arena(int round) {
    arena self = {.has_ground = round % 3 == 2, .random = {(uint64_t)round + 1400}};
    if (self.has_ground) {
        self.level = open_level(ground_desc(SITE_SIDE, 0.35));
        build_house(&self.level, 2);
        furnish_house(&self.level, &self.random, 2);
        use_body(&self.level, usual_body());
    } else {
        fill_flat(&self, round % 3 == 1);
    }
    if (round % 2) {
        add_box(&self, 9, 3);
        add_box(&self, 6, 0.5);
    }
    return self;
}

void close_arena(arena *self) {
    close_level(&self->level);
}

ng_vec3 random_place(arena *self) {
    const fixture *f = &self->level.f;
    if (!self->has_ground) return center(f, random_free_cell(&self->random, f));
    floor_list floors = floors_of(&self->level);
    const ng_floor *floor = &floors.items[random_below(&self->random, floors.count)];
    while (!floor->region) floor = &floors.items[random_below(&self->random, floors.count)];
    ng_vec3 point = floor_point(&self->level, floor);
    free(floors.items);
    return point;
}

ng_link link_between(ng_vec3 from, ng_vec3 to, double cost, uint32_t flags) {
    ng_link link;
    ng_link_init(&link, sizeof link);
    link.from = from;
    link.to = to;
    link.cost = cost;
    link.flags = flags;
    return link;
}

ng_link_id add_link(fixture *self, ng_link link) {
    ng_link_id id = 0;
    OK(ng_world_add_link(self->world, &link, &id, NULL));
    return id;
}

static ng_link random_link(arena *self) {
    double cell_size = self->level.f.cells.cell_size;
    const double costs[] = {0, 3 * cell_size, 50 * cell_size, NG_LINK_COST_AUTO};
    ng_vec3 from = random_place(self);
    ng_vec3 to = random_place(self);
    double cost = costs[random_below(&self->random, COUNT(costs))];
    return link_between(from, to, cost, random_below(&self->random, 2) ? NG_LINK_ONE_WAY : 0);
}

void add_random_links(arena *self) {
    while (self->link_count < MOST_LINKS) self->links[self->link_count++] = add_link(&self->level.f, random_link(self));
}

void edit_arena(arena *self) {
    ng_world *world = self->level.f.world;
    int kind = random_below(&self->random, 6);
    if (kind == 0 && self->link_count > 0) {
        OK(ng_world_remove_link(world, self->links[--self->link_count], NULL));
    } else if (kind == 1 && self->link_count > 0) {
        ng_link link = random_link(self);
        OK(ng_world_update_link(world, self->links[0], &link, NULL));
    } else if (kind == 2) {
        add_box(self, 5, 4);
    } else if (kind == 3 && self->has_ground) {
        ng_vec3 place = random_place(self);
        add_shape(&self->level, as_ground(box_at(place.x, place.y, place.z, 1, 0.4, 1)));
    } else if (kind == 4) {
        add_random_links(self);
    } else {
        add_box(self, 3.3, 1);
    }
}

ng_walker *walker_with(const fixture *f, ng_vec3 position, double speed, uint32_t flags) {
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = position;
    desc.speed = speed;
    desc.flags = flags;
    ng_walker *walker = NULL;
    OK(ng_walker_create(f->grid, &desc, &walker, NULL));
    return walker;
}

ng_walker_info info_of(const ng_walker *walker) {
    ng_walker_info info;
    ng_walker_get_info(walker, &info, sizeof info);
    return info;
}
