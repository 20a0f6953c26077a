/* One reading of a GPU's sensors, and the history that such readings leave. No CUDA is needed. */
#pragma once

#include "device/gpu.h"
#include "model/curve-kinds.h"
#include "model/curve.h"
#include "model/value.h"
#include "platform/machine.h"

#define GCZ_HISTORY_SECONDS 600

typedef struct {
    double time;      /* on the host's clock */
    gint64 wall_time; /* microseconds since 1970 */
    GczValues *values;
    GPtrArray *programs; /* strings such as "python3 (4242): 1.2 GiB", never put in a report */
} GczSensorSample;

void gcz_sensor_sample_free(GczSensorSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczSensorSample, gcz_sensor_sample_free)

/* Opens `*nvml` if it is NULL, unless that would wake the GPU. `load_rate` is what Heavy Load is
 * achieving, or NAN. Caller frees. */
GczSensorSample *gcz_sensor_sample_take(const GczHost *host, const GczGpu *gpu, GczNvml **nvml,
                                        double load_rate);

/* A new history: `history`, which may be NULL, with `sample` added and whatever is older than
 * GCZ_HISTORY_SECONDS dropped. x is seconds before the newest sample, `elapsed` after the last. */
GczCurve *gcz_history_extend(const GczCurve *history, const GczValues *sample, double elapsed,
                             double interval);
