#include "scene/import/unity/lists.h"
#include "scene/io/spelling.h"

#include <stdlib.h>

/* Over all of a project's lists. A row counts as a few numbers itself. */
#define MOST_LISTED 1e8
enum { NUMBERS_FOR_A_ROW = 3, LONGEST_PATH = 96, MOST_COLUMNS = 4 };

typedef struct known_list {
    const char *name; /* As simplify spells it. With two indices, the first picks a row. */
    bool is_of_script;
    size_t first_row;
    const char *columns[MOST_COLUMNS + 1];
} known_list;

static const known_list known[] = {
    {"walkableregions#", true, ROW_OF_REGIONS, {".terrainmask.bits", ".terrainpenalty"}},
    {"affectedagents#", true, ROW_OF_AGENT_TYPES, {""}},
    {"positions#", true, ROW_OF_POSITIONS, {".x", ".y", ".z"}},
    {"vertices#", true, ROW_OF_POSITIONS, {".x", ".y", ".z"}},
    {"faces#.indexes#", true, FIRST_ROW_OF_FACES, {""}},
    {"quads#.indices#", true, FIRST_ROW_OF_FACES, {""}},
    {"points#", false, 0, {".x", ".y"}},
    {"points.paths##", false, 0, {".x", ".y"}},
    {"poly.paths##", false, 0, {".x", ".y"}},
    {"compositepaths.paths##", false, 0, {".x", ".y"}},
    {"tiles#", false, 0, {".first.x", ".first.y", ".second.alltileflags", ".second.collidertype"}},
};

typedef struct simple_path {
    char name[LONGEST_PATH];
    double indices[2];
    size_t index_count;
    bool is_size; /* Its last index stands for the size of that list. */
} simple_path;

/* In lower case, with no underscores or m_ prefixes, and with # for each index. */
static simple_path simplify(const char *path) {
    static const char item[] = ".Array.data[";
    simple_path made = {.index_count = 0};
    size_t length = 0;
    for (const char *at = path; *at && length + 1 < LONGEST_PATH; at++) {
        made.is_size = is_same_text(at, ".Array.size");
        if (made.is_size || starts_with(at, item)) {
            made.name[length++] = '#';
            if (made.is_size) break;
            char *end;
            double index = (double)strtoull(at + strlen(item), &end, 10);
            if (made.index_count < NG_COUNT(made.indices)) made.indices[made.index_count++] = index;
            at = *end ? end : end - 1;
        } else if (*at != '_' && !(starts_with(at, "m_") && (at == path || at[-1] == '.'))) {
            made.name[length++] = lower_case(*at);
        }
    }
    return made;
}

bool ng_unity_key_has_list(const char *key) {
    simple_path simple = simplify(key);
    size_t length = strlen(simple.name);
    for (size_t n = 0; n < NG_COUNT(known); n++) {
        if (starts_with(known[n].name, simple.name) && strcspn(known[n].name, "#.") == length) return true;
    }
    return false;
}

static ng_status spend(unity_project *project, double numbers) {
    project->total_listed += fmax(numbers, 0);
    if (project->total_listed <= MOST_LISTED) return NG_OK;
    return NG_FAIL(project->error, NG_ERROR_LIMIT, "its lists hold more than the limit of %.0f numbers", MOST_LISTED);
}

static ng_status resize_row(unity_project *project, unity_row *row, double count) {
    NG_TRY(spend(project, count - (double)row->count));
    if (!NG_RESERVE(project->allocator, *row, (size_t)count)) return NG_OUT_OF_MEMORY(project->error);
    while (row->count < (size_t)count) row->items[row->count++] = 0;
    row->count = (size_t)count;
    return NG_OK;
}

static ng_status resize_lists(unity_project *project, unity_lists *own, double count) {
    NG_TRY(spend(project, NUMBERS_FOR_A_ROW * (count - (double)own->rows.count)));
    size_t wanted = (size_t)count;
    while (own->rows.count < wanted) {
        if (!NG_APPEND(project->allocator, own->rows, (unity_row){0})) return NG_OUT_OF_MEMORY(project->error);
    }
    while (own->rows.count > wanted) ng_release(project->allocator, own->rows.items[--own->rows.count].items);
    return NG_OK;
}

/* Gives the object lists that no other shares. */
static ng_status take_lists(unity_project *project, unity_object *object) {
    const unity_object before = *object;
    if (before.lists != NO_OBJECT && project->lists.items[before.lists].edition == project->edition) return NG_OK;
    if (!NG_APPEND(project->allocator, project->lists, (unity_lists){.edition = project->edition, .mesh = NO_OBJECT}))
        return NG_OUT_OF_MEMORY(project->error);
    object->lists = (uint32_t)project->lists.count - 1;
    unity_lists *own = &project->lists.items[object->lists];
    NG_TRY(resize_lists(project, own, (double)unity_row_count(project, &before)));
    for (size_t n = 0; n < own->rows.count; n++) {
        unity_row shared = unity_row_of(project, &before, n);
        NG_TRY(resize_row(project, &own->rows.items[n], (double)shared.count));
        if (shared.count > 0) memcpy(own->rows.items[n].items, shared.items, shared.count * sizeof *shared.items);
    }
    return NG_OK;
}

static ng_status take_row(unity_project *project, unity_object *object, double number, unity_row **row) {
    NG_TRY(take_lists(project, object));
    unity_lists *own = &project->lists.items[object->lists];
    if (number >= (double)own->rows.count) NG_TRY(resize_lists(project, own, number + 1));
    *row = &own->rows.items[(size_t)number];
    return NG_OK;
}

int64_t ng_unity_hex_number(const char *digits, size_t byte_count) {
    int64_t number = 0;
    for (size_t n = 0; n < 2 * byte_count; n++) {
        int digit = hex_value(digits[n]);
        if (digit < 0) return -1;
        number |= (int64_t)digit << 4 * (n ^ 1);
    }
    return number;
}

void ng_unity_add_hex_bytes(text *bytes, const char *digits) {
    for (int64_t byte; (byte = ng_unity_hex_number(digits, 1)) >= 0; digits += 2) text_add_char(bytes, (char)byte);
}

/* A list of 32-bit numbers is written as one string. */
static ng_status set_from_hex(unity_project *project, unity_row *row, const char *digits) {
    size_t count = (strlen(digits) + 7) / 8;
    NG_TRY(resize_row(project, row, (double)count));
    for (size_t n = 0; n < count; n++) row->items[n] = (double)ng_unity_hex_number(digits + 8 * n, 4);
    return NG_OK;
}

static ng_status set_in_list(unity_project *project, unity_object *object, const known_list *list,
                             const simple_path *path, const char *value) {
    size_t length = strlen(list->name);
    size_t outer_length = strcspn(list->name, "#") + 1;
    bool is_nested = outer_length < length;
    double row_number = (double)list->first_row + (is_nested ? path->indices[0] : 0);
    double number = NAN;
    ng_parse_number(value, &number);
    size_t width = 1;
    while (list->columns[width]) width++;
    unity_row *row;
    if (is_nested && path->is_size && strlen(path->name) == outer_length) {
        NG_TRY(take_lists(project, object));
        return resize_lists(project, &project->lists.items[object->lists], (double)list->first_row + fmax(number, 0));
    }
    if (!*list->columns[0] && strlen(path->name) == length - 1 && starts_with(list->name, path->name)) {
        NG_TRY(take_row(project, object, row_number, &row));
        return set_from_hex(project, row, value);
    }
    if (!starts_with(path->name, list->name)) return NG_OK;
    if (path->is_size && !path->name[length]) {
        NG_TRY(take_row(project, object, row_number, &row));
        return resize_row(project, row, (double)width * floor(fmax(number, 0)));
    }
    for (size_t column = 0; column < width; column++) {
        if (!is_same_text(path->name + length, list->columns[column])) continue;
        double first = (double)width * path->indices[is_nested];
        NG_TRY(take_row(project, object, row_number, &row));
        if (first + (double)width > (double)row->count) NG_TRY(resize_row(project, row, first + (double)width));
        row->items[(size_t)first + column] = number;
    }
    return NG_OK;
}

ng_status ng_unity_set_listed(unity_project *project, unity_object *object, const char *path, const char *value) {
    simple_path simple = simplify(path);
    for (const known_list *list = known; list < known + NG_COUNT(known); list++) {
        size_t length = strcspn(list->name, "#");
        if (list->is_of_script == (object->class_id == SCRIPT) && strncmp(simple.name, list->name, length) == 0 &&
            (simple.name[length] == '#' || !simple.name[length]))
            return set_in_list(project, object, list, &simple, value);
    }
    return NG_OK;
}
