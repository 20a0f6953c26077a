/* What each curve is called, and how it is read. Strings are untranslated. */
#pragma once

#include "model/units.h"

/* The curve that holds the sensors' readings. */
#define GCZ_HISTORY_ID "sensors"

#define GCZ_MAX_SERIES 6

typedef struct {
    const char *id;
    const char *title;
    const char *help;
    const char *x_label;
    GczUnit x_unit;
    gboolean log_y;
    struct {
        const char *id;
        const char *label;
    } series[GCZ_MAX_SERIES]; /* ends early with a NULL id */
} GczCurveKind;

extern const GczCurveKind gcz_curve_copy_size, gcz_curve_latency_size, gcz_curve_roofline;

/* The health check's; see model/check.h. */
extern const GczCurveKind gcz_curve_timeline, gcz_curve_sm_map, gcz_curve_memory_map;

/* NULL for any other curve. */
const GczCurveKind *gcz_curve_kind_find(const char *id);
