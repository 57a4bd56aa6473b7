#include "sandbox.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char sandbox[4096];
static size_t fixture_root_length;

void require(bool holds, const char *promise, const char *detail) {
    if (holds) return;
    fprintf(stderr, "broken promise: %s: %s\n", promise, detail);
    abort();
}

void write_file(const char *file, const void *bytes, size_t size) {
    FILE *stream = fopen(file, "wb");
    require(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0, "the sandbox is writable", file);
}

static int copy_entry(const char *file, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    if (place->level == 0) return 0;
    if (kind == FTW_D) return mkdir(file + fixture_root_length, 0700);
    static char content[1 << 16];
    FILE *stream = fopen(file, "rb");
    require(stream != NULL, "a fixture is readable", file);
    write_file(file + fixture_root_length, content, fread(content, 1, sizeof content, stream));
    fclose(stream);
    return 0;
}

static int remove_entry(const char *file, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(file);
}

static void remove_sandbox(void) {
    nftw(sandbox, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void enter_sandbox(const char *const *fixtures) {
    if (*sandbox) return;
    const char *parent = getenv("TMPDIR");
    snprintf(sandbox, sizeof sandbox, "%s/navgrid-test-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    require(mkdtemp(sandbox) && chdir(sandbox) == 0 && atexit(remove_sandbox) == 0, "there is a sandbox", sandbox);
    for (; *fixtures; fixtures++) {
        char folder[4096];
        fixture_root_length = (size_t)snprintf(folder, sizeof folder, "%s/%s", FIXTURES, *fixtures) + 1;
        require(nftw(folder, copy_entry, 8, FTW_PHYS) == 0, "the fixtures are copied", folder);
    }
}
