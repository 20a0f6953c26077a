/* Decides what the worker and the sensor thread should be doing, from what the user has asked for
 * and what is on screen, and polls them. It knows no widget. Main thread. */
#pragma once

#include "engine/engine.h"
#include "write/log.h"

/* A job that ends by itself. It takes the place of Live and Heavy Load until it has. */
typedef enum {
    GCZ_TASK_NONE,
    GCZ_TASK_DESCRIBE,
    GCZ_TASK_DIAGNOSE,
    GCZ_TASK_ONCE,
    GCZ_TASK_ONCE_ON_ALL,
    GCZ_TASK_CURVES,
    GCZ_TASK_CHECK,
    GCZ_TASK_FORCED_CHECK,
} GczTask;

/* The engine's status, as the chosen GPU has it. */
typedef struct {
    gboolean started;
    GPtrArray *gpus;
    const GError *fatal;
    GczReport *report;
    GPtrArray *diagnosis;
    GczProgress progress;
    guint job;
} GczView;

typedef struct {
    /* Wishes. Call gcz_controller_update() after changing one. */
    gboolean live, heavy;
    gboolean force;       /* measure although the GPU is busy or on battery */
    gboolean shows_rates; /* they are on screen */
    gboolean shows_sensors;
    double interval;
    double check_seconds;

    /* Facts, to read. */
    GczView *status;
    int device;
    GczTask task;
    GError *declined; /* why Live is not running although it is wanted, or NULL */
    GError *problem;  /* of a job or of the log; the window takes it */
    gboolean check_refused;
    gboolean stuck; /* the driver has not answered for a long time */
    GczSensorSample *sample;
    GczCurve *history;
    GczLog *log;

    void (*changed)(gpointer data);
    gpointer data;

    /* Private. */
    GczEngine *engine;
    GczStatus *latest;
    GczBackground background;
    guint job;
    void (*after_task)(gpointer data);
    guint timer, timer_ms;
} GczController;

/* Starts the driver on its thread; `changed` is called whenever there is something new. */
void gcz_controller_init(GczController *self, void (*changed)(gpointer data), gpointer data);

/* FALSE if the driver is stuck; see gcz_engine_stop(). */
gboolean gcz_controller_clear(GczController *self);

void gcz_controller_update(GczController *self);

/* Stops whatever was going on with the GPU before. */
void gcz_controller_choose_device(GczController *self, int device);
void gcz_controller_set_interval(GczController *self, double seconds);

/* Replaces the current task; GCZ_TASK_NONE only cancels it. `after` is called with the
 * controller's `data` if the task runs to its end. */
void gcz_controller_start_task(GczController *self, GczTask task, void (*after)(gpointer data));

/* A NULL `path` ends the log. */
gboolean gcz_controller_log_to(GczController *self, const char *path, GError **error);

gboolean gcz_controller_can_measure(const GczController *self);
gboolean gcz_controller_is_checking(const GczController *self);

/* What has been measured on the chosen GPU, or on all, with the sensors' history. Caller frees. */
GczReport *gcz_controller_report(const GczController *self, gboolean all);
