/* The widgets that the panel's parts share. Those that edit a value return whether it changed. */
#ifndef NG_VIEWER_PANEL_WIDGETS_H
#define NG_VIEWER_PANEL_WIDGETS_H

#include "viewer/panel/model.h"

#include <imgui.h>

#include <functional>
#include <initializer_list>

/* `label` replaces the action's own. */
void action_button(viewer *self, action_kind kind, const char *label = nullptr);
void button_row(viewer *self, std::initializer_list<action_kind> kinds);
/* Sections reuse labels, such as "radius", so each has ids of its own. */
void draw_section(const char *title, bool starts_open, const std::function<void()> &draw);
bool drag_number(const char *label, double *value, double speed, double least, double most);
bool drag_vector(const char *label, ng_vec3 *value, double speed);
bool flag_box(const char *label, uint32_t *flags, uint32_t bit);
/* A box for each of the scene's layers. */
bool draw_mask(const viewer *self, const char *title, uint32_t *mask);
/* `names` has a zero byte after each. */
bool choose(const char *label, uint32_t *value, const char *names);
/* For names out of a file, which ImGui must not read as labels. Only the visible ones are asked for. */
bool choose_by_name(const char *label, uint32_t *value, uint32_t count,
                    const std::function<sentence(uint32_t)> &name_of);
/* A row of a list, for such a name. Returns whether it was clicked. */
bool named_row(size_t number, bool is_chosen, const char *name);
/* Draws only those that are in sight. */
void draw_rows(size_t count, const std::function<void(size_t)> &draw);
ImU32 as_colour(rgba colour);
sentence as_sentence(const char *text);
void wrapped_text(const char *text, ImU32 colour);

constexpr ImU32 PLAIN_TEXT = IM_COL32(232, 235, 240, 255);
constexpr ImU32 DIM_TEXT = IM_COL32(160, 170, 186, 255);
constexpr ImU32 WARNING_TEXT = IM_COL32(255, 200, 90, 255);

#endif
