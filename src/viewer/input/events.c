#include "input/events.h"

#include "input/actions.h"
#include "input/mouse.h"
#include "model/dialog.h"

static void take_key(viewer *shown, const panel_claims *panel, const SDL_KeyboardEvent *event) {
    if (panel->wants_keys && shown->dialog.question == ASK_NOTHING) return;
    char key[64];
    SDL_Keycode code = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    SDL_snprintf(key, sizeof key, "%s%s%s%s", event->keysym.mod & (KMOD_CTRL | KMOD_GUI) ? "Ctrl+" : "",
                 event->keysym.mod & KMOD_LALT ? "Alt+" : "", event->keysym.mod & KMOD_SHIFT ? "Shift+" : "",
                 SDL_GetKeyName(code));
    press_key(shown, key, event->repeat);
}

/* ImGui learns where the pointer is only at its next frame, which a quick click does not wait for. */
static void take_position(viewer *shown, const panel_claims *panel, int x, int y) {
    bool is_on_widget = (float)x < panel->drawn_width || panel->has_popup;
    shown->pointer.is_inside = !is_on_widget && shown->dialog.question == ASK_NOTHING;
    pointer_move(shown, (vec2s){{(float)x - panel->width, (float)y}});
}

static void take_button(viewer *shown, const panel_claims *panel, const SDL_MouseButtonEvent *event) {
    if (event->button > SDL_BUTTON_RIGHT) return;
    pointer_button button = (pointer_button)(event->button - SDL_BUTTON_LEFT);
    if (shown->pointer.grip == GRIP_NONE) take_position(shown, panel, event->x, event->y);
    if (event->state == SDL_RELEASED)
        pointer_release(shown, button);
    else if (shown->pointer.is_inside)
        pointer_press(shown, button, panel->is_shifted);
}

void take_event(viewer *shown, const panel_claims *panel, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        ask_to_quit(shown);
        break;
    case SDL_KEYDOWN:
        take_key(shown, panel, &event->key);
        break;
    case SDL_MOUSEMOTION:
        take_position(shown, panel, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(shown, panel, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        if (shown->pointer.is_inside) pointer_zoom(shown, (float)event->wheel.y);
        break;
    case SDL_DROPFILE:
        ask_to_open(shown, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) shown->pointer.is_inside = false;
        break;
    default:
        break;
    }
}
