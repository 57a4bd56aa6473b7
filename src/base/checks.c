/* Checking arguments, and saying what is wrong with them. */
#include "base/base.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void ng_set_error(ng_error *error, ng_status status, const char *format, ...) {
    if (!error) return;
    error->status = status;
    error->line = error->column = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void ng_explain_range(double value, double low, double high, const char *name, ng_error *error) {
    if (high >= NG_MAX_LENGTH / 2 && !(value > high))
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be at least %g, not %g", name, low, value);
    else
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be from %g to %g, not %g", name, low, high, value);
}

void ng_explain_positive(double value, double high, const char *name, ng_error *error) {
    if (value > high)
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be at most %g, not %g", name, high, value);
    else
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be greater than 0, not %g", name, value);
}

void ng_explain_point(ng_vec3 point, double limit, const char *name, ng_error *error) {
    if (isfinite(point.x) && isfinite(point.y) && isfinite(point.z))
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be within %g of zero on every axis", name, limit);
    else
        ng_set_error(error, NG_ERROR_ARGUMENT, "%s must be finite, not (%g, %g, %g)", name, point.x, point.y, point.z);
}

ng_status ng_struct_import(void *ours, size_t our_size, const void *theirs, const char *name, ng_error *error) {
    enum { SMALLEST = 8, LARGEST = 4096 };
    if (!theirs) return NG_FAIL(error, NG_ERROR_ARGUMENT, "%s is null", name);
    uint32_t their_size;
    memcpy(&their_size, theirs, sizeof their_size);
    if (their_size < SMALLEST || their_size > LARGEST || their_size % sizeof(void *) != 0)
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "%s.struct_size is %u; call its init function first", name,
                       their_size);
    for (size_t at = our_size; at < their_size; at++) {
        if (((const unsigned char *)theirs)[at] != 0)
            return NG_FAIL(error, NG_ERROR_ARGUMENT, "%s sets a field at byte %u, which this version does not know",
                           name, (unsigned)at);
    }
    size_t skipped = sizeof their_size;
    memcpy((char *)ours + skipped, (const char *)theirs + skipped, NG_MIN(our_size, their_size) - skipped);
    return NG_OK;
}

void ng_struct_export(void *theirs, size_t their_size, const void *ours, size_t our_size) {
    uint32_t struct_size = (uint32_t)their_size;
    if (!theirs || their_size < sizeof struct_size) return;
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, NG_MIN(our_size, their_size));
    memcpy(theirs, &struct_size, sizeof struct_size);
}
