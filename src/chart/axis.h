/* An axis with round ends and ticks. */
#pragma once

#include "model/units.h"

#define GCZ_MAX_TICKS 32

typedef struct {
    double low, high;
    gboolean logarithmic;
    double ticks[GCZ_MAX_TICKS];
    guint n_ticks;
} GczAxis;

/* Each covers the given range with at most about `room` ticks. */
GczAxis gcz_axis_linear(double least, double most, GczUnit unit, double room);
GczAxis gcz_axis_decades(double least, double most, double room);
GczAxis gcz_axis_octaves(double least, double most, double room);
GczAxis gcz_axis_history(double seconds, double room);
GczAxis gcz_axis_elapsed(double seconds, double room);

/* From 0 at the low end to 1 at the high end. */
double gcz_axis_place(const GczAxis *axis, double number);
