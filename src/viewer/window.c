#include "viewer/window.h"

#include "viewer/input/events.h"
#include "viewer/model/files.h"
#include "viewer/model/scene/timeline.h"
#include "viewer/model/update.h"
#include "viewer/model/wording.h"
#include "viewer/panel/gui.h"

#include "cli/arguments.h"

#include <math.h>

#define WATCH_MS 250
#define SPARE_SEARCH_MS 30.0
#define SHORTEST_FRAME_MS 8.0
/* ImGui takes a few frames to lay itself out after an event. */
#define FRAMES_TO_SETTLE 3

typedef struct window_loop {
    display *screen;
    viewer *shown;
    int frames_due;
    double last_frame_ms, last_watch_ms;
} window_loop;

/* Of a run of movements only the last matters, and each might remap an obstacle. */
static bool is_superseded(const SDL_Event *event) {
    SDL_Event next;
    return event->type == SDL_MOUSEMOTION &&
           SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 && next.type == SDL_MOUSEMOTION;
}

static bool poll_within_frame(SDL_Event *event) {
    SDL_PumpEvents();
    if (SDL_PeepEvents(event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) != 1) return false;
    return !gui_needs_frame_before(event) && SDL_PollEvent(event);
}

static void take_events(window_loop *self) {
    SDL_Event event;
    bool rests = self->frames_due == 0 && !viewer_is_busy(self->shown);
    int has_event = rests ? SDL_WaitEventTimeout(&event, WATCH_MS) : SDL_PollEvent(&event);
    if (rests) {
        /* Time at rest ages a notice, but must not make what is started now leap ahead. */
        viewer_pass_time(self->shown, (milliseconds_now() - self->last_frame_ms) / 1000);
        self->last_frame_ms = milliseconds_now();
    }
    for (; has_event; has_event = poll_within_frame(&event)) {
        self->frames_due = FRAMES_TO_SETTLE;
        if (is_superseded(&event)) continue;
        bool needs_frame = gui_take_event(&event);
        panel_claims panel = gui_claims(self->shown);
        take_event(self->shown, &panel, &event);
        if (needs_frame) break;
    }
}

static void watch(window_loop *self) {
    if (milliseconds_now() - self->last_watch_ms < WATCH_MS) return;
    self->last_watch_ms = milliseconds_now();
    bool notice_is_over = notice_has_expired(&self->shown->notice);
    if (files_watch(self->shown) || notice_is_over) self->frames_due = FRAMES_TO_SETTLE;
}

static ng_status draw_view(window_loop *self, ng_error *error) {
    viewer *shown = self->shown;
    int width, height, pixels_across, pixels_down;
    SDL_GetWindowSize(self->screen->window, &width, &height);
    SDL_GL_GetDrawableSize(self->screen->window, &pixels_across, &pixels_down);
    int left = (int)(gui_panel_width(shown) * (float)pixels_across / (float)SDL_max(width, 1));
    double now = milliseconds_now();
    viewer_resize(shown, (float)width - gui_panel_width(shown), (float)height);
    viewer_update(shown, fmin((now - self->last_frame_ms) / 1000, 0.25), FRAME_SEARCH_MS);
    self->last_frame_ms = now;
    TRY(renderer_draw(&self->screen->renderer, shown, SDL_max(pixels_across - left, 1), SDL_max(pixels_down, 1),
                      error));
    renderer_present(&self->screen->renderer, left);
    return NG_OK;
}

static ng_status draw_frame(window_loop *self, ng_error *error) {
    viewer *shown = self->shown;
    TRY(draw_view(self, error));
    gui_draw(shown);
    SDL_GL_SwapWindow(self->screen->window);
    if (shown->dialog.wants_screenshot)
        notice_check(&shown->notice, renderer_save(&self->screen->renderer, shown->dialog.name, error), error);
    shown->dialog.wants_screenshot = false;
    sentence title = describe_window(&shown->file, &shown->doc);
    if (SDL_strcmp(title.text, SDL_GetWindowTitle(self->screen->window)) != 0)
        SDL_SetWindowTitle(self->screen->window, title.text);
    return NG_OK;
}

/* Long work goes on between frames, and without vertical sync the rest of the time is slept. */
static void use_spare_time(window_loop *self) {
    viewer_catch_up(self->shown, SPARE_SEARCH_MS);
    double left = self->last_frame_ms + SHORTEST_FRAME_MS - milliseconds_now();
    if (left > 0) SDL_Delay((Uint32)left);
}

/* From the program's folder: where they are installed, and where they are in a checkout. */
static void list_examples(viewer *shown) {
    static const char *const places[] = {"../share/navgrid/scenes", "../../../scenes"};
    char *base = SDL_GetBasePath();
    for (size_t n = 0; base && n < SDL_arraysize(places) && shown->examples.count == 0; n++) {
        char folder[NAME_BYTES];
        SDL_snprintf(folder, sizeof folder, "%s%s", base, places[n]);
        folder_list(&shown->examples, folder);
    }
    SDL_free(base);
}

ng_status run_window(display *screen, viewer *shown, ng_error *error) {
    window_loop self = {screen, shown, FRAMES_TO_SETTLE, milliseconds_now(), 0};
    float scale = display_scale(screen->window);
    if (!gui_open(screen->window, screen->context, scale))
        return REFUSE(error, "the panel cannot start on this OpenGL");
    shown->interface_scale = scale;
    list_examples(shown);
    SDL_SetWindowMinimumSize(screen->window, (int)(480 * scale), (int)(320 * scale));
    SDL_ShowWindow(screen->window);
    ng_status status = NG_OK;
    while (status == NG_OK && !shown->wants_quit) {
        take_events(&self);
        watch(&self);
        bool is_busy = viewer_is_busy(shown);
        if (self.frames_due == 0 && !is_busy) continue;
        status = draw_frame(&self, error);
        self.frames_due = is_busy ? FRAMES_TO_SETTLE : self.frames_due - 1;
        use_spare_time(&self);
    }
    gui_close();
    return status;
}
