/** Writing paths, grids, fields and walks for people and for other programs. Part of libnavgrid-scene. */
#ifndef NAVGRID_EXPORT_H
#define NAVGRID_EXPORT_H

#include "troupe.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NG_FORMAT_TEXT = 0,
    NG_FORMAT_JSON = 1,
    NG_FORMAT_CSV = 2,
    NG_FORMAT_OBJ = 3,
    NG_FORMAT_SVG = 4,
    NG_FORMAT_PNG = 5,
    NG_FORMAT_MAP = 6
};

/** The formats that each kind of export has, as 1 << format. */
enum {
    NG_PATH_FORMATS = 0x3f,
    NG_GRID_FORMATS =
        1 << NG_FORMAT_TEXT | 1 << NG_FORMAT_JSON | 1 << NG_FORMAT_MAP | 1 << NG_FORMAT_PNG | 1 << NG_FORMAT_OBJ,
    NG_FIELD_FORMATS = 1 << NG_FORMAT_JSON | 1 << NG_FORMAT_CSV | 1 << NG_FORMAT_PNG,
    NG_WALK_FORMATS = 1 << NG_FORMAT_TEXT | 1 << NG_FORMAT_JSON | 1 << NG_FORMAT_CSV | 1 << NG_FORMAT_SVG
};

enum {
    NG_EXPORT_TIMINGS = 1 << 0 /**< Add the timings below to text and JSON. */
};

typedef struct ng_export_options {
    uint32_t struct_size;
    uint32_t flags;   /**< NG_EXPORT_* bits. */
    uint32_t format;  /**< NG_FORMAT_*. Default text. */
    uint32_t frame;   /**< NG_FRAME_*. */
    uint32_t agent;   /**< Whose grid is written or drawn. Default NG_NO_AGENT. */
    uint32_t columns; /**< Text has a small map if that fits in so many. Default 80. */
    double load_ms;
    double bake_ms;
    double prepare_ms;
    /** Only for walks, and each may be NULL: what runs a crowd's jobs, and a clock by which the timings tell of ticks.
     */
    const ng_job_runner *jobs;
    double (*clock_ms)(void);
} ng_export_options;

NG_API void ng_export_options_init(ng_export_options *options, size_t size);
/** "text", "json" and so on; NULL past the last. */
NG_API const char *ng_format_name(uint32_t format);
/** Returns 1 and writes the format that a file's ending stands for, or returns 0. */
NG_API int32_t ng_format_of_file(const char *file, uint32_t *format);

/** A report streams any number of paths to an output, in constant memory. */
typedef struct ng_report ng_report;
/** Paths that are formatted but not written yet. With one a thread, formatting runs in parallel. */
typedef struct ng_report_page ng_report_page;

/** The stage and the output must outlive the report. */
NG_API ng_status ng_report_create(ng_stage *stage, const ng_export_options *options, ng_output *output,
                                  ng_report **report, ng_error *error);
NG_API void ng_report_destroy(ng_report *report);
/** Writes the answer to the scene's path `number`. */
NG_API ng_status ng_report_add(ng_report *report, uint32_t number, const ng_path *path, ng_error *error);
/** Writes the end. The output is then ready to commit. */
NG_API ng_status ng_report_finish(ng_report *report, ng_error *error);

NG_API ng_status ng_report_page_create(const ng_report *report, ng_report_page **page, ng_error *error);
NG_API void ng_report_page_destroy(ng_report_page *page);
/** Changes only the page, so it may run while another thread uses the report. */
NG_API ng_status ng_report_page_add(ng_report_page *page, uint32_t number, const ng_path *path, ng_error *error);
/** Writes the page and empties it. */
NG_API ng_status ng_report_add_page(ng_report *report, ng_report_page *page, ng_error *error);

/** As OBJ it writes the navigation mesh, and so needs an agent. */
NG_API ng_status ng_export_grid(ng_stage *stage, const ng_export_options *options, ng_output *output, ng_error *error);
NG_API ng_status ng_export_field(ng_stage *stage, const ng_field *field, const ng_export_options *options,
                                 ng_output *output, ng_error *error);

/**
 * Walks every path of the scene through its events, from time 0 in ticks of `dt`, and writes the tracks. With an
 * infinite `duration` it ends when the events are over and nobody can move. `stranded`, which may be NULL, counts those
 * who did not arrive. In a crowd it also ends once nobody has got any nearer for a minute.
 */
NG_API ng_status ng_export_walks(ng_stage *stage, double dt, double duration, const ng_export_options *options,
                                 ng_output *output, uint32_t *stranded, ng_error *error);

/** Which way a picture's axes run. */
enum { NG_VIEW_Z_UP = 0, NG_VIEW_Z_DOWN = 1, NG_VIEW_X_DOWN = 2 };

/** Writes a PNG from above of any grid, which needs no stage. `path` may be NULL. */
NG_API ng_status ng_export_picture(const ng_grid *grid, const ng_path *path, uint32_t view, ng_output *output,
                                   ng_error *error);
NG_API ng_status ng_export_field_picture(const ng_field *field, uint32_t view, ng_output *output, ng_error *error);

/** Writes a PNG of three bytes a pixel, top row first. */
NG_API ng_status ng_export_image(const uint8_t *rgb, int32_t width, int32_t height, ng_output *output, ng_error *error);

#ifdef __cplusplus
}
#endif

#endif
