/* What the command line needs of the operating system. */
#ifndef NG_CLI_SYSTEM_H
#define NG_CLI_SYSTEM_H

#include "cli/arguments.h"

enum { MOST_THREADS = 1024 };

double now_ms(void);
int core_count(void);
/* Of the terminal that standard output goes to; 80 if it goes elsewhere. */
uint32_t terminal_columns(void);
/* `other` may be NULL. */
bool is_same_file(const char *file, const char *other);
/* Makes a closed pipe or a full quota a failed write, and has an interruption remove `file`, which may be NULL. */
void remove_when_interrupted(const char *file);
/* Returns only if the viewer cannot be started. `words` are the program's own, from its name on. */
ng_status start_viewer(char **words, ng_error *error);

/* A line on standard error that shows how far a long job is. It appears only on a terminal, and only after a moment. */
typedef struct progress {
    double next_ms;
    bool is_wanted, is_shown;
} progress;

progress begin_progress(bool output_is_terminal_too);
void show_progress(progress *self, const char *what, uint64_t done, uint64_t total);
void end_progress(progress *self);

#endif
