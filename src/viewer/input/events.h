/* Turning SDL's events into keys, clicks and drags. */
#ifndef NG_VIEWER_INPUT_EVENTS_H
#define NG_VIEWER_INPUT_EVENTS_H

#include <SDL.h>

#include <stdbool.h>

struct viewer;

/* What the panel keeps for itself, as of the event being handled. */
typedef struct panel_claims {
    float width;       /* The view begins here. */
    float drawn_width; /* In the last frame, which is what the user aimed at. */
    bool has_popup;
    bool wants_keys;
    bool is_shifted, holds_control; /* SDL's own state runs ahead of the queue. */
} panel_claims;

void take_event(struct viewer *shown, const panel_claims *panel, const SDL_Event *event);

#endif
