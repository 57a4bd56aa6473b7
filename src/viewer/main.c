/* navgrid-view: a window on a scene, or one picture of it. */
#include "viewer/model/cut.h"
#include "viewer/model/dialog.h"
#include "viewer/model/files.h"
#include "viewer/model/playback.h"
#include "viewer/model/update.h"
#include "viewer/window.h"

#include "cli/arguments.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

enum { LEAST_SIDE = 16, MOST_SIDE = 8192, SCREENSHOT_WIDTH = 1280, SCREENSHOT_HEIGHT = 800 };

static bool is_side(double pixels) {
    return pixels >= LEAST_SIDE && pixels <= MOST_SIDE && pixels == floor(pixels);
}

static ng_status read_size(const arguments *flags, int *width, int *height, ng_error *error) {
    double across, down;
    if (!flags->values[FLAG_SIZE]) return NG_OK;
    TRY(flag_pair(flags, FLAG_SIZE, &across, &down, error));
    if (!is_side(across) || !is_side(down))
        return REFUSE(error, "--size must be two whole numbers from %d to %d, not '%s'", LEAST_SIDE, MOST_SIDE,
                      flags->values[FLAG_SIZE]);
    *width = (int)across;
    *height = (int)down;
    return NG_OK;
}

static ng_status apply_cut(viewer *shown, const arguments *flags, ng_error *error) {
    double height = INFINITY;
    if (!flags->values[FLAG_CUT]) return NG_OK;
    TRY(flag_number(flags, FLAG_CUT, -NG_MAX_LENGTH, NG_MAX_LENGTH, &height, error));
    if (!is_on_ground(&shown->doc))
        return REFUSE(error, "--cut needs ground, and %s is a flat world", flags->input ? flags->input : "a new scene");
    cut_set(shown, height);
    viewer_frame_scene(shown);
    return NG_OK;
}

/* In a window, what is missing can be drawn or asked for. A screenshot must fail. */
static ng_status open_input(viewer *shown, const arguments *flags, ng_error *error) {
    bool has_window = !flags->values[FLAG_SCREENSHOT];
    if (!flags->input) return files_start_afresh(shown, "", flags, error);
    if (has_window && could_be_new_scene(flags->input)) return files_start_afresh(shown, flags->input, flags, error);
    ng_status status = files_open(shown, flags->input, flags, error);
    question_kind setting =
        status != NG_OK && has_window && stamp_of(flags->input).exists ? setting_lacked(error) : ASK_NOTHING;
    /* One that was given and is wrong is a slip on the command line. */
    if (setting == ASK_NOTHING || flags->values[setting == ASK_NODE_RADIUS ? FLAG_NODE_RADIUS : FLAG_WORLD_SIZE])
        return status;
    scene_file file;
    scene_file_init(&file, flags->input, stamp_of(flags->input), flags);
    TRY(files_start_afresh(shown, "", NULL, error));
    ask_for_setting(shown, &file, setting);
    return NG_OK;
}

static ng_status open_scene(viewer *shown, const arguments *flags, ng_error *error) {
    double at = 0;
    TRY(flag_number(flags, FLAG_AT, 0, 1e300, &at, error));
    shown->camera.is_from_above = flags->values[FLAG_TOP] != NULL;
    TRY(open_input(shown, flags, error));
    if (flags->values[FLAG_AT]) playback_seek(shown, at);
    return apply_cut(shown, flags, error);
}

/* The scene is read before OpenGL starts, so that a bad one is reported as such on any machine. */
static ng_status check_drawable(viewer *shown, ng_error *error) {
    ng_world_desc world;
    ng_scene_get_world(scene_of(&shown->doc), &world, sizeof world);
    shown->largest_side = renderer_largest_texture();
    return viewer_check_world(shown, &world, error);
}

static ng_status take_screenshot(display *screen, viewer *shown, const arguments *flags, ng_error *error) {
    const char *file = flags->values[FLAG_SCREENSHOT];
    int width = SCREENSHOT_WIDTH;
    int height = SCREENSHOT_HEIGHT;
    TRY(read_size(flags, &width, &height, error));
    if (scene_file_is(&shown->file, file))
        return REFUSE(error, "%s is the input; write the screenshot to another file", file);
    viewer_resize(shown, (float)width, (float)height);
    routes_work(&shown->routes, &shown->doc, INFINITY);
    routes_seek_barrier(&shown->routes, &shown->doc, INFINITY);
    viewer_update(shown, 0, INFINITY);
    for (uint32_t n = 0; n < shown->routes.count; n++) {
        if (route_path(&shown->routes, n)) continue;
        viewer_select_path(shown, n);
        routes_work(&shown->routes, &shown->doc, INFINITY);
        return REFUSE(error, "%s: path %u: %s", shown->file.name, n + 1, shown->routes.refusal);
    }
    TRY(display_open_offscreen(screen, error));
    TRY(check_drawable(shown, error));
    TRY(renderer_draw(&screen->renderer, shown, width, height, error));
    return renderer_save(&screen->renderer, SDL_strcmp(file, "-") == 0 ? NULL : file, error);
}

static ng_status show_window(display *screen, viewer *shown, const arguments *flags, ng_error *error) {
    window_size size = {.suits_screen = !flags->values[FLAG_SIZE]};
    TRY(read_size(flags, &size.width, &size.height, error));
    TRY(display_open(screen, size, error));
    TRY(check_drawable(shown, error));
    return run_window(screen, shown, error);
}

static ng_status run(const arguments *flags, ng_error *error) {
    if (flags->wants_help) {
        print_help(COMMAND_VIEW);
        return NG_OK;
    }
    display screen = {0};
    viewer *shown = viewer_create();
    ng_status status = shown ? open_scene(shown, flags, error) : REFUSE(error, "out of memory");
    if (status == NG_OK && flags->values[FLAG_SCREENSHOT])
        status = take_screenshot(&screen, shown, flags, error);
    else if (status == NG_OK)
        status = show_window(&screen, shown, flags, error);
    display_close(&screen);
    viewer_destroy(shown);
    return status;
}

int main(int count, char **words) {
    arguments flags;
    ng_error error;
#ifdef SIGXFSZ
    /* A full quota is then a failed write, which can be reported, and not the end of unsaved work. */
    signal(SIGXFSZ, SIG_IGN);
#endif
    ng_status status = parse_arguments(&flags, COMMAND_VIEW, count - 1, words + 1, &error);
    if (status == NG_OK) status = run(&flags, &error);
    free_arguments(&flags);
    if (status == NG_OK) return 0;
    fprintf(stderr, "navgrid: %s\n", error.message);
    return EXIT_REFUSED;
}
