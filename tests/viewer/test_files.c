#include "fixture.h"

#include "cli/arguments.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAP "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n.@@.\n"

#define SMALL_YARD "world: {size: [5, 5], node_radius: 0.5}\n"

static char folder[] = "viewer-files-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

/* Fails if anything else was left behind. */
static int remove_folder(void **state) {
    (void)state;
    const char *const names[] = {"yard.yaml",       "level.map",  "level-edited.yaml",
                                 "yard-path.json",  "fresh.yaml", "yard-edited.yaml",
                                 "inner/bare.yaml", "inner",      "farm.nav"};
    for (size_t n = 0; n < sizeof names / sizeof *names; n++) remove(names[n]);
    return chdir("..") == 0 ? rmdir(folder) : -1;
}

static void write_file(const char *name, const char *text) {
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static bool file_holds(const char *name, const char *part) {
    char text[8192] = "";
    FILE *file = fopen(name, "r");
    if (!file) return false;
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    return size > 0 && strstr(text, part);
}

static viewer *open_file(const char *name, const char *text) {
    ng_error error;
    viewer *self = viewer_create();
    write_file(name, text);
    assert_int_equal(files_open(self, name, NULL, &error), NG_OK);
    settle(self);
    return self;
}

static void type_name(viewer *self, const char *name) {
    snprintf(self->dialog.name, sizeof self->dialog.name, "%s", name);
    dialog_answer(self, ANSWER_YES);
}

TEST(saving_asks_before_it_drops_comments) {
    viewer *self = open_file("yard.yaml", "# mine\n" YARD);
    run_action(self, DO_ADD_CAPSULE);
    run_action(self, DO_SAVE);
    assert_int_equal(self->dialog.question, ASK_DROP_COMMENTS);
    dialog_answer(self, ANSWER_CANCEL);
    assert_true(file_holds("yard.yaml", "# mine"));
    run_action(self, DO_SAVE);
    dialog_answer(self, ANSWER_YES);
    assert_true(file_holds("yard.yaml", "capsule"));
    assert_false(files_watch(self));
    run_action(self, DO_SAVE);
    assert_int_equal(self->dialog.question, ASK_NOTHING);
    viewer_destroy(self);
}

TEST(a_baked_scene_is_edited_and_saved_in_place) {
    ng_scene *scene;
    ng_error error;
    ng_load_options options;
    ng_load_options_init(&options, sizeof options);
    options.flags = NG_LOAD_SPARSE;
    assert_int_equal(ng_scene_parse(DECK, strlen(DECK), "deck.yaml", &options, &scene, &error), NG_OK);
    assert_int_equal(ng_scene_save(scene, "farm.nav", &error), NG_OK);
    ng_scene_destroy(scene);
    viewer *self = viewer_create();
    assert_int_equal(files_open(self, "farm.nav", NULL, &error), NG_OK);
    settle(self);
    assert_int_equal(shown_path(self).outcome, NG_FOUND);

    drag(self, (ng_vec3){-2, 1, -4}, (ng_vec3){-6.25, 1, -6.25});
    settle(self);
    assert_near(obstacle_at(self, 3).position.x, -6.25, 0.5);
    assert_int_equal(shown_path(self).outcome, NG_START_BLOCKED);
    run_action(self, DO_SAVE);
    run_action(self, DO_UNDO);
    settle(self);
    assert_int_equal(shown_path(self).outcome, NG_FOUND);
    assert_int_equal(files_open(self, "farm.nav", NULL, &error), NG_OK);
    settle(self);
    assert_int_equal(shown_path(self).outcome, NG_START_BLOCKED);
    viewer_destroy(self);
}

TEST(an_imported_level_is_never_overwritten) {
    viewer *self = open_file("level.map", MAP);
    assert_int_equal(self->shapes.batches[GROUP_WALLS][MESH_BOX].count, 1);
    run_action(self, DO_SAVE);
    assert_string_equal(self->dialog.name, "level-edited.yaml");
    type_name(self, "./level.map");
    assert_int_equal(self->dialog.question, ASK_SCENE_NAME);
    type_name(self, "level-edited.yaml");
    assert_true(file_holds("level-edited.yaml", "level.map"));
    assert_true(file_holds("level.map", MAP));
    viewer_destroy(self);
}

TEST(quitting_waits_until_the_edits_are_saved_or_given_up) {
    viewer *self = open_file("level.map", MAP);
    run_action(self, DO_ADD_BOX);
    run_action(self, DO_QUIT);
    assert_int_equal(self->dialog.question, ASK_UNSAVED);
    dialog_answer(self, ANSWER_YES);
    type_name(self, "no-such-folder/level.yaml");
    assert_true(self->notice.is_fault);
    dialog_answer(self, ANSWER_CANCEL);
    assert_false(self->wants_quit);
    run_action(self, DO_QUIT);
    dialog_answer(self, ANSWER_DISCARD);
    assert_true(self->wants_quit);
    viewer_destroy(self);
}

TEST(a_broken_file_leaves_the_last_good_scene_up) {
    viewer *self = open_file("yard.yaml", YARD);
    write_file("yard.yaml", "world: 3\n");
    assert_true(files_watch(self));
    assert_non_null(strstr(self->file.fault, "yard.yaml:1:"));
    assert_int_equal(self->doc.scene_info.obstacle_count, 1);
    write_file("yard.yaml", SMALL_YARD);
    assert_true(files_watch(self));
    assert_string_equal(self->file.fault, "");
    assert_int_equal(self->doc.world_info.width, 5);
    run_action(self, DO_UNDO);
    assert_int_equal(self->doc.scene_info.obstacle_count, 1);
    viewer_destroy(self);
}

static void set_time_of(const char *name, time_t seconds) {
    const struct timespec times[2] = {{.tv_sec = seconds}, {.tv_sec = seconds}};
    assert_int_equal(utimensat(AT_FDCWD, name, times, 0), 0);
}

TEST(touching_the_file_keeps_unsaved_edits) {
    viewer *self = open_file("yard.yaml", YARD);
    run_action(self, DO_ADD_SPHERE);
    set_time_of("yard.yaml", 1000);
    files_watch(self);
    assert_int_equal(self->dialog.question, ASK_NOTHING);
    assert_int_equal(self->doc.scene_info.obstacle_count, 2);
    run_action(self, DO_QUIT);
    assert_int_equal(self->dialog.question, ASK_UNSAVED);
    dialog_answer(self, ANSWER_YES);
    assert_true(self->wants_quit && file_holds("yard.yaml", "sphere"));
    viewer_destroy(self);
}

static viewer *edit_on_both_sides(void) {
    viewer *self = open_file("yard.yaml", YARD);
    remove("yard-edited.yaml");
    run_action(self, DO_ADD_SPHERE);
    write_file("yard.yaml", SMALL_YARD);
    return self;
}

TEST(a_change_outside_replaces_unsaved_edits_only_if_they_are_discarded) {
    viewer *self = edit_on_both_sides();
    assert_true(files_watch(self));
    assert_int_equal(self->dialog.question, ASK_UNSAVED);
    dialog_answer(self, ANSWER_CANCEL);
    assert_false(files_watch(self));
    assert_int_equal(self->doc.scene_info.obstacle_count, 2);
    assert_false(history_is_saved(&self->doc.history));

    write_file("yard.yaml", SMALL_YARD "crowd: false\n");
    assert_true(files_watch(self));
    dialog_answer(self, ANSWER_DISCARD);
    assert_int_equal(self->doc.world_info.width, 5);
    run_action(self, DO_UNDO);
    assert_int_equal(self->doc.scene_info.obstacle_count, 2);
    viewer_destroy(self);
}

TEST(saying_yes_to_everything_keeps_the_edits_of_both_sides) {
    for (int is_noticed = 0; is_noticed < 2; is_noticed++) {
        viewer *self = edit_on_both_sides();
        if (is_noticed)
            files_watch(self);
        else
            run_action(self, DO_SAVE);
        while (self->dialog.question != ASK_NOTHING) dialog_answer(self, ANSWER_YES);
        assert_true(file_holds("yard.yaml", SMALL_YARD) && file_holds("yard-edited.yaml", "sphere"));
        assert_int_equal(self->doc.scene_info.obstacle_count, 2);
        viewer_destroy(self);
    }
}

TEST(a_change_outside_is_replaced_only_on_request_even_if_it_keeps_the_size_and_time) {
    viewer *self = open_file("yard.yaml", SMALL_YARD);
    set_time_of("yard.yaml", 1000);
    files_watch(self);
    run_action(self, DO_ADD_SPHERE);
    write_file("yard.yaml", "world: {size: [6, 6], node_radius: 0.5}\n");
    set_time_of("yard.yaml", 1000);
    run_action(self, DO_SAVE);
    type_name(self, "yard.yaml");
    assert_int_equal(self->dialog.question, ASK_OVERWRITE);
    assert_true(file_holds("yard.yaml", "[6, 6]"));
    dialog_answer(self, ANSWER_YES);
    assert_true(file_holds("yard.yaml", "sphere"));
    viewer_destroy(self);
}

TEST(a_change_outside_while_a_question_is_up_is_not_lost_to_its_answer) {
    viewer *self = open_file("yard.yaml", "# mine\n" YARD);
    run_action(self, DO_ADD_SPHERE);
    run_action(self, DO_SAVE);
    write_file("yard.yaml", SMALL_YARD);
    files_watch(self);
    assert_int_equal(self->dialog.question, ASK_DROP_COMMENTS);
    dialog_answer(self, ANSWER_YES);
    assert_int_equal(self->dialog.question, ASK_OVERWRITE);
    assert_true(file_holds("yard.yaml", SMALL_YARD));
    viewer_destroy(self);
}

/* Returns whether Save, and Return to whatever it asks, wrote over the file. */
static bool saves_in_place_after(const char *name, const char *value) {
    char *words[] = {"yard.yaml", (char *)name, (char *)value};
    arguments flags;
    viewer *self = viewer_create();
    write_file("yard.yaml", YARD);
    remove("yard-edited.yaml");
    assert_int_equal(parse_arguments(&flags, COMMAND_VIEW, 3, words, NULL), NG_OK);
    assert_int_equal(files_open(self, "yard.yaml", &flags, NULL), NG_OK);
    run_action(self, DO_ADD_SPHERE);
    run_action(self, DO_SAVE);
    dialog_answer(self, ANSWER_YES);
    assert_true(file_holds(self->file.name, "sphere"));
    viewer_destroy(self);
    free_arguments(&flags);
    return !file_holds("yard.yaml", YARD);
}

TEST(a_scene_that_flags_have_changed_is_saved_as_a_copy) {
    assert_false(saves_in_place_after("--radius", "0.4"));
    assert_false(saves_in_place_after("--smooth", "curve"));
    assert_false(saves_in_place_after("--node-radius", "0.25"));
    assert_true(saves_in_place_after("--size", "800x600"));
    assert_true(saves_in_place_after("--at", "1"));
}

TEST(exports_keep_their_frame_after_a_save) {
    const arguments flags = {.command = COMMAND_VIEW, .frame = NG_FRAME_ROS};
    viewer *self = viewer_create();
    write_file("yard.yaml", YARD);
    assert_int_equal(files_open(self, "yard.yaml", &flags, NULL), NG_OK);
    run_action(self, DO_SAVE);
    assert_int_equal(files_export(self, "yard-path.json", NULL), NG_OK);
    assert_true(file_holds("yard-path.json", "\"ros\""));
    viewer_destroy(self);
}

TEST(a_dropped_file_replaces_the_scene_only_if_it_loads) {
    viewer *self = open_file("yard.yaml", YARD);
    ask_to_open(self, "absent.yaml");
    assert_true(self->notice.is_fault);
    assert_string_equal(self->file.name, "yard.yaml");
    write_file("level.map", MAP);
    ask_to_open(self, "level.map");
    settle(self);
    assert_int_equal(self->cells.width, 4);
    viewer_destroy(self);
}

TEST(exporting_asks_before_it_replaces_a_file) {
    viewer *self = open_file("yard.yaml", YARD);
    write_file("yard-path.json", "earlier");
    run_action(self, DO_STEP_SEARCH);
    run_action(self, DO_EXPORT);
    dialog_answer(self, ANSWER_YES);
    assert_true(file_holds("yard-path.json", "earlier"));
    dialog_answer(self, ANSWER_YES);
    assert_true(file_holds("yard-path.json", "\"found\""));
    viewer_destroy(self);
}

TEST(a_map_is_framed_by_its_walkable_part) {
    viewer *self = open_file("level.map", "type octile\nheight 2\nwidth 20\nmap\n"
                                          "@@@@@@@@@@@@@@...@@@\n@@@@@@@@@@@@@@@..@@@\n");
    run_action(self, DO_TOP);
    assert_near(to_world(&self->doc, self->camera.target).x, 15.5, 1e-3);
    assert_true(camera_pixel_size(&self->camera) * self->camera.width < 6);
    viewer_destroy(self);
}

TEST(a_new_world_is_saved_under_the_name_that_it_was_begun_with) {
    viewer *self = viewer_create();
    assert_true(could_be_new_scene("fresh.yaml"));
    assert_false(could_be_new_scene("missing.glb"));
    assert_int_equal(files_start_afresh(self, "fresh.yaml", NULL, NULL), NG_OK);
    assert_int_equal(access("fresh.yaml", F_OK), -1);
    run_action(self, DO_ADD_SPHERE);
    run_action(self, DO_SAVE);
    assert_true(file_holds("fresh.yaml", "sphere"));

    run_action(self, DO_ADD_BOX);
    run_action(self, DO_NEW);
    assert_int_equal(self->dialog.question, ASK_UNSAVED);
    dialog_answer(self, ANSWER_DISCARD);
    assert_int_equal(self->doc.scene_info.obstacle_count, 0);
    run_action(self, DO_SAVE);
    assert_int_equal(self->dialog.question, ASK_SCENE_NAME);
    viewer_destroy(self);
}

static void choose_entry_named(viewer *self, const char *name) {
    size_t entry = 0;
    while (entry < self->dialog.folder.count && strcmp(self->dialog.folder.entries[entry].name, name) != 0) entry++;
    assert_true(entry < self->dialog.folder.count);
    dialog_choose_entry(self, entry);
}

TEST(a_file_that_lacks_settings_is_found_in_a_folder_and_asks_for_each) {
    viewer *self = open_file("yard.yaml", YARD);
    mkdir("inner", 0700);
    write_file("inner/bare.yaml", "world: {edge: wall}\n");
    run_action(self, DO_OPEN);
    choose_entry_named(self, "inner");
    choose_entry_named(self, "bare.yaml");
    for (int asked = 0; asked < 2; asked++) {
        question_kind setting = self->dialog.question;
        assert_true(asks_for_setting(setting));
        assert_int_equal(self->doc.scene_info.obstacle_count, 1);
        type_name(self, "many");
        assert_int_equal(self->dialog.question, setting);
        assert_true(self->notice.is_fault);
        type_name(self, setting == ASK_NODE_RADIUS ? "0.25" : "8,4");
    }
    assert_int_equal(self->dialog.question, ASK_NOTHING);
    assert_int_equal(self->doc.world_info.width, 16);
    assert_int_equal(self->doc.world_info.depth, 8);
    viewer_destroy(self);
}

TEST(an_example_is_saved_as_a_copy) {
    viewer *self = open_file("level.map", MAP);
    mkdir("inner", 0700);
    write_file("inner/bare.yaml", YARD);
    assert_true(folder_list(&self->examples, "inner"));
    ask_to_open_example(self, self->examples.count - 1);
    run_action(self, DO_ADD_SPHERE);
    run_action(self, DO_SAVE);
    assert_string_equal(self->dialog.name, "bare-edited.yaml");
    assert_false(file_holds("inner/bare.yaml", "sphere"));
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_asks_before_it_drops_comments),
        cmocka_unit_test(a_baked_scene_is_edited_and_saved_in_place),
        cmocka_unit_test(an_imported_level_is_never_overwritten),
        cmocka_unit_test(quitting_waits_until_the_edits_are_saved_or_given_up),
        cmocka_unit_test(a_broken_file_leaves_the_last_good_scene_up),
        cmocka_unit_test(touching_the_file_keeps_unsaved_edits),
        cmocka_unit_test(a_change_outside_replaces_unsaved_edits_only_if_they_are_discarded),
        cmocka_unit_test(saying_yes_to_everything_keeps_the_edits_of_both_sides),
        cmocka_unit_test(a_change_outside_is_replaced_only_on_request_even_if_it_keeps_the_size_and_time),
        cmocka_unit_test(a_change_outside_while_a_question_is_up_is_not_lost_to_its_answer),
        cmocka_unit_test(a_scene_that_flags_have_changed_is_saved_as_a_copy),
        cmocka_unit_test(exports_keep_their_frame_after_a_save),
        cmocka_unit_test(a_dropped_file_replaces_the_scene_only_if_it_loads),
        cmocka_unit_test(a_map_is_framed_by_its_walkable_part),
        cmocka_unit_test(exporting_asks_before_it_replaces_a_file),
        cmocka_unit_test(a_new_world_is_saved_under_the_name_that_it_was_begun_with),
        cmocka_unit_test(a_file_that_lacks_settings_is_found_in_a_folder_and_asks_for_each),
        cmocka_unit_test(an_example_is_saved_as_a_copy),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
