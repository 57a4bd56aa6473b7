/* The insides of a field. */
#ifndef NG_SEARCH_FIELD_H
#define NG_SEARCH_FIELD_H

#include "core/queries/ends.h"
#include "core/search/parts/flood.h"

#include <navgrid/field.h>

#include <stdbool.h>

struct ng_field {
    ng_allocator allocator;
    const ng_grid *grid; /* Which it has a share of. */
    shared_count shares; /* Those who follow it have one each, so that they can tell when it has been destroyed. */
    bool is_destroyed;
    ng_field_options options;

    polyline goals;
    NG_ARRAY(query_end) ends; /* One for each. */
    cell_list sources;
    cell_list dropped; /* The sources of the update before, while they are replaced. */
    flood flood;
    flood_repair repair;
    bool is_whole;
    change_cursor cursor; /* Of the last update. */
    uint64_t goal_revision;
};

/* Checks the options of a query that a field answers. */
ng_status ng_field_options_import(const ng_field *field, ng_options *ours, const ng_options *theirs, ng_error *error);
/*
 * Computing a field in slices, for one goal and the options of a search. It is made if it is NULL, and is done once
 * some of an allowance is left over. The grid must not change in between. Both return false when there is no memory.
 */
bool ng_field_begin(ng_field **field, const ng_grid *grid, ng_vec3 goal, const ng_options *options);
bool ng_field_advance(ng_field *field, uint64_t *allowance);
/* Lets go of the field that `holder` points at, if any, and takes a share of another, which may be NULL. */
void ng_field_share(const ng_field **holder, const ng_field *field);
bool ng_field_is_current(const ng_field *field);
/* Whether a point in cells is within range of one of its goals. */
bool ng_field_is_within_range(const ng_field *field, ng_vec3 point);

#endif
