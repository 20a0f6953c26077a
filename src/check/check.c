#include "check/check.h"

#include "bench/phases.h"
#include "bench/runner.h"
#include "bench/vector-add.h"
#include "check/parts.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOOK_EVERY 0.2

gboolean gcz_check_has_time(const GczCheck *check)
{
    return check->lab->host->now() - check->part_start < check->part_seconds;
}

gboolean gcz_check_look(GczCheck *check, GError **error)
{
    double now = check->lab->host->now();
    if (now - check->last_look < LOOK_EVERY)
        return TRUE;
    check->last_look = now;
    gcz_conditions_observe(&check->conditions);
    double done = fmin(1, (now - check->part_start) / check->part_seconds);
    gcz_lab_report_progress(check->lab, check->progress_start + check->progress_span * done,
                            check->activity);
    return gcz_guard_check_observed(&check->lab->guard, error);
}

void gcz_check_store(GczCheck *check, const GczRow *row, double number)
{
    gcz_lab_store(check->lab, gcz_value_new_number(row, number));
}

static gboolean store_rate(GczCheck *check, const GczTrial *trial, GczValue *rate)
{
    if (rate == NULL)
        return FALSE;
    rate->peak = gcz_runner_peak(trial, rate->clock_hz, gcz_lab_device(check->lab)->values);
    gcz_lab_store(check->lab, rate);
    return TRUE;
}

static gboolean burst(GczCheck *check, const GczBenchmark *load, const GczRow *row, GError **error)
{
    GczTrial trial = {load, check->lab->session};
    return gcz_runner_prepare(&trial, error) &&
           store_rate(check, &trial, gcz_runner_measure(&trial, row, GCZ_EFFORT_FULL, error));
}

static gboolean sustain(GczCheck *check, const GczBenchmark *load, const GczRow *row,
                        GError **error)
{
    GczTrial trial = {load, check->lab->session};
    if (!gcz_runner_prepare(&trial, error))
        return FALSE;
    do {
        if (!store_rate(check, &trial, gcz_runner_sustain(&trial, row, LOOK_EVERY, error)) ||
            !gcz_check_look(check, error))
            return FALSE;
    } while (gcz_check_has_time(check));
    return TRUE;
}

static gboolean has_tensor_cores(const GczCheck *check)
{
    return check->lab->gpu->arch.rates[GCZ_RATE_TENSOR_FP16] != 0;
}

/* Bursts are taken here, while the card is still cool. */
static gboolean first_signs(GczCheck *check, GError **error)
{
    GczTrial warm_up = {&gcz_arithmetic_load, check->lab->session};
    return gcz_vector_add(check->lab->session, error) && gcz_runner_prepare(&warm_up, error) &&
           gcz_runner_settle(&warm_up, NULL, NULL, error) &&
           burst(check, &gcz_arithmetic_load, GCZ_ROW(health, arithmetic_burst), error) &&
           (!has_tensor_cores(check) ||
            burst(check, &gcz_tensor_load, GCZ_ROW(health, tensor_burst), error));
}

static gboolean arithmetic_load(GczCheck *check, GError **error)
{
    return sustain(check, &gcz_arithmetic_load, GCZ_ROW(health, arithmetic_sustained), error);
}

static gboolean tensor_load(GczCheck *check, GError **error)
{
    return sustain(check, &gcz_tensor_load, GCZ_ROW(health, tensor_sustained), error);
}

static gboolean link_turn(GczLab *lab, gpointer data, GError **error)
{
    GczCheck *check = data;
    check->part_start = lab->host->now();
    check->part_seconds /= gcz_phase_size(lab);
    return gcz_check_link(check, error);
}

static gboolean link_alone(GczCheck *check, GError **error)
{
    return gcz_phase_alone(check->lab, link_turn, check, error);
}

static const struct {
    const GczRow *row;
    gboolean (*run)(GczCheck *check, GError **error);
    double share, share_without_tensor_cores; /* of the duration */
} parts[] = {
    {GCZ_ROW(health, vector_add), first_signs, 0.01, 0.01},
    {GCZ_ROW(health, memory), gcz_check_memory, 0.3, 0.3},
    {GCZ_ROW(health, link), link_alone, 0.1, 0.1},
    {GCZ_ROW(health, arithmetic), arithmetic_load, 0.19, 0.59},
    {GCZ_ROW(health, tensor), tensor_load, 0.4, 0},
};

/* Only a wrong answer, heat or a crash is the card's fault. Anything else leaves it untested. */
static GczValue *outcome(const GczRow *row, const GError *problem)
{
    if (problem == NULL)
        return gcz_value_new_text(row, N_("Passed"));
    if (gcz_error_is_cancelled(problem))
        return gcz_value_new(row->id, row->unit, GCZ_STATE_NOT_RUN, N_("The check was stopped."));
    gboolean conclusive = gcz_cuda_error_is_sticky(problem) ||
                          g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_WRONG_RESULT) ||
                          g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_TOO_HOT) ||
                          g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_UNSUPPORTED);
    return conclusive ? gcz_value_new_error(row, problem)
                      : gcz_value_new(row->id, row->unit, GCZ_STATE_UNAVAILABLE, problem->message);
}

/* Gives every part that has no outcome the state "not run". */
static void close_parts(GczLab *lab, const char *reason)
{
    for (gsize part = 0; part < G_N_ELEMENTS(parts); part++) {
        const GczRow *row = parts[part].row;
        if (gcz_values_get(gcz_lab_device(lab)->values, row->id) == NULL)
            gcz_lab_store(lab, gcz_value_new(row->id, row->unit, GCZ_STATE_NOT_RUN, reason));
    }
}

static gboolean run_parts(GczCheck *check, double seconds, double span, GError **error)
{
    GczLab *lab = check->lab;
    for (gsize part = 0; part < G_N_ELEMENTS(parts); part++) {
        double share =
            has_tensor_cores(check) ? parts[part].share : parts[part].share_without_tensor_cores;
        check->part_start = lab->host->now();
        check->part_seconds = share * seconds;
        check->progress_start += check->progress_span;
        check->progress_span = share * span;
        check->activity = parts[part].row->label;
        gcz_lab_report_progress(lab, check->progress_start, check->activity);

        g_autoptr(GError) problem = NULL;
        if (gcz_lab_guard_temperature(lab, &problem))
            parts[part].run(check, &problem);
        gcz_conditions_observe(&check->conditions);
        gcz_lab_store(lab, outcome(parts[part].row, problem));
        if (g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_TOO_HOT))
            break;
        if (!gcz_pass_on_if_fatal(&problem, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_gpu(GczLab *lab, const GczJob *job, double start, double span, GError **error)
{
    GczDevice *device = gcz_lab_device(lab);
    gcz_values_remove(device->values, "health.");
    double began = lab->host->now();
    g_autoptr(GError) problem = NULL;
    if (gcz_lab_ask_to_start(lab, job->force, &problem) && gcz_lab_open_session(lab, &problem)) {
        gcz_lab_warn_if_unguarded(lab);
        GczCheck check = {lab,
                          gcz_conditions_begin(GCZ_CONDITIONS_OF_CHECK, lab->gpu, &lab->activity),
                          .progress_start = start};
        run_parts(&check, job->seconds, span, &problem);
        gcz_conditions_store(&check.conditions, device->values);
        gcz_check_store(&check, GCZ_ROW(health, duration), lab->host->now() - began);
        close_parts(lab, N_("The check was stopped."));
    } else {
        close_parts(lab, gcz_error_is_cancelled(problem) ? N_("The check was stopped.")
                                                         : problem->message);
    }
    if (g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_BUSY)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return FALSE;
    }
    return gcz_pass_on_if_fatal(&problem, error);
}

gboolean gcz_job_check(GczLab *lab, const GczJob *job, GError **error)
{
    g_autoptr(GObject) awake = gcz_platform_stay_awake(_("Checking a GPU"));
    return check_gpu(lab, job, 0, 1, error);
}
