#include "viewer/model/ui/notice.h"

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_SECONDS 8

void notice_show(notice_state *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(self->text, sizeof self->text, format, values);
    va_end(values);
    self->is_fault = false;
    self->seconds_left = NOTICE_SECONDS;
}

bool notice_check(notice_state *self, ng_status status, const ng_error *error) {
    if (status == NG_OK) return true;
    notice_show(self, "%s", error->message);
    self->is_fault = true;
    return false;
}

void notice_clear(notice_state *self) {
    self->text[0] = '\0';
}

bool notice_has_expired(const notice_state *self) {
    return *self->text && self->seconds_left < 0;
}
