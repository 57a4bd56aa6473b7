/* A decoder for each format of image. Each reserves the map, and then puts every pixel. */
#ifndef NG_IMPORT_RASTER_DECODERS_H
#define NG_IMPORT_RASTER_DECODERS_H

#include "scene/import/raster/pixels.h"

ng_status ng_decode_png(const image_reader *image);
/* PBM, PGM and PPM. stb would read a cut-off or 16-bit PGM without complaint, and wrongly. */
ng_status ng_decode_netpbm(const image_reader *image);
ng_status ng_decode_jpeg(const image_reader *image);
ng_status ng_decode_bmp(const image_reader *image);
/* One that is not run-length encoded. */
ng_status ng_decode_plain_bmp(const image_reader *image, uint32_t pixels_offset, uint32_t bits_per_pixel);

#endif
