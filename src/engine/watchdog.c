/* Silence is counted in the watchdog's own ticks rather than read from a clock, so a process that
 * was stopped, or a machine that slept, has lost one tick at most. */
#include "engine/watchdog.h"

#include "engine/seat.h"
#include "engine/status.h"
#include "engine/ticket.h"

#include <math.h>

#define LONGEST_TICK 0.5
/* Whoever cancels a job does not want to wait out the whole patience. */
#define PATIENCE_WHEN_CANCELLED 2

/* TRUE if the patience has just run out. */
static gboolean count_silence(GczEngine *engine, GczPulse *pulse, double tick)
{
    const GczPulse before = *pulse;
    pulse->silence += pulse->active && !pulse->fresh ? tick : 0;
    pulse->fresh = FALSE;
    gboolean stuck = gcz_pulse_is_stuck(engine, pulse) && !gcz_pulse_is_stuck(engine, &before);
    if (stuck || gcz_pulse_is_silent(engine, pulse) != gcz_pulse_is_silent(engine, &before))
        gcz_status_changed(engine);
    return stuck;
}

static void look_at(GczSeat *seat, double tick)
{
    GczEngine *engine = seat->engine;
    if (seat->member != NULL && gcz_member_is_waiting(seat->member))
        gcz_pulse_beat(engine, &seat->pulse, TRUE);
    count_silence(engine, &seat->sensor_pulse, tick);
    if (count_silence(engine, &seat->pulse, tick))
        gcz_seat_give_up(seat);
    else if (seat->part != NULL && seat->pulse.silence >= PATIENCE_WHEN_CANCELLED &&
             g_cancellable_is_cancelled(seat->cancellable))
        gcz_part_end_as_cancelled(seat->part);
}

static gboolean has_work(const GczEngine *engine)
{
    for (guint i = 0; i < engine->seats->len; i++) {
        const GczSeat *seat = engine->seats->pdata[i];
        if (seat->pulse.active || seat->sensor_pulse.active)
            return TRUE;
    }
    return FALSE;
}

static gpointer run(gpointer data)
{
    GczEngine *engine = data;
    double tick = fmin(LONGEST_TICK, engine->setup.patience / 8);
    LOCK_ENGINE(engine);
    while (!engine->watchdog_quits) {
        engine->watchdog_sleeps = !has_work(engine);
        if (engine->watchdog_sleeps) {
            g_cond_wait(&engine->watchdog_wake, &engine->lock);
        } else if (!g_cond_wait_until(&engine->watchdog_wake, &engine->lock,
                                      gcz_deadline_in(tick))) {
            for (guint i = 0; i < engine->seats->len; i++)
                look_at(engine->seats->pdata[i], tick);
        }
    }
    return NULL;
}

GThread *gcz_watchdog_start(GczEngine *engine)
{
    return g_thread_new("watchdog", run, engine);
}

void gcz_watchdog_stop(GczEngine *engine)
{
    g_mutex_lock(&engine->lock);
    engine->watchdog_quits = TRUE;
    g_cond_signal(&engine->watchdog_wake);
    g_mutex_unlock(&engine->lock);
    g_thread_join(engine->watchdog);
}
