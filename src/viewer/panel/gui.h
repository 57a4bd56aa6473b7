/* The panel and the text over the view, as C sees them. Behind this is Dear ImGui. */
#ifndef NG_VIEWER_PANEL_GUI_H
#define NG_VIEWER_PANEL_GUI_H

#include <SDL.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "viewer/input/events.h"

bool gui_open(SDL_Window *window, SDL_GLContext context, float scale);
void gui_close(void);
/* Returns whether the panel must draw a frame before it is given another event. */
bool gui_take_event(const SDL_Event *event);
/* A key such as Return must not overtake the text that was typed before it. */
bool gui_needs_frame_before(const SDL_Event *event);
void gui_draw(struct viewer *shown);
/* The view is to the right of this. */
float gui_panel_width(const struct viewer *shown);
/* As of the last event that it took. */
panel_claims gui_claims(const struct viewer *shown);

#ifdef __cplusplus
}
#endif

#endif
