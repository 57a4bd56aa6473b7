/* The viewer's C headers, as C++ sees them. The panel shows this state and calls these functions. */
#ifndef NG_VIEWER_PANEL_MODEL_H
#define NG_VIEWER_PANEL_MODEL_H

#include <cglm/types-struct.h>

extern "C" {
#include "viewer/input/actions.h"
#include "viewer/model/cut.h"
#include "viewer/model/dialog.h"
#include "viewer/model/edits.h"
#include "viewer/model/outliner.h"
#include "viewer/model/playback.h"
#include "viewer/model/sketch.h"
#include "viewer/model/wording.h"
}

#endif
