/* Nav2's keep-out and speed masks: ROS maps, each with its own origin and resolution, that are laid over the map. */
#ifndef NG_IMPORT_RASTER_MASKS_H
#define NG_IMPORT_RASTER_MASKS_H

#include "scene/import/loader.h"

/* `name` is relative to the file `naming`. */
ng_status ng_lay_mask(ng_scene *scene, mask_kind kind, const source *naming, const char *name);
/* Those that the caller names, which take the place of a scene file's own. */
ng_status ng_lay_given_masks(loader *self);

static inline const char *given_mask(const loader *self, mask_kind kind) {
    return kind == MASK_KEEPOUT ? self->options.keepout : self->options.speed_mask;
}

#endif
