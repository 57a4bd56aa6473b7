#include "viewer/input/events.h"

#include "viewer/input/actions.h"
#include "viewer/input/mouse.h"
#include "viewer/model/dialog.h"
#include "viewer/model/roaming.h"

/* By its place on the keyboard if it has no Latin letter. The digits too, which some layouts keep for Shift. */
static const char *name_of_key(SDL_Keysym key) {
    bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    if (key.sym == SDLK_KP_ENTER) return SDL_GetKeyName(SDLK_RETURN);
    return is_digit || key.sym == SDLK_UNKNOWN || (key.sym > SDLK_DELETE && !(key.sym & SDLK_SCANCODE_MASK))
               ? SDL_GetScancodeName(key.scancode)
               : SDL_GetKeyName(key.sym);
}

/* The arrows always fly. The letters have other uses, unless the right button is held. */
static bool take_flying_key(viewer *shown, const SDL_KeyboardEvent *event) {
    static const struct {
        SDL_Scancode letter, arrow;
        uint32_t way;
    } keys[] = {{SDL_SCANCODE_W, SDL_SCANCODE_UP, FLY_AHEAD},  {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, FLY_BACK},
                {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, FLY_LEFT}, {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, FLY_RIGHT},
                {SDL_SCANCODE_E, SDL_SCANCODE_E, FLY_UP},      {SDL_SCANCODE_Q, SDL_SCANCODE_Q, FLY_DOWN}};
    SDL_Scancode code = event->keysym.scancode;
    bool is_down = event->state == SDL_PRESSED;
    bool is_looking = shown->pointer.grip != GRIP_NONE && shown->pointer.button == BUTTON_RIGHT;
    for (size_t n = 0; n < SDL_arraysize(keys); n++) {
        bool is_its_letter = code == keys[n].letter && (is_looking || !is_down || (shown->flying & keys[n].way));
        if (!is_its_letter && code != keys[n].arrow) continue;
        if (is_down && (event->keysym.mod & (KMOD_CTRL | KMOD_GUI))) return false;
        roam_hold_key(shown, keys[n].way, is_down);
        return true;
    }
    return false;
}

static void take_key(viewer *shown, const panel_claims *panel, const SDL_KeyboardEvent *event) {
    bool is_asked = shown->dialog.question != ASK_NOTHING;
    shown->is_hasty = event->keysym.mod & KMOD_SHIFT;
    if (panel->wants_keys || is_asked) shown->flying = 0;
    if (panel->wants_keys && !is_asked) return;
    if ((!is_asked && take_flying_key(shown, event)) || event->state != SDL_PRESSED) return;
    char key[64];
    SDL_snprintf(key, sizeof key, "%s%s%s%s", event->keysym.mod & (KMOD_CTRL | KMOD_GUI) ? "Ctrl+" : "",
                 event->keysym.mod & KMOD_LALT ? "Alt+" : "", event->keysym.mod & KMOD_SHIFT ? "Shift+" : "",
                 name_of_key(event->keysym));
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
    shown->pointer.holds_control = panel->holds_control;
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
    case SDL_KEYUP:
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
