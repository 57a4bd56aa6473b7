#include "scene/import/unity/settings.h"

#include "scene/import/unity/binary.h"
#include "scene/import/unity/project.h"
#include "scene/io/yaml/tree.h"

#include <stdio.h>

enum { AREA_JUMP = 2 };

static const unity_agent_type humanoid = {.name = "Humanoid", .radius = 0.5, .height = 2, .slope = 45, .climb = 0.75};

static void read_areas(unity_project *project, const yaml_reader *yaml, const node *list) {
    unity_area *area = project->areas;
    for (const node *each = NULL; area < project->areas + AREA_COUNT && (each = node_next_item(list, each)); area++) {
        snprintf(area->name, sizeof area->name, "%s", node_member_text(yaml, each, "name"));
        area->cost = fmax(node_member_number(yaml, each, "cost", 1), NG_MIN_COST);
    }
}

static ng_status read_agent_types(unity_project *project, const yaml_reader *yaml, const node *settings) {
    const node *list = node_member(yaml, settings, "m_Settings"),
               *names = node_member(yaml, settings, "m_SettingNames");
    const node *name = node_next_item(names, NULL);
    for (const node *each = NULL; (each = node_next_item(list, each));
         name = name ? node_next_item(names, name) : NULL) {
        unity_agent_type made = {.id = node_member_number(yaml, each, "agentTypeID", 0),
                                 .radius = node_member_number(yaml, each, "agentRadius", humanoid.radius),
                                 .height = node_member_number(yaml, each, "agentHeight", humanoid.height),
                                 .slope = node_member_number(yaml, each, "agentSlope", humanoid.slope),
                                 .climb = node_member_number(yaml, each, "agentClimb", humanoid.climb),
                                 .drop = node_member_number(yaml, each, "ledgeDropHeight", 0),
                                 .jump = node_member_number(yaml, each, "maxJumpAcrossDistance", 0)};
        snprintf(made.name, sizeof made.name, "%s", name ? node_text(yaml, name) : "");
        if (!NG_APPEND(project->allocator, project->agent_types, made)) return NG_OUT_OF_MEMORY(project->error);
    }
    return NG_OK;
}

static ng_status read_settings(unity_project *project, const source *from) {
    for (size_t n = 0; n < AREA_COUNT; n++) project->areas[n] = (unity_area){.cost = 1};
    project->areas[AREA_JUMP] = (unity_area){"Jump", 2};
    const char *start = strstr(text_string(&from->content), "\nNavMeshProjectSettings:");
    if (!start) start = strstr(text_string(&from->content), "\nNavMeshAreas:");
    if (!start) return NG_OK;
    yaml_reader yaml;
    const node *top = NULL;
    ng_status status = ng_yaml_open(&yaml, from, start, strlen(start), 1);
    if (status == NG_OK) status = ng_yaml_read(&yaml, &top);
    if (status == NG_OK && top->kind == NODE_MAP) {
        read_areas(project, &yaml, node_member(&yaml, top + 2, "areas"));
        status = read_agent_types(project, &yaml, top + 2);
    } else if (status != NG_ERROR_MEMORY) {
        status = ng_scene_warn(project->load->scene, project->error,
                               "%s: it cannot be read, so areas and agents are as in a new project", from->name);
    }
    ng_yaml_close(&yaml);
    return status == NG_ERROR_MEMORY ? NG_OUT_OF_MEMORY(project->error) : status;
}

ng_status ng_unity_read_navigation_settings(unity_project *project) {
    return ng_unity_read_setting(project, "NavMeshAreas.asset", read_settings);
}

bool ng_unity_find_agent_type(const unity_project *project, double id, unity_agent_type *found) {
    size_t n = 0;
    while (n < project->agent_types.count && project->agent_types.items[n].id != id) n++;
    bool is_listed = n < project->agent_types.count;
    *found = is_listed ? project->agent_types.items[n] : humanoid;
    found->id = id;
    found->rank = (double)n + (is_listed ? 0 : mask_of(id));
    if (!*found->name || (!is_listed && id != 0))
        snprintf(found->name, sizeof found->name, "type%lld", (long long)mask_of(id));
    return is_listed || id == 0;
}

ng_status ng_unity_read_baked_body(unity_project *project, unity_reference data, unity_agent_type *type,
                                   bool *is_read) {
    enum { NAV_MESH_DATA = 238 };
    wanted_field found[] = {
        {.name = "agentRadius"}, {.name = "agentHeight"}, {.name = "agentSlope"}, {.name = "agentClimb"}};
    uint32_t file = NO_OBJECT;
    *is_read = false;
    if (data.guid) NG_TRY(ng_unity_find_file(project, data.guid, &file));
    if (file == NO_OBJECT) return NG_OK;
    unity_source read;
    double numbers[NG_COUNT(found)];
    ng_status status = ng_unity_open_source(project, file, "", &read);
    if (status == NG_OK) status = ng_unity_read_binary_fields(&read.from, NAV_MESH_DATA, found, NG_COUNT(found));
    *is_read = status == NG_OK;
    for (size_t n = 0; *is_read && n < NG_COUNT(found); n++) {
        numbers[n] = round(1e5 * bytes_take_number(&found[n].bytes, NUMBER_FLOAT32)) / 1e5;
        *is_read = !found[n].bytes.is_overrun && numbers[n] >= 0;
    }
    ng_unity_close_source(&read);
    if (*is_read) {
        type->radius = numbers[0];
        type->height = numbers[1];
        type->slope = numbers[2];
        type->climb = numbers[3];
    }
    return status == NG_ERROR_MEMORY ? NG_OUT_OF_MEMORY(project->error) : NG_OK;
}
