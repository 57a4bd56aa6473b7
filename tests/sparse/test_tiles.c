/* Building, streaming and baking: in whatever order, the tiles come out as those of a fresh world. */
#include "twin.h"

enum { MOST_BUILDS = 3 };

typedef struct shuffle {
    twin pair;
    bytes first; /* The world before any edit. */
    ng_build *builds[MOST_BUILDS];
} shuffle;

static void take_a_turn(shuffle *self) {
    fixture *f = &self->pair.f;
    rng *random = &self->pair.dense->random;
    ng_build **build = &self->builds[random_below(random, MOST_BUILDS)];
    int kind = random_below(random, 10);
    ng_rect cells = random_rect(&self->pair);
    if (kind <= 1) edit_twin(&self->pair);
    if (kind == 2) OK(ng_grid_drop_tiles(f->grid, cells, NULL));
    if (kind == 3) OK(ng_grid_load_tiles(f->grid, cells, self->first.items, self->first.size, NULL));
    if (kind == 4)
        OK(ng_grid_stream_tiles(f->grid, cells, random_below(random, 4) ? self->first.items : NULL, self->first.size,
                                NULL));
    if (kind == 5) OK(ng_world_defer_builds(f->world, random_below(random, 3) > 0, NULL));
    if (kind <= 5) return;

    if (!*build) {
        OK(ng_build_begin(f->world, 1 + (uint32_t)random_below(random, 4), build, NULL));
    } else if (kind == 6) {
        ng_build_run_job(*build, (uint32_t)random_below(random, 4));
    } else {
        if (kind == 7)
            ng_build_discard(*build);
        else
            OK(ng_build_commit(*build, NULL));
        *build = NULL;
    }
}

TEST(edits_streaming_and_builds_in_any_order_equal_a_fresh_bake) {
    for (int round = 0; round < rounds(40); round++) {
        shuffle self = {.pair = open_twin(round)};
        fixture *f = &self.pair.f;
        self.first = baked(f->world);
        for (int turn = 0; turn < 40; turn++) {
            take_a_turn(&self);
            ng_vec3 start = random_end(self.pair.dense);
            find(f, start, random_end(self.pair.dense));
        }
        for (int n = 0; n < MOST_BUILDS; n++) {
            if (self.builds[n]) OK(ng_build_commit(self.builds[n], NULL));
        }
        OK(ng_grid_load_tiles(f->grid, f->all, self.first.items, self.first.size, NULL));
        OK(ng_world_build(f->world, NULL, NULL));

        fixture fresh = fresh_copy(&self.pair, (ng_allocator){0});
        check_same_mesh(&self.pair, f, &fresh);
        close_world(&fresh);
        close_twin(&self.pair);
        free(self.first.items);
    }
}

static ng_status open_baked(const fixture *like, bytes file, ng_allocator allocator, fixture *made) {
    ng_open_options options;
    ng_open_options_init(&options, sizeof options);
    options.allocator = allocator;
    *made = *like;
    ng_status status = ng_world_open(file.items, file.size, &options, &made->world, NULL);
    if (status == NG_OK) made->grid = ng_world_next_grid(made->world, NULL);
    return status;
}

TEST(a_baked_world_opens_the_same_and_takes_the_same_edits) {
    for (int round = 0; round < rounds(20); round++) {
        twin self = open_twin(round);
        edit_twin(&self);
        bytes file = baked(self.f.world);
        fixture original = self.f;
        OK(open_baked(&original, file, (ng_allocator){0}, &self.f));
        assert_int_equal(ng_path_create(self.f.world, &self.f.path, NULL), NG_OK);
        assert_int_equal(ng_search_create(self.f.world, &self.f.search, NULL), NG_OK);
        check_same_mesh(&self, &self.f, &original);
        bytes again = baked(self.f.world);
        assert_int_equal(again.size, file.size);
        assert_memory_equal(again.items, file.items, file.size);

        edit_twin(&self);
        fixture fresh = fresh_copy(&self, (ng_allocator){0});
        check_same_mesh(&self, &self.f, &fresh);
        close_world(&fresh);
        close_world(&original);
        close_twin(&self);
        free(file.items);
        free(again.items);
    }
}

TEST(any_damage_to_a_baked_world_is_refused) {
    fixture f = open_plain(60, 20, (ng_allocator){0});
    add(&f, box_at(30, 1, 10, 2, 2, 2));
    bytes file = baked(f.world);
    fixture opened;
    for (size_t at = 0; at < file.size; at++) {
        assert_int_equal(open_baked(&f, (bytes){file.items, at}, (ng_allocator){0}, &opened), NG_ERROR_FORMAT);
        file.items[at] ^= (uint8_t)(1 << at % 8);
        assert_int_equal(open_baked(&f, file, (ng_allocator){0}, &opened), NG_ERROR_FORMAT);
        file.items[at] ^= (uint8_t)(1 << at % 8);
    }
    free(file.items);
    close_world(&f);
}

TEST(streaming_back_and_forth_keeps_memory_level) {
    ledger books = {0};
    fixture f = open_plain(600, 600, allocator_of(&books));
    OK(ng_world_begin_batch(f.world, NULL));
    for (int n = 0; n < 36; n++)
        add(&f, turned(box_at(50 + 100 * (n % 6), 1, 50 + 100 * floor(n / 6.0), 4, 2, 3), 10 * n));
    OK(ng_world_end_batch(f.world, NULL));
    bytes file = baked(f.world);
    size_t whole = books.live_bytes;
    OK(ng_grid_drop_tiles(f.grid, f.all, NULL));
    size_t bare = books.live_bytes;
    size_t first_lap = 0;
    for (int step = 0; step <= 5 * 40; step++) {
        ng_rect near = {(int32_t)(1200 + 1100 * cos(step % 40 * 0.157)),
                        (int32_t)(1200 + 1100 * sin(step % 40 * 0.314)), 600, 600};
        OK(ng_grid_stream_tiles(f.grid, near, file.items, file.size, NULL));
        ng_tiles_info tiles;
        ng_grid_get_tiles_info(f.grid, &tiles, sizeof tiles);
        assert_in_range(tiles.loaded, 9, 16);
        assert_true(books.live_bytes - bare < (whole - bare) / 3);
        if (step == 40) first_lap = books.live_bytes;
    }
    assert_int_equal(books.live_bytes, first_lap);
    free(file.items);
    close_world(&f);
    assert_int_equal(books.live, 0);
}

static bool was_short_of_memory(ng_status status, ng_world *world) {
    if (status == NG_OK) return false;
    assert_int_equal(status, NG_ERROR_MEMORY);
    if (world) OK(ng_world_begin_batch(world, NULL));
    if (world) OK(ng_world_end_batch(world, NULL));
    return true;
}

/* A call that fails is made again, after an empty edit. */
#define INSIST(call)                                                                                                   \
    while (was_short_of_memory(call, f->world)) continue

static void use_tiles(fixture *f, bytes file, ng_obstacle crate) {
    ng_obstacle_id id;
    INSIST(ng_world_add(f->world, &crate, &id, NULL));
    INSIST(ng_grid_stream_tiles(f->grid, (ng_rect){0, 0, 1, 1}, file.items, file.size, NULL));
    INSIST(ng_world_defer_builds(f->world, 1, NULL));
    INSIST(ng_world_remove(f->world, id, NULL));
    INSIST(ng_world_build(f->world, NULL, NULL));
    INSIST(ng_grid_load_tiles(f->grid, f->all, file.items, file.size, NULL));
    INSIST(ng_world_defer_builds(f->world, 0, NULL));
}

TEST(a_refused_allocation_loses_nothing) {
    twin self = open_twin(9);
    bytes file = baked(self.f.world);
    ng_vec3 place = random_end(self.dense);
    for (long refused = 1, calls = 2; refused < calls; refused += 1 + calls / rounds(150)) {
        ledger books = {.refuse_call = refused};
        fixture f;
        while (was_short_of_memory(open_baked(&self.f, file, allocator_of(&books), &f), NULL)) continue;
        use_tiles(&f, file, box_at(place.x, place.y, place.z, 1, 1, 1));
        calls = books.calls;
        books.refuse_call = 0;
        OK(ng_path_create(f.world, &f.path, NULL));
        OK(ng_search_create(f.world, &f.search, NULL));
        check_same_mesh(&self, &f, &self.f);
        close_world(&f);
        assert_int_equal(books.live, 0);
    }
    free(file.items);
    close_twin(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_streaming_and_builds_in_any_order_equal_a_fresh_bake),
        cmocka_unit_test(a_baked_world_opens_the_same_and_takes_the_same_edits),
        cmocka_unit_test(any_damage_to_a_baked_world_is_refused),
        cmocka_unit_test(streaming_back_and_forth_keeps_memory_level),
        cmocka_unit_test(a_refused_allocation_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
