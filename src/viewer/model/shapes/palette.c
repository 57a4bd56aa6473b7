#include "viewer/model/shapes/palette.h"

#include <stddef.h>

static const struct {
    rgba colour;
    const char *meaning;
} paints[PAINT_COUNT] = {
    [PAINT_WALKABLE] = {{236, 236, 231, 255}, "walkable"},
    [PAINT_BLOCKED] = {{214, 132, 124, 255}, "blocked cell"},
    [PAINT_OPEN] = {{74, 160, 224, 255}, "open set"},
    [PAINT_CLOSED] = {{178, 214, 240, 255}, "closed set"},
    [PAINT_CHEAP] = {{140, 214, 208, 255}, "cost under 1"},
    [PAINT_COSTLY] = {{158, 122, 66, 255}, "cost over 1"},
    [PAINT_FIELD_NEAR] = {{253, 236, 130, 255}, "field: near"},
    [PAINT_FIELD_FAR] = {{72, 88, 168, 255}, "field: far"},
    [PAINT_START] = {{0, 114, 220, 255}, "start"},
    [PAINT_GOAL] = {{206, 20, 60, 255}, "goal"},
    [PAINT_PATH] = {{255, 164, 0, 255}, "path nodes"},
    [PAINT_OTHER_PATH] = {{176, 160, 216, 255}, "other paths"},
    [PAINT_LINE] = {{36, 42, 60, 255}, "smoothed line"},
    [PAINT_WALKER] = {{0, 168, 132, 255}, "walker"},
    [PAINT_SECOND_GROUP] = {{226, 96, 40, 255}, NULL},
    [PAINT_THIRD_GROUP] = {{60, 120, 226, 255}, NULL},
    [PAINT_FOURTH_GROUP] = {{206, 110, 190, 255}, NULL},
    [PAINT_LAST_GROUP] = {{236, 196, 50, 255}, NULL},
    [PAINT_VELOCITY] = {{110, 30, 150, 255}, "velocity"},
    [PAINT_POLYGON] = {{24, 84, 150, 255}, "polygon"},
    [PAINT_LINK] = {{0, 150, 190, 255}, "link"},
    [PAINT_OTHER_LINK] = {{140, 144, 152, 255}, "link out of use"},
    [PAINT_LOOSE_END] = {{240, 30, 20, 255}, "loose end"},
    [PAINT_SOLID] = {{122, 142, 172, 255}, "obstacle"},
    [PAINT_SECOND_SOLID] = {{70, 122, 108, 255}, "obstacle"},
    [PAINT_THIRD_SOLID] = {{166, 192, 128, 255}, "obstacle"},
    [PAINT_LAST_SOLID] = {{122, 96, 128, 255}, "other layers"},
    [PAINT_DYNAMIC] = {{226, 200, 132, 255}, "dynamic"},
    [PAINT_NOT_BLOCKING] = {{150, 200, 176, 255}, "not blocking"},
    [PAINT_CHANGED] = {{255, 240, 60, 255}, "just changed"},
    [PAINT_FLOOR] = {{64, 72, 86, 255}, NULL},
    [PAINT_INK] = {{30, 36, 50, 255}, NULL},
};

rgba colour_of(paint which) {
    return paints[which].colour;
}

rgba faded(paint which, float opacity) {
    rgba colour = paints[which].colour;
    colour.a = (uint8_t)(255 * opacity);
    return colour;
}

static rgba mixed(rgba from, rgba to, float share) {
    return (rgba){(uint8_t)((float)from.r + share * (float)(to.r - from.r)),
                  (uint8_t)((float)from.g + share * (float)(to.g - from.g)),
                  (uint8_t)((float)from.b + share * (float)(to.b - from.b)), from.a};
}

rgba as_selected(rgba colour) {
    rgba made = mixed(colour, (rgba){115, 217, 255, 255}, 0.6f);
    if (made.a < 100) made.a = 100;
    return made;
}

rgba as_faint(rgba colour) {
    return mixed(colour, colour_of(PAINT_WALKABLE), 0.5f);
}

const char *meaning_of(paint which) {
    return paints[which].meaning;
}
