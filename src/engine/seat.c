#include "engine/seat.h"

#include "bench/jobs.h"
#include "engine/status.h"
#include "engine/ticket.h"
#include "model/error.h"
#include "platform/words.h"

#include <glib/gi18n.h>

/* The context is kept this long in case another job follows, and NVML alone this long. */
#define CONTEXT_LINGERS 3
#define NVML_LINGERS 0.25

const char gcz_stuck_message[] = GCZ_SAY_STUCK;

static gboolean hold_the_same(const GPtrArray *one, const GPtrArray *other)
{
    return one->len == other->len &&
           (one->len == 0 || memcmp(one->pdata, other->pdata, one->len * sizeof(gpointer)) == 0);
}

/* Values and curves never change, so their addresses tell. */
static gboolean is_copy_of(const GczReport *copy, const GczReport *report)
{
    if (report->devices->len == 0)
        return TRUE;
    const GczDevice *one = gcz_report_device(copy, 0);
    const GczDevice *other = gcz_report_device(report, 0);
    return hold_the_same(one->values->list, other->values->list) &&
           hold_the_same(one->curves, other->curves);
}

static void show_report(GczSeat *seat, const GczReport *report)
{
    g_autoptr(GczReport) before = seat->shown.report;
    seat->shown.report = gcz_report_ref(report);
}

/* Called by the lab, without the lock. */
static void publish(gpointer data)
{
    GczSeat *seat = data;
    const GczLab *lab = &seat->lab;
    if (!is_copy_of(seat->published, lab->report)) {
        gcz_report_unref(seat->published);
        seat->published = gcz_report_copy(lab->report, GCZ_ALL_DEVICES);
    }
    LOCK_ENGINE(seat->engine);
    show_report(seat, seat->published);
    seat->shown.progress = lab->progress;
    seat->shown.whole = lab->whole;
    if (seat->shown.load != GCZ_BACKGROUND_NONE && !g_cancellable_is_cancelled(seat->cancellable))
        seat->shown.passes = lab->passes;
    if (seat->shown.lost == NULL && lab->fatal != NULL)
        seat->shown.lost = g_error_copy(lab->fatal);
    gcz_pulse_beat(seat->engine, &seat->pulse, TRUE);
    gcz_status_changed(seat->engine);
}

/* The driver is only ever called between these two, without the lock. */
static void enter_driver(GczSeat *seat)
{
    gcz_pulse_beat(seat->engine, &seat->pulse, TRUE);
    g_mutex_unlock(&seat->engine->lock);
}

static void leave_driver(GczSeat *seat)
{
    g_mutex_lock(&seat->engine->lock);
    gcz_pulse_beat(seat->engine, &seat->pulse, FALSE);
}

static GError *run_job(GczSeat *seat, const GczJob *job, GczMember *member)
{
    GError *error = NULL;
    g_cancellable_reset(seat->cancellable);
    seat->member = seat->lab.member = member;
    gcz_status_changed(seat->engine);
    enter_driver(seat);
    gcz_job_run(&seat->lab, job, &error);
    leave_driver(seat);
    seat->member = seat->lab.member = NULL;
    gcz_status_changed(seat->engine);
    return error;
}

static void run_part(GczSeat *seat, GczPart *part)
{
    GczTicket *ticket = gcz_ticket_ref(part->ticket);
    seat->part = part;
    seat->shown.job = ticket->number;
    g_autoptr(GError) error = run_job(seat, &ticket->job, part->member);
    if (seat->lab.diagnosis != NULL)
        ticket->diagnosis = g_steal_pointer(&seat->lab.diagnosis);
    gcz_part_end(part, error);
    seat->part = NULL;
    gcz_ticket_unref(ticket);
}

static void run_load(GczSeat *seat)
{
    const GczWish *wish = &seat->wish;
    g_auto(GStrv) only = g_strdupv((char **)wish->only);
    GczJob job = {wish->load == GCZ_BACKGROUND_HEAVY ? gcz_job_heavy : gcz_job_live,
                  GCZ_GPU(seat->gpu->index), (const char *const *)only, .force = wish->force,
                  .seconds = wish->interval};
    GczTeam *team = gcz_team_new(seat->engine->hub, 1);
    seat->shown.load = wish->load;
    g_autoptr(GError) error = run_job(seat, &job, gcz_team_member(team, 0));
    seat->shown.load = GCZ_BACKGROUND_NONE;
    gcz_team_free(team);
    /* A load that was told to make way, or whose wish has changed, has not halted. */
    if (!g_cancellable_is_cancelled(seat->cancellable))
        seat->shown.halt = gcz_ending_for(error);
}

static void release(GczSeat *seat)
{
    enter_driver(seat);
    gcz_lab_release(&seat->lab);
    leave_driver(seat);
}

static void wait_for_work(GczSeat *seat)
{
    GczEngine *engine = seat->engine;
    const GczLab *lab = &seat->lab;
    gint64 release_at = gcz_deadline_in(lab->session != NULL ? CONTEXT_LINGERS : NVML_LINGERS);
    while (!engine->quitting && seat->parts.length == 0 && !gcz_load_is_due(seat)) {
        if (lab->session == NULL && lab->nvml == NULL)
            g_cond_wait(&seat->wake, &engine->lock);
        else if (!g_cond_wait_until(&seat->wake, &engine->lock, release_at))
            release(seat);
    }
}

static void start_driver(GczSeat *seat)
{
    GczEngine *engine = seat->engine;
    GczLab *lab = &seat->lab;
    enter_driver(seat);
    GPtrArray *gpus = engine->setup.find_gpus(&lab->fatal);
    leave_driver(seat);

    if (gpus != NULL && gpus->len > GCZ_MAX_GPUS)
        g_ptr_array_set_size(gpus, GCZ_MAX_GPUS);
    engine->gpus = lab->gpus = gpus;
    g_clear_error(&engine->problem);
    if (gpus == NULL)
        engine->problem = g_error_copy(lab->fatal);
    for (guint i = 0; gpus != NULL && i < gpus->len; i++)
        gcz_seat_add(engine, gpus->pdata[i]);
    engine->started = TRUE;
    gcz_status_changed(engine);
}

static gpointer run(gpointer data)
{
    GczSeat *seat = data;
    GczEngine *engine = seat->engine;
    LOCK_ENGINE(engine);
    if (seat->gpu == NULL)
        start_driver(seat);
    for (wait_for_work(seat); !engine->quitting; wait_for_work(seat)) {
        if (seat->parts.length > 0)
            run_part(seat, g_queue_pop_head(&seat->parts));
        else
            run_load(seat);
    }
    release(seat);
    engine->n_threads--;
    gcz_status_changed(engine);
    return NULL;
}

static void wake(GczSeat *seat)
{
    if (seat->thread == NULL) {
        seat->engine->n_threads++;
        seat->thread = g_thread_new("cuda", run, seat);
    }
    g_cond_broadcast(&seat->wake);
}

void gcz_seat_add(GczEngine *engine, const GczGpu *gpu)
{
    GczSeat *seat = g_new(GczSeat, 1);
    *seat = (GczSeat){engine, gpu, g_cancellable_new()};
    g_cond_init(&seat->wake);
    gcz_lab_init(&seat->lab, engine->setup.host, engine->gpus, gpu, seat->cancellable);
    seat->lab.publish = publish;
    seat->lab.publish_data = seat;
    seat->published = gcz_report_copy(seat->lab.report, GCZ_ALL_DEVICES);
    seat->shown = (GczGpuStatus){gcz_report_ref(seat->published), GCZ_NO_PROGRESS};
    g_ptr_array_add(engine->seats, seat);
    if (gpu == NULL)
        wake(seat);
}

void gcz_seat_free(GczSeat *seat)
{
    g_clear_pointer(&seat->thread, g_thread_join);
    g_clear_pointer(&seat->sensor_thread, g_thread_join);
    gcz_lab_clear(&seat->lab);
    g_queue_clear(&seat->parts);
    g_queue_clear_full(&seat->samples, (GDestroyNotify)gcz_sensor_sample_free);
    gcz_report_unref(seat->published);
    gcz_report_unref(seat->shown.report);
    g_clear_error(&seat->shown.halt.error);
    g_clear_error(&seat->shown.lost);
    g_strfreev((char **)seat->wish.only);
    g_object_unref(seat->cancellable);
    g_cond_clear(&seat->wake);
    g_free(seat);
}

static void stop_load(GczSeat *seat)
{
    if (seat->shown.load != GCZ_BACKGROUND_NONE)
        g_cancellable_cancel(seat->cancellable);
}

/* The lab belongs to the thread that hangs, so the end is noted in a copy of its last report. */
static void end_as_stuck(GczPart *part, const GError *error)
{
    GczSeat *seat = part->seat;
    if (seat->gpu != NULL && part->report == NULL) {
        g_autoptr(GczReport) report = gcz_report_copy(seat->shown.report, GCZ_ALL_DEVICES);
        gcz_job_note_end(&part->ticket->job, gcz_report_device(report, 0), error);
        show_report(seat, report);
    }
    gcz_part_end(part, error);
}

void gcz_seat_give_up(GczSeat *seat)
{
    GczEngine *engine = seat->engine;
    g_autoptr(GError) error = g_error_new_literal(GCZ_ERROR, GCZ_ERROR_STUCK, gcz_stuck_message);
    if (!engine->started)
        engine->problem = g_error_copy(error);
    engine->started = TRUE;
    stop_load(seat);
    if (seat->member != NULL)
        gcz_member_leave(seat->member);
    if (gcz_load_is_due(seat))
        seat->shown.halt = gcz_ending_for(error);
    if (seat->part != NULL)
        end_as_stuck(seat->part, error);
    while (seat->parts.length > 0)
        end_as_stuck(g_queue_peek_head(&seat->parts), error);
    gcz_status_changed(engine);
}

void gcz_seat_queue(GczPart *part)
{
    GczSeat *seat = part->seat;
    g_queue_push_tail(&seat->parts, part);
    stop_load(seat);
    wake(seat);
    if (gcz_pulse_is_stuck(seat->engine, &seat->pulse))
        gcz_seat_give_up(seat);
}

static gboolean name_the_same(const char *const *one, const char *const *other)
{
    return one == NULL || other == NULL ? one == other : g_strv_equal(one, other);
}

void gcz_seat_wish(GczSeat *seat, const GczWish *wish)
{
    const GczWish before = seat->wish;
    gboolean anew = wish->load != before.load || wish->force != before.force;
    gboolean altered = anew || !name_the_same(wish->only, before.only) ||
                       (wish->load == GCZ_BACKGROUND_LIVE && wish->interval != before.interval);
    if (!altered && wish->sensors == before.sensors && wish->interval == before.interval)
        return;
    seat->wish = *wish;
    seat->wish.only = (const char *const *)g_strdupv((char **)wish->only);
    g_strfreev((char **)before.only);
    if (anew) {
        g_clear_error(&seat->shown.halt.error);
        seat->shown.halt.end = GCZ_END_DONE;
    }
    if (altered) {
        seat->shown.passes = 0;
        stop_load(seat);
    }
    if (gcz_load_is_due(seat))
        wake(seat);
    g_cond_broadcast(&seat->wake);
    gcz_status_changed(seat->engine);
}
