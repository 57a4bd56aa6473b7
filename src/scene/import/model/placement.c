#include "scene/import/model/placement.h"

placement ng_place_within(const placement *parent, placement child) {
    placement made = {{{0}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int n = 0; n < 3; n++) made.rows[row][column] += parent->rows[row][n] * child.rows[n][column];
        }
        made.rows[row][3] += parent->rows[row][3];
    }
    return made;
}

placement ng_place_at(ng_vec3 position, ng_quat rotation, ng_vec3 scale) {
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    double norm = x * x + y * y + z * z + w * w;
    double s = norm > 0 ? 2 / norm : norm;
    const placement turned = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), position.x},
                               {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), position.y},
                               {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), position.z}}};
    return ng_place_within(&turned, (placement){{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}}});
}

placement ng_placement_of_columns(const double numbers[16]) {
    placement made;
    for (int n = 0; n < 12; n++) made.rows[n % 3][n / 3] = numbers[n / 3 * 4 + n % 3];
    return made;
}

placement ng_placement_of_rows(const double numbers[16]) {
    placement made;
    for (int n = 0; n < 12; n++) made.rows[n / 4][n % 4] = numbers[n];
    return made;
}

ng_quat ng_turn_about(ng_vec3 axis, double degrees) {
    double length = sqrt(dot_of(axis, axis));
    if (length == 0 || degrees == 0) return NO_TURN;
    /* The library's own sine and cosine are the same on every platform. */
    ng_quat about_y = ng_quat_from_euler((ng_vec3){0, degrees, 0});
    ng_vec3 part = add_scaled(NO_SHIFT, axis, about_y.y / length);
    return (ng_quat){part.x, part.y, part.z, about_y.w};
}

placement ng_place_upright(int up_axis, bool points_down, double unit) {
    double up = points_down ? -unit : unit;
    if (up_axis == AXIS_X) return (placement){{{0, -up, 0, 0}, {up, 0, 0, 0}, {0, 0, unit, 0}}};
    if (up_axis == AXIS_Z) return (placement){{{unit, 0, 0, 0}, {0, 0, up, 0}, {0, -up, 0, 0}}};
    return (placement){{{unit, 0, 0, 0}, {0, up, 0, 0}, {0, 0, up, 0}}};
}

bool ng_is_mirrored(const placement *self) {
    return dot_of(vec3_of(self->rows[0]), cross_of(vec3_of(self->rows[1]), vec3_of(self->rows[2]))) < 0;
}
