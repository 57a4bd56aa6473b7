#include "model/scene/scene_file.h"

#include "arguments.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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

void scene_file_init(scene_file *self, const char *name, file_stamp stamp, const arguments *flags) {
    /* Built aside, since `name` may be the one in `self`. */
    scene_file named = {.flags = flags, .stamp = stamp};
    snprintf(named.name, sizeof named.name, "%s", name);
    named.has_other_paths = flags && (flags->values[FLAG_START] || flags->values[FLAG_QUERIES]);
    *self = named;
}

bool scene_file_is(const scene_file *self, const char *name) {
    return is_same_file(stamp_of(self->name), stamp_of(name));
}
