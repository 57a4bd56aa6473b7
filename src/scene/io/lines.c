/* Reading a source line by line and word by word. */
#include "scene/io/source.h"
#include "scene/io/spelling.h"

#include <navgrid/scene.h>

char *ng_next_line(line_reader *self) {
    if (!*self->next_line) return NULL;
    self->line = self->rest = self->word = self->next_line;
    self->next_line += strcspn(self->line, "\n");
    if (*self->next_line) *self->next_line++ = '\0';
    self->number++;
    return self->line;
}

char *ng_next_word(line_reader *self) {
    self->word = self->rest + strspn(self->rest, " \t");
    self->rest = self->word + strcspn(self->word, " \t");
    if (*self->rest) *self->rest++ = '\0';
    return *self->word ? self->word : NULL;
}

char *ng_next_filled_line(line_reader *self) {
    while (ng_next_line(self)) {
        if (ng_next_word(self)) return self->word;
    }
    return NULL;
}

ng_status ng_next_number(line_reader *self, const char *what, double *value) {
    if (!ng_next_word(self)) return SOURCE_FAIL(self->from, word_spot(self), "the line ends before its %s", what);
    if (ng_parse_number(self->word, value)) return NG_OK;
    return SOURCE_FAIL(self->from, word_spot(self), "%s must be a number, not '%.60s'", what, self->word);
}

ng_status ng_next_whole_number(line_reader *self, const char *what, int32_t least, int32_t most, int32_t *value) {
    double number;
    NG_TRY(ng_next_number(self, what, &number));
    if (number < least || number > most || number != (int32_t)number)
        return SOURCE_FAIL(self->from, word_spot(self), "%s must be a whole number from %d to %d, not %.60s", what,
                           least, most, self->word);
    *value = (int32_t)number;
    return NG_OK;
}

char *ng_trim(char *string) {
    static const char no_break_space[] = "\xc2\xa0";
    while (*string == ' ' || *string == '\t' || starts_with(string, no_break_space))
        string += *string == '\xc2' ? 2 : 1;
    for (char *end = string + strlen(string); end > string; *end = '\0') {
        if (end[-1] == ' ' || end[-1] == '\t')
            end--;
        else if (end - string >= 2 && starts_with(end - 2, no_break_space))
            end -= 2;
        else
            break;
    }
    return string;
}
