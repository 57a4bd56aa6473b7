/* Affine transforms in doubles. cglm's floats would misplace a level at map coordinates. */
#ifndef NG_IMPORT_MODEL_PLACEMENT_H
#define NG_IMPORT_MODEL_PLACEMENT_H

#include "core/base/base.h"

/* Each row makes one coordinate, from x, y, z and 1. */
typedef struct placement {
    double rows[3][4];
} placement;

#define UNMOVED ((placement){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

enum { AXIS_X, AXIS_Y, AXIS_Z };

/* `child` acts first. */
placement ng_place_within(const placement *parent, placement child);
/* Scales, then turns, then shifts. The rotation need not be of unit length. */
placement ng_place_at(ng_vec3 position, ng_quat rotation, ng_vec3 scale);
/* Of a 4 x 4 matrix that is listed column by column, or row by row. */
placement ng_placement_of_columns(const double numbers[16]);
placement ng_placement_of_rows(const double numbers[16]);
/* Anticlockwise, seen from where the axis points. */
ng_quat ng_turn_about(ng_vec3 axis, double degrees);
/* The turn that brings a file's up axis onto y, scaled by its unit. */
placement ng_place_upright(int up_axis, bool points_down, double unit);
bool ng_is_mirrored(const placement *self);

#define NO_TURN ((ng_quat){0, 0, 0, 1})
#define NO_SHIFT ((ng_vec3){0, 0, 0})
#define NO_SCALE ((ng_vec3){1, 1, 1})

static inline ng_vec3 vec3_of(const double numbers[3]) {
    return (ng_vec3){numbers[0], numbers[1], numbers[2]};
}

static inline ng_vec3 add_scaled(ng_vec3 sum, ng_vec3 more, double weight) {
    return (ng_vec3){sum.x + more.x * weight, sum.y + more.y * weight, sum.z + more.z * weight};
}

static inline double dot_of(ng_vec3 a, ng_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ng_vec3 cross_of(ng_vec3 a, ng_vec3 b) {
    return (ng_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline ng_vec3 place_point(const placement *self, ng_vec3 point) {
    double placed[3];
    for (int n = 0; n < 3; n++) {
        const double *row = self->rows[n];
        placed[n] = row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
    }
    return vec3_of(placed);
}

/* A point of a skinned mesh: the mean of where its joints put it. */
typedef struct skinned_point {
    ng_vec3 sum;
    double weight;
} skinned_point;

static inline void skinned_add(skinned_point *self, const placement *joint, ng_vec3 point, double weight) {
    *self = (skinned_point){add_scaled(self->sum, place_point(joint, point), weight), self->weight + weight};
}

/* A point that follows no joint stays with its node. */
static inline ng_vec3 skinned_place(skinned_point self, const placement *node, ng_vec3 point) {
    return self.weight == 0 ? place_point(node, point) : add_scaled(NO_SHIFT, self.sum, 1 / self.weight);
}

#endif
