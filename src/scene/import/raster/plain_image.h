/* An image on its own as a map: dark pixels block. */
#ifndef NG_IMPORT_RASTER_PLAIN_IMAGE_H
#define NG_IMPORT_RASTER_PLAIN_IMAGE_H

#include "scene/import/loader.h"

ng_status ng_read_plain_image(loader *self, source *from);

#endif
