#include "engine/readings.h"

#include "engine/status.h"

/* For a reader who has stopped taking them. */
#define MAX_WAITING 64

static void enter_nvml(GczSeat *seat)
{
    gcz_pulse_beat(seat->engine, &seat->sensor_pulse, TRUE);
    g_mutex_unlock(&seat->engine->lock);
}

static void leave_nvml(GczSeat *seat)
{
    g_mutex_lock(&seat->engine->lock);
    gcz_pulse_beat(seat->engine, &seat->sensor_pulse, FALSE);
}

static void read_once(GczSeat *seat, GczNvml **nvml)
{
    double load_rate = seat->shown.progress.load_rate;
    enter_nvml(seat);
    GczSensorSample *sample =
        gcz_sensor_sample_take(seat->engine->setup.host, seat->gpu, nvml, load_rate);
    leave_nvml(seat);
    g_queue_push_tail(&seat->samples, sample);
    gcz_status_changed(seat->engine);
}

static void read_while_wished(GczSeat *seat)
{
    GczEngine *engine = seat->engine;
    GczNvml *nvml = NULL;
    gint64 last = G_MININT64;
    while (!engine->quitting && seat->wish.sensors) {
        gint64 interval = (gint64)(seat->wish.interval * G_USEC_PER_SEC);
        gint64 due = last + interval;
        gint64 now = g_get_monotonic_time();
        if (seat->samples.length >= MAX_WAITING) {
            g_cond_wait(&seat->wake, &engine->lock);
        } else if (now < due) {
            g_cond_wait_until(&seat->wake, &engine->lock, due);
        } else {
            /* On the beat, so that lateness does not add up; but a long pause is not made good. */
            last = now < due + interval ? due : now;
            read_once(seat, &nvml);
        }
    }
    enter_nvml(seat);
    g_clear_pointer(&nvml, gcz_nvml_close);
    leave_nvml(seat);
    gcz_status_changed(engine);
}

static gpointer run(gpointer data)
{
    GczSeat *seat = data;
    GczEngine *engine = seat->engine;
    LOCK_ENGINE(engine);
    while (!engine->quitting) {
        if (seat->wish.sensors)
            read_while_wished(seat);
        else
            g_cond_wait(&seat->wake, &engine->lock);
    }
    engine->n_threads--;
    gcz_status_changed(engine);
    return NULL;
}

void gcz_readings_start(GczSeat *seat)
{
    if (!seat->wish.sensors || seat->sensor_thread != NULL)
        return;
    seat->engine->n_threads++;
    seat->sensor_thread = g_thread_new("sensors", run, seat);
}

GczSensorSample *gcz_readings_take(GczSeat *seat)
{
    if (seat->samples.length >= MAX_WAITING)
        g_cond_broadcast(&seat->wake);
    return g_queue_pop_head(&seat->samples);
}
