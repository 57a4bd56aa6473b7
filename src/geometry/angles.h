/* Trigonometry from + - × ÷ √ alone. C libraries differ in the last bit of sin and atan, and paths must not. */
#ifndef NG_GEOMETRY_ANGLES_H
#define NG_GEOMETRY_ANGLES_H

void ng_sin_cos_degrees(double degrees, double *sine, double *cosine);
double ng_atan2_degrees(double y, double x);

#endif
