#include "viewer/model/picture/legend.h"

#include <stdio.h>

static bool has_own_costs(const document *doc) {
    return doc->body.margin > 0 || (is_on_ground(doc) && doc->body.slope_cost > 1);
}

static bool is_smoothed(const document *doc) {
    ng_options options;
    return get_selected_options(doc, &options) && gives_line(doc, &options);
}

static bool has_link_with(const document *doc, uint32_t flags) {
    ng_join join;
    for (uint32_t number = 0; number < doc->scene_info.link_count; number++) {
        if (get_join(doc, number, &join) && (join.flags & flags)) return true;
    }
    return false;
}

static bool has_paint_with(const document *doc, bool is_cheap) {
    ng_paint patch;
    for (uint32_t n = 0; ng_scene_get_paint(scene_of(doc), n, &patch, sizeof patch, NULL) == NG_OK; n++) {
        if (is_cheap ? patch.cost < 1 : patch.cost > 1) return true;
    }
    return false;
}

static bool is_in_picture(const picture_sources *from, const shape_table *shapes, const paint_usage *usage,
                          paint which) {
    const bool *layers = from->layers;
    bool has_obstacle = usage->used >> which & 1;
    switch (which) {
    case PAINT_WALKABLE:
        return is_on_ground(from->doc);
    case PAINT_BLOCKED:
        return layers[LAYER_BLOCKED] && has_cells(from->doc);
    case PAINT_OPEN:
    case PAINT_CLOSED:
        return layers[LAYER_SETS];
    case PAINT_CHEAP:
        return layers[LAYER_COSTS] && (has_obstacle || has_paint_with(from->doc, true));
    case PAINT_COSTLY:
        return layers[LAYER_COSTS] && (has_obstacle || has_own_costs(from->doc) || has_paint_with(from->doc, false));
    case PAINT_FIELD_NEAR:
    case PAINT_FIELD_FAR:
        return layers[LAYER_FIELD] || layers[LAYER_REACH];
    case PAINT_START:
        return from->routes->count > 0 || from->doc->has_lone_start;
    case PAINT_GOAL:
    case PAINT_PATH:
        return from->routes->count > 0;
    case PAINT_OTHER_PATH:
        return from->routes->count > 1 && !is_crowd(from->doc);
    case PAINT_LINE:
        return is_smoothed(from->doc);
    case PAINT_WALKER:
        return from->timeline->walker_count > 0;
    case PAINT_VELOCITY:
        return layers[LAYER_VELOCITIES] && from->timeline->walker_count > 0;
    case PAINT_POLYGON:
        return shapes->batches[GROUP_POLYGONS][MESH_BOX].count > 0;
    case PAINT_LINK:
        return from->doc->scene_info.link_count > 0;
    case PAINT_OTHER_LINK:
        return has_link_with(from->doc, NG_JOIN_FROM_LOOSE | NG_JOIN_TO_LOOSE | NG_JOIN_OTHER_LAYER);
    case PAINT_LOOSE_END:
        return has_link_with(from->doc, NG_JOIN_FROM_LOOSE | NG_JOIN_TO_LOOSE);
    case PAINT_SOLID:
        return layers[LAYER_OBSTACLES] && (has_obstacle || shapes->batches[GROUP_WALLS][MESH_BOX].count > 0);
    /* Not only while cells flash, or the legend would flicker. */
    case PAINT_CHANGED:
        return layers[LAYER_CHANGES] && (from->timeline->is_playing || is_editing_by_drag(from->pointer));
    default:
        return layers[LAYER_OBSTACLES] && has_obstacle;
    }
}

/* With solids on several layers, a tone that only one of them has is named for it. */
static bool is_one_layers_tone(const paint_usage *usage, paint which) {
    if (which < PAINT_SOLID || which > PAINT_LAST_SOLID || usage->layer_count < 2) return false;
    return which < PAINT_LAST_SOLID || usage->layer_count == SOLID_TONES;
}

static legend_entry entry_for(const picture_sources *from, const paint_usage *usage, paint which) {
    const document *doc = from->doc;
    legend_entry made = {.colour = colour_of(which)};
    bool is_reach = from->layers[LAYER_REACH] && (which == PAINT_FIELD_NEAR || which == PAINT_FIELD_FAR);
    if (is_reach)
        snprintf(made.meaning, sizeof made.meaning, "reached for %.4g", which == PAINT_FIELD_FAR ? doc->reach : 0);
    else if (is_one_layers_tone(usage, which))
        snprintf(made.meaning, sizeof made.meaning, "layer %s",
                 ng_scene_layer_name(scene_of(doc), usage->layers[which - PAINT_SOLID]));
    else
        snprintf(made.meaning, sizeof made.meaning, "%s", meaning_of(which));
    return made;
}

legend legend_make(const picture_sources *from, const shape_table *shapes, const paint_usage *usage) {
    legend made = {.count = 0};
    for (paint which = 0; from->layers[LAYER_LEGEND] && which < PAINT_COUNT; which++) {
        if (meaning_of(which) && is_in_picture(from, shapes, usage, which))
            made.entries[made.count++] = entry_for(from, usage, which);
    }
    return made;
}
