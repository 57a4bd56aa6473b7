/* Checking a PNG before stb decodes it. stb reads no checksum, and unpacks any amount of data for any size of image. */
#include "import/raster/image.h"

#include <limits.h>
#include <stb_image.h>

uint32_t ng_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void fill_remainders(uint32_t remainders[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t value = byte;
        for (int bit = 0; bit < 8; bit++) value = value >> 1 ^ (value & 1 ? 0xedb88320 : 0);
        remainders[byte] = value;
    }
}

static uint32_t checksum(const uint32_t remainders[256], const uint8_t *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t at = 0; at < size; at++) sum = remainders[(sum ^ bytes[at]) & 0xff] ^ sum >> 8;
    return ~sum;
}

static ng_status gather_pixel_data(const source *from, text *packed) {
    enum { SIGNATURE = 8, FRAMING = 12, ANCILLARY = 0x20 };
    const uint8_t *bytes = (const uint8_t *)from->content.items;
    uint32_t remainders[256];
    fill_remainders(remainders);
    for (size_t at = SIGNATURE; at + FRAMING <= from->content.count;) {
        size_t size = ng_big_endian(bytes + at);
        const uint8_t *type = bytes + at + 4;
        if (size > from->content.count - at - FRAMING) break;
        if (!(*type & ANCILLARY) && checksum(remainders, type, 4 + size) != ng_big_endian(type + 4 + size))
            return SOURCE_FAIL(from, WHOLE_FILE, "the image is damaged: one of its checksums is wrong");
        if (memcmp(type, "IDAT", 4) == 0) ng_text_add_bytes(packed, (const char *)type + 4, size);
        if (memcmp(type, "IEND", 4) == 0) return packed->failed ? NG_OUT_OF_MEMORY(from->error) : NG_OK;
        at += size + FRAMING;
    }
    return SOURCE_FAIL(from, WHOLE_FILE, "the image is cut off or damaged");
}

/* Has room for interlacing, and for the padding that some writers leave. */
static int most_unpacked_bytes(const uint8_t *bytes) {
    enum { WIDTH = 16, HEIGHT = 20, DEPTH = 24, COLOUR_TYPE = 25, PADDING = 1 << 16 };
    static const uint8_t channels[8] = {1, 1, 3, 1, 2, 1, 4, 1};
    double row_bits =
        (double)ng_big_endian(bytes + WIDTH) * NG_MIN(bytes[DEPTH], 16) * channels[bytes[COLOUR_TYPE] & 7];
    return (int)fmin((row_bits / 8 + 4) * ng_big_endian(bytes + HEIGHT) + PADDING, INT_MAX);
}

static ng_status check_unpacked_size(const source *from, const text *packed) {
    int room = most_unpacked_bytes((const uint8_t *)from->content.items);
    char *unpacked = ng_allocate(packed->allocator, (size_t)room, 1);
    if (!unpacked) return NG_OUT_OF_MEMORY(from->error);
    bool fits = stbi_zlib_decode_buffer(unpacked, room, text_string(packed), (int)packed->count) >= 0;
    ng_release(packed->allocator, unpacked);
    return fits ? NG_OK : SOURCE_FAIL(from, WHOLE_FILE, "the image is damaged, or holds more data than it has pixels");
}

ng_status ng_check_png(const source *from) {
    text packed = {.allocator = from->content.allocator};
    ng_status status = gather_pixel_data(from, &packed);
    if (status == NG_OK) status = check_unpacked_size(from, &packed);
    ng_text_free(&packed);
    return status;
}
