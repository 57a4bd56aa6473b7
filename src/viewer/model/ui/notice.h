/* A message that stays over the view for a few seconds. */
#ifndef NG_VIEWER_MODEL_UI_NOTICE_H
#define NG_VIEWER_MODEL_UI_NOTICE_H

#include "core/base/compiler.h"

#include <navgrid/base.h>

#include <stdbool.h>

typedef struct notice_state {
    char text[1024]; /* Empty when there is none. */
    bool is_fault;
    double seconds_left;
} notice_state;

void notice_show(notice_state *self, const char *format, ...) NG_PRINTF(2, 3);
/* Shows the error unless `status` is NG_OK, and returns whether it was. */
bool notice_check(notice_state *self, ng_status status, const ng_error *error);
void notice_clear(notice_state *self);
/* Whether it is still on show although its time is up. */
bool notice_has_expired(const notice_state *self);

#endif
