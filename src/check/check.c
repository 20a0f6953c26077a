/* The order of the parts, and the time that each gets. */
#include "check/check.h"

#include "bench/phases.h"
#include "check/memory.h"
#include "check/parts.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

/* A longer check goes through all parts again, with new anchors. */
#define LONGEST_ROUND 60

enum {
    TESTS_SMS = 1 << 0,
    TESTS_MEMORY = 1 << 1
};

/* Three quarters of the time go to the two loads that hold the card at its power limit. */
static const struct {
    GczPartFunc *run;
    double share, share_without_tensor_cores; /* of a round */
    guint tests;
} parts[GCZ_N_PARTS] = {
    [GCZ_PART_VECTOR_ADD] = {gcz_part_first_signs, 0, 0},
    [GCZ_PART_LINK] = {gcz_part_link, 0.015, 0.015},
    [GCZ_PART_UNITS] = {gcz_part_units, 0.02, 0.02, TESTS_SMS},
    [GCZ_PART_MEMORY] = {gcz_part_patterns, 0.02, 0.02, TESTS_SMS | TESTS_MEMORY},
    [GCZ_PART_ARITHMETIC] = {gcz_part_arithmetic, 0.03, 0.24, TESTS_SMS},
    [GCZ_PART_STEPS] = {gcz_part_steps, 0.1, 0.1, TESTS_SMS},
    [GCZ_PART_TENSOR] = {gcz_part_tensor, 0.21, 0, TESTS_SMS},
    [GCZ_PART_RETENTION] = {gcz_part_retention, 0, 0, TESTS_SMS | TESTS_MEMORY},
    [GCZ_PART_COMBINED] = {gcz_part_combined, 0.59, 0.59, TESTS_SMS | TESTS_MEMORY},
    [GCZ_PART_UNITS_HOT] = {gcz_part_units, 0.015, 0.015, TESTS_SMS},
};

static double share_of(const GczCheck *check, GczPart part)
{
    return gcz_check_has_tensor_cores(check) ? parts[part].share
                                             : parts[part].share_without_tensor_cores;
}

static void plan_maps(GczCheck *check)
{
    for (GczPart part = 0; part < GCZ_N_PARTS; part++) {
        gboolean runs = part != GCZ_PART_TENSOR || gcz_check_has_tensor_cores(check);
        check->evidence->sm_plan |= runs && parts[part].tests & TESTS_SMS ? 1U << part : 0;
        check->evidence->stretch_plan |= parts[part].tests & TESTS_MEMORY ? 1U << part : 0;
    }
}

/* Its share of what is left of the round, so that a part which overruns costs the others alike. */
static double seconds_for(const GczCheck *check, GczPart part, double round_end)
{
    double shares_left = 0;
    for (GczPart later = part; later < GCZ_N_PARTS; later++)
        shares_left += share_of(check, later);
    return (round_end - gcz_check_now(check)) * share_of(check, part) / shares_left;
}

static gboolean run_round(GczCheck *check, double end, GError **error)
{
    g_ptr_array_set_size(check->probes, 0);
    for (GczPart part = 0; part < GCZ_N_PARTS; part++) {
        check->running = check->part = part;
        check->part_end = gcz_check_now(check) + seconds_for(check, part, end);
        gcz_check_publish(check);
        g_autoptr(GError) problem = NULL;
        if (part > 0 || gcz_lab_guard_temperature(check->lab, &problem))
            parts[part].run(check, &problem);
        gcz_check_conclude(check, gcz_check_outcome(gcz_part_rows[part], problem));
        if (!gcz_check_pass_on_if_final(&problem, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean run_rounds(GczCheck *check, double seconds, GError **error)
{
    long rounds = lround(fmax(1, ceil(seconds / LONGEST_ROUND)));
    for (long round = 1; round <= rounds; round++) {
        if (!run_round(check, check->began + seconds * (double)round / (double)rounds, error))
            return FALSE;
    }
    return TRUE;
}

/* Says of every part that has no outcome why it did not run. */
static void close_parts(GczLab *lab, const GError *problem, gboolean started)
{
    const char *reason = started || gcz_error_is_cancelled(problem) ? N_("The check was stopped.")
                                                                    : problem->message;
    for (GczPart part = 0; part < GCZ_N_PARTS; part++) {
        const GczRow *row = gcz_part_rows[part];
        if (gcz_values_get(gcz_lab_device(lab)->values, row->id) != NULL)
            continue;
        GczValue *value = gcz_value_new(row->id, row->unit, GCZ_STATE_NOT_RUN, reason);
        value->tags = gcz_error_tags(problem) & (GCZ_TAG_TOO_HOT | GCZ_TAG_BUSY);
        gcz_lab_store(lab, value);
    }
}

static gboolean check_gpu(GczLab *lab, double seconds, GError **error)
{
    gcz_session_free_buffers(lab->session);
    gcz_lab_warn_if_unguarded(lab);
    g_autoptr(GczEvidence) evidence = gcz_evidence_new(lab->gpu->multiprocessors);
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func(g_free);
    GczCheck check = {
        lab,
        gcz_conditions_begin(GCZ_CONDITIONS_OF_CHECK, lab->gpu, &lab->activity),
        gcz_timeline_begin(seconds),
        evidence,
        .began = lab->host->now(),
        .last_look = lab->host->now(),
        .probes = probes,
    };
    plan_maps(&check);
    gboolean done = run_rounds(&check, seconds, error);
    gcz_check_publish(&check);
    double duration = gcz_check_now(&check) - check.began;
    g_clear_pointer(&check.memory, gcz_memory_free);
    gcz_check_free_buffers(&check);
    gcz_timeline_clear(&check.timeline);

    gboolean copied = done && gcz_part_peers(&check, error);
    gcz_conditions_store(&check.conditions, gcz_lab_device(lab)->values);
    /* Copies that broke off leave no part untested, so the missing duration must tell. */
    if (copied || !done)
        gcz_check_store(&check, GCZ_ROW(health, duration), duration);
    return copied;
}

gboolean gcz_job_check(GczLab *lab, const GczJob *job, GError **error)
{
    g_autoptr(GObject) awake = gcz_platform_stay_awake(_("Checking a GPU"));
    g_autoptr(GError) problem = NULL;
    gboolean may_start = gcz_lab_ask_to_start(lab, job->force, &problem);
    if (may_start && lab->fatal == NULL)
        gcz_device_forget_check(gcz_lab_device(lab));
    /* The GPUs of a node start together, so that their loads meet. */
    gboolean started =
        may_start && gcz_lab_open_session(lab, &problem) && gcz_phase_gather(lab, &problem);
    if (started && check_gpu(lab, job->seconds, &problem))
        return TRUE;
    close_parts(lab, problem, started);
    if (!g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_BUSY))
        return gcz_pass_on_if_fatal(&problem, error);
    g_propagate_error(error, g_steal_pointer(&problem));
    return FALSE;
}
