/*
 * The saves of navgrid 1.1, which have no chunks. What is lasting in them is read, and the private state of that
 * release is skipped. The sizes here are those of its fields, and never change.
 */
#include "core/crowd/crowd.h"
#include "core/save/records.h"

enum { FLAG = 1, WORD = 4, NUMBER = 8, VECTOR = 16, BOUNDS = 16, POINT = 24, OPTIONS = 60 };

static bool read_flag(archive *in) {
    bool flag = false;
    ng_archive_flag(in, &flag);
    return flag;
}

static uint32_t read_word(archive *in) {
    uint32_t word = 0;
    ARCHIVE(in, word);
    return word;
}

static uint64_t read_number(archive *in) {
    uint64_t number = 0;
    ARCHIVE(in, number);
    return number;
}

static size_t read_count(archive *in, size_t item_bytes) {
    size_t count = 0;
    ng_archive_count(in, &count, item_bytes);
    return count;
}

static void skip_list(archive *in, size_t item_bytes) {
    ng_archive_skip(in, read_count(in, item_bytes) * item_bytes);
}

static void skip_runs(archive *in, uint64_t count, size_t item_bytes) {
    for (uint64_t at = 0; at < count && archive_is_sound(in);) {
        uint8_t more = 0;
        ng_archive_skip(in, item_bytes);
        ARCHIVE(in, more);
        at += more + 1u;
    }
}

static void read_grid(archive *in, ng_world *world) {
    ng_agent agent = {.struct_size = sizeof agent};
    bool is_own = ng_archive_agent(in, world, false, &agent);
    if (world->ground) {
        ng_archive_skip(in, WORD + FLAG);
        ng_archive_skip(in, (uint64_t)read_word(in) * 3 * WORD);
        skip_runs(in, read_number(in), 1);
    }
    ng_archive_skip(in, NUMBER);
    bool has_lost_index = read_flag(in);
    uint64_t changes = read_number(in);
    ng_archive_skip(in, 2 * NUMBER + NG_MIN(changes, 1024) * (2 * NUMBER + BOUNDS + WORD));
    ng_prepare_options options = {.struct_size = sizeof options, .max_bytes = NG_INDEX_BYTES_AUTO};
    bool has_index = read_flag(in);
    if (has_index) {
        ng_archive_skip(in, WORD + 2 * FLAG);
        ARCHIVE(in, options.diagonals);
        ARCHIVE(in, options.max_bytes);
        skip_list(in, 1);
    }
    ng_grid *grid = ng_restore_grid(in, world, is_own, &agent, NULL);
    if (grid && (has_index || has_lost_index)) ng_prepare_again(in, grid, &options);
}

static void skip_dstar(archive *in) {
    ng_archive_skip(in, 6 * NUMBER + WORD + 2 * BOUNDS + 2 * WORD);
    uint64_t columns = read_word(in) / 16 + 1;
    skip_runs(in, columns * (read_word(in) / 16 + 1), WORD);
    skip_list(in, 2 * NUMBER);
    skip_list(in, 3 * NUMBER);
}

static void read_walker(archive *in, const ng_game *game, ng_walker **walker) {
    if (!ng_archive_body(in, game->world, walker)) return;
    ng_archive_skip(in, 4 * NUMBER);
    ng_archive_goal(in, *walker);
    ng_archive_skip(in, POINT);
    ng_archive_orders(in, game, *walker);
    ng_archive_skip(in, 4 * NUMBER + 4 * FLAG);
    ng_archive_legs(in, *walker);
    ng_archive_skip(in, 2 * NUMBER + BOUNDS);
    ng_archive_outcome(in, *walker);
    ng_archive_skip(in, 4 * FLAG);
    bool has_search = read_flag(in);
    if (has_search && read_flag(in)) skip_dstar(in);
    if (archive_is_sound(in)) ng_resume_walker(in, *walker);
}

static void read_member(archive *in, member *own) {
    own->is_pinned = read_flag(in);
    ng_archive_skip(in, 7 * FLAG);
    own->formation.is_kept = read_flag(in);
    ng_archive_skip(in, 3 * FLAG + 3 * WORD + NUMBER);
    ARCHIVE(in, own->weight);
    ng_archive_skip(in, 13 * NUMBER);
    ng_archive_real(in, &own->formation.speed, FURTHEST);
    ng_archive_skip(in, NUMBER + 8 * VECTOR + POINT);
    ng_archive_point(in, &own->end, FURTHEST);
    ng_archive_point(in, &own->home.place, FURTHEST);
    ng_archive_skip(in, POINT);
    ng_archive_point(in, &own->formation.goal, DBL_MAX);
    ng_archive_skip(in, (uint64_t)read_word(in) * POINT + 2 * NUMBER + FLAG + POINT);
    if (read_flag(in)) ng_archive_skip(in, 5 * FLAG + 9 * NUMBER + 7 * VECTOR);
}

static void read_crowd(archive *in, const ng_game *game, ng_crowd **crowd) {
    ng_crowd_desc desc = {.struct_size = sizeof desc, .planning_budget = read_number(in)};
    if (!archive_accepts(in, ng_crowd_create(game->world, &desc, crowd, NULL), "a crowd")) return;
    ng_archive_skip(in, NUMBER);
    (*crowd)->planner.searches = read_number(in);
    ng_archive_skip(in, 7 * NUMBER + 2 * WORD);
    ng_archive_slots(in, *crowd);
    for (size_t n = 0; n < game->walker_count && archive_is_sound(in); n++) {
        member *own = ng_archive_slot(in, *crowd, game->walkers[n]);
        if (!own) continue;
        read_member(in, own);
        ng_resume_member(in, own, game->walkers[n]);
    }
    ng_archive_skip(in, FLAG);
    bool has_search = read_word(in) != 0;
    if (has_search) ng_archive_skip(in, 2 * WORD + FLAG + 2 * NUMBER + 2 * POINT + OPTIONS);
}

static void *read_list(archive *in, size_t *count) {
    *count = read_count(in, 4 * NUMBER);
    return new_list(in, count);
}

void ng_read_unchunked(archive *in, bool has_crowds, ng_game *game) {
    in->has_no_chunks = true;
    game->world = ng_read_world(in);
    for (size_t n = read_count(in, 4 * NUMBER); n > 0 && archive_is_sound(in); n--) read_grid(in, game->world);
    game->fields = read_list(in, &game->field_count);
    for (size_t n = 0; n < game->field_count && archive_is_sound(in); n++)
        ng_archive_field(in, game->world, &game->fields[n]);
    game->walkers = read_list(in, &game->walker_count);
    for (size_t n = 0; n < game->walker_count && archive_is_sound(in); n++) read_walker(in, game, &game->walkers[n]);
    if (has_crowds) game->crowds = read_list(in, &game->crowd_count);
    for (size_t n = 0; n < game->crowd_count && archive_is_sound(in); n++) read_crowd(in, game, &game->crowds[n]);
}
