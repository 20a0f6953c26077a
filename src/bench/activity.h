/* Whether another program is working on the GPU. Only its load says so: a context proves no work,
 * and inside a container the program may not be listed at all. The GPU's thread. */
#pragma once

#include "driver/nvml-api.h"
#include "platform/machine.h"

typedef struct {
    const GczHost *host;
    GczNvml *nvml;
    GCancellable *cancellable;
    double foreign_load; /* as last seen; NAN where the driver does not tell */
    gboolean has_worked; /* we have loaded the GPU in this job */
    gboolean is_listed;  /* it was seen in the driver's list of programs */
    gint64 since;        /* the wall time from which that list is not yet read */
} GczActivity;

/* For one job. Reads nothing yet. */
GczActivity gcz_activity_begin(const GczHost *host, GczNvml *nvml, GCancellable *cancellable);

/* Call while we put no load on the GPU. Returns at once if it is idle; otherwise waits up to two
 * seconds, since the driver's average may still hold our own work or a program that has ended. */
void gcz_activity_look(GczActivity *activity);

/* Looks, and fails with GCZ_ERROR_BUSY unless `force`, or if cancelled. */
gboolean gcz_activity_ask(GczActivity *activity, gboolean force, GError **error);

/* Call during our own load, with the number of other compute programs. Never waits, and sees only
 * programs that the driver lists. */
void gcz_activity_glance(GczActivity *activity, double other_programs);

gboolean gcz_activity_is_busy(const GczActivity *activity);
