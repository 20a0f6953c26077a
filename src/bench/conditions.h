/* What NVML says while a job runs: the evidence that findings rest on. Worker thread. */
#pragma once

#include "driver/nvml-api.h"
#include "model/value.h"

typedef struct {
    const GczRow *row;
    GczReading reading;
    gboolean is_counter; /* reported as its growth; otherwise as the highest reading */
} GczCondition;

#define GCZ_N_CONDITIONS 10

/* The same rows twice: "run.*" for benchmarks and "health.*" for the check. */
extern const GczCondition gcz_run_conditions[GCZ_N_CONDITIONS];
extern const GczCondition gcz_check_conditions[GCZ_N_CONDITIONS];

typedef struct {
    const GczCondition *table;
    GczNvml *nvml;
    double first[GCZ_N_CONDITIONS];
    double seen[GCZ_N_CONDITIONS];
} GczConditions;

/* Reads the counters that growth is measured from. */
GczConditions gcz_conditions_begin(const GczCondition *table, GczNvml *nvml);

/* Call just after a load, while the link and the clocks are still up, with a context open. */
void gcz_conditions_observe(GczConditions *conditions);

/* Stores what was seen since the last call, and the counters' growth since the beginning. */
void gcz_conditions_store(GczConditions *conditions, GczValues *values);
