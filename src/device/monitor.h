/* A thread that reads one GPU's sensors at an interval, and the history that it leaves.
 * It never touches CUDA, so it keeps reading while the worker loads the GPU. */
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

typedef struct GczMonitor GczMonitor;

/* These four are for the main thread. They wait for the monitor's for up to `seconds`; one that is
 * still in the driver when stopped cleans up after itself. */
GczMonitor *gcz_monitor_start(const GczHost *host, const GczGpu *gpu, double interval,
                              double load_rate);
void gcz_monitor_stop(GczMonitor *monitor, double seconds);

/* The oldest sample not yet taken, or NULL. Caller frees. */
GczSensorSample *gcz_monitor_take(GczMonitor *monitor, double seconds);

/* What Heavy Load is achieving, or NAN; recorded with the samples that follow. */
void gcz_monitor_set_load_rate(GczMonitor *monitor, double rate);

/* A new history: `history`, which may be NULL, with `sample` added and whatever is older than
 * GCZ_HISTORY_SECONDS dropped. x is seconds before the newest sample, `elapsed` after the last. */
GczCurve *gcz_history_extend(const GczCurve *history, const GczValues *sample, double elapsed,
                             double interval);
