/* What the sensors say while a job runs: the evidence that findings rest on. The GPU's thread. */
#pragma once

#include "bench/activity.h"
#include "device/gpu.h"
#include "model/value.h"

/* The same rows twice. */
typedef enum {
    GCZ_CONDITIONS_OF_RUN,   /* "run.*" */
    GCZ_CONDITIONS_OF_CHECK, /* "health.*" */
} GczConditionsKind;

typedef struct {
    GczConditionsKind kind;
    const GczGpu *gpu;
    GczActivity *activity;
    double began;
    double first[GCZ_N_READINGS]; /* of the counters */
    gboolean has_nvlinks;

    /* Since the last store. */
    double seen[GCZ_N_READINGS];
    guint samples[GCZ_N_READINGS];
    guint64 limits_once, limits_again;
    double foreign_load;
} GczConditions;

/* Reads the counters that growth is measured from, and starts to watch for Xids. Call with the
 * context open. `activity` must outlive the result. */
GczConditions gcz_conditions_begin(GczConditionsKind kind, const GczGpu *gpu,
                                   GczActivity *activity);

/* Call only straight after a load, while the link and the clocks are still up. */
void gcz_conditions_observe(GczConditions *conditions);

/* Stores what was seen since the last call, and the counters' growth since the beginning. If the
 * figures in `values` are low, it first looks whether another program explains them; if
 * one was at work, it marks them all as disturbed. */
void gcz_conditions_store(GczConditions *conditions, GczValues *values);
