/* The check's sensors and rates against time. However long it runs, it keeps a few hundred points.
 */
#pragma once

#include "driver/nvml-api.h"
#include "model/check.h"

/* What the launches since the last point did. */
typedef struct {
    double seconds, operations, bytes;
    double cycles, nanoseconds; /* as the kernels counted them */
} GczWorkDone;

typedef struct {
    GczCurve *curve;
    double planned; /* seconds */
    double next;    /* when a point is due */
    GczWorkDone work;
} GczTimeline;

GczTimeline gcz_timeline_begin(double planned);
void gcz_timeline_clear(GczTimeline *timeline);

/* Adds a point, if one is due, from the work and the latest readings. */
void gcz_timeline_note(GczTimeline *timeline, double elapsed, GczNvml *nvml);

void gcz_timeline_store(const GczTimeline *timeline, GczDevice *device);
