/* Ends a sustained load before core or memory overheats. The GPU's thread. */
#pragma once

#include "driver/nvml-api.h"

#define GCZ_N_GUARDED 3

typedef struct {
    GczNvml *nvml;
    const char *notice;          /* untranslated: what to tell the user before the load, or NULL */
    double stops[GCZ_N_GUARDED]; /* for each sensor; NAN for one that the card lacks */
} GczGuard;

GczGuard gcz_guard_begin(GczNvml *nvml);

/* Fails with GCZ_ERROR_TOO_HOT, or with GCZ_ERROR_UNGUARDED once a sensor stops answering. */
gboolean gcz_guard_check(const GczGuard *guard, GError **error);

/* The same straight after gcz_conditions_observe() in a check, from the readings that it took. */
gboolean gcz_guard_check_observed(const GczGuard *guard, GError **error);
