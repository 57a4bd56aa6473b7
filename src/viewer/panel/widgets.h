/* The widgets that the panel's parts share. Those that edit a value return whether it changed. */
#ifndef NG_VIEWER_PANEL_WIDGETS_H
#define NG_VIEWER_PANEL_WIDGETS_H

#include "panel/model.h"

#include <imgui.h>

#include <functional>

/* `label` replaces the action's own. */
void action_button(viewer *self, action_kind kind, const char *label = nullptr);
bool drag_number(const char *label, double *value, double speed, double least, double most);
bool drag_vector(const char *label, ng_vec3 *value, double speed);
bool flag_box(const char *label, uint32_t *flags, uint32_t bit);
/* `names` has a zero byte after each. */
bool choose(const char *label, uint32_t *value, const char *names);
/* For names out of a file, which ImGui must not read as labels. Only the visible ones are asked for. */
bool choose_by_name(const char *label, uint32_t *value, uint32_t count,
                    const std::function<sentence(uint32_t)> &name_of);
sentence as_sentence(const char *text);
void wrapped_text(const char *text, ImU32 colour);

constexpr ImU32 PLAIN_TEXT = IM_COL32(232, 235, 240, 255);
constexpr ImU32 DIM_TEXT = IM_COL32(160, 170, 186, 255);
constexpr ImU32 WARNING_TEXT = IM_COL32(255, 200, 90, 255);

#endif
