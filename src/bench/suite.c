#include "bench/suite.h"

#include "bench/paging.h"
#include "bench/phases.h"
#include "model/error.h"

#include <glib/gi18n.h>

typedef struct {
    GczTrial trial;
    gboolean prepared;
    gboolean finished; /* it cannot run, or it failed: a later success must not hide that */
    gboolean due;      /* in this pass */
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
    suite->has_every_row = only == NULL;
    /* The rows that need rests disturb the clock, so they come last. */
    add_rows(suite, only, FALSE);
    add_rows(suite, only, TRUE);

    if (problem != NULL) {
        for (guint i = 0; i < suite->rows->len; i++) {
            const GczRow *row = g_array_index(suite->rows, Row, i).trial.benchmark->row;
            gcz_lab_store(lab, gcz_value_new_error(row, problem));
        }
        g_propagate_error(error, g_steal_pointer(&problem));
        return NULL;
    }
    suite->warm_up = (GczTrial){gcz_benchmark_find(GCZ_ID(compute, fp32)), lab->session};
    suite->conditions = gcz_conditions_begin(GCZ_CONDITIONS_OF_RUN, lab->gpu, &lab->activity);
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
    if (suite->lab->passes == 0)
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

typedef struct {
    GczTrial *trial;
    GczEffort effort;
    GczValue *value;
} Turn;

static gboolean take_turn(GczLab *lab, gpointer data, GError **error)
{
    Turn *turn = data;
    turn->value = gcz_runner_measure(turn->trial, turn->trial->benchmark->row, turn->effort, error);
    return turn->value != NULL;
}

static gboolean measure_row(GczSuite *suite, Row *row, GczEffort effort, GError **error)
{
    GczLab *lab = suite->lab;
    GczTrial *trial = &row->trial;
    Turn turn = {trial, effort};
    g_autoptr(GError) problem = NULL;
    row->prepared = row->prepared || gcz_runner_prepare(trial, &problem);
    if (row->prepared && gcz_benchmark_uses_host(trial->benchmark))
        gcz_phase_alone(lab, take_turn, &turn, &problem);
    else if (row->prepared)
        take_turn(lab, &turn, &problem);

    GczValue *value = turn.value;
    if (value != NULL) {
        value->peak = gcz_runner_peak(trial, value->clock_hz, gcz_lab_device(lab)->values);
        value->marks |= suite->marks;
        value = gcz_unless_paged_out(lab->gpu, gcz_lab_device(lab)->values, value);
    }
    row->finished = value == NULL;
    return gcz_lab_store_outcome(lab, trial->benchmark->row, value, &problem, error);
}

static Row *first_due(const GczSuite *suite, gboolean uses_host)
{
    for (guint i = 0; i < suite->rows->len; i++) {
        Row *row = &g_array_index(suite->rows, Row, i);
        if (row->due && gcz_benchmark_uses_host(row->trial.benchmark) == uses_host)
            return row;
    }
    return NULL;
}

/* One GPU keeps to the table's order. Several use the link whenever it is free, since it is what
 * they all end up waiting for. NULL at the end of the pass. */
static Row *next_row(const GczSuite *suite)
{
    const GczLab *lab = suite->lab;
    Row *own = first_due(suite, FALSE);
    Row *shared = first_due(suite, TRUE);
    if (shared == NULL)
        return own;
    if (!gcz_phase_link_is_taken(lab))
        return own == NULL || shared < own || gcz_phase_size(lab) > 1 ? shared : own;
    gboolean may_wait = !(suite->marks & GCZ_MARK_SUSTAINED) || lab->passes == 0;
    return own == NULL && may_wait ? shared : own;
}

static gboolean loads_gpu(const Row *row)
{
    return row != NULL && !row->finished && row->trial.benchmark->family->rest_seconds == 0;
}

/* Sensors cost the CPU more than samples do. Look after the first row that loads the GPU, after the
 * first copy over the link, and after the last load. */
static void observe_after(GczSuite *suite, const Row *row, gboolean observed[2])
{
    gboolean *seen = &observed[gcz_benchmark_uses_host(row->trial.benchmark)];
    if (!loads_gpu(row) || (*seen && loads_gpu(next_row(suite))))
        return;
    gcz_conditions_observe(&suite->conditions);
    *seen = TRUE;
}

gboolean gcz_suite_pass(GczSuite *suite, GczEffort effort, GError **error)
{
    GczLab *lab = suite->lab;
    guint n_rows = suite->rows->len;
    for (guint i = 0; i < n_rows; i++)
        g_array_index(suite->rows, Row, i).due = !g_array_index(suite->rows, Row, i).finished;

    gboolean observed[2] = {FALSE};
    guint done = 0;
    for (Row *row; (row = next_row(suite)) != NULL; done++) {
        const GczBenchmark *benchmark = row->trial.benchmark;
        row->due = FALSE;
        /* A repeated pass is short and is shown whole, which spares a copy and a wake-up a row. */
        if (lab->passes == 0)
            gcz_lab_report_progress(lab,
                                    suite->progress_start + suite->progress_span * done / n_rows,
                                    benchmark->row->label);
        if (!measure_row(suite, row, effort, error)) {
            /* An Xid may say why. */
            if (!g_cancellable_is_cancelled(lab->cancellable))
                gcz_conditions_store(&suite->conditions, gcz_lab_device(lab)->values);
            return FALSE;
        }
        if (row->finished)
            gcz_lab_publish(lab);
        observe_after(suite, row, observed);
    }
    if (n_rows > 0)
        gcz_conditions_store(&suite->conditions, gcz_lab_device(lab)->values);
    lab->passes++;
    lab->whole |= suite->has_every_row;
    gcz_lab_report_progress(lab, suite->progress_start + suite->progress_span, NULL);
    return TRUE;
}
