/* Holding members' states to where their bodies are, by the manual's figures. Each fails the test if one is wrong. */
#ifndef TESTS_ARRIVALS_H
#define TESTS_ARRIVALS_H

#include "throng.h"

/* For a crowd at rest: all who say that they have arrived are there. */
void check_arrivals(const throng *self);
/* Likewise: all who say that they are blocked have a body in their way. Returns how many they are. */
int check_blocked(const throng *self);

#endif
