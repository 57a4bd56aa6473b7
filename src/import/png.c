/* Checking a PNG's chunks. stb reads no checksum, so it would take a damaged image for another picture. */
#include "import/image.h"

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

ng_status ng_check_png(const source *from) {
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
        if (memcmp(type, "IEND", 4) == 0) return NG_OK;
        at += size + FRAMING;
    }
    return SOURCE_FAIL(from, WHOLE_FILE, "the image is cut off or damaged");
}
