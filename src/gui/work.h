/* The window's side of the engine: the jobs that it waits for, and each GPU's sensor history and
 * log. It knows no widget, and leaves to the engine what runs when. Main thread. */
#pragma once

#include "engine/engine.h"
#include "write/log.h"

typedef enum {
    GCZ_TASK_DESCRIBE,
    GCZ_TASK_DIAGNOSE,
    GCZ_TASK_ONCE,
    GCZ_TASK_CURVES,
    GCZ_TASK_CHECK,
    GCZ_TASK_EXPORT,
    GCZ_TASK_ANY, /* to find any that the user asked for */
} GczTaskKind;

/* A job that has not ended. */
typedef struct {
    GczTaskKind kind;
    GczGpuSet gpus;
    gboolean force; /* for a check */
    double seconds; /* likewise */
    /* Optional. Called once however the job ends, even by the program's own end. */
    void (*done)(const GczResult *result, gpointer data);
    gpointer data;
    guint job;
} GczTask;

/* What a GPU's sensors have left. Any member may be NULL. */
typedef struct {
    GczSensorSample *sample;
    GczCurve *history;
    GczLog *log;
} GczTrail;

typedef struct {
    void (*changed)(gpointer data);
    void (*failed)(gpointer data, guint gpu, const GError *error);
    gpointer data;
} GczWorkListener;

typedef struct GczWake GczWake;

typedef struct {
    GczEngine *engine;
    GczStatus *status;
    GPtrArray *tasks;     /* of GczTask, the oldest first */
    GPtrArray *diagnosis; /* of GczFinding, or NULL */
    GczGpuSet refused;    /* where the last check was declined */
    GczTrail trails[GCZ_MAX_GPUS];

    /* Private. */
    GczWorkListener listener;
    GczWake *wake;
    double interval;
    gboolean introduced;
    guint n_described;
} GczWork;

/* Starts the driver on its thread. Once it has answered, every GPU is described. */
void gcz_work_init(GczWork *self, GczWorkListener listener);

/* Cancels every task, and lets those that have a `done` deliver what is known. */
void gcz_work_finish(GczWork *self);

/* FALSE if a thread is still in the driver; see gcz_engine_stop(). */
gboolean gcz_work_clear(GczWork *self);

guint gcz_work_count_gpus(const GczWork *self);

void gcz_work_start(GczWork *self, const GczTask *task);

/* The oldest task of that kind on any of `gpus`, or NULL. */
const GczTask *gcz_work_find(const GczWork *self, GczTaskKind kind, GczGpuSet gpus);

/* Whether it has begun on any GPU, rather than waiting for its turn. */
gboolean gcz_work_is_running(const GczWork *self, const GczTask *task);

/* Whether a check is running on the GPU. */
gboolean gcz_work_is_checking(const GczWork *self, guint gpu);

/* Untranslated; NULL for the tasks that the user did not ask for. */
const char *gcz_task_title(const GczTask *task);

void gcz_work_wish(GczWork *self, guint gpu, const GczWish *wish);

/* A NULL `path` ends the GPU's log. */
gboolean gcz_work_log_to(GczWork *self, guint gpu, const char *path, GError **error);

/* A copy of `report`, which is of this computer, that is fit to be stored and has the sensors'
 * readings. Caller frees. */
GczReport *gcz_work_complete(const GczWork *self, const GczReport *report);

/* The same of `gpus` as they stand. Caller frees. */
GczReport *gcz_work_report(const GczWork *self, GczGpuSet gpus);
