#include "scene/import/unity/level/archive.h"

#include "scene/import/unity/lists.h"

#define ZLIB_CONST
#include <zlib.h>

enum { DEFLATED = 8, LARGEST_FILE = 1 << 22 };

void ng_unity_unspell_archive(const char *spelt, text *bytes) {
    if (is_digit(*spelt))
        ng_unity_add_hex_bytes(bytes, spelt);
    else
        ng_text_add_base64(bytes, spelt);
}

static ng_status refuse(const source *archive) {
    return SOURCE_FAIL(archive, WHOLE_FILE, "the archive is cut off or damaged");
}

typedef struct zip_entry {
    uint64_t method, packed_size, size, header_at;
} zip_entry;

static ng_status extract(const source *archive, byte_reader in, zip_entry entry, text *content) {
    bytes_skip(&in, entry.header_at + 26);
    uint64_t name_length = bytes_take(&in, 2);
    bytes_skip(&in, name_length + bytes_take(&in, 2));
    const uint8_t *packed = in.bytes + in.at;
    bytes_skip(&in, entry.packed_size);
    if (in.is_overrun || entry.size > LARGEST_FILE) return refuse(archive);
    if (entry.method != DEFLATED) {
        ng_text_add_bytes(content, (const char *)packed, (size_t)entry.packed_size);
        return content->failed ? NG_OUT_OF_MEMORY(archive->error) : NG_OK;
    }
    if (!NG_RESERVE(content->allocator, *content, (size_t)entry.size + 1)) return NG_OUT_OF_MEMORY(archive->error);
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)entry.packed_size,
                       .next_out = (Bytef *)content->items,
                       .avail_out = (uInt)entry.size};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return NG_OUT_OF_MEMORY(archive->error);
    int result = inflate(&stream, Z_FINISH);
    content->count = stream.total_out;
    content->items[content->count] = '\0';
    inflateEnd(&stream);
    return result == Z_STREAM_END ? NG_OK : refuse(archive);
}

/* By the directory that follows the files. Its own end record is not needed, and is often cut short. */
ng_status ng_unity_unzip(const source *archive, const char *name, text *content) {
    static const char signature[] = "PK\1\2";
    const byte_reader whole = {.bytes = (const uint8_t *)archive->content.items, .end = archive->content.count};
    bool has_directory = false;
    for (size_t at = 0; at + strlen(signature) <= whole.end; at++) {
        if (memcmp(whole.bytes + at, signature, strlen(signature)) != 0) continue;
        has_directory = true;
        byte_reader in = whole;
        zip_entry entry;
        bytes_skip(&in, at + 10);
        entry.method = bytes_take(&in, 2);
        bytes_skip(&in, 8);
        entry.packed_size = bytes_take(&in, 4);
        entry.size = bytes_take(&in, 4);
        uint64_t name_length = bytes_take(&in, 2);
        bytes_skip(&in, 12);
        entry.header_at = bytes_take(&in, 4);
        const uint8_t *own_name = in.bytes + in.at;
        bytes_skip(&in, name_length);
        if (!in.is_overrun && name_length == strlen(name) && memcmp(own_name, name, strlen(name)) == 0)
            return extract(archive, whole, entry, content);
    }
    return has_directory ? NG_OK : refuse(archive);
}
