#include "viewer/model/scene/scene_file.h"

#include "cli/arguments.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

file_stamp stamp_of(const char *name) {
    struct stat facts;
    if (strcmp(name, "-") == 0 || stat(name, &facts) != 0 || !S_ISREG(facts.st_mode))
        return (file_stamp){.exists = false};
#ifdef __APPLE__
    int64_t nanoseconds = facts.st_mtimensec;
#else
    int64_t nanoseconds = facts.st_mtim.tv_nsec;
#endif
    /* A file system that gives no inode numbers cannot tell files apart. */
    return (file_stamp){.exists = facts.st_ino != 0,
                        .seconds = facts.st_mtime,
                        .nanoseconds = nanoseconds,
                        .size = facts.st_size,
                        .device = facts.st_dev,
                        .inode = facts.st_ino};
}

static bool is_same_file(file_stamp first, file_stamp second) {
    return first.exists && second.exists && first.inode == second.inode && first.device == second.device;
}

bool stamps_are_equal(file_stamp first, file_stamp second) {
    return is_same_file(first, second) && first.seconds == second.seconds && first.nanoseconds == second.nanoseconds &&
           first.size == second.size;
}

uint64_t content_hash_of(const char *name) {
    FILE *file = stamp_of(name).exists ? fopen(name, "rb") : NULL;
    if (!file) return 0;
    char block[1 << 16];
    uint64_t hash = 1;
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) hash = XXH64(block, size, hash);
    fclose(file);
    return hash;
}

void scene_file_init(scene_file *self, const char *name, file_stamp stamp, const arguments *flags) {
    /* Built aside, since `name` may be the one in `self`. */
    scene_file named = {.flags = flags, .frame = flags ? flags->frame : NG_FRAME_NAVGRID, .stamp = stamp};
    snprintf(named.name, sizeof named.name, "%s", name);
    *self = named;
}

bool scene_file_is(const scene_file *self, const char *name) {
    return is_same_file(stamp_of(self->name), stamp_of(name));
}

bool scene_file_has_changed(const scene_file *self) {
    return stamp_of(self->name).exists && content_hash_of(self->name) != self->content_hash;
}

static bool changes_only_the_view(int number) {
    return number == FLAG_FRAME || number == FLAG_AT || number == FLAG_SIZE || number == FLAG_TOP || number == FLAG_CUT;
}

bool scene_file_is_overridden(const scene_file *self) {
    for (int number = 0; self->flags && !self->is_new && number < MOST_FLAGS; number++) {
        if (self->flags->values[number] && !changes_only_the_view(number)) return true;
    }
    return false;
}
