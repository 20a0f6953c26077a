/* The thread that owns CUDA. Front ends hand it a job and poll for what it has published; all of
 * these functions are for the main thread, and none of them calls the driver. */
#pragma once

#include "bench/lab.h"

/* A moment in the worker's life. It never changes. */
typedef struct {
    gboolean started;     /* the driver has answered, one way or the other */
    GPtrArray *gpus;      /* of GczGpu; NULL before that, or if there are none */
    GError *fatal;        /* why there are none, or why CUDA now needs a new process */
    GczReport *report;    /* a device for each GPU, empty until a job has entered it */
    GPtrArray *diagnosis; /* of GczFinding, or NULL */
    GczProgress progress;
    guint job;         /* the number of the last job begun */
    gboolean finished; /* that job has ended */
    GError *outcome;   /* how, if not well */
} GczStatus;

void gcz_status_unref(GczStatus *status);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczStatus, gcz_status_unref)

/* Whether job number `job` has ended or was replaced. */
gboolean gcz_status_is_past(const GczStatus *status, guint job);

typedef struct GczWorker GczWorker;

/* Starts the thread, which starts the driver. */
GczWorker *gcz_worker_new(const GczHost *host);

/* Cancels the current job and queues this one, or none if NULL. Returns its number. Without a GPU,
 * only a job for GCZ_NO_DEVICE runs. The context and NVML are released soon after the last job. */
guint gcz_worker_submit(GczWorker *worker, const GczJob *job);

/* The latest status, once it differs from `seen` (which may be NULL) or `seconds` have passed. */
GczStatus *gcz_worker_poll(GczWorker *worker, const GczStatus *seen, double seconds);

/* How long the worker has been inside the driver without a sign of life; 0 while it is idle. */
double gcz_worker_silence(GczWorker *worker);

/* Cancels, and waits up to `seconds` for the thread. FALSE means that it is stuck in the driver:
 * nothing is freed, and the program should leave with _exit(), since the driver's exit handlers
 * would wait for it too. */
gboolean gcz_worker_stop(GczWorker *worker, double seconds);
