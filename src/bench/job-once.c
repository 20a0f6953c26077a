#include "bench/jobs.h"

#include "bench/curves.h"
#include "bench/peers.h"
#include "bench/phases.h"
#include "bench/suite.h"

#include <glib/gi18n.h>

/* The part of the progress that copies between several GPUs take. */
#define SHARE_OF_PEERS 0.2

typedef struct {
    GczSuite *suite;
    const GczCurveSpec *spec;
    double start, span; /* of the job's progress */
} Sweep;

static void report_sweep(double done, gpointer data)
{
    const Sweep *sweep = data;
    gcz_lab_report_progress(sweep->suite->lab, sweep->start + sweep->span * done,
                            sweep->spec->kind->title);
}

static gboolean measure_curve(GczLab *lab, gpointer data, GError **error)
{
    Sweep *sweep = data;
    /* The clock may have dropped while the GPU waited for its turn. */
    sweep->suite->progress_start = sweep->start;
    if (gcz_phase_size(lab) > 1 && !gcz_suite_settle(sweep->suite, error))
        return FALSE;
    GczCurve *curve = gcz_curve_measure(sweep->spec, lab->session, report_sweep, sweep, error);
    if (curve != NULL)
        gcz_device_set_curve(gcz_lab_device(lab), curve);
    return curve != NULL;
}

static gboolean measure_curves(GczSuite *suite, double end, GError **error)
{
    double start = suite->progress_span;
    double span = (end - start) / (double)gcz_n_curve_specs;
    for (gsize i = 0; i < gcz_n_curve_specs; i++) {
        const GczCurveSpec *spec = &gcz_curve_specs[i];
        Sweep sweep = {suite, spec, start + span * (double)i, span};
        if (gcz_benchmark_uses_host(spec->benchmark(spec->sources[0]))
                ? !gcz_phase_alone(suite->lab, measure_curve, &sweep, error)
                : !measure_curve(suite->lab, &sweep, error))
            return FALSE;
    }
    return TRUE;
}

gboolean gcz_job_once(GczLab *lab, const GczJob *job, GError **error)
{
    gcz_lab_report_progress(lab, 0, N_("Starting"));
    if (!gcz_lab_ask_to_start(lab, TRUE, error))
        return FALSE;
    g_autoptr(GczSuite) suite = gcz_suite_new(lab, job->only, error);
    if (suite == NULL)
        return FALSE;
    double end = gcz_phase_size(lab) > 1 ? 1 - SHARE_OF_PEERS : 1;
    suite->progress_span =
        end * (job->curves ? 0.5 * suite->rows->len / (double)gcz_n_benchmarks : 1);
    return gcz_suite_settle(suite, error) && gcz_suite_pass(suite, GCZ_EFFORT_FULL, error) &&
           (!job->curves || measure_curves(suite, end, error)) &&
           gcz_peers_share_link(lab, job->only, error) &&
           (!gcz_id_matches(gcz_peer_row.id, job->only) || gcz_peers_measure(lab, error));
}
