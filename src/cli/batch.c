/*
 * Answering a batch of paths on many threads, in order. Each thread takes the next few paths, answers and formats them
 * into a page of a ring, and whoever finishes the page that is due writes out all that are ready.
 */
#include "cli/job.h"
#include "cli/system.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

/* More pages than threads, so that one slow path does not hold the others up. */
enum { PAGES_PER_THREAD = 4, MOST_PATHS_PER_PAGE = 32 };

typedef struct page_slot {
    ng_report_page *page;
    bool is_ready;
} page_slot;

typedef struct batch {
    job *owner;
    ng_report *report;
    uint32_t path_count, paths_per_page, slot_count;
    page_slot *slots;

    pthread_mutex_t lock; /* Guards the rest, and each slot's `is_ready`. */
    pthread_cond_t page_written;
    uint32_t pages_taken, pages_written;
    bool is_writing;
    ng_status status;
    progress shown;
} batch;

typedef struct worker {
    batch *shared;
    ng_search *search;
    ng_path *path;
    bool all_found;
    ng_error error;
} worker;

static ng_status fill_page(worker *self, uint32_t page) {
    const batch *shared = self->shared;
    const ng_scene *scene = shared->owner->scene;
    uint32_t first = page * shared->paths_per_page;
    for (uint32_t n = first; n < first + shared->paths_per_page && n < shared->path_count; n++) {
        ng_scene_path asked;
        ng_options options;
        TRY(ng_stage_get_path(shared->owner->stage, n, &asked, sizeof asked, &self->error));
        TRY(ng_scene_get_path_options(scene, n, &options, sizeof options, &self->error));
        TRY(ng_find_path(self->search, grid_of(shared->owner, asked.agent), asked.start, asked.goal, &options,
                         self->path, &self->error));
        TRY(ng_report_page_add(shared->slots[page % shared->slot_count].page, n, self->path, &self->error));
        self->all_found = self->all_found && ng_path_outcome(self->path) == NG_FOUND;
    }
    return NG_OK;
}

/* This and the next two are called with the lock held. */
static void note_status(worker *self, ng_status status) {
    batch *shared = self->shared;
    if (status != NG_OK && shared->status == NG_OK) {
        shared->status = status;
        *shared->owner->error = self->error;
    }
    pthread_cond_broadcast(&shared->page_written);
}

static void write_ready_pages(worker *self) {
    batch *shared = self->shared;
    if (shared->is_writing) return;
    shared->is_writing = true;
    for (page_slot *due;
         shared->status == NG_OK && (due = &shared->slots[shared->pages_written % shared->slot_count])->is_ready;) {
        pthread_mutex_unlock(&shared->lock);
        ng_status status = ng_report_add_page(shared->report, due->page, &self->error);
        pthread_mutex_lock(&shared->lock);
        due->is_ready = false;
        show_progress(&shared->shown, "paths", (uint64_t)shared->pages_written++ * shared->paths_per_page,
                      shared->path_count);
        note_status(self, status);
    }
    shared->is_writing = false;
}

static bool take_page(batch *shared, uint32_t *page) {
    while (shared->status == NG_OK && shared->pages_taken - shared->pages_written == shared->slot_count)
        pthread_cond_wait(&shared->page_written, &shared->lock);
    if (shared->status != NG_OK || (uint64_t)shared->pages_taken * shared->paths_per_page >= shared->path_count)
        return false;
    *page = shared->pages_taken++;
    return true;
}

static void *work(void *context) {
    worker self = {.shared = context, .all_found = true};
    batch *shared = self.shared;
    const ng_world *world = ng_stage_world(shared->owner->stage);
    ng_status status = ng_search_create(world, &self.search, &self.error);
    if (status == NG_OK) status = ng_path_create(world, &self.path, &self.error);
    pthread_mutex_lock(&shared->lock);
    note_status(&self, status);
    for (uint32_t page; take_page(shared, &page); write_ready_pages(&self)) {
        pthread_mutex_unlock(&shared->lock);
        status = fill_page(&self, page);
        pthread_mutex_lock(&shared->lock);
        shared->slots[page % shared->slot_count].is_ready = true;
        note_status(&self, status);
    }
    shared->owner->all_found = shared->owner->all_found && self.all_found;
    pthread_mutex_unlock(&shared->lock);
    ng_path_destroy(self.path);
    ng_search_destroy(self.search);
    return NULL;
}

/* This thread works too, so the batch is still done if no other can be started. */
static ng_status work_on_threads(batch *shared, uint32_t count) {
    for (uint32_t n = 0; n < shared->slot_count; n++)
        TRY(ng_report_page_create(shared->report, &shared->slots[n].page, shared->owner->error));
    pthread_t threads[MOST_THREADS];
    uint32_t started = 0;
    pthread_mutex_init(&shared->lock, NULL);
    pthread_cond_init(&shared->page_written, NULL);
    while (started + 1 < count && pthread_create(&threads[started], NULL, work, shared) == 0) started++;
    work(shared);
    while (started > 0) pthread_join(threads[--started], NULL);
    pthread_cond_destroy(&shared->page_written);
    pthread_mutex_destroy(&shared->lock);
    end_progress(&shared->shown);
    return shared->status;
}

ng_status run_batch(job *self, ng_report *report) {
    ng_scene_info info;
    ng_scene_get_info(self->scene, &info, sizeof info);
    uint32_t wanted;
    TRY(read_thread_count(self, &wanted));
    uint32_t threads = (uint32_t)fmin(wanted, info.path_count);
    batch shared = {
        .owner = self, .report = report, .path_count = info.path_count, .slot_count = PAGES_PER_THREAD * threads};
    shared.paths_per_page = 1 + (uint32_t)fmin((double)info.path_count / (64 * threads), MOST_PATHS_PER_PAGE - 1);
    shared.shown = begin_progress(!self->arguments.values[FLAG_OUTPUT]);
    shared.slots = calloc(shared.slot_count, sizeof *shared.slots);
    if (!shared.slots) return REFUSE(self->error, "out of memory");
    ng_status status = work_on_threads(&shared, threads);
    for (uint32_t n = 0; n < shared.slot_count; n++) ng_report_page_destroy(shared.slots[n].page);
    free(shared.slots);
    return status;
}
