#include "geometry/angles.h"

#include "base/base.h"

#include <math.h>

void ng_sin_cos_degrees(double degrees, double *sine, double *cosine) {
    if (!isfinite(degrees)) {
        *sine = *cosine = NAN;
        return;
    }
    /* Reducing in degrees is exact, so right angles give exactly 0 and 1. */
    double turned = fmod(degrees, 360);
    double quarters = floor(turned / 90 + 0.5);
    double x = (turned - 90 * quarters) * (NG_PI / 180);
    double s = 1, c = 1;
    for (int n = 18; n > 0; n -= 2) {
        s = 1 - s * x * x / (n * (n + 1));
        c = 1 - c * x * x / (n * (n - 1));
    }
    s *= x;
    const double cycle[4] = {s, c, -s, -c};
    int quadrant = ((int)quarters + 4) % 4;
    *sine = cycle[quadrant];
    *cosine = cycle[(quadrant + 1) % 4];
}

/* For 0 ≤ ratio ≤ 1. Halving the angle twice makes the series short. */
static double atan_degrees(double ratio) {
    if (ratio == 1) return 45;
    for (int halving = 0; halving < 2; halving++) ratio /= 1 + sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int n = 23; n > 0; n -= 2) sum = 1.0 / n - ratio * ratio * sum;
    return 4 * ratio * sum * (180 / NG_PI);
}

double ng_atan2_degrees(double y, double x) {
    if (y == 0) return x < 0 ? 180 : 0;
    double angle = fabs(y) <= fabs(x) ? atan_degrees(fabs(y / x)) : 90 - atan_degrees(fabs(x / y));
    if (x < 0) angle = 180 - angle;
    return y < 0 ? -angle : angle;
}
