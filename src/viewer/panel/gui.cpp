/* Starting Dear ImGui, its look, and its frame. */
#include "viewer/panel/gui.h"

#include "viewer/panel/panel.h"
#include "viewer/panel/view_text.h"
#include "viewer/panel/widgets.h"

#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <cfloat>
#include <unistd.h>

namespace {

constexpr float FONT_SIZE = 15, PANEL_WIDTH = 330;
float interface_scale = 1, drawn_panel_width = 0;

/* ImGui's own font has only Latin letters and does not scale well, so it is the last resort. */
void load_font(float pixels) {
    static const char *const files[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf", "/System/Library/Fonts/Supplemental/Arial.ttf"};
    static const ImWchar latin_greek_cyrillic[] = {0x20, 0x52f, 0x2010, 0x2027, 0};
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    for (const char *file : files) {
        if (access(file, R_OK) == 0 && fonts->AddFontFromFileTTF(file, pixels, nullptr, latin_greek_cyrillic)) return;
    }
    ImFontConfig built_in;
    built_in.SizePixels = pixels * 13 / FONT_SIZE;
    fonts->AddFontDefault(&built_in);
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 3};
    style.ScaleAllSizes(interface_scale);
    style.Colors[ImGuiCol_Text] = ImColor(PLAIN_TEXT);
    style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_PopupBg] = ImColor(22, 26, 34);
    style.Colors[ImGuiCol_FrameBg] = ImColor(40, 47, 61);
    style.Colors[ImGuiCol_Header] = ImColor(46, 56, 76);
    style.Colors[ImGuiCol_MenuBarBg] = style.Colors[ImGuiCol_Tab] = ImColor(32, 38, 50);
    style.Colors[ImGuiCol_TabActive] = ImColor(50, 78, 120);
    style.Colors[ImGuiCol_Button] = ImColor(50, 78, 120);
    style.Colors[ImGuiCol_CheckMark] = ImColor(96, 170, 240);
    /* Dim enough for the number over it to be read. */
    style.Colors[ImGuiCol_SliderGrab] = ImColor(60, 110, 170);
    style.Colors[ImGuiCol_ModalWindowDimBg] = ImColor(0, 0, 0, 120);
}

/* As of the last event handled. ImGui's back end asks SDL for the present state instead, which on a slow
 * frame is several events ahead, so that clicks merge or land where the pointer went afterwards. */
struct {
    int x, y;
    bool has_pointer;
    bool has_new_text;
    bool is_second_click;
    Uint32 buttons;
    Uint16 modifiers;
} input;

void note_pointer(int x, int y) {
    input.x = x;
    input.y = y;
    input.has_pointer = true;
}

bool is_text(SDL_Keysym key) {
    return key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE && !(key.mod & (KMOD_CTRL | KMOD_GUI));
}

void note_input(const SDL_Event &event) {
    if (event.type == SDL_TEXTINPUT) input.has_new_text = true;
    if (event.type == SDL_MOUSEMOTION) note_pointer(event.motion.x, event.motion.y);
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
        note_pointer(event.button.x, event.button.y);
    if (event.type == SDL_MOUSEBUTTONDOWN) input.buttons |= SDL_BUTTON(event.button.button);
    if (event.type == SDL_MOUSEBUTTONDOWN) input.is_second_click = event.button.clicks > 1;
    if (event.type == SDL_MOUSEBUTTONUP) input.buttons &= ~SDL_BUTTON(event.button.button);
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) input.modifiers = event.key.keysym.mod;
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && !input.buttons)
        input.has_pointer = false;
}

void apply_input() {
    ImGuiIO &io = ImGui::GetIO();
    ImVec2 pointer = input.has_pointer ? ImVec2(static_cast<float>(input.x), static_cast<float>(input.y))
                                       : ImVec2(-FLT_MAX, -FLT_MAX);
    /* SDL says what is a double click. ImGui would time the frames, of which two may take too long. */
    io.MouseDoubleClickTime = input.is_second_click ? FLT_MAX : 0;
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(pointer.x, pointer.y);
#else
    io.MousePos = pointer;
    io.MouseDown[ImGuiMouseButton_Left] = input.buttons & SDL_BUTTON_LMASK;
    io.KeyCtrl = input.modifiers & KMOD_CTRL;
    io.KeyShift = input.modifiers & KMOD_SHIFT;
#endif
}

} // namespace

bool gui_open(SDL_Window *window, SDL_GLContext context, float scale) {
    int width, pixels;
    SDL_GetWindowSize(window, &width, nullptr);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    float density = static_cast<float>(pixels) / static_cast<float>(width);
    interface_scale = scale;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().FontGlobalScale = 1 / density;
    ImGui::GetIO().ConfigDragClickToInputText = true;
#if IMGUI_VERSION_NUM >= 18700
    /* The window's loop gives each click its own frame. Spread over more, it would fall behind the keys after it. */
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
    load_font(FONT_SIZE * scale * density);
    set_style();
    return ImGui_ImplSDL2_InitForOpenGL(window, context) && ImGui_ImplOpenGL3_Init("#version 330 core");
}

void gui_close(void) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool gui_take_event(const SDL_Event *event) {
    ImGui_ImplSDL2_ProcessEvent(event);
    note_input(*event);
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) return true;
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) return false;
    /* Letters arrive as text, which ImGui queues; of other keys it sees only whether they are down. */
    return ImGui::GetIO().WantTextInput && !is_text(event->key.keysym) && !event->key.repeat;
}

bool gui_needs_frame_before(const SDL_Event *event) {
    bool has_text_to_take = input.has_new_text && ImGui::GetIO().WantTextInput;
    return has_text_to_take && event->type == SDL_KEYDOWN && !is_text(event->key.keysym);
}

void gui_draw(viewer *shown) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    apply_input();
    ImGui::NewFrame();
    input.has_new_text = false;
    drawn_panel_width = gui_panel_width(shown);
    if (shown->shows_panel) draw_panel(shown, drawn_panel_width);
    draw_view_text(shown, drawn_panel_width);
    /* All that one drag of a widget changes is one step to undo. */
    if (!ImGui::IsAnyItemActive() && shown->pointer.grip == GRIP_NONE) history_end_gesture(&shown->doc.history);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

float gui_panel_width(const viewer *shown) {
    return shown->shows_panel ? PANEL_WIDTH * interface_scale : 0;
}

panel_claims gui_claims(const viewer *shown) {
    panel_claims claims;
    claims.width = gui_panel_width(shown);
    claims.drawn_width = drawn_panel_width;
    claims.has_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    claims.wants_keys = ImGui::GetIO().WantTextInput;
    claims.is_shifted = input.modifiers & KMOD_SHIFT;
    claims.holds_control = input.modifiers & (KMOD_CTRL | KMOD_GUI);
    return claims;
}
