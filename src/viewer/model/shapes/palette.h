/* The colours, and what each means. Hues that matter differ along blue and yellow or in lightness, never only as red
 * against green. */
#ifndef NG_VIEWER_MODEL_SHAPES_PALETTE_H
#define NG_VIEWER_MODEL_SHAPES_PALETTE_H

#include <stdint.h>

typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

/* cells.glsl knows those up to PAINT_FIELD_FAR by number. */
typedef enum paint {
    PAINT_WALKABLE,
    PAINT_BLOCKED,
    PAINT_OPEN,
    PAINT_CLOSED,
    PAINT_CHEAP,
    PAINT_COSTLY,
    PAINT_FIELD_NEAR,
    PAINT_FIELD_FAR,
    PAINT_START,
    PAINT_GOAL,
    PAINT_PATH,
    PAINT_OTHER_PATH,
    PAINT_LINE,
    PAINT_WALKER,
    PAINT_SECOND_GROUP, /* This and the next three tell a crowd's groups apart. */
    PAINT_THIRD_GROUP,
    PAINT_FOURTH_GROUP,
    PAINT_LAST_GROUP,
    PAINT_VELOCITY,
    PAINT_POLYGON,
    PAINT_LINK,
    PAINT_OTHER_LINK,
    PAINT_LOOSE_END,
    PAINT_SOLID, /* This and the next three tell layers apart. */
    PAINT_SECOND_SOLID,
    PAINT_THIRD_SOLID,
    PAINT_LAST_SOLID,
    PAINT_DYNAMIC,
    PAINT_NOT_BLOCKING,
    PAINT_CHANGED,
    PAINT_FLOOR,
    PAINT_INK,
    PAINT_COUNT
} paint;

enum { SOLID_TONES = PAINT_LAST_SOLID - PAINT_SOLID + 1 };

rgba colour_of(paint which);
rgba faded(paint which, float opacity);
/* Tinted nearly as much as the shaders tint the selected obstacle. */
rgba as_selected(rgba colour);
/* Much paler, for what is in the background. */
rgba as_faint(rgba colour);
/* For the legend; NULL for a colour that needs no entry. */
const char *meaning_of(paint which);

#endif
