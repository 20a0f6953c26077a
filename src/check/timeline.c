#include "check/timeline.h"

#include "model/curve-kinds.h"

#include <math.h>

#define MOST_POINTS 300

GczTimeline gcz_timeline_begin(double planned)
{
    static const GczUnit units[GCZ_N_TRACES] = {
        [GCZ_TRACE_TEMPERATURE] = GCZ_UNIT_CELSIUS,
        [GCZ_TRACE_MEMORY_TEMPERATURE] = GCZ_UNIT_CELSIUS,
        [GCZ_TRACE_POWER] = GCZ_UNIT_WATTS,
        [GCZ_TRACE_CLOCK] = GCZ_UNIT_HERTZ,
        [GCZ_TRACE_ARITHMETIC] = GCZ_UNIT_FLOP_RATE,
        [GCZ_TRACE_TRAFFIC] = GCZ_UNIT_BYTE_RATE,
    };
    GczTimeline timeline = {gcz_curve_new(GCZ_TIMELINE_ID, GCZ_UNIT_SECONDS), planned};
    for (int trace = 0; trace < GCZ_N_TRACES; trace++)
        gcz_curve_add_series(timeline.curve, gcz_curve_timeline.series[trace].id, units[trace]);
    return timeline;
}

void gcz_timeline_clear(GczTimeline *timeline)
{
    g_clear_pointer(&timeline->curve, gcz_curve_unref);
}

/* With the four digits that a chart can show. */
static double rate(double amount, double seconds)
{
    if (!(amount > 0 && seconds > 0))
        return NAN;
    double step = pow(10, floor(log10(amount / seconds)) - 3);
    return round(amount / seconds / step) * step;
}

void gcz_timeline_note(GczTimeline *timeline, double elapsed, GczNvml *nvml)
{
    if (elapsed < timeline->next)
        return;
    const GczWorkDone *work = &timeline->work;
    const double readings[GCZ_N_TRACES] = {
        [GCZ_TRACE_TEMPERATURE] = gcz_nvml_last(nvml, GCZ_READ_TEMPERATURE),
        [GCZ_TRACE_MEMORY_TEMPERATURE] = gcz_nvml_last(nvml, GCZ_READ_MEMORY_TEMPERATURE),
        [GCZ_TRACE_POWER] = gcz_nvml_last(nvml, GCZ_READ_POWER),
        [GCZ_TRACE_CLOCK] = rate(work->cycles, work->nanoseconds / 1e9),
        [GCZ_TRACE_ARITHMETIC] = rate(work->operations, work->seconds),
        [GCZ_TRACE_TRAFFIC] = rate(work->bytes, work->seconds),
    };
    double x = round(elapsed * 100) / 100;
    for (int trace = 0; trace < GCZ_N_TRACES; trace++) {
        GczSeries *series = timeline->curve->series->pdata[trace];
        guint count = series->points->len;
        /* One gap is enough to break a line. */
        if (!isnan(readings[trace]) || (count > 0 && !isnan(gcz_series_point(series, count - 1).y)))
            gcz_series_append(series, x, readings[trace]);
    }
    timeline->work = (GczWorkDone){0};
    timeline->next = elapsed + fmax(timeline->planned, elapsed) / MOST_POINTS;
}

void gcz_timeline_store(const GczTimeline *timeline, GczDevice *device)
{
    GczCurve *curve = gcz_curve_copy(timeline->curve);
    /* A gap at the planned end keeps the axis still while the lines grow. */
    for (guint i = 0; i < curve->series->len; i++) {
        GczSeries *series = curve->series->pdata[i];
        guint count = series->points->len;
        if (count > 0 && gcz_series_point(series, count - 1).x < timeline->planned)
            gcz_series_append(series, timeline->planned, NAN);
    }
    gcz_device_set_curve(device, curve);
}
