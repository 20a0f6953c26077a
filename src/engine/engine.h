/* Runs every GPU at once, on a thread each, and decides what may run when.
 *
 * All of these functions are for one thread, the program's main one. None of them enters the
 * driver, so none can hang in it. */
#pragma once

#include "bench/lab.h"
#include "device/monitor.h"

typedef enum {
    GCZ_END_DONE,
    GCZ_END_CANCELLED,
    GCZ_END_BUSY,   /* declined, to leave the GPU or the battery to others */
    GCZ_END_FAILED, /* another job may well work */
    GCZ_END_LOST,   /* CUDA needs a new process for this GPU */
    GCZ_END_STUCK,  /* the driver did not answer */
} GczEnd;

typedef struct {
    GczEnd end;
    GError *error; /* NULL if it is done */
} GczEnding;

/* How a job ended. It never changes. */
typedef struct {
    /* The job's GPUs in order, each with all that was known of it when its part ended. Dated, and
     * fit to be stored. A diagnosis has no device. */
    GczReport *report;
    GczEnding *endings; /* one for each of those devices; a diagnosis has one */
    guint n_endings;
    GczEnd end;           /* the gravest of them, which is the last in the enum */
    const GError *error;  /* of that one */
    GPtrArray *diagnosis; /* of GczFinding, or NULL */
} GczResult;

void gcz_result_free(GczResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczResult, gcz_result_free)

typedef enum {
    GCZ_BACKGROUND_NONE,
    GCZ_BACKGROUND_LIVE,
    GCZ_BACKGROUND_HEAVY,
} GczBackground;

/* What a GPU should do besides its jobs. */
typedef struct {
    gboolean sensors;        /* they are read during jobs too */
    GczBackground load;      /* it yields to every job, and resumes afterwards */
    gboolean force;          /* go ahead on a busy GPU or on battery */
    double interval;         /* seconds between readings, and between Live's passes */
    const char *const *only; /* the rows that `load` measures, or NULL for all; copied */
} GczWish;

typedef struct {
    /* One device, empty until a job has entered the GPU. The pointer changes only when the report
     * has. */
    GczReport *report;
    GczProgress progress;
    guint job;          /* that is running, or 0 */
    GczBackground load; /* that is running */
    guint passes;       /* that the wished load has completed */
    gboolean whole;     /* a job or a pass has been through every row: an export need not wait */
    GczEnding halt;     /* why the wished load ended, if `halt.error` is set; see set_background */
    GError *lost;       /* why CUDA needs a new process for this GPU, or NULL */
    gboolean silent;    /* the driver has not answered for some seconds */
    gboolean stuck;     /* and the patience has run out; jobs end at once until it does answer */
} GczGpuStatus;

/* A moment in the engine's life. It never changes. */
typedef struct {
    gboolean started;  /* the driver has answered, or the patience has run out */
    gboolean silent;   /* it is taking long over its start, or over a diagnosis */
    GPtrArray *gpus;   /* of GczGpu; NULL before the start, or if there are none */
    GError *problem;   /* why there are none */
    GczGpuStatus *gpu; /* one for each of `gpus` */
    gboolean idle;     /* nothing will change until the next call */
} GczStatus;

void gcz_status_unref(GczStatus *status);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczStatus, gcz_status_unref)

/* One report with those of the GPUs in `chosen` that exist, as they stand. Caller frees. */
GczReport *gcz_status_report(const GczStatus *status, GczGpuSet chosen);

/* How far job number `job` has come on its slowest GPU. */
GczProgress gcz_status_progress(const GczStatus *status, guint job);

typedef struct {
    const GczHost *host;
    double patience; /* seconds of silence, not counting any for which the process was stopped */
    /* Optional. Called when a poll would show something new, and not again until that poll. It runs
     * on any thread under the engine's lock, so it may only wake the main thread. */
    void (*notify)(gpointer data);
    gpointer data;
    GPtrArray *(*find_gpus)(GError **error); /* NULL for gcz_gpus_find() */
} GczEngineSetup;

#define GCZ_PATIENCE 60

/* Of GCZ_ERROR_STUCK; untranslated. */
extern const char gcz_stuck_message[];

typedef struct GczEngine GczEngine;

/* Starts the driver on a thread. A GPU is left untouched until something is asked of it, and its
 * context and NVML are released soon after. */
GczEngine *gcz_engine_new(const GczEngineSetup *setup);

/* Queues a copy of `job`, once the status says `started`, and returns its number, from 1. Cancels
 * nothing: jobs that share a GPU run in order. Only a diagnosis runs where there is no GPU. */
guint gcz_engine_submit(GczEngine *engine, const GczJob *job);

/* Ends that job alone, between two launches, or after two seconds if the driver is silent. It
 * still has a result. */
void gcz_engine_cancel(GczEngine *engine, guint job);

/* NULL until the job has ended; then its result, once. Caller frees. */
GczResult *gcz_engine_result(GczEngine *engine, guint job);

/* Repeating a wish changes nothing. A load that has halted stays so until the wish's `load` or
 * `force` changes. */
void gcz_engine_set_background(GczEngine *engine, guint gpu, const GczWish *wish);

/* The oldest reading of the GPU's sensors that has not been taken, or NULL. None is dropped: the
 * sensors pause while many are waiting. Caller frees. */
GczSensorSample *gcz_engine_take_sample(GczEngine *engine, guint gpu);

/* The latest status, as soon as it differs from `seen` (which may be NULL) or `seconds` have
 * passed. A job's end and a reading both count as a difference. */
GczStatus *gcz_engine_poll(GczEngine *engine, const GczStatus *seen, double seconds);

/* Cancels everything and frees the engine, waiting up to `seconds` for threads that are not known
 * to be stuck. FALSE means that one is still in the driver: the program should then leave with
 * gcz_platform_leave(), since the driver's exit handlers would wait for it too. */
gboolean gcz_engine_stop(GczEngine *engine, double seconds);
