#include "viewer/draw/display.h"

#include "cli/arguments.h"
#include "scene/io/spelling.h"

#include <math.h>

#define WITHOUT_A_WINDOW "'navgrid path' finds and exports paths without one"

/* Only glad 2 defines its version. */
static bool load_gl(void) {
#ifdef GLAD_GENERATOR_VERSION
    return gladLoadGL((GLADloadfunc)SDL_GL_GetProcAddress);
#else
    return gladLoadGLLoader(SDL_GL_GetProcAddress);
#endif
}

static bool create_context(display *self, int width, int height) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    self->window =
        SDL_CreateWindow("navgrid", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    self->context = self->window ? SDL_GL_CreateContext(self->window) : NULL;
    return self->context && load_gl() && GLAD_GL_VERSION_3_3;
}

/* Without a display SDL falls back on drivers whose windows nobody can see. */
static bool can_be_seen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0 &&
           SDL_strcmp(driver, "evdev") != 0;
}

static void choose_size(int *width, int *height) {
    SDL_Rect usable = {0, 0, 1600, 1000};
    SDL_GetDisplayUsableBounds(0, &usable);
    *height = usable.h * 85 / 100;
    *width = SDL_min(usable.w * 9 / 10, *height * 17 / 10);
}

ng_status display_open(display *made, window_size size, ng_error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !can_be_seen())
        return REFUSE(error, "there is no display for a window; " WITHOUT_A_WINDOW
                             ", and 'navgrid view --screenshot FILE' draws a picture");
    if (size.suits_screen) choose_size(&size.width, &size.height);
    if (!create_context(made, size.width, size.height))
        return REFUSE(error, "a window needs OpenGL 3.3, which is missing (%s); " WITHOUT_A_WINDOW, SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    return renderer_create(&made->renderer, error);
}

ng_status display_open_offscreen(display *made, ng_error *error) {
    /* Where the offscreen driver has no EGL, a hidden window of the usual driver does as well. */
    const char *const drivers[] = {"offscreen", NULL};
    char cause[256] = "";
    for (size_t n = 0; n < SDL_arraysize(drivers); n++) {
        if (SDL_VideoInit(drivers[n]) == 0 && create_context(made, 64, 64))
            return renderer_create(&made->renderer, error);
        if (n == 0) SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
        display_close(made);
    }
    return REFUSE(error, "a screenshot needs OpenGL 3.3, which is missing (%s); 'navgrid path -o FILE.png' needs none",
                  cause);
}

void display_close(display *self) {
    renderer_free(&self->renderer);
    if (self->context) SDL_GL_DeleteContext(self->context);
    if (self->window) SDL_DestroyWindow(self->window);
    self->context = NULL;
    self->window = NULL;
    SDL_VideoQuit();
    SDL_Quit();
}

float display_scale(SDL_Window *window) {
    const char *asked = SDL_getenv("NAVGRID_SCALE");
    double scale;
    if (asked && ng_parse_number(asked, &scale)) return (float)fmin(fmax(scale, 0.5), 4);
    int width, pixels;
    float dots_per_inch;
    SDL_GetWindowSize(window, &width, NULL);
    SDL_GL_GetDrawableSize(window, &pixels, NULL);
    /* Where a window has more pixels than units, the system has done the scaling. */
    if (pixels > width || SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), &dots_per_inch, NULL, NULL) != 0)
        return 1;
    return fminf(fmaxf(floorf(dots_per_inch / 48) / 2, 1), 3);
}
