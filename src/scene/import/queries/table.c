#include "scene/import/queries/table.h"

#include "scene/io/spelling.h"

#include <stdio.h>

#define DEGREE_SIGN "\xc2\xb0"
#define FULL_WIDTH_OPENING "\xef\xbc\x88"
#define FULL_WIDTH_CLOSING "\xef\xbc\x89"

/* In lower case, with '|' before and after each. */
typedef struct named_unit {
    const char *names;
    unit size;
} named_unit;

static const named_unit lengths[] = {{"||m|metre|metres|meter|meters|unit|units|world units|", {1, 1}},
                                     {"|mm|millimetre|millimetres|millimeter|millimeters|", {1, 1000}},
                                     {"|cm|centimetre|centimetres|centimeter|centimeters|", {1, 100}},
                                     {"|km|kilometre|kilometres|kilometer|kilometers|", {1000, 1}},
                                     {"|in|inch|inches|", {254, 10000}},
                                     {"|ft|foot|feet|", {3048, 10000}},
                                     {"|yd|yard|yards|", {9144, 10000}}};
static const named_unit cells[] = {{"|px|pixel|pixels|cell|cells|", {1, 1}}};
static const named_unit angles[] = {{"||rad|radian|radians|", {1, 1}},
                                    {"|deg|degree|degrees|" DEGREE_SIGN "|", {NG_PI, 180}}};

/* Where the unit begins, with its bracket; NULL if the heading has none. */
static const char *unit_in(const char *heading) {
    const char *found = strpbrk(heading, "([");
    if (!found) found = strstr(heading, FULL_WIDTH_OPENING);
    return found ? found : strstr(heading, DEGREE_SIGN);
}

static void copy_name_of_unit(const char *heading, char *name, size_t size) {
    const char *first = unit_in(heading) ? unit_in(heading) : "";
    first += starts_with(first, FULL_WIDTH_OPENING) ? strlen(FULL_WIDTH_OPENING) : strspn(first, "([");
    snprintf(name, size, "%.*s", (int)strcspn(first, ".)]"), first);
    char *closing = strstr(name, FULL_WIDTH_CLOSING);
    if (closing) *closing = '\0';
    for (char *at = name; *at; at++) *at = lower_case(*at);
}

static bool find_unit(const char *heading, const named_unit *known, size_t count, unit *found) {
    char inside[32], wanted[sizeof inside + 2];
    copy_name_of_unit(heading, inside, sizeof inside);
    const char *name = ng_trim(inside);
    snprintf(wanted, sizeof wanted, "|%s|", starts_with(name, "in ") ? name + 3 : name);
    for (size_t n = 0; n < count; n++) {
        if (!strstr(known[n].names, wanted)) continue;
        *found = known[n].size;
        return true;
    }
    return false;
}

/* A scene file or an image may be in any unit. */
static bool is_in_metres(const ng_scene *scene) {
    bool is_on_ros_map = scene->map.tiles.count > 0 && scene->map.source == NG_SOURCE_ROS;
    return is_on_ros_map || scene->source == NG_SOURCE_MODEL || scene->source == NG_SOURCE_UNITY;
}

static bool is_in_cells(const ng_scene *scene) {
    return scene_cell_size(scene) == 1 && scene->world.origin.x == 0 && scene->world.origin.z == 0;
}

/* A heading with no brackets is in the world's units, or in radians. The error names neither file nor line. */
static ng_status length_unit(const ng_scene *scene, const char *heading, unit *found, ng_error *error) {
    if (is_in_cells(scene) && find_unit(heading, cells, NG_COUNT(cells), found)) return NG_OK;
    if (!find_unit(heading, lengths, NG_COUNT(lengths), found))
        return NG_FAIL(error, NG_ERROR_ARGUMENT,
                       "the unit in '%.60s' is none of m, mm, cm, km, in, ft and yd; give the numbers in the world's "
                       "own units, and take the brackets out of the heading",
                       heading);
    if (!needs_converting(*found) || is_in_metres(scene)) return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT,
                   "'%.60s' cannot be converted, since this world does not say what its unit is; give the numbers in "
                   "the world's own units, and take the brackets out of the heading",
                   heading);
}

static ng_status angle_unit(const char *heading, unit *found, ng_error *error) {
    if (find_unit(heading, angles, NG_COUNT(angles), found)) return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT, "the unit in '%.60s' is neither rad nor deg", heading);
}

enum { START_X, START_Y, START_Z, START_YAW, GOAL_X, GOAL_Y, GOAL_Z, GOAL_YAW, NAME, COLUMN_KINDS };
static const char *const column_names[COLUMN_KINDS] = {"start_x", "start_y", "start_z",  "start_yaw", "goal_x",
                                                       "goal_y",  "goal_z",  "goal_yaw", "name"};
enum { MOST_COLUMNS = 256, MOST_TITLE_ROWS = 100, ABSENT = -1 };

typedef struct cell {
    size_t start; /* In `strings`. */
    spot at;
    bool is_quoted;
} cell;

/* Where a point or a comma is first seen in a number. */
typedef struct mark_uses {
    spot sure;   /* As a decimal mark. */
    spot unsure; /* Where it may group thousands. */
} mark_uses;

typedef struct sheet {
    const source *from;
    const char *next;
    spot at;
    char delimiter;
    text strings; /* Of the current row. */
    cell cells[MOST_COLUMNS];
    int cell_count;
    bool is_broken; /* By a quote that is never closed, or by too many cells. */
    int columns[COLUMN_KINDS], header_width;
    unit units[COLUMN_KINDS];
    mark_uses points, commas;
} sheet;

static char take(sheet *self) {
    char character = *self->next++;
    self->at = character == '\n' ? (spot){self->at.line + 1, 1}
                                 : (spot){self->at.line, self->at.column + ((character & 0xc0) != 0x80)};
    return character;
}

static void read_cell(sheet *self) {
    while (*self->next == ' ') take(self);
    self->is_broken = self->is_broken || self->cell_count == MOST_COLUMNS;
    bool in_quotes = *self->next == '"';
    if (!self->is_broken) self->cells[self->cell_count++] = (cell){self->strings.count, self->at, in_quotes};
    if (in_quotes) take(self);
    while (*self->next && (in_quotes || (*self->next != self->delimiter && *self->next != '\n'))) {
        char character = take(self);
        bool closes = in_quotes && character == '"' && !(*self->next == '"' && take(self));
        in_quotes = in_quotes && !closes;
        if (!closes) text_add_char(&self->strings, character);
    }
    self->is_broken = self->is_broken || in_quotes;
    text_add_char(&self->strings, '\0');
}

/* False at the end of the file. */
static bool read_row(sheet *self) {
    self->strings.count = 0;
    self->cell_count = 0;
    self->is_broken = false;
    if (!*self->next) return false;
    do read_cell(self);
    while (*self->next && take(self) == self->delimiter);
    return !self->strings.failed;
}

static char *cell_text(const sheet *self, int column) {
    bool exists = column >= 0 && column < self->cell_count;
    return exists ? ng_trim(self->strings.items + self->cells[column].start)
                  : self->strings.items + self->strings.count;
}

/* "Start X", "startX" and "start_x (m)" are all start_x. */
static bool names_column(const char *heading, const char *name) {
    for (const char *end = unit_in(heading);; heading++) {
        bool is_end = !*heading || heading == end;
        name += *name == '_';
        if (is_end) return !*name;
        bool counts = is_digit(*heading) || (lower_case(*heading) >= 'a' && lower_case(*heading) <= 'z');
        if (counts && lower_case(*heading) != *name++) return false;
    }
}

static int kind_of_heading(const char *heading) {
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        if (names_column(heading, column_names[kind])) return kind;
    }
    return ABSENT;
}

static bool row_is_header(const sheet *self) {
    int coordinates = 0;
    for (int column = 0; column < self->cell_count; column++) {
        int kind = kind_of_heading(cell_text(self, column));
        coordinates += kind != ABSENT && kind != NAME;
    }
    return coordinates >= 2;
}

/* The header is the first line that some delimiter cuts into known headings. That also settles the delimiter. */
static ng_status find_header(sheet *self) {
    const char *line = self->next;
    for (uint32_t number = 1; *line && number <= MOST_TITLE_ROWS; number++) {
        for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
            self->next = line;
            self->at = (spot){number, 1};
            self->delimiter = *delimiter;
            if (read_row(self) && row_is_header(self)) return NG_OK;
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    if (self->strings.failed) return NG_OUT_OF_MEMORY(self->from->error);
    return SOURCE_FAIL(
        self->from, ((spot){1, 1}),
        "no header row: it needs start_x, start_z, goal_x and goal_z, with commas, semicolons or tabs between them");
}

static ng_status check_columns(const sheet *self, uint32_t frame, bool names_flags) {
    spot at = self->cells[0].at;
    for (int end = START_X; end <= GOAL_X; end += GOAL_X) {
        const int *columns = self->columns + end;
        int second = frame == NG_FRAME_ROS ? START_Y : START_Z, foreign = frame == NG_FRAME_ROS ? START_Z : START_YAW;
        const char *hint = frame == NG_FRAME_ROS ? "; in the ros frame the columns are x, y and yaw"
                           : names_flags         ? "; y is up, so for a robot's x, y and yaw use --frame ros"
                                                 : "; y is up, so for a robot's x, y and yaw use the ros frame";
        if (columns[START_X] == ABSENT)
            return SOURCE_FAIL(self->from, at, "the header has no column %s", column_names[end]);
        if (columns[second] == ABSENT)
            return SOURCE_FAIL(self->from, at, "the header has no column %s%s", column_names[end + second], hint);
        if (columns[foreign] != ABSENT)
            return SOURCE_FAIL(self->from, self->cells[columns[foreign]].at, "%s does not belong here%s",
                               column_names[end + foreign], hint);
    }
    return NG_OK;
}

static bool is_length(int kind) {
    return kind != START_YAW && kind != GOAL_YAW && kind != NAME;
}

static ng_status read_unit(const sheet *self, const ng_scene *scene, int kind, unit *found) {
    const char *heading = kind == NAME ? "" : cell_text(self, self->columns[kind]);
    ng_error *error = self->from->error;
    return ng_source_blame(self->from, self->cells[self->columns[kind]].at,
                           is_length(kind) ? length_unit(scene, heading, found, error)
                                           : angle_unit(heading, found, error));
}

/* A unit on some headings may or may not be meant for the others. */
static ng_status check_units(const sheet *self) {
    int converted = ABSENT, bare = ABSENT;
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        if (!is_length(kind) || self->columns[kind] == ABSENT) continue;
        if (needs_converting(self->units[kind])) converted = self->columns[kind];
        if (!unit_in(cell_text(self, self->columns[kind]))) bare = self->columns[kind];
    }
    if (converted == ABSENT || bare == ABSENT) return NG_OK;
    return SOURCE_FAIL(self->from, self->cells[bare].at, "'%.60s' needs a unit too, since '%.60s' has one",
                       cell_text(self, bare), cell_text(self, converted));
}

static ng_status read_header(sheet *self, ng_scene *scene, uint32_t frame) {
    NG_TRY(find_header(self));
    for (int kind = 0; kind < COLUMN_KINDS; kind++) self->columns[kind] = ABSENT;
    for (int column = 0; column < self->cell_count; column++) {
        const char *heading = cell_text(self, column);
        int kind = kind_of_heading(heading);
        if (*heading) self->header_width = column + 1;
        if (kind == ABSENT && *heading)
            NG_TRY(ng_scene_warn(scene, self->from->error, "%s:%u: the column '%.60s' is not used", self->from->name,
                                 self->cells[column].at.line, heading));
        if (kind == ABSENT) continue;
        if (self->columns[kind] != ABSENT)
            return SOURCE_FAIL(self->from, self->cells[column].at, "there are two columns for %s", column_names[kind]);
        self->columns[kind] = column;
        NG_TRY(read_unit(self, scene, kind, &self->units[kind]));
    }
    NG_TRY(check_columns(self, frame, scene->names_flags));
    return check_units(self);
}

/* Such as 1,234 or 12.500. */
static bool may_group_thousands(const char *number, const char *mark) {
    number += *number == '-' || *number == '+';
    return mark > number && mark - number <= 3 && *number != '0' && strlen(mark + 1) == 3 &&
           strspn(mark + 1, "0123456789") == 3;
}

static ng_status read_number(sheet *self, int kind, double *value) {
    int column = self->columns[kind];
    char *spelt = cell_text(self, column), *mark = strpbrk(spelt, ".,");
    spot at = self->cells[NG_MIN(NG_MAX(column, 0), self->cell_count - 1)].at;
    if (!*spelt) return SOURCE_FAIL(self->from, at, "%s is empty", column_names[kind]);
    char shown[64];
    snprintf(shown, sizeof shown, "%s", spelt);
    if (mark) {
        mark_uses *uses = *mark == ',' ? &self->commas : &self->points;
        spot *first = may_group_thousands(spelt, mark) ? &uses->unsure : &uses->sure;
        if (!first->line) *first = at;
        *mark = '.';
    }
    if (!ng_parse_number(spelt, value))
        return SOURCE_FAIL(self->from, at, "%s must be a plain number, not '%s'", column_names[kind], shown);
    *value = *value * self->units[kind].amount / self->units[kind].count;
    return NG_OK;
}

/* Leaves `value` alone if the column is absent or the cell empty. */
static ng_status read_optional(sheet *self, int kind, double *value) {
    return *cell_text(self, self->columns[kind]) ? read_number(self, kind, value) : NG_OK;
}

static ng_status read_point(sheet *self, int end, uint32_t frame, ng_vec3 *point, double *yaw) {
    NG_TRY(read_number(self, end, &point->x));
    NG_TRY(read_number(self, end + (frame == NG_FRAME_ROS ? START_Y : START_Z), &point->z));
    return frame == NG_FRAME_ROS ? read_optional(self, end + START_YAW, yaw)
                                 : read_optional(self, end + START_Y, &point->y);
}

static bool lacks_height(const sheet *self, const ng_scene *scene, int y_kind, uint32_t frame) {
    return scene->world.ground && (frame == NG_FRAME_ROS || !*cell_text(self, self->columns[y_kind]));
}

/* Files that were joined repeat their header, which is harmless only if the columns stay as they were. */
static ng_status check_repeated_header(const sheet *self, const ng_scene *scene) {
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        if (self->columns[kind] == ABSENT) continue;
        unit repeated;
        bool is_in_place = kind_of_heading(cell_text(self, self->columns[kind])) == kind;
        if (is_in_place) NG_TRY(read_unit(self, scene, kind, &repeated));
        if (!is_in_place || !is_same_unit(repeated, self->units[kind]))
            return SOURCE_FAIL(
                self->from, self->cells[0].at,
                "this second header has other columns or units than the first; give the table one header");
    }
    return NG_OK;
}

static ng_status warn_of_total(const sheet *self, ng_scene *scene, const char *name) {
    if (!is_same_in_any_case(name, "total") && !is_same_in_any_case(name, "sum")) return NG_OK;
    return ng_scene_warn(scene, self->from->error, "%s:%u: the row '%s' is taken for a query; remove it if it is none",
                         self->from->name, self->cells[0].at.line, name);
}

/* `filled` counts the cells up to the last that is not empty. */
static bool row_is_comment(const sheet *self, int filled) {
    const char *first = cell_text(self, 0);
    if (*first != '#') return false;
    if (filled == 1) return true;
    bool is_spreadsheet_error = first[1] >= 'A' && first[1] <= 'Z' && filled >= 4; /* Such as #N/A. */
    return !self->cells[0].is_quoted && self->columns[NAME] != 0 && !is_spreadsheet_error;
}

/* In a column of ids or notes, a '#' may as well be the start of a value. */
static ng_status warn_of_doubtful_comment(const sheet *self, ng_scene *scene, int filled) {
    if (filled < self->header_width) return NG_OK;
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        if (self->columns[kind] == 0) return NG_OK;
    }
    return ng_scene_warn(
        scene, self->from->error,
        "%s:%u: this row starts with # and is skipped as a comment; put its first cell in quotes if it is a query",
        self->from->name, self->cells[0].at.line);
}

static ng_status add_row(sheet *self, ng_scene *scene, uint32_t frame) {
    if (self->is_broken)
        return SOURCE_FAIL(self->from, self->cells[0].at, "this row has a quote that is never closed, or over %d cells",
                           MOST_COLUMNS);
    int filled = 0;
    for (int column = 0; column < self->cell_count; column++) filled = *cell_text(self, column) ? column + 1 : filled;
    if (filled == 0) return NG_OK;
    if (row_is_comment(self, filled)) return warn_of_doubtful_comment(self, scene, filled);
    if (row_is_header(self)) return check_repeated_header(self, scene);
    if (filled > self->header_width)
        return SOURCE_FAIL(self->from, self->cells[self->header_width].at, "this row has more cells than the header%s",
                           self->delimiter == ',' ? "; decimal commas need semicolons between the cells" : "");
    ng_scene_path path;
    double start_yaw = NAN, goal_yaw = NAN;
    ng_scene_path_init(&path, sizeof path);
    NG_TRY(read_point(self, START_X, frame, &path.start, &start_yaw));
    NG_TRY(read_point(self, GOAL_X, frame, &path.goal, &goal_yaw));
    if (!isnan(goal_yaw)) {
        path.flags = NG_SCENE_PATH_GOAL_HEADING;
        path.goal_heading = heading_of_yaw(goal_yaw);
    }
    if (lacks_height(self, scene, START_Y, frame)) path.flags |= NG_SCENE_PATH_START_ON_LOWEST;
    if (lacks_height(self, scene, GOAL_Y, frame)) path.flags |= NG_SCENE_PATH_GOAL_ON_LOWEST;
    const char *name = cell_text(self, self->columns[NAME]);
    NG_TRY(warn_of_total(self, scene, name));
    return ng_source_blame(self->from, self->cells[0].at,
                           ng_scene_add_path(scene, *name ? name : NULL, &path, self->from->error));
}

/* Every mark has been read as a decimal one. That is right only if the table as a whole leaves no doubt. */
static ng_status check_decimal_marks(const sheet *self) {
    mark_uses points = self->points, commas = self->commas;
    bool has_commas = commas.sure.line || commas.unsure.line;
    if (commas.unsure.line && !commas.sure.line && (self->delimiter != ';' || points.sure.line))
        return SOURCE_FAIL(self->from, commas.unsure,
                           "this comma may be a decimal mark or may group thousands; write the number with a decimal "
                           "point and no grouping");
    if (points.unsure.line && !points.sure.line && (has_commas || self->delimiter == ';'))
        return SOURCE_FAIL(self->from, points.unsure,
                           "this point may be a decimal mark or may group thousands; write the number with a decimal "
                           "comma and no grouping");
    if (points.sure.line && has_commas && (points.unsure.line || commas.unsure.line))
        return SOURCE_FAIL(self->from, commas.unsure.line ? commas.unsure : points.unsure,
                           "the table has both decimal points and decimal commas, so this number is ambiguous");
    return NG_OK;
}

static ng_status read_rows(sheet *self, ng_scene *scene, uint32_t frame) {
    NG_TRY(read_header(self, scene, frame));
    spot header = self->cells[0].at;
    while (read_row(self)) NG_TRY(add_row(self, scene, frame));
    if (self->strings.failed) return NG_OUT_OF_MEMORY(self->from->error);
    return scene->paths.count > 0 ? check_decimal_marks(self)
                                  : SOURCE_FAIL(self->from, header, "there are no queries under the header");
}

ng_status ng_read_query_table(ng_scene *scene, source *from, uint32_t frame) {
    sheet self = {.from = from, .next = from->content.items, .strings = {.allocator = &scene->allocator}};
    ng_status status = read_rows(&self, scene, frame);
    ng_text_free(&self.strings);
    return status;
}
