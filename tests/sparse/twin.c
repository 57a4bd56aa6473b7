#include "twin.h"

static fixture empty_copy(const course *dense, ng_allocator allocator) {
    ng_world_desc desc = dense->level.f.desc;
    desc.flags |= NG_WORLD_SPARSE;
    desc.allocator = allocator;
    fixture made = open_world_without_grid(desc);
    for (int n = 0; n < dense->link_count; n++) add_link(&made, dense->links[n]);
    return made;
}

twin open_twin(int round) {
    twin made = {.dense = open_course_across_tiles(round)};
    const level *site = &made.dense->level;
    made.f = empty_copy(made.dense, (ng_allocator){0});
    for (int n = 0; n < site->piece_count; n++) made.ids[n] = add(&made.f, site->pieces[n].obstacle);
    OK(ng_grid_create(made.f.world, &site->body, &made.f.grid, NULL));
    return made;
}

void close_twin(twin *self) {
    close_world(&self->f);
    close_course(self->dense);
}

fixture fresh_copy(const twin *self, ng_allocator allocator) {
    const level *site = &self->dense->level;
    fixture made = empty_copy(self->dense, allocator);
    for (int n = site->piece_count; n-- > 0;) {
        if (site->pieces[n].id) add(&made, site->pieces[n].obstacle);
    }
    OK(ng_grid_create(made.world, &site->body, &made.grid, NULL));
    return made;
}

void edit_twin(twin *self) {
    edit_course(self->dense);
    const level *site = &self->dense->level;
    for (int n = 0; n < site->piece_count; n++) {
        const piece *wanted = &site->pieces[n];
        ng_obstacle own;
        if (!self->ids[n]) {
            if (wanted->id) self->ids[n] = add(&self->f, wanted->obstacle);
        } else if (!wanted->id) {
            OK(ng_world_remove(self->f.world, self->ids[n], NULL));
            self->ids[n] = 0;
        } else {
            OK(ng_world_get_obstacle(self->f.world, self->ids[n], &own, sizeof own, NULL));
            if (own.position.x != wanted->obstacle.position.x)
                OK(ng_world_update(self->f.world, self->ids[n], &wanted->obstacle, NULL));
        }
    }
}

ng_rect random_rect(twin *self) {
    ng_rect made;
    made.i = random_below(&self->dense->random, 500) - 100;
    made.k = random_below(&self->dense->random, 500) - 100;
    made.width = random_below(&self->dense->random, 400);
    made.depth = random_below(&self->dense->random, 400);
    return made;
}

bytes baked(const ng_world *world) {
    bytes made;
    OK(ng_world_bake(world, NULL, 0, NULL, 0, &made.size, NULL));
    made.items = malloc(made.size);
    OK(ng_world_bake(world, NULL, 0, made.items, made.size, &made.size, NULL));
    return made;
}

uint64_t hash_of_path(const ng_path *path) {
    return hash_bytes((uint64_t)ng_path_outcome(path), ng_path_points(path),
                      ng_path_point_count(path) * sizeof(ng_vec3));
}

static uint64_t hash_of_tiles(const fixture *f) {
    bytes made;
    OK(ng_grid_write_tiles(f->grid, f->all, NULL, 0, &made.size, NULL));
    made.items = malloc(made.size);
    OK(ng_grid_write_tiles(f->grid, f->all, made.items, made.size, &made.size, NULL));
    uint64_t hash = hash_bytes(0, made.items, made.size);
    free(made.items);
    return hash;
}

void check_same_mesh(twin *self, fixture *one, fixture *other) {
    assert_int_equal(hash_of_tiles(one), hash_of_tiles(other));
    ng_grid_info infos[2];
    ng_grid_get_info(one->grid, &infos[0], sizeof *infos);
    ng_grid_get_info(other->grid, &infos[1], sizeof *infos);
    assert_memory_equal(&infos[0], &infos[1], sizeof *infos);
    for (int trip = 0; trip < 30; trip++) {
        ng_vec3 start = random_end(self->dense);
        ng_vec3 goal = random_end(self->dense);
        assert_int_equal(find(one, start, goal).expanded, find(other, start, goal).expanded);
        assert_int_equal(hash_of_path(one->path), hash_of_path(other->path));
    }
}

fixture open_plain(double size_x, double size_z, ng_allocator allocator) {
    ng_world_desc desc = ground_desc(size_x, 0.2);
    desc.origin = (ng_vec3){0, 0, 0};
    desc.size_z = size_z;
    desc.flags = NG_WORLD_SPARSE;
    desc.allocator = allocator;
    fixture made = open_world_without_grid(desc);
    add(&made, as_ground(box_at(size_x / 2, -0.5, size_z / 2, size_x, 1, size_z)));
    ng_agent body = usual_body();
    OK(ng_grid_create(made.world, &body, &made.grid, NULL));
    return made;
}
