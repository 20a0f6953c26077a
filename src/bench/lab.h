/* All that a job works with on one GPU: its context, its NVML handle and the report that it fills
 * in. One thread owns a lab. A job on several GPUs runs the same function in each of their labs at
 * once, and bench/phases.h keeps them in step. */
#pragma once

#include "bench/activity.h"
#include "bench/guard.h"
#include "bench/session.h"
#include "bench/team.h"
#include "model/report.h"

#include <math.h>

/* GPUs by their indices. */
typedef guint64 GczGpuSet;
#define GCZ_MAX_GPUS 64
#define GCZ_GPU(index) ((GczGpuSet)1 << (index))
#define GCZ_EVERY_GPU G_MAXUINT64

typedef struct GczLab GczLab;
typedef struct GczJob GczJob;

/* Finds the lab's GPU described, and every other GPU of the job too. */
typedef gboolean GczJobFunc(GczLab *lab, const GczJob *job, GError **error);

struct GczJob {
    GczJobFunc *run;
    GczGpuSet gpus;
    const char *const *only; /* see gcz_id_matches() */
    gboolean curves;
    gboolean force; /* go ahead on a busy GPU or on battery */
    double seconds; /* Live's interval, or the check's duration */
};

/* What a job tells the front end besides the report. Strings are untranslated and static. */
typedef struct {
    double fraction;
    const char *activity;
    const char *notice; /* something to say before the job goes on */
    double load_rate;   /* of Heavy Load, or NAN */
} GczProgress;

#define GCZ_NO_PROGRESS ((GczProgress){.load_rate = NAN})

struct GczLab {
    /* Set by the lab's owner. */
    const GczHost *host;
    GPtrArray *gpus;   /* all of them; NULL if none could be found */
    const GczGpu *gpu; /* NULL in the lab that a diagnosis runs in */
    GczMember *member; /* its place among the GPUs of the job, and on the host link */
    GCancellable *cancellable;
    /* Hands the report and the progress to the front end, and is a sign of life. */
    void (*publish)(gpointer data);
    gpointer publish_data;

    GError *fatal;        /* why there is no GPU, or why this one needs a new process */
    GczReport *report;    /* with this GPU alone */
    GPtrArray *diagnosis; /* of GczFinding, or NULL */
    GczProgress progress;
    guint passes;   /* of the suite, in this job */
    gboolean whole; /* a pass has covered every row */

    GczNvml *nvml;
    GczSession *session;
    GczActivity activity; /* of this job */
    GczGuard guard;
};

void gcz_lab_init(GczLab *lab, const GczHost *host, GPtrArray *gpus, const GczGpu *gpu,
                  GCancellable *cancellable);
void gcz_lab_clear(GczLab *lab);

/* Opens NVML and reads the GPU's fields into the report. Creates no context. */
void gcz_lab_describe(GczLab *lab, gboolean with_inforom);

/* Gives up the context and NVML. */
void gcz_lab_release(GczLab *lab);

/* For jobs. */

GczDevice *gcz_lab_device(const GczLab *lab);

/* Looks whether another program is working on the GPU, and notes it in `activity`. That is a
 * GCZ_ERROR_BUSY unless `force`. */
gboolean gcz_lab_ask_to_start(GczLab *lab, gboolean force, GError **error);

gboolean gcz_lab_open_session(GczLab *lab, GError **error);

/* Takes a value that was measured, marking it if the GPU is disturbed. */
void gcz_lab_store(GczLab *lab, GczValue *value);

/* Takes `value`, or else stores `*problem` for `row`. Fails as gcz_pass_on_if_fatal() does. */
gboolean gcz_lab_store_outcome(GczLab *lab, const GczRow *row, GczValue *value, GError **problem,
                               GError **error);

void gcz_lab_publish(GczLab *lab);
void gcz_lab_report_progress(GczLab *lab, double fraction, const char *activity);

/* Sleeps, and shows signs of life meanwhile. Fails once cancelled. */
gboolean gcz_lab_rest(GczLab *lab, double seconds, GError **error);

/* Before a sustained load: arms the guard, and sets the notice if nothing protects the card. */
void gcz_lab_warn_if_unguarded(GczLab *lab);

/* Fails if the card is too hot, or its temperature can no longer be read. */
gboolean gcz_lab_guard_temperature(GczLab *lab, GError **error);
