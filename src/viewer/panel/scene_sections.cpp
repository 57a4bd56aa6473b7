#include "viewer/panel/scene_sections.h"

#include "viewer/panel/widgets.h"

#include <cmath>

namespace {

bool drag_rotation(ng_quat *rotation) {
    /* Angles are kept during a drag: those read back from a quaternion jump as x passes 90 degrees. */
    static ng_vec3 degrees;
    static bool is_dragged;
    if (!is_dragged) {
        degrees = ng_quat_to_euler(*rotation);
        for (double *angle : {&degrees.x, &degrees.y, &degrees.z}) *angle = std::round(*angle * 1e4) / 1e4 + 0.0;
    }
    bool has_changed = drag_vector("rotation", &degrees, 0.5);
    is_dragged = ImGui::IsItemActive();
    if (has_changed) *rotation = ng_quat_from_euler(degrees);
    return has_changed;
}

bool draw_mesh(ng_obstacle *obstacle) {
    ng_mesh_info info;
    ng_mesh_get_info(obstacle->mesh, &info, sizeof info);
    ng_vec3 scale = obstacle->size;
    double speed = std::fmax(std::fabs(scale.x), std::fmax(std::fabs(scale.y), std::fabs(scale.z))) / 200;
    bool has_changed = drag_vector(info.flags & NG_MESH_HEIGHTMAP ? "size" : "scale", &obstacle->size, speed);
    if (info.flags & NG_MESH_HAS_SOLID) has_changed |= flag_box("hollow", &obstacle->flags, NG_OBSTACLE_HOLLOW);
    return has_changed;
}

bool choose_layer(const viewer *self, uint32_t *layer) {
    auto name_of = [self](uint32_t n) { return as_sentence(ng_scene_layer_name(scene_of(&self->doc), n)); };
    return choose_by_name("layer", layer, self->doc.scene_info.layer_count, name_of);
}

bool draw_link(const viewer *self, ng_link *link) {
    double cell = self->doc.world_info.cell_size;
    bool has_changed = drag_vector("from", &link->from, cell / 10);
    has_changed |= drag_vector("to", &link->to, cell / 10);
    bool has_own_cost = link->cost != NG_LINK_COST_AUTO;
    if (has_own_cost) has_changed |= drag_number("cost", &link->cost, cell / 10, 0, NG_MAX_LENGTH);
    has_changed |= choose_layer(self, &link->layer);
    has_changed |= flag_box("one way", &link->flags, NG_LINK_ONE_WAY);
    ImGui::SameLine();
    if (!ImGui::Checkbox("own cost", &has_own_cost)) return has_changed;
    link->cost = has_own_cost ? cell : NG_LINK_COST_AUTO;
    return true;
}

bool draw_shape(const viewer *self, ng_obstacle *obstacle) {
    double speed = self->doc.world_info.cell_size / 10;
    bool has_changed = drag_vector("position", &obstacle->position, speed);
    if (obstacle->shape != NG_SHAPE_SPHERE) has_changed |= drag_rotation(&obstacle->rotation);
    if (obstacle->shape == NG_SHAPE_BOX)
        has_changed |= drag_vector("size", &obstacle->size, speed);
    else if (obstacle->shape == NG_SHAPE_MESH)
        has_changed |= draw_mesh(obstacle);
    else
        has_changed |= drag_number("radius", &obstacle->radius, speed, speed, NG_MAX_LENGTH);
    if (obstacle->shape == NG_SHAPE_CAPSULE)
        has_changed |= drag_number("height", &obstacle->height, speed, speed, NG_MAX_LENGTH);
    if (obstacle->flags & NG_OBSTACLE_COST_AREA) {
        has_changed |= drag_number("cost", &obstacle->cost, 0.05, NG_MIN_COST, NG_MAX_COST);
        has_changed |= ImGui::DragInt("priority", &obstacle->priority, 0.05f);
    }
    has_changed |= choose_layer(self, &obstacle->layer);
    has_changed |= flag_box("dynamic", &obstacle->flags, NG_OBSTACLE_DYNAMIC);
    return has_changed;
}

bool draw_lattice(ng_world_desc *world) {
    double speed = world->node_radius / 2;
    bool has_changed = drag_number("size x", &world->size_x, speed, 2 * world->node_radius, NG_MAX_LENGTH);
    has_changed |= drag_number("size z", &world->size_z, speed, 2 * world->node_radius, NG_MAX_LENGTH);
    has_changed |= drag_vector("origin", &world->origin, speed);
    /* A slip of the hand must not ask for a billion cells. */
    double finest = std::fmax(world->size_x, world->size_z) / 8192;
    has_changed |= drag_number("node radius", &world->node_radius, world->node_radius / 200, finest, NG_MAX_LENGTH);
    if (world->cell_size > 0)
        has_changed |= drag_number("cell size", &world->cell_size, world->cell_size / 200, 2 * finest, NG_MAX_LENGTH);
    return has_changed;
}

} // namespace

void draw_obstacle_section(viewer *self) {
    wrapped_text(describe_obstacle(&self->doc, self->doc.selected_obstacle).text, PLAIN_TEXT);
    uint32_t others = self->doc.also_selected.count;
    if (others > 0) ImGui::TextDisabled("and %u more, which these numbers leave alone", others);
    ng_obstacle obstacle;
    if (!get_selected_obstacle(&self->doc, &obstacle)) return;
    if (draw_shape(self, &obstacle)) edit_obstacle(self, &obstacle);
    ImGui::SameLine();
    action_button(self, DO_DUPLICATE);
    ImGui::SameLine();
    action_button(self, DO_DELETE);
}

void draw_link_section(viewer *self) {
    wrapped_text(ng_scene_link_name(scene_of(&self->doc), self->doc.selected_link), PLAIN_TEXT);
    ng_link link;
    if (!get_link(&self->doc, self->doc.selected_link, &link)) return;
    if (draw_link(self, &link)) edit_link(self, &link);
    ImGui::SameLine();
    action_button(self, DO_DELETE);
    sentence trouble = describe_link(&self->doc);
    if (*trouble.text) wrapped_text(trouble.text, WARNING_TEXT);
}

void draw_world_section(viewer *self) {
    ng_world_desc world;
    ng_scene_get_world(scene_of(&self->doc), &world, sizeof world);
    ImGui::Text("%d x %d cells of %.6g", self->doc.world_info.width, self->doc.world_info.depth,
                self->doc.world_info.cell_size);
    /* A map sets the lattice. */
    bool has_changed = !(self->doc.scene_info.flags & NG_SCENE_HAS_MAP) && draw_lattice(&world);
    has_changed |= flag_box("the edge is a wall to agents", &world.flags, NG_WORLD_EDGE_WALL);
    has_changed |= draw_mask(self, "Layers that block", &world.unwalkable);
    if (is_on_ground(&self->doc)) has_changed |= draw_mask(self, "Layers that are ground", &world.ground);
    if (has_changed) edit_world(self, &world);
}
