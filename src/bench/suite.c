#include "bench/suite.h"

#include "model/error.h"

#include <glib/gi18n.h>

typedef struct {
    GczTrial trial;
    gboolean prepared;
    gboolean finished; /* it cannot run, or it failed: a later success must not hide that */
} Row;

static void add_rows(GczSuite *suite, const char *const *only, gboolean with_rests)
{
    for (gsize i = 0; i < gcz_n_benchmarks; i++) {
        const GczBenchmark *benchmark = &gcz_benchmarks[i];
        Row row = {{benchmark, suite->lab->session}};
        if ((benchmark->family->rest_seconds > 0) == with_rests &&
            gcz_id_matches(benchmark->row->id, only))
            g_array_append_val(suite->rows, row);
    }
}

GczSuite *gcz_suite_new(GczLab *lab, const char *const *only, GError **error)
{
    g_autoptr(GError) problem = NULL;
    gcz_lab_open_session(lab, &problem);

    g_autoptr(GczSuite) suite = g_new0(GczSuite, 1);
    suite->lab = lab;
    suite->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    suite->progress_span = 1;
    /* The rows that need rests disturb the clock, so they come last. */
    add_rows(suite, only, FALSE);
    add_rows(suite, only, TRUE);

    if (problem != NULL) {
        for (guint i = 0; lab->fatal == NULL && i < suite->rows->len; i++) {
            const GczRow *row = g_array_index(suite->rows, Row, i).trial.benchmark->row;
            gcz_lab_store(lab, gcz_value_new_error(row, problem));
        }
        g_propagate_error(error, g_steal_pointer(&problem));
        return NULL;
    }
    suite->warm_up = (GczTrial){gcz_benchmark_find(GCZ_ID(compute, fp32)), lab->session};
    suite->conditions = gcz_conditions_begin(gcz_run_conditions, lab->nvml);
    return g_steal_pointer(&suite);
}

void gcz_suite_free(GczSuite *suite)
{
    g_array_unref(suite->rows);
    g_free(suite);
}

/* Gives the window a first figure, but never in place of a real one. */
static void show_unsettled(GczValue *value, gpointer data)
{
    GczSuite *suite = data;
    const GczValue *shown = gcz_values_get(gcz_lab_device(suite->lab)->values, value->id);
    gboolean chosen = suite->rows->len > 0 && g_array_index(suite->rows, Row, 0).trial.benchmark ==
                                                  suite->warm_up.benchmark;
    if (chosen && (shown == NULL || (shown->marks & GCZ_MARK_UNSETTLED)))
        gcz_lab_store(suite->lab, value);
    else
        gcz_value_unref(value);
    gcz_lab_publish(suite->lab);
}

gboolean gcz_suite_settle(GczSuite *suite, GError **error)
{
    gcz_lab_report_progress(suite->lab, suite->progress_start, N_("Warming up"));
    /* Without working kernels there is nothing to settle, and each row will say so itself. */
    g_autoptr(GError) problem = NULL;
    if (gcz_runner_prepare(&suite->warm_up, &problem))
        gcz_runner_settle(&suite->warm_up, show_unsettled, suite, &problem);
    if (g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_WRONG_RESULT) ||
        gcz_cuda_error_is_sticky(problem)) {
        gcz_lab_store(suite->lab, gcz_value_new_error(suite->warm_up.benchmark->row, problem));
        for (guint i = 0; i < suite->rows->len; i++) {
            Row *row = &g_array_index(suite->rows, Row, i);
            row->finished |= row->trial.benchmark == suite->warm_up.benchmark;
        }
    }
    return gcz_pass_on_if_fatal(&problem, error);
}

static gboolean measure_row(GczSuite *suite, Row *row, GczEffort effort, GError **error)
{
    GczLab *lab = suite->lab;
    GczTrial *trial = &row->trial;
    g_autoptr(GError) problem = NULL;
    row->prepared = row->prepared || gcz_runner_prepare(trial, &problem);
    GczValue *value =
        row->prepared ? gcz_runner_measure(trial, trial->benchmark->row, effort, &problem) : NULL;
    if (value != NULL) {
        value->peak = gcz_runner_peak(trial, value->clock_hz, gcz_lab_device(lab)->values);
        value->marks |= suite->marks;
        gcz_lab_store(lab, value);
    } else if (!gcz_error_is_cancelled(problem)) {
        row->finished = TRUE;
        gcz_lab_store(lab, gcz_value_new_error(trial->benchmark->row, problem));
    }
    return gcz_pass_on_if_fatal(&problem, error);
}

/* Sensors cost the CPU more than samples do. Look after the first row, after the first copy over
 * the link, and at the end. */
static gboolean is_worth_observing(const GczSuite *suite, guint i)
{
    const Row *rows = &g_array_index(suite->rows, Row, 0);
    return i == 0 || i + 1 == suite->rows->len ||
           (rows[i].trial.benchmark->row->bound == GCZ_BOUND_LINK &&
            rows[i - 1].trial.benchmark->row->bound != GCZ_BOUND_LINK);
}

gboolean gcz_suite_pass(GczSuite *suite, GczEffort effort, GError **error)
{
    GczLab *lab = suite->lab;
    for (guint i = 0; i < suite->rows->len; i++) {
        Row *row = &g_array_index(suite->rows, Row, i);
        if (!row->finished) {
            gcz_lab_report_progress(
                lab, suite->progress_start + suite->progress_span * i / suite->rows->len,
                row->trial.benchmark->row->label);
            if (!measure_row(suite, row, effort, error))
                return FALSE;
        }
        if (is_worth_observing(suite, i))
            gcz_conditions_observe(&suite->conditions);
    }
    if (suite->rows->len > 0)
        gcz_conditions_store(&suite->conditions, gcz_lab_device(lab)->values);
    gcz_lab_report_progress(lab, suite->progress_start + suite->progress_span, NULL);
    return TRUE;
}
