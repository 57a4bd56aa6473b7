/* An orbit camera. It works in local space: world space less an anchor, so that floats suffice far from the origin. */
#ifndef NG_VIEWER_MODEL_SHAPES_CAMERA_H
#define NG_VIEWER_MODEL_SHAPES_CAMERA_H

#include <cglm/types-struct.h>

#include <stdbool.h>
#include <stddef.h>

typedef struct orbit_camera {
    vec3s target;
    float yaw, pitch; /* Radians. */
    float distance;
    float field_of_view; /* Radians, from top to bottom. */
    float scene_radius;  /* Bounds zooming and the depth range. */
    float cut;           /* What is higher is not seen. Infinite if nothing is cut away. */
    float width, height; /* Of the view, in the pointer's units. Its origin is at the top left. */
    bool is_left_handed;
    bool is_flying;     /* It turns about its eye, and no longer about its target. */
    bool is_from_above; /* Straight down and without perspective, whatever the yaw and pitch. */
    bool is_framed;     /* The user has not moved it since it was framed, so a resize may frame again. */
} orbit_camera;

typedef struct sight_ray {
    vec3s origin, direction;
} sight_ray;

orbit_camera camera_make(float width, float height);
/* Fits the points in. The first gives the height at which the camera then orbits and pans. */
void camera_frame(orbit_camera *self, const vec3s *points, size_t count);
/* These take the pointer's movement. */
void camera_orbit(orbit_camera *self, vec2s moved);
void camera_look(orbit_camera *self, vec2s moved);
void camera_pan(orbit_camera *self, vec2s from, vec2s to);
/* Keeps the point of the grid under `pointer` where it is. Positive steps go nearer. */
void camera_zoom(orbit_camera *self, vec2s pointer, float steps);
/* The same, for a point at any height. */
void camera_zoom_towards(orbit_camera *self, vec3s held, float steps);
/*
 * `way` is to the right, up and ahead, in world lengths. The target comes to within `reach`, so that near walls are
 * not cut off, and `seconds` go towards widening the view.
 */
void camera_fly(orbit_camera *self, vec3s way, float reach, float seconds);

vec3s camera_eye(const orbit_camera *self);
/* A direction as seen: x to the right, y downwards, and z towards the eye. */
vec3s camera_view_of(const orbit_camera *self, vec3s direction);
mat4s camera_matrix(const orbit_camera *self);
sight_ray camera_ray(const orbit_camera *self, vec2s pointer);
/* The part of that ray that is under the cut. */
sight_ray camera_sight(const orbit_camera *self, vec2s pointer);
/* False for a point behind the camera. */
bool camera_project(const orbit_camera *self, vec3s point, vec2s *on_screen);
/* The length that one of the pointer's units covers at the target. */
float camera_pixel_size(const orbit_camera *self);
/* False if the ray never comes to that height. */
bool ray_meets_level(sight_ray ray, float height, vec3s *point);
/* A ray that comes down from above `height` starts there instead. */
sight_ray ray_below(sight_ray ray, float height);
vec3s point_along(sight_ray ray, float distance);

#endif
