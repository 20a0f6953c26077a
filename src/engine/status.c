#include "engine/status.h"

#include "model/error.h"

#include <math.h>

/* Longer than any launch, and than most compilations of PTX. */
#define SILENT_SECONDS 8

void gcz_status_changed(GczEngine *engine)
{
    g_clear_pointer(&engine->status, gcz_status_unref);
    g_cond_broadcast(&engine->news);
    if (engine->setup.notify != NULL && !engine->notified)
        engine->setup.notify(engine->setup.data);
    engine->notified = TRUE;
}

gboolean gcz_pulse_is_stuck(const GczEngine *engine, const GczPulse *pulse)
{
    return pulse->silence >= engine->setup.patience;
}

gboolean gcz_pulse_is_silent(const GczEngine *engine, const GczPulse *pulse)
{
    return pulse->silence >= fmin(SILENT_SECONDS, engine->setup.patience);
}

void gcz_pulse_beat(GczEngine *engine, GczPulse *pulse, gboolean active)
{
    if (gcz_pulse_is_silent(engine, pulse))
        gcz_status_changed(engine);
    *pulse = (GczPulse){active, .fresh = TRUE};
    if (active && engine->watchdog_sleeps)
        g_cond_signal(&engine->watchdog_wake);
}

static GError *copy_error(const GError *error)
{
    return error != NULL ? g_error_copy(error) : NULL;
}

static GczEnd end_of(const GError *error)
{
    if (error == NULL)
        return GCZ_END_DONE;
    if (gcz_error_is_cancelled(error))
        return GCZ_END_CANCELLED;
    if (g_error_matches(error, GCZ_ERROR, GCZ_ERROR_BUSY))
        return GCZ_END_BUSY;
    if (g_error_matches(error, GCZ_ERROR, GCZ_ERROR_STUCK))
        return GCZ_END_STUCK;
    gboolean lost =
        gcz_cuda_error_is_sticky(error) || g_error_matches(error, GCZ_ERROR, GCZ_ERROR_BYSTANDER);
    return lost ? GCZ_END_LOST : GCZ_END_FAILED;
}

GczEnding gcz_ending_for(const GError *error)
{
    return (GczEnding){end_of(error), copy_error(error)};
}

static GczGpuStatus show_seat(const GczEngine *engine, const GczSeat *seat)
{
    GczGpuStatus shown = seat->shown;
    gcz_report_ref(shown.report);
    shown.halt.error = copy_error(shown.halt.error);
    shown.lost = copy_error(shown.lost);
    shown.silent = gcz_pulse_is_silent(engine, &seat->pulse) ||
                   gcz_pulse_is_silent(engine, &seat->sensor_pulse);
    shown.stuck =
        gcz_pulse_is_stuck(engine, &seat->pulse) || gcz_pulse_is_stuck(engine, &seat->sensor_pulse);
    return shown;
}

static gboolean is_idle(const GczSeat *seat)
{
    return seat->member == NULL && seat->parts.length == 0 && !gcz_load_is_due(seat) &&
           !seat->wish.sensors && !seat->sensor_pulse.active;
}

GczStatus *gcz_status_new(const GczEngine *engine)
{
    const GczSeat *first = engine->seats->pdata[0];
    GczStatus *status = g_atomic_rc_box_new(GczStatus);
    *status = (GczStatus){
        .started = engine->started,
        .silent = gcz_pulse_is_silent(engine, &first->pulse),
        .gpus = engine->gpus != NULL ? g_ptr_array_ref(engine->gpus) : NULL,
        .problem = copy_error(engine->problem),
        .gpu = g_new(GczGpuStatus, engine->seats->len - 1),
        .idle = engine->started && is_idle(first),
    };
    for (guint i = 1; i < engine->seats->len; i++) {
        status->gpu[i - 1] = show_seat(engine, engine->seats->pdata[i]);
        status->idle &= is_idle(engine->seats->pdata[i]);
    }
    return status;
}

static guint count_gpus(const GczStatus *status)
{
    return status->gpus != NULL ? status->gpus->len : 0;
}

static void clear_status(gpointer data)
{
    GczStatus *status = data;
    for (guint i = 0; i < count_gpus(status); i++) {
        gcz_report_unref(status->gpu[i].report);
        g_clear_error(&status->gpu[i].halt.error);
        g_clear_error(&status->gpu[i].lost);
    }
    g_free(status->gpu);
    g_clear_pointer(&status->gpus, g_ptr_array_unref);
    g_clear_error(&status->problem);
}

void gcz_status_unref(GczStatus *status)
{
    g_atomic_rc_box_release_full(status, clear_status);
}

GczReport *gcz_status_report(const GczStatus *status, GczGpuSet chosen)
{
    GczReport *report = gcz_report_new();
    for (guint i = 0; i < count_gpus(status); i++) {
        if (chosen & GCZ_GPU(i))
            gcz_report_take_in(report, status->gpu[i].report);
    }
    return report;
}

GczProgress gcz_status_progress(const GczStatus *status, guint job)
{
    const GczProgress *slowest = NULL;
    for (guint i = 0; i < count_gpus(status); i++) {
        const GczGpuStatus *gpu = &status->gpu[i];
        if (gpu->job == job && (slowest == NULL || gpu->progress.fraction < slowest->fraction))
            slowest = &gpu->progress;
    }
    return slowest != NULL ? *slowest : GCZ_NO_PROGRESS;
}
