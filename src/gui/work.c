#include "gui/work.h"

#include "bench/jobs.h"
#include "check/check.h"
#include "device/sensors.h"
#include "doctor/diagnosis.h"
#include "model/error.h"

#include <glib/gi18n.h>

#define QUIT_SECONDS 0.5

/* News is gathered for this long, since every look at it costs a repaint. A steady pass of Live
 * fits into the last. */
#define STARTING_GAP_MS 10
#define GAP_MS 100
#define STEADY_GAP_MS 200

struct GczWake {
    GSource source;
    int gap_ms; /* atomic */
};

static const char *const no_rows[] = {NULL};

static const struct {
    GczJob job;
    const char *title;
} kinds[GCZ_TASK_ANY] = {
    [GCZ_TASK_DESCRIBE] = {{gcz_job_describe}},
    [GCZ_TASK_DIAGNOSE] = {{gcz_job_diagnose}},
    [GCZ_TASK_ONCE] = {{gcz_job_once}, N_("Measuring")},
    [GCZ_TASK_CURVES] = {{gcz_job_once, .only = no_rows, .curves = TRUE}, N_("Curves")},
    [GCZ_TASK_CHECK] = {{gcz_job_check}, N_("Health Check")},
    [GCZ_TASK_EXPORT] = {{gcz_job_once}, N_("Measuring for the Export")},
};

const char *gcz_task_title(const GczTask *task)
{
    return kinds[task->kind].title;
}

guint gcz_work_count_gpus(const GczWork *self)
{
    return self->status->gpus != NULL ? self->status->gpus->len : 0;
}

void gcz_work_start(GczWork *self, const GczTask *task)
{
    GczJob job = kinds[task->kind].job;
    job.gpus = task->gpus;
    job.force = task->force;
    job.seconds = task->seconds;
    GczTask *copy = g_memdup2(task, sizeof *task);
    copy->job = gcz_engine_submit(self->engine, &job);
    g_ptr_array_add(self->tasks, copy);
    if (task->kind == GCZ_TASK_CHECK)
        self->refused &= ~task->gpus;
}

const GczTask *gcz_work_find(const GczWork *self, GczTaskKind kind, GczGpuSet gpus)
{
    for (guint i = 0; i < self->tasks->len; i++) {
        const GczTask *task = self->tasks->pdata[i];
        gboolean is_wanted =
            kind == GCZ_TASK_ANY ? gcz_task_title(task) != NULL : task->kind == kind;
        if (is_wanted && (task->gpus & gpus) != 0)
            return task;
    }
    return NULL;
}

gboolean gcz_work_is_running(const GczWork *self, const GczTask *task)
{
    for (guint gpu = 0; gpu < gcz_work_count_gpus(self); gpu++) {
        if (self->status->gpu[gpu].job == task->job)
            return TRUE;
    }
    return FALSE;
}

gboolean gcz_work_is_checking(const GczWork *self, guint gpu)
{
    const GczTask *check = gcz_work_find(self, GCZ_TASK_CHECK, GCZ_GPU(gpu));
    return check != NULL && check->job == self->status->gpu[gpu].job;
}

void gcz_work_wish(GczWork *self, guint gpu, const GczWish *wish)
{
    self->interval = wish->interval;
    gcz_engine_set_background(self->engine, gpu, wish);
}

/* A lost or stuck GPU is in the status, which lasts; these are told once. */
static void tell_endings(GczWork *self, const GczTask *task, const GczResult *result)
{
    for (guint i = 0; i < result->report->devices->len; i++) {
        const GczEnding *ending = &result->endings[i];
        if (ending->end == GCZ_END_BUSY && task->kind == GCZ_TASK_CHECK)
            self->refused |= GCZ_GPU(gcz_report_device(result->report, i)->index);
        if (ending->end == GCZ_END_BUSY || ending->end == GCZ_END_FAILED)
            self->listener.failed(self->listener.data, gcz_report_device(result->report, i)->index,
                                  ending->error);
    }
}

/* One that has ended since the status was taken waits for the next, which has its last values. */
static void end_tasks(GczWork *self)
{
    for (guint i = 0; i < self->tasks->len;) {
        const GczTask *next = self->tasks->pdata[i];
        g_autoptr(GczResult) result =
            gcz_work_is_running(self, next) ? NULL : gcz_engine_result(self->engine, next->job);
        if (result == NULL) {
            i++;
            continue;
        }
        g_autofree GczTask *task = g_ptr_array_steal_index(self->tasks, i);
        if (result->diagnosis != NULL)
            self->diagnosis = g_ptr_array_ref(result->diagnosis);
        tell_endings(self, task, result);
        if (task->done != NULL)
            task->done(result, task->data);
    }
}

static void take_samples(GczWork *self, guint gpu)
{
    GczTrail *trail = &self->trails[gpu];
    for (GczSensorSample *sample; (sample = gcz_engine_take_sample(self->engine, gpu)) != NULL;) {
        g_autoptr(GczCurve) before = trail->history;
        g_autoptr(GczSensorSample) last = trail->sample;
        trail->history = gcz_history_extend(
            before, sample->values, last != NULL ? sample->time - last->time : 0, self->interval);
        trail->sample = sample;
        g_autoptr(GError) error = NULL;
        if (trail->log != NULL &&
            !gcz_log_write(trail->log, sample->wall_time, (int)gpu, sample->values, &error)) {
            g_clear_pointer(&trail->log, gcz_log_close);
            self->listener.failed(self->listener.data, gpu, error);
        }
    }
}

static void poll(GczWork *self, double seconds)
{
    g_autoptr(GczStatus) before = self->status;
    self->status = gcz_engine_poll(self->engine, before, seconds);
    for (guint gpu = 0; gpu < gcz_work_count_gpus(self); gpu++)
        take_samples(self, gpu);
    end_tasks(self);
}

/* GPUs may still appear after a start that took too long. */
static void introduce(GczWork *self)
{
    if (self->status->started && !self->introduced && self->status->gpus == NULL)
        gcz_work_start(self, &(GczTask){GCZ_TASK_DIAGNOSE, GCZ_EVERY_GPU});
    self->introduced = self->status->started;
    for (; self->n_described < gcz_work_count_gpus(self); self->n_described++)
        gcz_work_start(self, &(GczTask){GCZ_TASK_DESCRIBE, GCZ_GPU(self->n_described)});
}

static int choose_gap(const GczWork *self)
{
    if (!self->introduced || gcz_work_find(self, GCZ_TASK_DESCRIBE, GCZ_EVERY_GPU) != NULL)
        return STARTING_GAP_MS;
    for (guint gpu = 0; gpu < gcz_work_count_gpus(self); gpu++) {
        if (self->status->gpu[gpu].load != GCZ_BACKGROUND_NONE && self->status->gpu[gpu].passes > 0)
            return STEADY_GAP_MS;
    }
    return GAP_MS;
}

static gboolean on_wake(gpointer data)
{
    GczWork *self = data;
    g_source_set_ready_time(&self->wake->source, -1);
    poll(self, 0);
    introduce(self);
    g_atomic_int_set(&self->wake->gap_ms, choose_gap(self));
    self->listener.changed(self->listener.data);
    return G_SOURCE_CONTINUE;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data)
{
    return callback(data);
}

/* On any thread. There is no timer, so a window with nothing going on costs nothing. */
static void on_news(gpointer data)
{
    GczWake *wake = data;
    g_source_set_ready_time(&wake->source,
                            g_get_monotonic_time() +
                                g_atomic_int_get(&wake->gap_ms) * G_TIME_SPAN_MILLISECOND);
}

void gcz_work_init(GczWork *self, GczWorkListener listener)
{
    static GSourceFuncs wake_funcs = {.dispatch = dispatch};
    *self = (GczWork){.tasks = g_ptr_array_new_with_free_func(g_free),
                      .listener = listener,
                      .wake = (GczWake *)g_source_new(&wake_funcs, sizeof(GczWake))};
    g_source_set_callback(&self->wake->source, on_wake, self, NULL);
    g_source_attach(&self->wake->source, NULL);
    self->engine =
        gcz_engine_new(&(GczEngineSetup){&gcz_this_host, GCZ_PATIENCE, on_news, self->wake});
    self->status = gcz_engine_poll(self->engine, NULL, 0);
    on_news(self->wake);
}

static gboolean owes_anything(const GczWork *self)
{
    for (guint i = 0; i < self->tasks->len; i++) {
        if (((const GczTask *)self->tasks->pdata[i])->done != NULL)
            return TRUE;
    }
    return FALSE;
}

void gcz_work_finish(GczWork *self)
{
    for (guint i = 0; i < self->tasks->len; i++)
        gcz_engine_cancel(self->engine, ((const GczTask *)self->tasks->pdata[i])->job);
    poll(self, 0);
    while (owes_anything(self))
        poll(self, QUIT_SECONDS);
}

gboolean gcz_work_clear(GczWork *self)
{
    gboolean stopped = gcz_engine_stop(self->engine, QUIT_SECONDS);
    for (GczTrail *trail = self->trails; trail < self->trails + GCZ_MAX_GPUS; trail++) {
        g_clear_pointer(&trail->sample, gcz_sensor_sample_free);
        g_clear_pointer(&trail->history, gcz_curve_unref);
        g_clear_pointer(&trail->log, gcz_log_close);
    }
    g_clear_pointer(&self->status, gcz_status_unref);
    g_clear_pointer(&self->tasks, g_ptr_array_unref);
    g_clear_pointer(&self->diagnosis, g_ptr_array_unref);
    g_source_destroy(&self->wake->source);
    /* A thread that is still in the driver may yet come back with news. */
    if (stopped)
        g_source_unref(&self->wake->source);
    return stopped;
}

gboolean gcz_work_log_to(GczWork *self, guint gpu, const char *path, GError **error)
{
    GczLog **log = &self->trails[gpu].log;
    g_clear_pointer(log, gcz_log_close);
    if (path == NULL)
        return TRUE;
    g_autofree const char **ids = g_new0(const char *, gcz_n_sensors + 1);
    for (gsize i = 0; i < gcz_n_sensors; i++)
        ids[i] = gcz_sensors[i].row->id;
    *log = gcz_log_open(path, &gcz_formats[GCZ_FORMAT_CSV], ids, error);
    return *log != NULL;
}

GczReport *gcz_work_complete(const GczWork *self, const GczReport *report)
{
    GczReport *copy = gcz_report_freeze(report, GCZ_ALL_DEVICES);
    for (guint d = 0; d < copy->devices->len; d++) {
        GczDevice *device = gcz_report_device(copy, d);
        const GczTrail *trail = &self->trails[device->index];
        if (trail->history != NULL && trail->history->series->len > 0)
            gcz_device_set_curve(device, gcz_curve_ref(trail->history));
        for (guint i = 0; trail->sample != NULL && i < trail->sample->values->list->len; i++)
            gcz_values_set(device->values, gcz_value_ref(trail->sample->values->list->pdata[i]));
    }
    return copy;
}

GczReport *gcz_work_report(const GczWork *self, GczGpuSet gpus)
{
    g_autoptr(GczReport) report = gcz_status_report(self->status, gpus);
    return gcz_work_complete(self, report);
}
