#include "cli/flags.h"

#include <stdio.h>
#include <string.h>

enum {
    PATH = 1 << COMMAND_PATH,
    GRID = 1 << COMMAND_GRID,
    SIMULATE = 1 << COMMAND_SIMULATE,
    FIELD = 1 << COMMAND_FIELD,
    CONVERT = 1 << COMMAND_CONVERT,
    VIEW = 1 << COMMAND_VIEW,
    BENCH = 1 << COMMAND_BENCH,
    BAKE = 1 << COMMAND_BAKE,
    EXPORTING = PATH | GRID | SIMULATE | FIELD,
    LOADING = EXPORTING | CONVERT | VIEW | BENCH | BAKE,
    ROUTING = PATH | SIMULATE | CONVERT | VIEW | BENCH | BAKE
};

static const flag_info flags[FLAG_SEARCH_KEY] = {
    [FLAG_OUTPUT] = {"--output", "FILE", "also -o; the ending picks the format, and FILE is replaced only once whole",
                     EXPORTING | CONVERT | BENCH | BAKE},
    [FLAG_FORMAT] = {"--format", "FORMAT", "", EXPORTING | BENCH},
    [FLAG_FRAME] = {"--frame", "navgrid|ros", "ros reads and writes points as x,y,yaw", LOADING},
    [FLAG_TIMINGS] = {"--timings", "", "add the times of loading, mapping, preparing and ticks", EXPORTING},
    [FLAG_START] = {"--start", "POINT", "x,y,z or x,z; with --goal it replaces the scene's paths", ROUTING},
    [FLAG_GOAL] = {"--goal", "POINT", "x,y,z or x,z", ROUTING | FIELD},
    [FLAG_QUERIES] = {"--queries", "FILE", "a table or a .scen, which replaces the scene's paths", ROUTING},
    [FLAG_AGENT] = {"--agent", "NAME", "one of the scene's agents", LOADING},
    [FLAG_RADIUS] = {"--radius", "R", "an agent of this radius", LOADING},
    [FLAG_HEIGHT] = {"--height", "H", "and of this height (default 2, and 1.8 for a model)", LOADING},
    [FLAG_STEP] = {"--step", "S", "the highest rise that agents step over (on ground, a fifth of their height)",
                   LOADING},
    [FLAG_MAX_SLOPE] = {"--max-slope", "DEGREES", "the steepest ground that agents walk (default 45)", LOADING},
    [FLAG_SLOPE_COST] = {"--slope-cost", "F", "the cost factor of that slope (default 1)", LOADING},
    [FLAG_DROP] = {"--drop", "D", "the highest ledge that agents step off (default 0)", LOADING},
    [FLAG_AT] = {"--at", "SECONDS", "first apply the scene's events up to and including then",
                 PATH | GRID | FIELD | VIEW},
    [FLAG_PREPARE] = {"--prepare", "", "build an index first, which makes many queries faster",
                      PATH | SIMULATE | BENCH},
    [FLAG_THREADS] = {"--threads", "N", "for tiles, a batch or a crowd (default: all cores); the output is the same",
                      PATH | SIMULATE | BAKE},
    [FLAG_CROWD] = {"--crowd", "", "the walkers keep out of each other's way", SIMULATE | CONVERT | VIEW | BAKE},
    [FLAG_DT] = {"--dt", "SECONDS", "the length of a tick (default 0.05)", SIMULATE},
    [FLAG_DURATION] = {"--duration", "SECONDS", "default: until the events are over and nobody can move", SIMULATE},
    [FLAG_RANGE] = {"--range", "COST", "cells that cost more count as unreachable", FIELD},
    [FLAG_SCREENSHOT] = {"--screenshot", "FILE", "draw a PNG and exit; needs no display", VIEW},
    [FLAG_SIZE] = {"--size", "WxH", "of the picture or the window, in pixels", VIEW},
    [FLAG_TOP] = {"--top", "", "look from above", VIEW},
    [FLAG_CUT] = {"--cut", "Y", "on ground, hide all that is above this height", VIEW},
    [FLAG_WORLD_SIZE] = {"--world-size", "X,Z", "supply or override the world's size", LOADING},
    [FLAG_NODE_RADIUS] = {"--node-radius", "R", "... the radius of the sphere that tests each cell", LOADING},
    [FLAG_CELL_SIZE] = {"--cell-size", "S", "... the size of a cell, or of an image's pixel", LOADING},
    [FLAG_ORIGIN] = {"--origin", "POINT", "... the corner with the least x and z", LOADING},
    [FLAG_UNWALKABLE] = {"--unwalkable", "A,B", "... the layers that block", LOADING},
    [FLAG_GROUND] = {"--ground", "A,B|all", "... the layers that can be stood on", LOADING},
    [FLAG_SPARSE] = {"--sparse", "", "keep polygons and no cells, for a large world", LOADING},
    [FLAG_THRESHOLD] = {"--threshold", "GREY", "in an image, greys below this block: 0 to 255 (default 127.5)",
                        LOADING},
    [FLAG_KEEPOUT] = {"--keepout", "FILE", "a Nav2 keep-out mask to lay over a ROS map", LOADING},
    [FLAG_SPEED_MASK] = {"--speed-mask", "FILE", "a Nav2 speed mask, in percent, whose slow zones cost more", LOADING},
    [FLAG_UP] = {"--up", "y|z", "the axis of a model that points up (default y)", LOADING},
    [FLAG_SCALE] = {"--scale", "S|X,Y,Z", "multiplies a model's lengths: 0.01 for centimetres", LOADING},
    [FLAG_SKIP] = {"--skip", "A,B", "nodes of a model to leave out", LOADING},
};

static unsigned commands_for_key(const char *key) {
    if (strcmp(key, "diagonals") == 0 || strcmp(key, "within") == 0) return ROUTING | FIELD;
    /* A walker has no use for points along a straight stretch. */
    return strcmp(key, "spacing") == 0 || strcmp(key, "drape") == 0 ? ROUTING & ~SIMULATE : ROUTING;
}

flag_info describe_flag(int number) {
    if (number < FLAG_SEARCH_KEY) return flags[number];
    uint32_t key = (uint32_t)(number - FLAG_SEARCH_KEY);
    if (number >= MOST_FLAGS || !ng_search_key_name(key)) return (flag_info){"", "", "", 0};
    flag_info made = {"", ng_search_key_values(key), ng_search_key_help(key),
                      commands_for_key(ng_search_key_name(key))};
    snprintf(made.name, sizeof made.name, "--%s", ng_search_key_name(key));
    for (char *underscore; (underscore = strchr(made.name, '_'));) *underscore = '-';
    return made;
}

unsigned formats_of(command which) {
    static const unsigned formats[COMMAND_COUNT] = {[COMMAND_PATH] = NG_PATH_FORMATS,
                                                    [COMMAND_GRID] = NG_GRID_FORMATS,
                                                    [COMMAND_SIMULATE] = NG_WALK_FORMATS,
                                                    [COMMAND_FIELD] = NG_FIELD_FORMATS,
                                                    [COMMAND_BENCH] = 1 << NG_FORMAT_TEXT | 1 << NG_FORMAT_JSON};
    return formats[which];
}
