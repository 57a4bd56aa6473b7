/* Reading an image of any format, pixel by pixel. */
#ifndef NG_IMPORT_RASTER_IMAGE_H
#define NG_IMPORT_RASTER_IMAGE_H

#include "scene/import/raster/decoders.h"

ng_status ng_read_image(const image_reader *self);

#endif
