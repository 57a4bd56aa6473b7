#include "viewer/model/shapes/camera.h"

#include <cglm/struct.h>

#define FIELD_OF_VIEW 0.56f
#define FLYING_FIELD_OF_VIEW 1.1f
#define WIDENING_SECONDS 0.6f
#define LEAST_ORBIT_PITCH 0.05f
#define FRAME_MARGIN 1.08f
#define RADIANS_PER_PIXEL 0.006f

typedef struct axes {
    vec3s right, up, back;
} axes;

/* A left-handed world gets left-handed axes, which is what keeps its picture from being mirrored. */
static axes axes_of(const orbit_camera *self) {
    float z = self->is_left_handed ? -1 : 1;
    if (self->is_from_above) return (axes){{{1, 0, 0}}, {{0, 0, -z}}, {{0, 1, 0}}};
    float sin_yaw = sinf(self->yaw);
    float cos_yaw = cosf(self->yaw);
    float sin_pitch = sinf(self->pitch);
    float cos_pitch = cosf(self->pitch);
    return (axes){{{cos_yaw, 0, -sin_yaw * z}},
                  {{-sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch * z}},
                  {{sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch * z}}};
}

static float half_view_tangent(const orbit_camera *self) {
    return tanf(self->field_of_view / 2);
}

static vec3s moved_along(vec3s point, vec3s direction, float length) {
    return glms_vec3_add(point, glms_vec3_scale(direction, length));
}

orbit_camera camera_make(float width, float height) {
    return (orbit_camera){.yaw = 0.22f,
                          .pitch = 0.86f,
                          .distance = 1,
                          .field_of_view = FIELD_OF_VIEW,
                          .scene_radius = 1,
                          .cut = INFINITY,
                          .width = width,
                          .height = height};
}

static void back_off_to_fit(orbit_camera *self, const vec3s *points, size_t count) {
    axes view = axes_of(self);
    self->distance = 0;
    for (size_t n = 0; n < count; n++) {
        vec3s corner = glms_vec3_sub(points[n], self->target);
        float across = fabsf(glms_vec3_dot(corner, view.right)) * self->height / self->width;
        float needed = fmaxf(across, fabsf(glms_vec3_dot(corner, view.up))) * FRAME_MARGIN / half_view_tangent(self);
        self->distance = fmaxf(self->distance, needed + (self->is_from_above ? 0 : glms_vec3_dot(corner, view.back)));
    }
}

/* Perspective makes the near side larger, so the middle of the scene is not the middle of its picture. */
static void centre_picture(orbit_camera *self, const vec3s *points, size_t count) {
    vec2s low = {{INFINITY, INFINITY}};
    vec2s high = {{-INFINITY, -INFINITY}};
    vec2s seen;
    for (size_t n = 0; n < count; n++) {
        if (!camera_project(self, points[n], &seen)) return;
        low = glms_vec2_minv(low, seen);
        high = glms_vec2_maxv(high, seen);
    }
    camera_pan(self, glms_vec2_lerp(low, high, 0.5f), (vec2s){{self->width / 2, self->height / 2}});
}

void camera_frame(orbit_camera *self, const vec3s *points, size_t count) {
    vec3s least = points[0];
    vec3s most = points[0];
    for (size_t n = 1; n < count; n++) {
        least = glms_vec3_minv(least, points[n]);
        most = glms_vec3_maxv(most, points[n]);
    }
    vec3s middle = {{(least.x + most.x) / 2, points[0].y, (least.z + most.z) / 2}};
    if (self->is_flying) self->pitch = fmaxf(self->pitch, 0.5f);
    self->is_flying = false;
    self->field_of_view = FIELD_OF_VIEW;
    self->target = middle;
    self->scene_radius = glms_vec3_distance(least, most) / 2;
    back_off_to_fit(self, points, count);
    for (int round = 0; round < 4 && !self->is_from_above; round++) {
        centre_picture(self, points, count);
        /* Seen from low down, centring would slide the pivot far out of the scene. */
        vec3s slid = glms_vec3_sub(self->target, middle);
        self->target =
            glms_vec3_add(middle, glms_vec3_scale_as(slid, fminf(glms_vec3_norm(slid), self->scene_radius / 4)));
        back_off_to_fit(self, points, count);
    }
    self->is_framed = true;
}

void camera_orbit(orbit_camera *self, vec2s moved) {
    if (self->is_from_above) {
        self->yaw = 0;
        self->pitch = GLM_PI_2f;
    }
    self->yaw -= moved.x * RADIANS_PER_PIXEL;
    self->pitch = glm_clamp(self->pitch + moved.y * RADIANS_PER_PIXEL, LEAST_ORBIT_PITCH, GLM_PI_2f);
    self->is_from_above = self->is_framed = false;
}

void camera_look(orbit_camera *self, vec2s moved) {
    vec3s eye = camera_eye(self);
    self->yaw -= moved.x * RADIANS_PER_PIXEL / 2;
    self->pitch = glm_clamp(self->pitch + moved.y * RADIANS_PER_PIXEL / 2, -GLM_PI_2f, GLM_PI_2f);
    self->target = moved_along(eye, axes_of(self).back, -self->distance);
}

void camera_fly(orbit_camera *self, vec3s way, float reach, float seconds) {
    axes view = axes_of(self);
    self->is_framed = false;
    self->target = moved_along(self->target, view.right, way.x);
    if (self->is_from_above) {
        self->target = moved_along(self->target, view.up, way.z);
        return;
    }
    float widening = (FLYING_FIELD_OF_VIEW - FIELD_OF_VIEW) * seconds / WIDENING_SECONDS;
    self->field_of_view = fminf(self->field_of_view + widening, FLYING_FIELD_OF_VIEW);
    self->target = moved_along(self->target, view.back, self->distance - reach - way.z);
    self->target.y += way.y;
    self->distance = reach;
    self->is_flying = true;
}

static bool level_point_under(const orbit_camera *self, vec2s pointer, vec3s *point) {
    /* Near the horizon one pixel is a vast distance. */
    return ray_meets_level(camera_ray(self, pointer), self->target.y, point) &&
           glms_vec3_distance(*point, self->target) < 4 * self->distance;
}

void camera_pan(orbit_camera *self, vec2s from, vec2s to) {
    vec3s before, after;
    if (!level_point_under(self, from, &before) || !level_point_under(self, to, &after)) return;
    self->target = glms_vec3_add(self->target, glms_vec3_sub(before, after));
    self->is_framed = false;
}

void camera_zoom_towards(orbit_camera *self, vec3s held, float steps) {
    float distance =
        glm_clamp(self->distance * powf(0.85f, steps), self->scene_radius * 1e-3f, self->scene_radius * 40);
    self->target = moved_along(held, glms_vec3_sub(self->target, held), distance / self->distance);
    self->distance = distance;
    self->is_framed = false;
}

void camera_zoom(orbit_camera *self, vec2s pointer, float steps) {
    vec3s held;
    camera_zoom_towards(self, level_point_under(self, pointer, &held) ? held : self->target, steps);
}

/* Without perspective the eye can stand clear of everything, however close the zoom. */
static float eye_distance(const orbit_camera *self) {
    return self->is_from_above ? 4 * self->scene_radius : self->distance;
}

vec3s camera_eye(const orbit_camera *self) {
    return moved_along(self->target, axes_of(self).back, eye_distance(self));
}

vec3s camera_view_of(const orbit_camera *self, vec3s direction) {
    axes view = axes_of(self);
    return (vec3s){{glms_vec3_dot(direction, view.right), -glms_vec3_dot(direction, view.up),
                    glms_vec3_dot(direction, view.back)}};
}

mat4s camera_matrix(const orbit_camera *self) {
    axes view = axes_of(self);
    mat4s turn = glms_mat4_identity();
    for (int column = 0; column < 3; column++)
        turn.col[column] = (vec4s){{view.right.raw[column], view.up.raw[column], view.back.raw[column], 0}};
    float aspect = self->width / self->height;
    float half = self->distance * half_view_tangent(self);
    mat4s lens = self->is_from_above ? glms_ortho(-half * aspect, half * aspect, -half, half, 0, 8 * self->scene_radius)
                                     : glms_perspective(self->field_of_view, aspect, self->distance / 50,
                                                        20 * (self->distance + self->scene_radius));
    return glms_mat4_mul(lens, glms_translate(turn, glms_vec3_negate(camera_eye(self))));
}

float camera_pixel_size(const orbit_camera *self) {
    return 2 * self->distance * half_view_tangent(self) / self->height;
}

sight_ray camera_ray(const orbit_camera *self, vec2s pointer) {
    axes view = axes_of(self);
    float size = camera_pixel_size(self);
    vec3s aside = moved_along(glms_vec3_scale(view.right, (pointer.x - self->width / 2) * size), view.up,
                              (self->height / 2 - pointer.y) * size);
    if (self->is_from_above) return (sight_ray){glms_vec3_add(camera_eye(self), aside), glms_vec3_negate(view.back)};
    return (sight_ray){camera_eye(self), glms_vec3_normalize(moved_along(aside, view.back, -self->distance))};
}

sight_ray camera_sight(const orbit_camera *self, vec2s pointer) {
    return ray_below(camera_ray(self, pointer), self->cut);
}

bool camera_project(const orbit_camera *self, vec3s point, vec2s *on_screen) {
    axes view = axes_of(self);
    vec3s offset = glms_vec3_sub(point, self->target);
    float depth = self->is_from_above ? 1 : 1 - glms_vec3_dot(offset, view.back) / self->distance;
    if (depth <= 0) return false;
    float size = camera_pixel_size(self) * depth;
    *on_screen = (vec2s){{self->width / 2 + glms_vec3_dot(offset, view.right) / size,
                          self->height / 2 - glms_vec3_dot(offset, view.up) / size}};
    return true;
}

bool ray_meets_level(sight_ray ray, float height, vec3s *point) {
    if (fabsf(ray.direction.y) < 1e-4f) return false;
    float length = (height - ray.origin.y) / ray.direction.y;
    *point = moved_along(ray.origin, ray.direction, length);
    point->y = height;
    return length >= 0;
}

sight_ray ray_below(sight_ray ray, float height) {
    vec3s start;
    if (ray.origin.y > height && ray_meets_level(ray, height, &start)) ray.origin = start;
    return ray;
}

vec3s point_along(sight_ray ray, float distance) {
    return moved_along(ray.origin, ray.direction, distance);
}
