/* Through the wide calls, as the library cannot choose the code page of the program that it is in. */
#include "scene/io/system.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <windows.h>

enum { LONGEST_NAME = 2048, MOST_BYTES_A_UNIT = 3 };

typedef struct wide_name {
    wchar_t units[LONGEST_NAME];
} wide_name;

/* One that is too long comes out empty, and so names no file. */
static const wchar_t *widen(const char *name, wide_name *wide) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, name, -1, wide->units, LONGEST_NAME)) return wide->units;
    /* A program written against 1.0 gives names in its own code page. */
    return MultiByteToWideChar(CP_ACP, 0, name, -1, wide->units, LONGEST_NAME) ? wide->units : L"";
}

static void narrow(const wchar_t *wide, char *name, int size) {
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, name, size, NULL, NULL)) *name = '\0';
}

file_kind ng_file_kind(const char *file) {
    wide_name wide;
    struct _stat64 facts;
    if (_wstat64(widen(file, &wide), &facts) != 0) return FILE_ABSENT;
    if ((facts.st_mode & _S_IFMT) == _S_IFREG) return FILE_REGULAR;
    return (facts.st_mode & _S_IFMT) == _S_IFDIR ? FILE_FOLDER : FILE_OTHER;
}

bool ng_text_add_real_path(text *self, const char *file) {
    wide_name wide, whole;
    if (ng_file_kind(file) == FILE_ABSENT || !_wfullpath(whole.units, widen(file, &wide), LONGEST_NAME)) return false;
    char real[MOST_BYTES_A_UNIT * LONGEST_NAME];
    narrow(whole.units, real, sizeof real);
    for (const char *at = real; *at; at++) text_add_char(self, *at == '\\' ? '/' : *at);
    return true;
}

static HANDLE find_first(const char *folder, WIN32_FIND_DATAW *entry) {
    wide_name wide;
    char pattern[MOST_BYTES_A_UNIT * LONGEST_NAME];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    return FindFirstFileW(widen(pattern, &wide), entry);
}

ng_status ng_visit_folder(const char *folder, name_visitor *visit, void *context) {
    WIN32_FIND_DATAW entry;
    HANDLE listing = find_first(folder, &entry);
    if (listing == INVALID_HANDLE_VALUE) return NG_OK;
    ng_status status;
    do {
        char name[MOST_BYTES_A_UNIT * MAX_PATH];
        narrow(entry.cFileName, name, sizeof name);
        status = visit(context, name);
    } while (status == NG_OK && FindNextFileW(listing, &entry));
    FindClose(listing);
    return status;
}

FILE *ng_open_to_read(const char *file) {
    wide_name wide;
    return _wfopen(widen(file, &wide), L"rb");
}

FILE *ng_open_to_write(const char *file) {
    wide_name wide;
    return _wfopen(widen(file, &wide), L"wb");
}

FILE *ng_create_file(const char *file) {
    wide_name wide;
    int descriptor = _wopen(widen(file, &wide), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) return NULL;
    FILE *stream = _fdopen(descriptor, "wb");
    if (!stream) _close(descriptor);
    return stream;
}

FILE *ng_as_binary(FILE *stream) {
    _setmode(_fileno(stream), _O_BINARY);
    return stream;
}

int64_t ng_stream_size(FILE *stream) {
    struct _stat64 facts;
    return _fstat64(_fileno(stream), &facts) == 0 && (facts.st_mode & _S_IFMT) == _S_IFREG ? facts.st_size : -1;
}

bool ng_find_target(text *target, const char *file, FILE **open) {
    (void)open;
    if (!ng_text_add_real_path(target, file)) text_add(target, file);
    return !target->failed;
}

bool ng_is_writable(const char *file) {
    enum { WRITING = 2 };
    wide_name wide;
    return _waccess(widen(file, &wide), WRITING) == 0;
}

/* A new file inherits its rights from its folder. */
bool ng_take_over_rights(FILE *stream, const char *earlier) {
    (void)stream;
    (void)earlier;
    return true;
}

bool ng_store(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

bool ng_replace_file(const char *file, const char *target) {
    wide_name from, to;
    errno = EACCES;
    return MoveFileExW(widen(file, &from), widen(target, &to), MOVEFILE_REPLACE_EXISTING);
}

void ng_remove_file(const char *file) {
    wide_name wide;
    _wremove(widen(file, &wide));
}

long ng_process_number(void) {
    return (long)GetCurrentProcessId();
}

#endif
