/* The one table of flags, which the parser and the help both read. */
#ifndef NG_CLI_FLAGS_H
#define NG_CLI_FLAGS_H

#include "cli/arguments.h"

typedef struct flag_info {
    char name[32];      /* With its two dashes; empty past the last flag. */
    const char *values; /* "" for a switch. */
    const char *help;
    unsigned commands; /* 1 << command for each that takes it. */
} flag_info;

flag_info describe_flag(int number);
/* 1 << format for each that the command writes. */
unsigned formats_of(command which);

#endif
