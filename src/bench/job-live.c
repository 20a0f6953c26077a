#include "bench/jobs.h"

#include "bench/suite.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

/* Timed work gets this share of the time at most; with filling and checking buffers, under 15%. */
#define LIVE_DUTY 0.11
/* A pass starts this early, so that no figure is ever older than the interval. */
#define EARLY 0.95

#define LOAD_SLICE 0.25
#define SLICES_BETWEEN_PASSES 3

gboolean gcz_job_live(GczLab *lab, const GczJob *job, GError **error)
{
    const GczHost *host = lab->host;
    g_autoptr(GczSuite) suite = NULL;
    for (;;) {
        if (!job->force && gcz_platform_on_battery(host))
            return gcz_fail(error, GCZ_ERROR_BUSY, N_("The computer is running on its battery."));
        if (!gcz_lab_ask_to_start(lab, job->force, error))
            return FALSE;
        if (suite == NULL)
            suite = gcz_suite_new(lab, job->only, error);
        if (suite == NULL)
            return FALSE;

        double start = host->now();
        double busy_before = lab->session->busy_seconds;
        gboolean first = lab->session->settled_hz == 0;
        if (!gcz_suite_settle(suite, error) || !gcz_suite_pass(suite, GCZ_EFFORT_LIVE, error))
            return FALSE;
        /* The first pass also calibrates, which is no measure of the ones to come. */
        double busy = first ? 0 : lab->session->busy_seconds - busy_before;
        double interval = fmax(EARLY * job->seconds, busy / LIVE_DUTY);
        if (!gcz_lab_rest(lab, start + interval - host->now(), error))
            return FALSE;
    }
}

/* Tensor cores draw the most power, where there are any. */
static gboolean prepare_load(GczTrial *load, GczSession *session, GError **error)
{
    *load = (GczTrial){&gcz_tensor_load, session};
    if (gcz_runner_prepare(load, NULL))
        return TRUE;
    *load = (GczTrial){&gcz_arithmetic_load, session};
    return gcz_runner_prepare(load, error);
}

gboolean gcz_job_heavy(GczLab *lab, const GczJob *job, GError **error)
{
    if (!gcz_lab_ask_to_start(lab, job->force, error))
        return FALSE;
    gcz_lab_warn_if_unguarded(lab);
    g_autoptr(GczSuite) suite = gcz_suite_new(lab, job->only, error);
    GczTrial load;
    if (suite == NULL || !prepare_load(&load, lab->session, error) ||
        !gcz_suite_settle(suite, error))
        return FALSE;
    suite->marks = GCZ_MARK_SUSTAINED;

    for (;;) {
        for (int slice = 0; slice < SLICES_BETWEEN_PASSES; slice++) {
            if (!gcz_lab_guard_temperature(lab, error))
                return FALSE;
            g_autoptr(GczValue) rate =
                gcz_runner_sustain(&load, load.benchmark->row, LOAD_SLICE, error);
            if (rate == NULL)
                return FALSE;
            lab->progress.load_rate = rate->number;
            gcz_lab_publish(lab);
        }
        gcz_conditions_observe(&suite->conditions);
        if (!gcz_suite_pass(suite, GCZ_EFFORT_LIVE, error))
            return FALSE;
    }
}
