/* The one runner: calibrates any benchmark by time, samples it, and sums it up. Worker thread. */
#pragma once

#include "bench/benchmark.h"

typedef enum {
    GCZ_EFFORT_FULL,  /* until the median is stable */
    GCZ_EFFORT_PAIR,  /* likewise from fewer and shorter samples: eight GPUs make 56 pairs */
    GCZ_EFFORT_POINT, /* three short samples, for a point of a curve */
    GCZ_EFFORT_LIVE,  /* one short sample */
} GczEffort;

/* Prepares `trial`, whose benchmark and session are set. */
gboolean gcz_runner_prepare(GczTrial *trial, GError **error);

/* A value for `row` from a prepared trial, without its peak. */
GczValue *gcz_runner_measure(GczTrial *trial, const GczRow *row, GczEffort effort, GError **error);

/* The same from launches that follow one another without a rest for `seconds`. */
GczValue *gcz_runner_sustain(GczTrial *trial, const GczRow *row, double seconds, GError **error);

/* Runs a prepared arithmetic trial until the clock has stopped rising. `show`, which may be NULL,
 * takes a value marked as unsettled now and then. */
gboolean gcz_runner_settle(GczTrial *trial, void (*show)(GczValue *value, gpointer data),
                           gpointer data, GError **error);

/* The limit of what `trial` measured at `clock_hz`, or NAN. `facts` are the GPU's fields. */
double gcz_runner_peak(const GczTrial *trial, double clock_hz, const GczValues *facts);
