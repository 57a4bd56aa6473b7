/* Drawing what the viewer has built, in a number of calls that grows only with the number of different meshes. */
#ifndef NG_VIEWER_DRAW_RENDERER_H
#define NG_VIEWER_DRAW_RENDERER_H

#include "viewer/draw/graphics.h"
#include "viewer/model/viewer.h"

ng_status renderer_create(renderer *made, ng_error *error);
/* While its context still exists. */
void renderer_free(renderer *self);
int32_t renderer_largest_texture(void);
/* Leaves the picture in `targets.resolved`. */
ng_status renderer_draw(renderer *self, viewer *shown, int width, int height, ng_error *error);
/* Copies the last picture to the window, from `left` pixels in. */
void renderer_present(const renderer *self, int left);
ng_status renderer_save(const renderer *self, const char *file, ng_error *error);

#endif
