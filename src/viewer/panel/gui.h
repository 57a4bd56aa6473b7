/* The panel and the text over the view, as C sees them. Behind this is Dear ImGui. */
#ifndef NG_VIEWER_PANEL_GUI_H
#define NG_VIEWER_PANEL_GUI_H

#include <SDL.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct viewer;

bool gui_open(SDL_Window *window, SDL_GLContext context, float scale);
void gui_close(void);
/* Returns whether the panel must draw a frame before it is given another event. */
bool gui_take_event(const SDL_Event *event);
void gui_draw(struct viewer *shown);
/* The view is to the right of this. */
float gui_panel_width(const struct viewer *shown);
/* Whether a press this far across the window is for a widget. */
bool gui_covers(float x);
bool gui_wants_keys(void);
/* As of the last event that it took; SDL's own state runs ahead of the queue. */
bool gui_is_shifted(void);

#ifdef __cplusplus
}
#endif

#endif
