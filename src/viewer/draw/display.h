/* A window with an OpenGL 3.3 context, or only the context. */
#ifndef NG_VIEWER_DRAW_DISPLAY_H
#define NG_VIEWER_DRAW_DISPLAY_H

#include "viewer/draw/renderer.h"

#include <SDL.h>

typedef struct window_size {
    bool suits_screen; /* The display then chooses the width and height. */
    int width, height;
} window_size;

typedef struct display {
    SDL_Window *window;
    SDL_GLContext context;
    renderer renderer;
} display;

/* The window starts hidden. Close it even when opening fails. */
ng_status display_open(display *made, window_size size, ng_error *error);
ng_status display_open_offscreen(display *made, ng_error *error);
void display_close(display *self);
/* How much larger than usual the panel must be, in the window's own units. */
float display_scale(SDL_Window *window);

#endif
