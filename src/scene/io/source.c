#include "scene/io/source.h"

#include "scene/io/files.h"

#include <navgrid/scene.h>

#include <errno.h>
#include <stdio.h>

void ng_source_set_error(const source *self, spot at, ng_status status, const char *format, ...) {
    if (!self->error) return;
    char cause[sizeof self->error->message], place[32] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (at.line) snprintf(place, sizeof place, ":%u:%u", at.line, NG_MAX(at.column, 1));
    ng_set_error(self->error, status, "%s%s: %s", self->name, place, cause);
    self->error->line = at.line;
    self->error->column = at.column;
    /* The message quotes the file, which must not get to start a line or steer a terminal. */
    for (char *character = self->error->message; *character; character++) {
        if ((unsigned char)*character < ' ' || *character == 0x7f) *character = '?';
    }
}

ng_status ng_source_blame(const source *self, spot at, ng_status status) {
    if (status == NG_OK || status == NG_ERROR_MEMORY) return status;
    if (status == NG_ERROR_ARGUMENT) status = NG_ERROR_FORMAT;
    if (!self->error) return status;
    ng_error cause = *self->error;
    ng_source_set_error(self, at, status, "%s", cause.message);
    ng_blame(self->error, cause.field);
    return status;
}

spot ng_source_spot(const source *self, size_t offset) {
    spot at = {1, 1};
    for (size_t n = 0; n < NG_MIN(offset, self->content.count); n++) {
        char character = self->content.items[n];
        at = character == '\n' ? (spot){at.line + 1, 1} : (spot){at.line, at.column + ((character & 0xc0) != 0x80)};
    }
    return at;
}

static ng_status read_stream(source *self, FILE *stream) {
    int64_t known_size = ng_stream_size(stream);
    bool is_too_large = known_size > NG_MAX_FILE_BYTES;
    size_t expected = known_size > 0 && !is_too_large ? (size_t)known_size : 0;
    if (!NG_RESERVE(self->content.allocator, self->content, expected + 1)) return NG_OUT_OF_MEMORY(self->error);
    self->content.items[0] = '\0';
    char block[1 << 14];
    while (!is_too_large && !self->content.failed && !feof(stream) && !ferror(stream)) {
        size_t size = fread(block, 1, sizeof block, stream);
        is_too_large = self->content.count + size > NG_MAX_FILE_BYTES;
        if (!is_too_large) ng_text_add_bytes(&self->content, block, size);
    }
    if (is_too_large) return SOURCE_LIMIT(self, WHOLE_FILE, "the file is over the limit of 256 MiB");
    if (ferror(stream)) return NG_FAIL(self->error, NG_ERROR_IO, "cannot read %s: %s", self->name, strerror(errno));
    return self->content.failed ? NG_OUT_OF_MEMORY(self->error) : NG_OK;
}

ng_status ng_source_read(source *made, const char *file, const ng_allocator *allocator, ng_error *error) {
    bool is_standard_input = is_same_text(file, "-");
    *made = (source){is_standard_input ? "<standard input>" : file, {.allocator = allocator}, error};
    FILE *stream = is_standard_input ? ng_as_binary(stdin) : ng_open_to_read(file);
    if (!stream) return NG_FAIL(error, NG_ERROR_IO, "cannot read %s: %s", file, strerror(errno));
    ng_status status = read_stream(made, stream);
    if (!is_standard_input) fclose(stream);
    return status;
}

ng_status ng_source_read_beside(source *made, const source *naming, const char *name, text *path) {
    *made = (source){name, {.allocator = naming->content.allocator}, naming->error};
    ng_text_add_path_beside(path, naming->name, name);
    if (path->failed) return NG_OUT_OF_MEMORY(naming->error);
    /* A pipe or a terminal would wait for ever. */
    if (ng_file_kind(text_string(path)) == FILE_OTHER || is_same_text(text_string(path), "-"))
        return NG_FAIL(naming->error, NG_ERROR_IO, "cannot read %s: it is not a regular file", text_string(path));
    return ng_source_read(made, text_string(path), naming->content.allocator, naming->error);
}

ng_status ng_source_refuse_pointer(const source *self) {
    if (!starts_with(self->content.items, "version https://git-lfs")) return NG_OK;
    return SOURCE_FAIL(self, WHOLE_FILE,
                       "this is a Git LFS pointer, not the file itself; run 'git lfs pull' in its repository");
}

static ng_status adopt(source *self, text *converted) {
    text_add(converted, "");
    NG_SWAP(text, self->content, *converted);
    ng_text_free(converted);
    return self->content.failed ? NG_OUT_OF_MEMORY(self->error) : NG_OK;
}

static ng_status convert_utf16(source *self, int high_byte) {
    const uint8_t *bytes = (const uint8_t *)self->content.items;
    text converted = {.allocator = self->content.allocator};
    bool is_whole = self->content.count % 2 == 0;
    uint32_t lead = 0;
    for (size_t at = 0; is_whole && at < self->content.count; at += 2) {
        uint32_t unit = (uint32_t)bytes[at + high_byte] << 8 | bytes[at + !high_byte];
        is_whole = (unit >> 10 == 0x37) == (lead != 0);
        if (is_whole && unit >> 10 != 0x36)
            ng_text_add_code_point(&converted, lead ? 0x10000 + ((lead & 0x3ff) << 10 | (unit & 0x3ff)) : unit);
        lead = unit >> 10 == 0x36 ? unit : 0;
    }
    NG_TRY(adopt(self, &converted));
    return is_whole && !lead
               ? NG_OK
               : SOURCE_FAIL(self, ng_source_spot(self, SIZE_MAX), "the UTF-16 text is broken or cut off");
}

static ng_status convert_windows_1252(source *self) {
    static const uint16_t from_0x80[32] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                           0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                           0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                           0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    text converted = {.allocator = self->content.allocator};
    for (size_t at = 0; at < self->content.count; at++) {
        uint8_t byte = (uint8_t)self->content.items[at];
        ng_text_add_code_point(&converted, byte >> 5 == 4 ? from_0x80[byte - 0x80] : byte);
    }
    return adopt(self, &converted);
}

static void tidy_line_ends(text *content) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t kept = 0, from = 0;
    while (starts_with(content->items + from, byte_order_mark)) from += strlen(byte_order_mark);
    for (; from < content->count; from++) {
        char character = content->items[from];
        /* A file that was converted twice has two returns before each newline. */
        size_t returns = character == '\r' ? 1 + (content->items[from + 1] == '\r') : 0;
        if (returns && content->items[from + returns] == '\n') continue;
        content->items[kept++] = (char)(character == '\r' ? '\n' : character);
    }
    if (kept > 0 && content->items[kept - 1] == '\x1a') kept--;
    content->items[content->count = kept] = '\0';
}

ng_status ng_source_decode(source *self, bool *guessed) {
    const char *start = self->content.items;
    if (starts_with(start, "\x1f\x8b")) return SOURCE_FAIL(self, WHOLE_FILE, "this is packed by gzip; unpack it first");
    bool is_wide = self->content.count >= 2 &&
                   (starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff") || !start[0] != !start[1]);
    if (is_wide) NG_TRY(convert_utf16(self, start[0] == '\xff' || !start[1]));
    tidy_line_ends(&self->content);
    if (strlen(self->content.items) < self->content.count)
        return SOURCE_FAIL(self, ng_source_spot(self, strlen(self->content.items)),
                           "this is binary data, not UTF-8 or UTF-16 text");
    if (guessed) *guessed = false;
    for (const char *at = self->content.items; *at;) {
        uint32_t code;
        if ((unsigned char)*at < 0x80) {
            at++;
        } else if (!ng_next_code_point(&at, &code)) {
            if (!guessed)
                return SOURCE_FAIL(self, ng_source_spot(self, (size_t)(at - 1 - self->content.items)),
                                   "this is not UTF-8 text; save the file as UTF-8");
            *guessed = true;
            return convert_windows_1252(self);
        }
    }
    return NG_OK;
}
