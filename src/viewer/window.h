/* The window's loop: events in, frames out, and rest when neither is due. */
#ifndef NG_VIEWER_WINDOW_H
#define NG_VIEWER_WINDOW_H

#include "viewer/draw/display.h"
#include "viewer/model/viewer.h"

/* Shows the window and runs until the user quits. */
ng_status run_window(display *screen, viewer *shown, ng_error *error);

#endif
