/* A file in memory, and errors that point into it. Every reader gets its text from here, in one clean form. */
#ifndef NG_IO_SOURCE_H
#define NG_IO_SOURCE_H

#include "scene/io/bytes.h"
#include "scene/io/text.h"

/* Both count from 1; 0 is unknown. */
typedef struct spot {
    uint32_t line, column;
} spot;

#define WHOLE_FILE ((spot){0, 0})

typedef struct source {
    const char *name;
    text content;
    ng_error *error;
} source;

/* "-" is standard input. Free `content` even when this fails. */
ng_status ng_source_read(source *made, const char *file, const ng_allocator *allocator, ng_error *error);
/* Reads a regular file that another names. `path` holds its name for as long as `made` is in use. */
ng_status ng_source_read_beside(source *made, const source *naming, const char *name, text *path);
/* Refuses the note that Git LFS leaves in place of a file. */
ng_status ng_source_refuse_pointer(const source *self);
/*
 * Turns the content into UTF-8 with plain newlines and no byte-order mark. If `guessed` is not NULL, bytes that are no
 * Unicode are read as Windows-1252, and it tells whether they were.
 */
ng_status ng_source_decode(source *self, bool *guessed);

spot ng_source_spot(const source *self, size_t offset);
void ng_source_set_error(const source *self, spot at, ng_status status, const char *format, ...) NG_PRINTF(4, 5);
#define SOURCE_FAIL(self, at, ...) (ng_source_set_error(self, at, NG_ERROR_FORMAT, __VA_ARGS__), NG_ERROR_FORMAT)
#define SOURCE_LIMIT(self, at, ...) (ng_source_set_error(self, at, NG_ERROR_LIMIT, __VA_ARGS__), NG_ERROR_LIMIT)
/* Puts the file and place before the error of a call that knew neither. Returns `status`, or a file's kind of it. */
ng_status ng_source_blame(const source *self, spot at, ng_status status);

/* Of four bytes, which the caller has checked are there. */
static inline size_t source_little_endian_at(const source *self, size_t offset) {
    return (size_t)bits_at((const uint8_t *)self->content.items + offset, 4);
}

/* Cuts decoded content into lines and words, in place. */
typedef struct line_reader {
    const source *from;
    char *next_line, *line;
    char *rest, *word; /* What is left of the line, and the last word that was taken from it. */
    uint32_t number;
} line_reader;

/* NULL after the last. */
char *ng_next_line(line_reader *self);
/* Skips empty lines. Gives the first word of the next, or NULL after the last. */
char *ng_next_filled_line(line_reader *self);
/* NULL if only blanks are left on the line. */
char *ng_next_word(line_reader *self);
ng_status ng_next_number(line_reader *self, const char *what, double *value);
ng_status ng_next_whole_number(line_reader *self, const char *what, int32_t least, int32_t most, int32_t *value);
/* Drops blanks from both ends, the no-break space too. */
char *ng_trim(char *string);

static inline line_reader lines_of(source *self) {
    return (line_reader){.from = self, .next_line = self->content.items};
}

static inline spot word_spot(const line_reader *self) {
    return (spot){NG_MAX(self->number, 1), self->word ? (uint32_t)(self->word - self->line) + 1 : 1};
}

#endif
