#include "gui/controller.h"

#include "bench/jobs.h"
#include "check/check.h"
#include "device/sensors.h"
#include "doctor/diagnosis.h"
#include "model/error.h"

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
    GczGpuSet gpu = GCZ_GPU(self->device);
    const GczJob jobs[] = {
        [GCZ_TASK_DESCRIBE] = {gcz_job_describe, gpu},
        [GCZ_TASK_DIAGNOSE] = {gcz_job_diagnose},
        [GCZ_TASK_ONCE] = {gcz_job_once, gpu},
        [GCZ_TASK_ONCE_ON_ALL] = {gcz_job_once, GCZ_EVERY_GPU},
        [GCZ_TASK_CURVES] = {gcz_job_once, gpu, no_rows, TRUE},
        [GCZ_TASK_CHECK] = {gcz_job_check, gpu, .seconds = self->check_seconds},
        [GCZ_TASK_FORCED_CHECK] = {gcz_job_check, gpu, .force = TRUE,
                                   .seconds = self->check_seconds},
    };
    self->task = task;
    self->after_task = NULL;
    gcz_engine_cancel(self->engine, self->job);
    if (task != GCZ_TASK_NONE)
        self->job = gcz_engine_submit(self->engine, &jobs[task]);
}

static void choose_job(GczController *self)
{
    const GczView *status = self->status;
    if (self->task == GCZ_TASK_NONE && status->started &&
        (status->gpus == NULL ? status->diagnosis == NULL
                              : status->fatal == NULL && !is_described(self)))
        submit_task(self, status->gpus == NULL ? GCZ_TASK_DIAGNOSE : GCZ_TASK_DESCRIBE);
    if (status->gpus == NULL)
        return;
    self->background = self->live && self->shows_rates ? GCZ_BACKGROUND_LIVE : GCZ_BACKGROUND_NONE;
    if (self->heavy)
        self->background = GCZ_BACKGROUND_HEAVY;
    gcz_engine_set_background(self->engine, (guint)self->device,
                              &(GczWish){self->shows_sensors || self->heavy || self->log != NULL,
                                         self->background, self->force, self->interval});
}

static gboolean poll(gpointer data);

/* With nothing going on there is no timer, so a paused window costs nothing. */
static void choose_timer(GczController *self)
{
    g_autoptr(GczStatus) now = gcz_engine_poll(self->engine, NULL, 0);
    guint wanted =
        now->idle && now == self->latest && self->task == GCZ_TASK_NONE ? 0 : JOB_POLL_MS;
    if (!self->status->started || self->task == GCZ_TASK_DESCRIBE ||
        self->task == GCZ_TASK_DIAGNOSE)
        wanted = self->stuck ? SENSOR_POLL_MS : EAGER_POLL_MS;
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
    choose_timer(self);
}

static void set_problem(GczController *self, const GError *error)
{
    g_clear_error(&self->problem);
    self->problem = g_error_copy(error);
}

static void notice_halt(GczController *self, const GczEnding *halt)
{
    g_clear_error(&self->declined);
    if (halt->error == NULL || self->background == GCZ_BACKGROUND_NONE)
        return;
    if (halt->end == GCZ_END_BUSY) {
        self->declined = g_error_copy(halt->error);
        return;
    }
    if (halt->end == GCZ_END_FAILED)
        set_problem(self, halt->error);
    self->live = self->heavy = FALSE;
}

static void end_job(GczController *self, const GczResult *result)
{
    if (result->end == GCZ_END_FAILED)
        set_problem(self, result->error);
    if (gcz_controller_is_checking(self))
        self->check_refused = result->end == GCZ_END_BUSY;
    if (result->diagnosis != NULL)
        self->status->diagnosis = g_ptr_array_ref(result->diagnosis);

    void (*after)(gpointer data) = self->after_task;
    self->after_task = NULL;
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

static void take_status(GczController *self)
{
    const GczStatus *status = self->latest = gcz_engine_poll(self->engine, NULL, 0);
    g_clear_pointer(&self->status->report, gcz_report_unref);
    *self->status = (GczView){status->started,         status->gpus,
                              status->problem,         gcz_status_report(status, GCZ_EVERY_GPU),
                              self->status->diagnosis, GCZ_NO_PROGRESS};
    self->stuck = status->silent;
    if (status->gpus == NULL)
        return;
    const GczGpuStatus *gpu = &status->gpu[self->device];
    self->status->fatal = gpu->lost;
    self->status->progress = gpu->progress;
    self->status->job = gpu->job;
    self->stuck = gpu->silent;
    notice_halt(self, &gpu->halt);
    for (GczSensorSample *sample;
         (sample = gcz_engine_take_sample(self->engine, (guint)self->device)) != NULL;)
        add_sample(self, sample);
}

static gboolean poll(gpointer data)
{
    GczController *self = data;
    g_autoptr(GczResult) result = gcz_engine_result(self->engine, self->job);
    g_autoptr(GczStatus) before = self->latest;
    take_status(self);
    gboolean news = self->latest != before || result != NULL;
    if (result != NULL && self->task != GCZ_TASK_NONE)
        end_job(self, result);
    /* The window hears first, so that it can choose a GPU before any is described. */
    if (news)
        self->changed(self->data);
    gcz_controller_update(self);
    return G_SOURCE_CONTINUE;
}

void gcz_controller_init(GczController *self, void (*changed)(gpointer data), gpointer data)
{
    *self =
        (GczController){.live = TRUE,
                        .interval = 1,
                        .check_seconds = GCZ_CHECK_SECONDS,
                        .changed = changed,
                        .data = data,
                        .status = g_new0(GczView, 1),
                        .engine = gcz_engine_new(&(GczEngineSetup){&gcz_this_host, GCZ_PATIENCE})};
    take_status(self);
    choose_timer(self);
}

static void forget_device(GczController *self)
{
    if (self->status->gpus != NULL)
        gcz_engine_set_background(self->engine, (guint)self->device, &(GczWish){0});
    g_clear_pointer(&self->log, gcz_log_close);
    g_clear_pointer(&self->sample, gcz_sensor_sample_free);
    g_clear_pointer(&self->history, gcz_curve_unref);
    g_clear_error(&self->declined);
    self->heavy = self->force = self->check_refused = FALSE;
}

gboolean gcz_controller_clear(GczController *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    forget_device(self);
    g_clear_error(&self->problem);
    g_clear_pointer(&self->status->diagnosis, g_ptr_array_unref);
    gcz_report_unref(self->status->report);
    g_free(self->status);
    gcz_status_unref(self->latest);
    return gcz_engine_stop(self->engine, self->stuck ? 0 : QUIT_SECONDS);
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
