/* The viewer's C headers, as C++ sees them. The panel shows this state and calls these functions. */
#ifndef NG_VIEWER_PANEL_MODEL_H
#define NG_VIEWER_PANEL_MODEL_H

#include <cglm/types-struct.h>

extern "C" {
#include "input/actions.h"
#include "model/cut.h"
#include "model/dialog.h"
#include "model/edits.h"
#include "model/outliner.h"
#include "model/playback.h"
#include "model/sketch.h"
#include "model/wording.h"
}

#endif
