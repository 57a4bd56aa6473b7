#include "scene/import/unity/meshes/draft.h"

#include "scene/import/unity/project.h"

void ng_begin_draft(mesh_draft *made, unity_project *project) {
    *made = (mesh_draft){.project = project};
    made->from = (source){"mesh", {.allocator = project->allocator}, &made->fault};
    made->triangles.from = &made->from;
}

static double to_seven_digits(double value) {
    double power = 1;
    while (power < 1e10 && fabs(value) * power < 1e6) power *= 10;
    return round(value * power) / power + 0.0;
}

ng_status ng_draft_add_point(mesh_draft *self, ng_vec3 point) {
    point = (ng_vec3){to_seven_digits(point.x), to_seven_digits(point.y), to_seven_digits(point.z)};
    return ng_triangles_add_point(&self->triangles, point, WHOLE_FILE);
}

ng_status ng_draft_join(mesh_draft *self, double a, double b, double c) {
    const double corners[] = {a, b, c};
    if (++self->project->total_triangles > NG_MAX_TRIANGLES)
        return DRAFT_FAIL(self, "the scene's meshes have more than the limit of %d triangles", NG_MAX_TRIANGLES);
    for (size_t n = 0; n < NG_COUNT(corners); n++) {
        if (!(corners[n] >= 0 && corners[n] < (double)self->triangles.points.count))
            return DRAFT_FAIL(self, "an index is out of range");
        NG_TRY(triangles_add_corner(&self->triangles, (uint32_t)corners[n]));
    }
    return ng_triangles_end_face(&self->triangles, WHOLE_FILE);
}

ng_status ng_draft_add_face(mesh_draft *self, const ng_vec3 *corners, size_t count) {
    double first = (double)self->triangles.points.count;
    for (size_t n = 0; n < count; n++) NG_TRY(ng_draft_add_point(self, corners[n]));
    for (size_t n = 2; n < count; n++) NG_TRY(ng_draft_join(self, first, first + (double)n - 1, first + (double)n));
    return NG_OK;
}

static ng_status add_mesh(unity_project *project, unity_mesh made, uint32_t *mesh) {
    *mesh = (uint32_t)project->meshes.count;
    if (NG_APPEND(project->allocator, project->meshes, made)) return NG_OK;
    ng_mesh_release(made.surface);
    return NG_OUT_OF_MEMORY(project->error);
}

static bool is_empty(const ng_mesh *mesh) {
    ng_mesh_info info;
    ng_mesh_get_info(mesh, &info, sizeof info);
    return info.triangle_count == 0;
}

ng_status ng_finish_draft(mesh_draft *self, ng_status status, uint32_t *mesh) {
    unity_mesh made = {.surface = NULL};
    if (status == NG_OK && self->triangles.indices.count > 0)
        status = ng_triangles_make_mesh(&self->triangles, &made.surface);
    if (status == NG_OK && (!made.surface || is_empty(made.surface))) {
        ng_mesh_release(made.surface);
        made.surface = NULL;
        status = DRAFT_FAIL(self, "it has no triangles");
    }
    ng_triangles_free(&self->triangles);
    NG_TRY(ng_unity_excuse(self->project, &self->from, status, "its mesh", &made.why_unread));
    return add_mesh(self->project, made, mesh);
}

ng_status ng_add_unread_mesh(unity_project *project, const char *reason, uint32_t *mesh) {
    unity_mesh made = {.surface = NULL};
    NG_TRY(ng_unity_keep(project, reason, &made.why_unread));
    return add_mesh(project, made, mesh);
}
