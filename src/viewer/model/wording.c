#include "viewer/model/wording.h"

#include "core/base/compiler.h"

#include "viewer/model/cells/floor_list.h"
#include "viewer/model/scene/ground.h"

#include <navgrid/mesh.h>

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

NG_PRINTF(2, 3) static void append(sentence *self, const char *format, ...) {
    size_t used = strlen(self->text);
    va_list values;
    va_start(values, format);
    vsnprintf(self->text + used, sizeof self->text - used, format, values);
    va_end(values);
}

static const char *outcome_words(ng_outcome outcome) {
    static const char *const words[] = {[NG_FOUND] = "Path found",
                                        [NG_PARTIAL] = "Partial path: as near as it can get",
                                        [NG_NO_PATH] = "No path: the goal is cut off",
                                        [NG_OUT_OF_BUDGET] = "Gave up at max_expansions",
                                        [NG_START_OUTSIDE] = "The start is outside the world",
                                        [NG_GOAL_OUTSIDE] = "The goal is outside the world",
                                        [NG_START_BLOCKED] = "The start is on a blocked cell",
                                        [NG_GOAL_BLOCKED] = "The goal is on a blocked cell"};
    return outcome >= 0 && outcome <= NG_GOAL_BLOCKED ? words[outcome] : ng_outcome_name(outcome);
}

static void append_verdict(const document *doc, const ng_place *place, sentence *said) {
    uint32_t number = ng_stage_obstacle_number(doc->stage, place->obstacle);
    append(said, "%s", ng_place_verdict_name(place->verdict));
    if (place->verdict == NG_PLACE_BLOCKED && number != NG_NO_OBSTACLE)
        append(said, " by %s", describe_obstacle(doc, number).text);
}

/* On ground a cell is blocked for many reasons, most of which cannot be seen. */
static void append_why_blocked(const document *doc, ng_outcome outcome, sentence *said) {
    ng_scene_path path;
    if (!is_on_ground(doc) || (outcome != NG_START_BLOCKED && outcome != NG_GOAL_BLOCKED)) return;
    if (!get_placed_path(doc, doc->selected_path, &path)) return;
    ng_place place = place_at(doc, outcome == NG_START_BLOCKED ? path.start : path.goal);
    if (place.verdict == NG_PLACE_FREE) return;
    append(said, ": ");
    append_verdict(doc, &place, said);
}

static void append_barrier(const document *doc, const ng_barrier *found, sentence *said) {
    uint32_t number = ng_stage_obstacle_number(doc->stage, found->obstacle);
    if (found->kind == NG_BARRIER_NONE) return;
    append(said, " by the %s%s at the red mark", ng_barrier_name(found->kind),
           found->kind == NG_BARRIER_AVOIDED ? " area" : "");
    if (number != NG_NO_OBSTACLE) append(said, ", which is %s", describe_obstacle(doc, number).text);
    if (found->flags & NG_BARRIER_OPENS)
        append(said, ". A %s of %g would open it%s", ng_barrier_setting(found->kind), found->value,
               found->flags & NG_BARRIER_HAS_MORE ? ", though more is in the way" : "");
}

sentence describe_outcome(const route_table *routes, const document *doc) {
    sentence said = {""};
    const ng_path *path = route_path(routes, doc->selected_path);
    ng_path_info info;
    ng_path_get_info(path, &info, sizeof info);
    if (doc->has_lone_start)
        append(&said, "That is the start. Now click the ground for a goal.");
    else if (routes->count == 0)
        append(&said, "No path yet. Click the ground for a start.");
    else if (*routes->refusal)
        append(&said, "Cannot search: %s", routes->refusal);
    else if (!path || routes->shown.is_running)
        append(&said, "%s", routes->is_stepping && !routes->is_playing ? "Search paused" : "Searching...");
    else
        append(&said, "%s%s%s%s", outcome_words(info.outcome), info.flags & NG_PATH_OPTIMAL ? ", optimal" : "",
               info.flags & NG_PATH_START_SNAPPED ? ", start snapped" : "",
               info.flags & NG_PATH_GOAL_SNAPPED ? ", goal snapped" : "");
    if (path && !*routes->refusal && !routes->shown.is_running) append_why_blocked(doc, info.outcome, &said);
    if (path && info.outcome == NG_NO_PATH) append_barrier(doc, &routes->barrier, &said);
    return said;
}

sentence describe_figures(const route_table *routes, const document *doc) {
    sentence said = {""};
    const ng_path *path = route_path(routes, doc->selected_path);
    if (!path) {
        if (routes->shown.is_running)
            append(&said, "%" PRIu64 " expanded so far", ng_search_expanded(routes->shown.search));
        return said;
    }
    ng_path_info info;
    ng_path_get_info(path, &info, sizeof info);
    if (ng_path_point_count(path) > 0)
        append(&said, "cost %.6g, length %.6g, %zu nodes\n", info.cost, info.length,
               has_cells(doc) ? ng_path_copy_cells(path, NULL, 0) : ng_path_point_count(path));
    append(&said, "%s expanded %" PRIu64 " in %.3f ms", ng_algorithm_name(info.algorithm), info.expanded,
           routes->items[doc->selected_path].milliseconds);
    return said;
}

static void append_crowd(const event_timeline *timeline, sentence *said) {
    uint32_t arrived = 0;
    uint32_t blocked = 0;
    uint32_t selected = 0;
    for (uint32_t n = 0; n < timeline->walker_count; n++) {
        arrived += ng_walker_state(ng_troupe_walker(timeline->troupe, n)) == NG_WALKER_ARRIVED;
        blocked += ng_walker_state(ng_troupe_walker(timeline->troupe, n)) == NG_WALKER_BLOCKED;
        selected += timeline->notes[n].is_selected;
    }
    append(said, "%u of %u have arrived.", arrived, timeline->walker_count);
    if (blocked > 0) append(said, " Blocked: %u.", blocked);
    if (selected > 0) append(said, " Selected: %u", selected);
}

sentence describe_walker(const event_timeline *timeline, const document *doc) {
    sentence said = {""};
    const ng_walker *walker = walker_of_path(timeline, doc->selected_path);
    ng_walker_info info;
    ng_walker_get_info(walker, &info, sizeof info);
    if (ng_troupe_crowd(timeline->troupe))
        append_crowd(timeline, &said);
    else if (walker)
        append(&said, "The walker is %s. Replans: %u",
               info.on_link                      ? "on a link"
               : info.state == NG_WALKER_ARRIVED ? "there"
                                                 : ng_walker_state_name(info.state),
               info.replans);
    return said;
}

static const char *shape_name(const ng_obstacle *obstacle) {
    static const char *const simple_shapes[] = {"sphere", "box", "capsule"};
    ng_mesh_info info;
    if (obstacle->shape != NG_SHAPE_MESH) return simple_shapes[obstacle->shape % 3];
    ng_mesh_get_info(obstacle->mesh, &info, sizeof info);
    return info.flags & NG_MESH_HEIGHTMAP ? "heightmap" : "mesh";
}

sentence describe_obstacle(const document *doc, uint32_t number) {
    sentence said = {""};
    ng_obstacle obstacle;
    if (ng_scene_get_obstacle(scene_of(doc), number, &obstacle, sizeof obstacle, NULL) != NG_OK) return said;
    const char *name = ng_scene_obstacle_name(scene_of(doc), number);
    append(&said, "%s %u", shape_name(&obstacle), number + 1);
    if (*name) append(&said, " '%.200s'", name);
    return said;
}

sentence describe_link(const document *doc) {
    sentence said = {""};
    ng_join join;
    if (!get_join(doc, doc->selected_link, &join))
        append(&said, "It is not in the world at this time.");
    else if (join.flags & NG_JOIN_OTHER_LAYER)
        append(&said, "This agent does not take links on its layer.");
    else if (join.flags)
        append(&said, "Out of use: there is no walkable cell near its red end.");
    return said;
}

static void append_blocker(const document *doc, ng_cell cell, ng_vec3 centre, sentence *said) {
    uint32_t number = ng_stage_obstacle_number(doc->stage, ng_grid_blocker(doc->grid, centre));
    float cost = 1;
    ng_grid_read_costs(doc->grid, (ng_rect){cell.i, cell.k, 1, 1}, &cost, NULL);
    if (ng_grid_is_walkable(doc->grid, centre))
        append(said, has_cells(doc) ? "walkable, cost %.3g" : "walkable", cost);
    else if (number != NG_NO_OBSTACLE)
        append(said, "blocked by %s", describe_obstacle(doc, number).text);
    else
        append(said, "blocked by %s%s", doc->scene_info.paint_count > 0 ? "paint, or by " : "",
               doc->scene_info.flags & NG_SCENE_HAS_MAP ? "the map or its edge" : "the world's edge");
}

static void append_node(const ng_node *node, sentence *said) {
    if (node->state == NG_NODE_UNSEEN) return;
    append(said, "; %s, G %.5g, H %.5g, F %.5g", node->state == NG_NODE_OPEN ? "open" : "closed", node->g, node->h,
           node->f);
}

static void append_flat_cell(const picture_sources *from, ng_cell cell, sentence *said) {
    const document *doc = from->doc;
    const sliced_search *shown = &from->routes->shown;
    ng_node node;
    ng_vec3 centre = ng_world_cell_center(ng_stage_world(doc->stage), cell);
    append(said, "x %.8g, z %.8g: ", round_for_saving(doc, 10 * centre.x) / 10,
           round_for_saving(doc, 10 * centre.z) / 10);
    append_blocker(doc, cell, centre, said);
    if (shown->is_begun && ng_search_read_nodes(shown->search, (ng_rect){cell.i, cell.k, 1, 1}, &node, NULL) == NG_OK)
        append_node(&node, said);
}

static void append_walkable_floor(const picture_sources *from, ng_cell cell, double height, sentence *said) {
    const sliced_search *shown = &from->routes->shown;
    floor_list floors = {0};

    floor_list_read(&floors, from->doc->grid, (ng_rect){cell.i, cell.k, 1, 1});
    size_t nearest = floor_list_nearest(&floors, height);
    append(said, "walkable");
    if (floors.count > 0) {
        append(said, ", cost %.3g", floors.items[nearest].cost);
        if (shown->is_begun && floor_list_read_nodes(&floors, shown->search)) append_node(&floors.nodes[nearest], said);
    }
    floor_list_free(&floors);
}

static void append_place(const picture_sources *from, ng_cell cell, ng_vec3 point, sentence *said) {
    const document *doc = from->doc;
    ng_place place = place_at(doc, point);
    double degrees = atan2(hypot(place.normal.x, place.normal.z), place.normal.y) * DEGREES_PER_RADIAN;
    /* Adding zero turns a negative zero into a plain one. */
    append(said, "x %.8g, y %.8g, z %.8g", round_for_saving(doc, place.point.x) + 0.0,
           round_for_saving(doc, place.point.y) + 0.0, round_for_saving(doc, place.point.z) + 0.0);
    if (degrees >= 0.5) append(said, ", slope %.0f degrees", degrees);
    append(said, ": ");
    if (place.verdict == NG_PLACE_FREE)
        append_walkable_floor(from, cell, place.point.y, said);
    else
        append_verdict(doc, &place, said);
}

sentence describe_hover(const picture_sources *from) {
    const document *doc = from->doc;
    sentence said = {""};
    ng_vec3 point;
    ng_cell cell;
    if (!pointer_on_ground(from->pointer, from->camera, doc, &point)) return said;
    if (!ng_world_cell_at(ng_stage_world(doc->stage), point, &cell)) return said;
    append(&said, "Cell (%d, %d) at ", cell.i, cell.k);
    if (is_on_ground(doc))
        append_place(from, cell, point, &said);
    else
        append_flat_cell(from, cell, &said);
    return said;
}

sentence describe_floor(const document *doc) {
    sentence said = {""};
    ng_obstacle floor;
    if (doc->has_no_footing && doc->scene_info.obstacle_count == 0)
        append(&said, "There is no ground. Draw a floor.");
    else if (doc->has_no_footing)
        append(&said, "This body can stand nowhere. Hover over the ground to see why. A model that lies on its side "
                      "needs --up, and one in other units needs --scale.");
    if (ng_scene_get_obstacle(scene_of(doc), doc->blocking_floor, &floor, sizeof floor, NULL) != NG_OK) return said;
    append(&said,
           "Every cell is blocked by %s. If it is the floor, untick its layer '%.100s' under World, "
           "or give the path an agent, which floors do not block.",
           describe_obstacle(doc, doc->blocking_floor).text, ng_scene_layer_name(scene_of(doc), floor.layer));
    return said;
}

sentence describe_controls(drag_tool tool, bool is_commanding, const document *doc) {
    static const char *const uses[TOOL_COUNT] = {
        [TOOL_MOVE] =
            "Click: goal.  Shift-click: start.  Drag an end or an obstacle.  Ctrl-click or Ctrl-drag: select many.",
        [TOOL_TURN] = "Click an obstacle, then drag a ring to turn it about that axis.",
        [TOOL_RESIZE] =
            "Click an obstacle, then drag a square to resize it along that axis, or drag the obstacle itself.",
        [TOOL_WALL] = "Drag on the ground to draw a wall.  Escape: stop drawing.",
        [TOOL_FLOOR] = "Drag from corner to corner to raise a floor.  Escape: stop drawing.",
        [TOOL_RAMP] = "Drag from the foot of a ramp onto the floor that it leads to.  Escape: stop drawing.",
        [TOOL_BRUSH] = "Drag to paint cells.  Escape: stop painting."};
    sentence said = {""};
    append(&said, "%s\n",
           is_commanding
               ? "Drag: select.  Click: send them, with Shift in formation, or add a group.  U: back to editing."
               : uses[tool]);
    append(&said, "Right drag: orbit.  Middle drag: pan.  Wheel: zoom.  Arrows: fly.  F: focus.  H: hide this.");
    if (is_on_ground(doc))
        append(&said, "\nPageDown, PageUp: cut away storeys.  Right-click: select a piece of ground.");
    return said;
}

sentence describe_question(const file_dialog *dialog) {
    static const char *const questions[] = {
        [ASK_NOTHING] = "",
        [ASK_SCENE_NAME] = "Save the scene as (.yaml or .json), or bake it (.nav):",
        [ASK_EXPORT_NAME] = "Export the paths to (.txt, .json, .csv, .obj, .svg or .png):",
        [ASK_SCREENSHOT_NAME] = "Write a screenshot to (.png):",
        [ASK_FILE_TO_OPEN] = "Open a scene, a model, a Unity scene or a map:",
        [ASK_NODE_RADIUS] = "This file does not say how large its cells are. Give a node radius, half a cell's width:",
        [ASK_WORLD_SIZE] = "This file does not say how large its world is. Give its size as X,Z:",
        [ASK_OVERWRITE] = "This file exists, and what it holds would be lost. Replace it?",
        [ASK_DROP_COMMENTS] = "This file has comments, which saving drops. Save over it?",
        [ASK_UNSAVED] = "The scene has unsaved edits. Save them first?"};
    sentence said = {""};
    question_kind question = dialog->question;
    append(&said, "%s", questions[question]);
    if (question == ASK_OVERWRITE || question == ASK_DROP_COMMENTS) append(&said, "\n%s", dialog->name);
    return said;
}

sentence describe_window(const scene_file *file, const document *doc) {
    sentence said = {""};
    const char *slash = strrchr(file->name, '/');
    const char *own_name = slash ? slash + 1 : file->name;
    append(&said, "%s%s - navgrid", history_is_saved(&doc->history) ? "" : "*", *file->name ? own_name : "untitled");
    return said;
}

const char *layer_label(layer_kind layer) {
    static const char *const labels[LAYER_COUNT] = {
        [LAYER_OBSTACLES] = "Obstacles",  [LAYER_BLOCKED] = "Blocked cells", [LAYER_COSTS] = "Cell costs",
        [LAYER_PROBE] = "Probe",          [LAYER_SETS] = "Open and closed",  [LAYER_PARENTS] = "Parent arrows",
        [LAYER_SCORES] = "G, H and F",    [LAYER_REGIONS] = "Regions",       [LAYER_FIELD] = "Field to goal",
        [LAYER_BODY] = "Body width",      [LAYER_CHANGES] = "Changed cells", [LAYER_LEGEND] = "Legend",
        [LAYER_REACH] = "Reach of start", [LAYER_VELOCITIES] = "Velocities", [LAYER_POLYGONS] = "Polygons"};
    return labels[layer];
}
