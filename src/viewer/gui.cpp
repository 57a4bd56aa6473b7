/* Starting Dear ImGui, its look, and its frame. */
#include "gui.h"

#include "panel.h"

#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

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
    style.Colors[ImGuiCol_Button] = ImColor(50, 78, 120);
    style.Colors[ImGuiCol_CheckMark] = style.Colors[ImGuiCol_SliderGrab] = ImColor(96, 170, 240);
    style.Colors[ImGuiCol_ModalWindowDimBg] = ImColor(0, 0, 0, 120);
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
    load_font(FONT_SIZE * scale * density);
    set_style();
    return ImGui_ImplSDL2_InitForOpenGL(window, context) && ImGui_ImplOpenGL3_Init("#version 330 core");
}

void gui_close(void) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void gui_take_event(const SDL_Event *event) {
    ImGui_ImplSDL2_ProcessEvent(event);
}

void gui_draw(viewer *shown) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    drawn_panel_width = gui_panel_width(shown);
    if (shown->shows_panel) draw_panel(shown, drawn_panel_width);
    draw_overlays(shown, drawn_panel_width);
    /* All that one drag of a widget changes is one step to undo. */
    if (!ImGui::IsAnyItemActive() && shown->pointer.grip == GRIP_NONE) history_end_gesture(&shown->history);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

float gui_panel_width(const viewer *shown) {
    return shown->shows_panel ? PANEL_WIDTH * interface_scale : 0;
}

bool gui_covers(float x) {
    return x < drawn_panel_width || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool gui_wants_keys(void) {
    return ImGui::GetIO().WantTextInput;
}
