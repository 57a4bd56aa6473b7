#include "scene/import/raster/image.h"

#include "scene/import/identify.h"
#include "scene/import/raster/decoders.h"

ng_status ng_read_image(const image_reader *self) {
    NG_TRY(ng_source_refuse_pointer(self->from));
    switch (ng_image_format(self->from)) {
    case IMAGE_PNG:
        return ng_decode_png(self);
    case IMAGE_NETPBM:
        return ng_decode_netpbm(self);
    case IMAGE_JPEG:
        return ng_decode_jpeg(self);
    case IMAGE_BMP:
        return ng_decode_bmp(self);
    default:
        return SOURCE_FAIL(self->from, WHOLE_FILE, "this is not a whole PNG, PGM, PBM, PPM, JPEG or BMP image");
    }
}
