/* All that a job works with: the GPUs, the report that it fills in, and the context and NVML
 * handle of the GPU that it has entered. One thread owns it. */
#pragma once

#include "bench/session.h"
#include "model/report.h"

/* The `device` of a job that also runs where there is no GPU. */
#define GCZ_NO_DEVICE (-2)

typedef struct GczLab GczLab;
typedef struct GczJob GczJob;

typedef gboolean GczJobFunc(GczLab *lab, const GczJob *job, GError **error);

struct GczJob {
    GczJobFunc *run;
    int device;              /* an index, or GCZ_ALL_DEVICES */
    const char *const *only; /* see gcz_id_matches(); must outlive the job */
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

struct GczLab {
    const GczHost *host;
    GCancellable *cancellable;
    /* Hands the report and the progress to the front end. */
    void (*publish)(gpointer data);
    gpointer publish_data;

    GPtrArray *gpus; /* NULL if none could be found */
    GError *fatal;   /* why, or the error after which CUDA needs a new process */
    GczReport *report;
    GPtrArray *diagnosis; /* of GczFinding, or NULL */
    GczProgress progress;

    const GczGpu *gpu;
    GczNvml *nvml;
    GczSession *session;
    gboolean loaded_before; /* by something other than a compute program, before the session */
    gboolean disturbed;
};

void gcz_lab_init(GczLab *lab, const GczHost *host, GCancellable *cancellable);
void gcz_lab_clear(GczLab *lab);

/* Starts the driver and lists the GPUs in the report, or sets `fatal`. */
void gcz_lab_find_gpus(GczLab *lab);

/* Runs `job`, and notes an error that is fatal. */
gboolean gcz_lab_run(GczLab *lab, const GczJob *job, GError **error);

/* Gives up the context and NVML. */
void gcz_lab_release(GczLab *lab);

/* For jobs. */

gboolean gcz_job_covers(const GczJob *job, guint index);

/* Makes GPU `index` the lab's, and reads its fields into the report. Creates no context. */
void gcz_lab_enter(GczLab *lab, guint index);

GczDevice *gcz_lab_device(const GczLab *lab);

/* Looks whether another program is working on the GPU, and notes it in `disturbed`. That is a
 * GCZ_ERROR_BUSY unless `force`. */
gboolean gcz_lab_ask_to_start(GczLab *lab, gboolean force, GError **error);

gboolean gcz_lab_open_session(GczLab *lab, GError **error);

/* Takes a value that was measured, marking it if the GPU is disturbed. */
void gcz_lab_store(GczLab *lab, GczValue *value);

void gcz_lab_publish(GczLab *lab);
void gcz_lab_report_progress(GczLab *lab, double fraction, const char *activity);

/* Sleeps, and shows signs of life meanwhile. Fails once cancelled. */
gboolean gcz_lab_rest(GczLab *lab, double seconds, GError **error);

/* Before a sustained load: sets the notice if nothing can protect the card from its heat. */
void gcz_lab_warn_if_unguarded(GczLab *lab);

/* Fails if the card is near its shutdown temperature. */
gboolean gcz_lab_guard_temperature(GczLab *lab, GError **error);
