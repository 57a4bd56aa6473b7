#include "model/picture/legend.h"

#include <stdio.h>

static bool has_margin(const viewer *self) {
    ng_agent agent;
    return get_agent(self, self->agent, &agent) && agent.margin > 0;
}

static bool is_smoothed(const viewer *self) {
    ng_options options;
    return get_selected_options(self, &options) && options.smooth >= NG_SMOOTH_LINE;
}

static bool is_in_picture(const viewer *self, paint which) {
    const bool *layers = self->layers;
    bool has_obstacle = self->obstacle_paints.used >> which & 1;
    switch (which) {
    case PAINT_BLOCKED:
        return layers[LAYER_BLOCKED];
    case PAINT_OPEN:
    case PAINT_CLOSED:
        return layers[LAYER_SETS];
    case PAINT_CHEAP:
        return layers[LAYER_COSTS] && has_obstacle;
    case PAINT_COSTLY:
        return layers[LAYER_COSTS] && (has_obstacle || has_margin(self));
    case PAINT_FIELD_NEAR:
    case PAINT_FIELD_FAR:
        return layers[LAYER_FIELD];
    case PAINT_START:
    case PAINT_GOAL:
    case PAINT_PATH:
        return self->routes.count > 0;
    case PAINT_OTHER_PATH:
        return self->routes.count > 1;
    case PAINT_LINE:
        return is_smoothed(self);
    case PAINT_WALKER:
        return self->timeline.walker_count > 0;
    case PAINT_SOLID:
        return layers[LAYER_OBSTACLES] && (has_obstacle || self->batches[GROUP_WALLS][MESH_BOX].count > 0);
    /* Not only while cells flash, or the legend would flicker. */
    case PAINT_CHANGED:
        return layers[LAYER_CHANGES] && (self->timeline.is_playing || self->pointer.grip == GRIP_OBSTACLE);
    default:
        return layers[LAYER_OBSTACLES] && has_obstacle;
    }
}

/* With solids on several layers, a tone that only one of them has is named for it. */
static bool is_one_layers_tone(const paint_usage *usage, paint which) {
    if (which < PAINT_SOLID || which > PAINT_LAST_SOLID || usage->layer_count < 2) return false;
    return which < PAINT_LAST_SOLID || usage->layer_count == SOLID_TONES;
}

static legend_entry entry_for(const viewer *self, paint which) {
    const paint_usage *usage = &self->obstacle_paints;
    legend_entry made = {.colour = colour_of(which)};
    if (is_one_layers_tone(usage, which))
        snprintf(made.meaning, sizeof made.meaning, "layer %s",
                 ng_scene_layer_name(scene_of(self), usage->layers[which - PAINT_SOLID]));
    else
        snprintf(made.meaning, sizeof made.meaning, "%s", meaning_of(which));
    return made;
}

legend describe_colours(const viewer *self) {
    legend made = {.count = 0};
    for (paint which = 0; self->layers[LAYER_LEGEND] && which < PAINT_COUNT; which++) {
        if (meaning_of(which) && is_in_picture(self, which)) made.entries[made.count++] = entry_for(self, which);
    }
    return made;
}
