/* A report of paths. report_page.c formats each path on any thread; report.c puts the pages together in order. */
#ifndef NG_EXPORT_REPORT_STATE_H
#define NG_EXPORT_REPORT_STATE_H

#include "scene/export/key.h"

/* A path whose name goes on a picture, over all the lines. */
typedef struct named_start {
    uint32_t number;
    ng_vec3 start;
} named_start;

struct ng_report {
    exporter to;
    canvas picture;  /* For PNG. */
    char *small_map; /* For text, if it fits: a character a cell, top row first. */
    uint64_t written, found, vertices;
    named_start names[MOST_NAMED_PATHS];
    ng_report_page *own_page;
};

/* What is left to do for a path when its turn comes. */
typedef struct page_entry {
    size_t text_end, points_end;
    size_t point_count;
    uint32_t number;
    bool is_found;
    ng_vec3 start, goal;
} page_entry;

struct ng_report_page {
    exporter style; /* A copy, with the page's own text in `out`. */
    bool keeps_points;
    NG_ARRAY(page_entry) entries;
    NG_ARRAY(ng_vec3) points;
    NG_ARRAY(ng_cell) cells; /* These three are scratch for one path. */
    NG_ARRAY(double) headings;
    NG_ARRAY(ng_path_link) links;
};

#endif
