#include "bench/jobs.h"

#include "bench/curves.h"
#include "bench/suite.h"
#include "model/error.h"

#include <glib/gi18n.h>

gboolean gcz_job_describe(GczLab *lab, const GczJob *job, GError **error)
{
    for (guint i = 0; i < lab->gpus->len; i++) {
        if (gcz_job_covers(job, i))
            gcz_lab_enter(lab, i);
    }
    return TRUE;
}

typedef struct {
    GczLab *lab;
    double start, span;
    const char *activity;
} Stage;

static void report_stage(double done, gpointer data)
{
    const Stage *stage = data;
    gcz_lab_report_progress(stage->lab, stage->start + stage->span * done, stage->activity);
}

static gboolean measure_curves(GczLab *lab, double start, double span, GError **error)
{
    for (gsize i = 0; i < gcz_n_curve_specs; i++) {
        const GczCurveSpec *spec = &gcz_curve_specs[i];
        double each = span / (double)gcz_n_curve_specs;
        Stage stage = {lab, start + each * (double)i, each, spec->kind->title};
        GczCurve *curve = gcz_curve_measure(spec, lab->session, report_stage, &stage, error);
        if (curve == NULL)
            return FALSE;
        gcz_device_set_curve(gcz_lab_device(lab), curve);
    }
    return TRUE;
}

static gboolean measure_gpu(GczLab *lab, const GczJob *job, double start, double span,
                            GError **error)
{
    gcz_lab_report_progress(lab, start, N_("Starting"));
    if (!gcz_lab_ask_to_start(lab, TRUE, error))
        return FALSE;
    g_autoptr(GError) problem = NULL;
    g_autoptr(GczSuite) suite = gcz_suite_new(lab, job->only, &problem);
    if (suite == NULL)
        return gcz_pass_on_if_fatal(&problem, error);
    suite->progress_start = start;
    suite->progress_span = span;
    if (job->curves)
        suite->progress_span *= 0.5 * suite->rows->len / (double)gcz_n_benchmarks;
    double rest = span - suite->progress_span;
    return gcz_suite_settle(suite, error) && gcz_suite_pass(suite, GCZ_EFFORT_FULL, error) &&
           (!job->curves || measure_curves(lab, start + span - rest, rest, error));
}

static gboolean measure_pair(GczLab *lab, GczSession *from, GczSession *to, GError **error)
{
    GczValues *values = gcz_report_device(lab->report, from->gpu->index)->values;
    g_autofree char *id = g_strdup_printf("%s%d", gcz_peer_row.id, to->gpu->index);
    GczRow row = gcz_peer_row;
    row.id = id;
    GczTrial trial = {&gcz_peer_copy, from, to};
    g_autoptr(GError) problem = NULL;
    GczValue *value = NULL;
    if (gcz_session_activate(from, &problem) && gcz_runner_prepare(&trial, &problem))
        value = gcz_runner_measure(&trial, &row, GCZ_EFFORT_FULL, &problem);
    if (!gcz_error_is_cancelled(problem))
        gcz_values_set(values, value != NULL ? value : gcz_value_new_error(&row, problem));
    return gcz_pass_on_if_fatal(&problem, error);
}

/* A GPU that gives no context has already said so in its own rows. */
static gboolean measure_pairs(GczLab *lab, GError **error)
{
    gcz_lab_release(lab);
    g_autoptr(GPtrArray) sessions =
        g_ptr_array_new_with_free_func((GDestroyNotify)gcz_session_close);
    for (guint i = 0; i < lab->gpus->len; i++) {
        gcz_lab_report_progress(lab, 1, N_("Copies between GPUs"));
        g_autoptr(GError) problem = NULL;
        GczSession *session =
            gcz_session_open(lab->gpus->pdata[i], lab->host, lab->cancellable, &problem);
        if (session != NULL)
            g_ptr_array_add(sessions, session);
        if (!gcz_pass_on_if_fatal(&problem, error))
            return FALSE;
    }
    for (guint from = 0; from < sessions->len; from++) {
        for (guint to = 0; to < sessions->len; to++) {
            if (from != to && !measure_pair(lab, sessions->pdata[from], sessions->pdata[to], error))
                return FALSE;
        }
        gcz_lab_publish(lab);
    }
    return TRUE;
}

gboolean gcz_job_once(GczLab *lab, const GczJob *job, GError **error)
{
    gboolean several = job->device == GCZ_ALL_DEVICES && lab->gpus->len > 1;
    double span = several ? 1.0 / lab->gpus->len : 1;
    for (guint i = 0; i < lab->gpus->len; i++) {
        if (!gcz_job_covers(job, i))
            continue;
        gcz_lab_enter(lab, i);
        if (!measure_gpu(lab, job, several ? span * i : 0, span, error))
            return FALSE;
    }
    return !several || !gcz_id_matches(gcz_peer_row.id, job->only) || measure_pairs(lab, error);
}
