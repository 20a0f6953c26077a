#include "gui/controller.h"

#include "bench/jobs.h"
#include "check/check.h"
#include "device/sensors.h"
#include "doctor/diagnosis.h"
#include "model/error.h"

#define STUCK_SECONDS 8
#define QUIT_SECONDS 0.5
#define EAGER_POLL_MS 15
#define JOB_POLL_MS 100
#define SENSOR_POLL_MS 250

gboolean gcz_controller_can_measure(const GczController *self)
{
    return self->status->gpus != NULL && self->status->fatal == NULL;
}

gboolean gcz_controller_is_checking(const GczController *self)
{
    return self->task == GCZ_TASK_CHECK || self->task == GCZ_TASK_FORCED_CHECK;
}

static gboolean is_described(const GczController *self)
{
    return gcz_report_device(self->status->report, self->device)->values->list->len > 0;
}

static void submit_task(GczController *self, GczTask task)
{
    static const char *const no_rows[] = {NULL};
    const GczJob jobs[] = {
        [GCZ_TASK_DESCRIBE] = {gcz_job_describe, self->device},
        [GCZ_TASK_DIAGNOSE] = {gcz_job_diagnose, GCZ_NO_DEVICE},
        [GCZ_TASK_ONCE] = {gcz_job_once, self->device},
        [GCZ_TASK_ONCE_ON_ALL] = {gcz_job_once, GCZ_ALL_DEVICES},
        [GCZ_TASK_CURVES] = {gcz_job_once, self->device, no_rows, TRUE},
        [GCZ_TASK_CHECK] = {gcz_job_check, self->device, .seconds = self->check_seconds},
        [GCZ_TASK_FORCED_CHECK] = {gcz_job_check, self->device, .force = TRUE,
                                   .seconds = self->check_seconds},
    };
    self->task = task;
    self->after_task = NULL;
    self->background = NULL;
    self->job = gcz_worker_submit(self->worker, &jobs[task]);
}

static void choose_job(GczController *self)
{
    const GczStatus *status = self->status;
    if (self->task != GCZ_TASK_NONE || !status->started)
        return;
    if (status->gpus == NULL ? status->diagnosis == NULL
                             : status->fatal == NULL && !is_described(self)) {
        submit_task(self, status->gpus == NULL ? GCZ_TASK_DIAGNOSE : GCZ_TASK_DESCRIBE);
        return;
    }
    GczJobFunc *wanted = NULL;
    if (gcz_controller_can_measure(self) && self->declined == NULL && self->heavy)
        wanted = gcz_job_heavy;
    else if (gcz_controller_can_measure(self) && self->declined == NULL && self->live &&
             self->shows_rates)
        wanted = gcz_job_live;
    if (wanted == self->background)
        return;
    self->background = wanted;
    self->job =
        gcz_worker_submit(self->worker, &(GczJob){wanted, self->device, .force = self->force,
                                                  .seconds = self->interval});
}

static void stop_monitor(GczController *self)
{
    if (self->monitor != NULL)
        gcz_monitor_stop(g_steal_pointer(&self->monitor), 0);
}

static void choose_monitor(GczController *self)
{
    gboolean wanted =
        self->status->gpus != NULL &&
        (self->shows_sensors || self->background == gcz_job_heavy || self->log != NULL);
    if (!wanted)
        stop_monitor(self);
    else if (self->monitor == NULL)
        self->monitor = gcz_monitor_start(&gcz_this_host, self->status->gpus->pdata[self->device],
                                          self->interval, self->status->progress.load_rate);
}

static gboolean poll(gpointer data);

/* With nothing going on there is no timer, so a paused window costs nothing. */
static void choose_timer(GczController *self)
{
    guint wanted = self->monitor != NULL ? SENSOR_POLL_MS : 0;
    if (!self->status->started || self->task == GCZ_TASK_DESCRIBE ||
        self->task == GCZ_TASK_DIAGNOSE)
        wanted = self->stuck ? SENSOR_POLL_MS : EAGER_POLL_MS;
    else if (!gcz_status_is_past(self->status, self->job))
        wanted = JOB_POLL_MS;
    if (wanted == self->timer_ms)
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer_ms = wanted;
    if (wanted > 0)
        self->timer = g_timeout_add(wanted, poll, self);
}

void gcz_controller_update(GczController *self)
{
    if (!self->heavy && !(self->live && self->shows_rates))
        g_clear_error(&self->declined);
    choose_job(self);
    choose_monitor(self);
    choose_timer(self);
}

static void set_problem(GczController *self, const GError *error)
{
    g_clear_error(&self->problem);
    self->problem = g_error_copy(error);
}

static void end_job(GczController *self)
{
    const GError *outcome = self->status->outcome;
    gboolean busy = g_error_matches(outcome, GCZ_ERROR, GCZ_ERROR_BUSY);
    if (outcome != NULL && !busy && self->status->fatal == NULL)
        set_problem(self, outcome);
    if (self->background != NULL && busy) {
        self->declined = g_error_copy(outcome);
    } else if (self->background != NULL) {
        self->live = FALSE;
        self->heavy = FALSE;
    }
    if (gcz_controller_is_checking(self))
        self->check_refused = busy;

    void (*after)(gpointer data) = self->after_task;
    self->after_task = NULL;
    self->background = NULL;
    self->task = GCZ_TASK_NONE;
    if (after != NULL)
        after(self->data);
}

static void add_sample(GczController *self, GczSensorSample *sample)
{
    g_autoptr(GczCurve) before = self->history;
    g_autoptr(GczSensorSample) last = self->sample;
    self->history = gcz_history_extend(
        before, sample->values, last != NULL ? sample->time - last->time : 0, self->interval);
    self->sample = sample;
    g_autoptr(GError) error = NULL;
    if (self->log != NULL &&
        !gcz_log_write(self->log, sample->wall_time, self->device, sample->values, &error)) {
        set_problem(self, error);
        g_clear_pointer(&self->log, gcz_log_close);
    }
}

static gboolean poll(gpointer data)
{
    GczController *self = data;
    g_autoptr(GczStatus) before = self->status;
    self->status = gcz_worker_poll(self->worker, NULL, 0);
    gboolean stuck = gcz_worker_silence(self->worker) > STUCK_SECONDS;
    gboolean news = self->status != before || stuck != self->stuck;
    self->stuck = stuck;

    if (self->monitor != NULL) {
        gcz_monitor_set_load_rate(self->monitor, self->status->progress.load_rate);
        for (GczSensorSample *sample; (sample = gcz_monitor_take(self->monitor, 0)) != NULL;
             news = TRUE)
            add_sample(self, sample);
    }
    if ((self->task != GCZ_TASK_NONE || self->background != NULL) &&
        gcz_status_is_past(self->status, self->job))
        end_job(self);
    /* The window hears first, so that it can choose a GPU before any is described. */
    if (news)
        self->changed(self->data);
    gcz_controller_update(self);
    return G_SOURCE_CONTINUE;
}

void gcz_controller_init(GczController *self, void (*changed)(gpointer data), gpointer data)
{
    *self = (GczController){.live = TRUE,
                            .interval = 1,
                            .check_seconds = GCZ_CHECK_SECONDS,
                            .changed = changed,
                            .data = data,
                            .worker = gcz_worker_new(&gcz_this_host)};
    self->status = gcz_worker_poll(self->worker, NULL, 0);
    choose_timer(self);
}

static void forget_device(GczController *self)
{
    stop_monitor(self);
    g_clear_pointer(&self->log, gcz_log_close);
    g_clear_pointer(&self->sample, gcz_sensor_sample_free);
    g_clear_pointer(&self->history, gcz_curve_unref);
    g_clear_error(&self->declined);
    self->heavy = self->force = self->check_refused = FALSE;
}

gboolean gcz_controller_clear(GczController *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->monitor != NULL)
        gcz_monitor_stop(g_steal_pointer(&self->monitor), QUIT_SECONDS);
    forget_device(self);
    g_clear_error(&self->problem);
    g_clear_pointer(&self->status, gcz_status_unref);
    return gcz_worker_stop(self->worker, self->stuck ? 0 : QUIT_SECONDS);
}

void gcz_controller_choose_device(GczController *self, int device)
{
    if (device == self->device)
        return;
    forget_device(self);
    self->device = device;
    gcz_controller_start_task(self, GCZ_TASK_DESCRIBE, NULL);
}

void gcz_controller_set_interval(GczController *self, double seconds)
{
    self->interval = seconds;
    stop_monitor(self);
    if (self->background == gcz_job_live)
        submit_task(self, GCZ_TASK_NONE);
    gcz_controller_update(self);
}

void gcz_controller_start_task(GczController *self, GczTask task, void (*after)(gpointer data))
{
    submit_task(self, task);
    self->after_task = after;
    self->check_refused &= !gcz_controller_is_checking(self);
    gcz_controller_update(self);
}

gboolean gcz_controller_log_to(GczController *self, const char *path, GError **error)
{
    g_autofree const char **ids = g_new0(const char *, gcz_n_sensors + 1);
    for (gsize i = 0; i < gcz_n_sensors; i++)
        ids[i] = gcz_sensors[i].row->id;
    g_clear_pointer(&self->log, gcz_log_close);
    if (path != NULL)
        self->log = gcz_log_open(path, &gcz_formats[GCZ_FORMAT_CSV], ids, error);
    gcz_controller_update(self);
    return path == NULL || self->log != NULL;
}

GczReport *gcz_controller_report(const GczController *self, gboolean all)
{
    GczReport *report =
        gcz_report_freeze(self->status->report, all ? GCZ_ALL_DEVICES : self->device);
    GczDevice *device = gcz_report_device(report, all ? self->device : 0);
    if (self->history != NULL && self->history->series->len > 0)
        gcz_device_set_curve(device, gcz_curve_ref(self->history));
    for (guint i = 0; self->sample != NULL && i < self->sample->values->list->len; i++)
        gcz_values_set(device->values, gcz_value_ref(self->sample->values->list->pdata[i]));
    return report;
}
