#include "engine/engine.h"

#include "doctor/diagnosis.h"
#include "engine/readings.h"
#include "engine/seat.h"
#include "engine/status.h"
#include "engine/ticket.h"
#include "engine/watchdog.h"
#include "model/error.h"

#include <glib/gi18n.h>

GczEngine *gcz_engine_new(const GczEngineSetup *setup)
{
    GczEngine *engine = g_new(GczEngine, 1);
    *engine = (GczEngine){*setup, gcz_hub_new()};
    if (setup->find_gpus == NULL)
        engine->setup.find_gpus = gcz_gpus_find;
    engine->seats = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_seat_free);
    engine->tickets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)gcz_ticket_unref);
    g_mutex_init(&engine->lock);
    g_cond_init(&engine->news);
    g_cond_init(&engine->watchdog_wake);
    g_mutex_lock(&engine->lock);
    gcz_seat_add(engine, NULL);
    g_mutex_unlock(&engine->lock);
    engine->watchdog = gcz_watchdog_start(engine);
    return engine;
}

static GPtrArray *choose_seats(const GczEngine *engine, const GczJob *job)
{
    GPtrArray *seats = g_ptr_array_new();
    for (guint i = 1; job->run != gcz_job_diagnose && i < engine->seats->len; i++) {
        if (job->gpus & GCZ_GPU(i - 1))
            g_ptr_array_add(seats, engine->seats->pdata[i]);
    }
    if (seats->len == 0)
        g_ptr_array_add(seats, engine->seats->pdata[0]);
    return seats;
}

guint gcz_engine_submit(GczEngine *engine, const GczJob *job)
{
    LOCK_ENGINE(engine);
    g_autoptr(GPtrArray) seats = choose_seats(engine, job);
    GczTicket *ticket = gcz_ticket_new(engine, job, seats);
    g_hash_table_insert(engine->tickets, GUINT_TO_POINTER(ticket->number), ticket);
    if (job->run != gcz_job_diagnose && ticket->parts[0].seat->gpu == NULL) {
        g_autoptr(GError) none =
            g_error_new_literal(GCZ_ERROR, GCZ_ERROR_NO_GPU, N_("The driver found no CUDA GPU."));
        gcz_part_end(&ticket->parts[0], none);
        return ticket->number;
    }
    /* Every seat gets its parts in the same order, so no two jobs can wait for each other. */
    for (guint i = 0; i < ticket->n_parts; i++)
        gcz_seat_queue(&ticket->parts[i]);
    gcz_status_changed(engine);
    return ticket->number;
}

void gcz_engine_cancel(GczEngine *engine, guint job)
{
    LOCK_ENGINE(engine);
    GczTicket *ticket = g_hash_table_lookup(engine->tickets, GUINT_TO_POINTER(job));
    /* Those that run first, or they would go on as if the rest had only left. */
    for (guint i = 0; ticket != NULL && i < ticket->n_parts; i++) {
        GczSeat *seat = ticket->parts[i].seat;
        if (seat->part == &ticket->parts[i])
            g_cancellable_cancel(seat->cancellable);
    }
    for (guint i = 0; ticket != NULL && i < ticket->n_parts; i++) {
        if (ticket->parts[i].seat->part != &ticket->parts[i])
            gcz_part_end_as_cancelled(&ticket->parts[i]);
    }
}

GczResult *gcz_engine_result(GczEngine *engine, guint job)
{
    LOCK_ENGINE(engine);
    const GczTicket *ticket = g_hash_table_lookup(engine->tickets, GUINT_TO_POINTER(job));
    if (ticket == NULL || ticket->n_ended < ticket->n_parts)
        return NULL;
    GczResult *result = gcz_ticket_result(ticket);
    g_hash_table_remove(engine->tickets, GUINT_TO_POINTER(job));
    return result;
}

void gcz_engine_set_background(GczEngine *engine, guint gpu, const GczWish *wish)
{
    LOCK_ENGINE(engine);
    g_return_if_fail(gpu + 1 < engine->seats->len);
    GczSeat *seat = engine->seats->pdata[gpu + 1];
    gcz_seat_wish(seat, wish);
    gcz_readings_start(seat);
}

GczSensorSample *gcz_engine_take_sample(GczEngine *engine, guint gpu)
{
    LOCK_ENGINE(engine);
    g_return_val_if_fail(gpu + 1 < engine->seats->len, NULL);
    return gcz_readings_take(engine->seats->pdata[gpu + 1]);
}

GczStatus *gcz_engine_poll(GczEngine *engine, const GczStatus *seen, double seconds)
{
    gint64 deadline = gcz_deadline_in(seconds);
    LOCK_ENGINE(engine);
    while (seconds > 0 && seen != NULL && engine->status == seen &&
           g_cond_wait_until(&engine->news, &engine->lock, deadline)) {
    }
    if (engine->status == NULL)
        engine->status = gcz_status_new(engine);
    engine->notified = FALSE;
    return g_atomic_rc_box_acquire(engine->status);
}

static guint count_stuck_threads(const GczEngine *engine)
{
    guint count = 0;
    for (guint i = 0; i < engine->seats->len; i++) {
        const GczSeat *seat = engine->seats->pdata[i];
        count += (gcz_pulse_is_stuck(engine, &seat->pulse) ? 1 : 0) +
                 (gcz_pulse_is_stuck(engine, &seat->sensor_pulse) ? 1 : 0);
    }
    return count;
}

static gboolean end_threads(GczEngine *engine, double seconds)
{
    gint64 deadline = gcz_deadline_in(seconds);
    LOCK_ENGINE(engine);
    engine->quitting = TRUE;
    engine->setup.notify = NULL;
    for (guint i = 0; i < engine->seats->len; i++) {
        GczSeat *seat = engine->seats->pdata[i];
        g_cancellable_cancel(seat->cancellable);
        g_cond_broadcast(&seat->wake);
    }
    while (engine->n_threads > count_stuck_threads(engine) &&
           g_cond_wait_until(&engine->news, &engine->lock, deadline)) {
    }
    return engine->n_threads == 0;
}

gboolean gcz_engine_stop(GczEngine *engine, double seconds)
{
    gboolean ended = end_threads(engine, seconds);
    gcz_watchdog_stop(engine);
    /* A thread that comes back from the driver after all must find the engine still there. */
    if (!ended)
        return FALSE;

    g_ptr_array_unref(engine->seats);
    g_hash_table_unref(engine->tickets);
    g_clear_pointer(&engine->status, gcz_status_unref);
    g_clear_pointer(&engine->gpus, g_ptr_array_unref);
    g_clear_error(&engine->problem);
    gcz_hub_free(engine->hub);
    g_mutex_clear(&engine->lock);
    g_cond_clear(&engine->news);
    g_cond_clear(&engine->watchdog_wake);
    g_free(engine);
    return TRUE;
}
