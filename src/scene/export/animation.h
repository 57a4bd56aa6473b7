/*
 * A simulation as an SVG that plays in a loop. A viewer that cannot play it shows how things stand at the end.
 */
#ifndef NG_EXPORT_ANIMATION_H
#define NG_EXPORT_ANIMATION_H

#include "scene/export/export.h"
#include "scene/simulation.h"

/* Starts the document with all that stays put, and then the obstacles that events add, move or remove. */
ng_status ng_animation_begin(exporter *to, const simulation *run);
void ng_animation_add_walker(exporter *to, const simulation *run, const walk *each, const char *name);

#endif
