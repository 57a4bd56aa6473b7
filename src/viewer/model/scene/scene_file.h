/* The file that the scene came from, and telling when it has changed. */
#ifndef NG_VIEWER_MODEL_SCENE_SCENE_FILE_H
#define NG_VIEWER_MODEL_SCENE_SCENE_FILE_H

#include <stdbool.h>
#include <stdint.h>

struct arguments;

enum { NAME_BYTES = 4096 };

/* Which file a name stands for, and which version of it. */
typedef struct file_stamp {
    bool exists; /* As a regular file. The other fields are set only then. */
    int64_t seconds, nanoseconds, size;
    uint64_t device, inode;
} file_stamp;

typedef struct scene_file {
    char name[NAME_BYTES];
    const struct arguments *flags; /* Applied again on reloading; NULL once they no longer belong to this file. */
    uint32_t frame;                /* NG_FRAME_*, for exports. */
    file_stamp stamp;              /* When it was last looked at. */
    uint64_t content_hash;         /* When it was last loaded or saved. */
    char node_radius[32], world_size[64]; /* As typed when it was found to lack them; laid over the flags. */
    bool is_import, has_comments;
    bool is_new;      /* There is no such file yet. The name is empty until one is given. */
    bool is_example;  /* It is never saved over. */
    char fault[1024]; /* Why it does not load at present; empty if it does. */
} scene_file;

file_stamp stamp_of(const char *name);
bool stamps_are_equal(file_stamp first, file_stamp second);
/* 0 unless it is a regular file that can be read. */
uint64_t content_hash_of(const char *name);
void scene_file_init(scene_file *self, const char *name, file_stamp stamp, const struct arguments *flags);
/* Whether `name` leads to this same file, however it is spelled. */
bool scene_file_is(const scene_file *self, const char *name);
/* Whether it exists, and holds other bytes than were loaded or saved. */
bool scene_file_has_changed(const scene_file *self);
/* Whether flags stand in for some of its content, which saving over it would lose. */
bool scene_file_is_overridden(const scene_file *self);

#endif
