/* Asserting that a call is refused, with a message that names the cause. The call writes to `error`. */
#ifndef TESTS_REFUSALS_H
#define TESTS_REFUSALS_H

#include "fixture.h"

static ng_error error;

#define REFUSED(call, status, mention) (assert_int_equal(call, status), check_mention(mention))
#define BAD(call, mention) REFUSED(call, NG_ERROR_ARGUMENT, mention)
/* The call sees `it`, a copy of `base` with the change made. */
#define WITH(base, change, call, mention)                                                                              \
    do {                                                                                                               \
        __typeof__(base) it = base;                                                                                    \
        change;                                                                                                        \
        BAD(call, mention);                                                                                            \
    } while (0)

static inline void check_mention(const char *mention) {
    if (!strstr(error.message, mention)) fail_msg("'%s' does not mention '%s'", error.message, mention);
}

#endif
