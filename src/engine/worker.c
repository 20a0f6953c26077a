#include "engine/worker.h"

/* The context is kept this long in case another job follows. */
#define LINGER_SECONDS 3

struct GczWorker {
    GThread *thread;
    GCancellable *cancellable;

    /* The worker thread's own. */
    GczLab lab;
    guint running;
    gboolean finished;
    GError *outcome;

    GMutex lock; /* of the rest */
    GCond changed;
    GczStatus *status;
    GczJob next;
    guint submitted;
    gint64 last_sign; /* of life; 0 while idle */
    gboolean quitting, gone;
};

static void clear_status(gpointer data)
{
    GczStatus *status = data;
    g_clear_pointer(&status->gpus, g_ptr_array_unref);
    g_clear_pointer(&status->diagnosis, g_ptr_array_unref);
    gcz_report_unref(status->report);
    g_clear_error(&status->fatal);
    g_clear_error(&status->outcome);
}

void gcz_status_unref(GczStatus *status)
{
    g_atomic_rc_box_release_full(status, clear_status);
}

gboolean gcz_status_is_past(const GczStatus *status, guint job)
{
    return status->job > job || (status->job == job && status->finished);
}

static GPtrArray *share(GPtrArray *array)
{
    return array != NULL ? g_ptr_array_ref(array) : NULL;
}

static GError *copy_error(const GError *error)
{
    return error != NULL ? g_error_copy(error) : NULL;
}

static void publish(gpointer data)
{
    GczWorker *worker = data;
    const GczLab *lab = &worker->lab;
    GczStatus *status = g_atomic_rc_box_new(GczStatus);
    *status = (GczStatus){
        .started = lab->gpus != NULL || lab->fatal != NULL,
        .gpus = share(lab->gpus),
        .fatal = copy_error(lab->fatal),
        .report = gcz_report_copy(lab->report, GCZ_ALL_DEVICES),
        .diagnosis = share(lab->diagnosis),
        .progress = lab->progress,
        .job = worker->running,
        .finished = worker->finished,
        .outcome = copy_error(worker->outcome),
    };

    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&worker->lock);
    g_clear_pointer(&worker->status, gcz_status_unref);
    worker->status = status;
    worker->last_sign = g_get_monotonic_time();
    g_cond_broadcast(&worker->changed);
}

static gint64 deadline_in(double seconds)
{
    return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

/* Waits for a job, giving up the GPU meanwhile. FALSE when it is time to quit. */
static gboolean take_job(GczWorker *worker, GczJob *job)
{
    gint64 release_at = deadline_in(worker->lab.session != NULL ? LINGER_SECONDS : 0.25);
    g_mutex_lock(&worker->lock);
    while (!worker->quitting && worker->submitted == worker->running) {
        worker->last_sign = 0;
        if (worker->lab.gpu == NULL) {
            g_cond_wait(&worker->changed, &worker->lock);
        } else if (!g_cond_wait_until(&worker->changed, &worker->lock, release_at)) {
            worker->last_sign = g_get_monotonic_time();
            g_mutex_unlock(&worker->lock);
            gcz_lab_release(&worker->lab);
            g_mutex_lock(&worker->lock);
        }
    }
    gboolean go_on = !worker->quitting;
    *job = worker->next;
    worker->running = worker->submitted;
    g_cancellable_reset(worker->cancellable);
    g_mutex_unlock(&worker->lock);
    return go_on;
}

static gpointer run(gpointer data)
{
    GczWorker *worker = data;
    GczLab *lab = &worker->lab;
    gcz_lab_find_gpus(lab);
    worker->finished = TRUE;
    publish(worker);

    for (GczJob job; take_job(worker, &job);) {
        worker->finished = FALSE;
        g_clear_error(&worker->outcome);
        publish(worker);
        if (job.run != NULL && (lab->gpus != NULL || job.device == GCZ_NO_DEVICE))
            gcz_lab_run(lab, &job, &worker->outcome);
        worker->finished = TRUE;
        publish(worker);
    }
    gcz_lab_clear(lab);

    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&worker->lock);
    worker->gone = TRUE;
    g_cond_broadcast(&worker->changed);
    return NULL;
}

GczWorker *gcz_worker_new(const GczHost *host)
{
    GczWorker *worker = g_new0(GczWorker, 1);
    g_mutex_init(&worker->lock);
    g_cond_init(&worker->changed);
    worker->cancellable = g_cancellable_new();
    gcz_lab_init(&worker->lab, host, worker->cancellable);
    worker->lab.publish = publish;
    worker->lab.publish_data = worker;
    publish(worker);
    worker->thread = g_thread_new("cuda", run, worker);
    return worker;
}

guint gcz_worker_submit(GczWorker *worker, const GczJob *job)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&worker->lock);
    worker->next = job != NULL ? *job : (GczJob){0};
    g_cancellable_cancel(worker->cancellable);
    g_cond_broadcast(&worker->changed);
    return ++worker->submitted;
}

GczStatus *gcz_worker_poll(GczWorker *worker, const GczStatus *seen, double seconds)
{
    gint64 deadline = deadline_in(seconds);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&worker->lock);
    while (seconds > 0 && worker->status == seen &&
           g_cond_wait_until(&worker->changed, &worker->lock, deadline)) {
    }
    return g_atomic_rc_box_acquire(worker->status);
}

double gcz_worker_silence(GczWorker *worker)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&worker->lock);
    return worker->last_sign == 0
               ? 0
               : (double)(g_get_monotonic_time() - worker->last_sign) / G_USEC_PER_SEC;
}

gboolean gcz_worker_stop(GczWorker *worker, double seconds)
{
    gint64 deadline = deadline_in(seconds);
    g_mutex_lock(&worker->lock);
    worker->quitting = TRUE;
    g_cancellable_cancel(worker->cancellable);
    g_cond_broadcast(&worker->changed);
    while (!worker->gone && g_cond_wait_until(&worker->changed, &worker->lock, deadline)) {
    }
    gboolean gone = worker->gone;
    g_mutex_unlock(&worker->lock);
    if (!gone)
        return FALSE;

    g_thread_join(worker->thread);
    gcz_status_unref(worker->status);
    g_clear_error(&worker->outcome);
    g_object_unref(worker->cancellable);
    g_mutex_clear(&worker->lock);
    g_cond_clear(&worker->changed);
    g_free(worker);
    return TRUE;
}
