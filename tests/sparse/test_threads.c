/* Building on other threads, while this one goes on with the world. CI runs it under ThreadSanitizer. */
#include "twin.h"

#include <pthread.h>
#include <stdatomic.h>

enum { WORKERS = 3 };

typedef struct workshop {
    ng_build *build;
    atomic_uint next;
    pthread_t threads[WORKERS];
} workshop;

static void *work(void *context) {
    workshop *self = context;
    for (uint32_t n; (n = atomic_fetch_add(&self->next, 1)) < ng_build_job_count(self->build);)
        ng_build_run_job(self->build, n);
    return NULL;
}

static void begin_work(workshop *self, ng_world *world) {
    OK(ng_build_begin(world, UINT32_MAX, &self->build, NULL));
    self->next = 0;
    for (int n = 0; n < WORKERS; n++) assert_int_equal(pthread_create(&self->threads[n], NULL, work, self), 0);
}

static void end_work(workshop *self) {
    for (int n = 0; n < WORKERS; n++) pthread_join(self->threads[n], NULL);
    OK(ng_build_commit(self->build, NULL));
}

TEST(queries_steps_edits_and_streaming_go_on_while_tiles_are_built) {
    for (int round = 0; round < 2 * rounds(10); round++) {
        twin self = open_twin(round + 8);
        fixture *f = &self.f;
        bytes file = baked(f->world);
        ng_walker *walker = walker_at(f, random_end(self.dense), 1);
        OK(ng_world_defer_builds(f->world, 1, NULL));
        for (int frame = 0; frame < 8; frame++) {
            workshop shop;
            edit_twin(&self);
            begin_work(&shop, f->world);
            OK(ng_walker_set_goal(walker, random_end(self.dense), NULL, NULL));
            walk(f, walker, 0.5);
            if (frame % 2) edit_twin(&self);
            OK(ng_grid_stream_tiles(f->grid, frame % 3 ? f->all : random_rect(&self), file.items, file.size, NULL));
            end_work(&shop);
        }
        OK(ng_world_build(f->world, NULL, NULL));
        fixture fresh = fresh_copy(&self, (ng_allocator){0});
        check_same_mesh(&self, f, &fresh);
        ng_walker_destroy(walker);
        close_world(&fresh);
        close_twin(&self);
        free(file.items);
    }
}

TEST(a_collapsed_bridge_is_walked_until_its_build_is_committed) {
    fixture f = open_plain(100, 20, (ng_allocator){0});
    add(&f, as_ground(box_at(10, 2, 10, 20, 4, 20)));
    add(&f, as_ground(box_at(90, 2, 10, 20, 4, 20)));
    ng_obstacle_id bridge = add(&f, as_ground(box_at(50, 3.9, 10, 62, 0.2, 3)));
    const ng_vec3 ends[] = {{10, 4, 10}, {90, 4, 10}};
    OK(ng_world_defer_builds(f.world, 1, NULL));
    OK(ng_world_remove(f.world, bridge, NULL));

    workshop shop;
    begin_work(&shop, f.world);
    assert_int_equal(find(&f, ends[0], ends[1]).outcome, NG_FOUND);
    end_work(&shop);
    assert_int_equal(find(&f, ends[0], ends[1]).outcome, NG_NO_PATH);
    close_world(&f);
}

TEST(a_world_may_be_destroyed_while_its_tiles_are_built) {
    fixture f = open_plain(100, 20, (ng_allocator){0});
    OK(ng_world_defer_builds(f.world, 1, NULL));
    add(&f, box_at(50, 1, 10, 60, 2, 1));
    workshop shop;
    begin_work(&shop, f.world);
    assert_int_equal(ng_build_job_count(shop.build), 2);
    close_world(&f);
    for (int n = 0; n < WORKERS; n++) pthread_join(shop.threads[n], NULL);
    assert_int_equal(ng_build_commit(shop.build, NULL), NG_ERROR_STATE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_steps_edits_and_streaming_go_on_while_tiles_are_built),
        cmocka_unit_test(a_collapsed_bridge_is_walked_until_its_build_is_committed),
        cmocka_unit_test(a_world_may_be_destroyed_while_its_tiles_are_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
