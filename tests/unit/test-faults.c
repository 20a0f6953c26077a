/* Fails every call to the driver and to NVML in turn, at every point of a job. The sanitizers and
 * the rig watch for crashes and leaks; each figure must be right or absent. */
#include "bench-rig.h"
#include "check/check.h"
#include "doctor/diagnosis.h"
#include "write/format.h"

#include <math.h>

/* An H100 with little cache and memory and slow launches, so that a run makes fewer calls. */
#define SMALL "noise=0;sustained=1;launch_us=100;L2_CACHE_SIZE=65536;free_mib=8;"

typedef struct {
    const char *name;
    const char *settings;
    GczJob job;
    guint skip; /* calls between two that fail, where the same ones repeat at every point */
} Scenario;

static const char *const no_rows[] = {NULL};
static const char *const peers[] = {"copy.peer", NULL};
static const char *const one_row[] = {"copy.d2d", NULL};

static const Scenario scenarios[] = {
    {"once", SMALL, {gcz_job_once}},
    {"curves", SMALL "link_gbs=0.005", {gcz_job_once, .only = no_rows, .curves = TRUE}, 16},
    {"peers", SMALL "gpus=h100,h100;peer_gbs=0.5", {gcz_job_once, GCZ_EVERY_GPU, peers}},
    {"check",
     SMALL "gpus=v100;free_mib=140;MULTIPROCESSOR_COUNT=2",
     {gcz_job_check, .seconds = 0.001},
     2},
    {"live", SMALL, {gcz_job_live, .only = one_row, .seconds = 1}},
    {"heavy", SMALL, {gcz_job_heavy, .only = one_row}},
    {"doctor", SMALL, {gcz_job_diagnose}},
};

static Rig *run(const Scenario *scenario, int code, guint64 call)
{
    g_autofree char *settings =
        g_strdup_printf("%s;fail=*:%d:%" G_GUINT64_FORMAT, scenario->settings, code, call);
    Rig *rig = rig_new(settings);
    rig->stop_at =
        scenario->job.run == gcz_job_live || scenario->job.run == gcz_job_heavy ? 1.2 : 0;
    if (rig->lab.gpus != NULL || scenario->job.run == gcz_job_diagnose)
        rig_run(rig, scenario->job);
    return rig;
}

static void assert_right_or_absent(const GczValues *values, const GczValues *right)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        const GczValue *expected = gcz_values_get(right, value->id);
        if (value->state == GCZ_STATE_FAILED)
            g_assert_nonnull(value->reason);
        if (value->state != GCZ_STATE_OK || expected == NULL || value->kind != GCZ_KIND_NUMBER)
            continue;
        g_assert_true(isfinite(value->number));
        gboolean fixed =
            g_str_has_prefix(value->id, "core.") || g_str_has_prefix(value->id, "link.m");
        if (value->samples > 0 || fixed)
            assert_near(value->number, expected->number, 0.03);
    }
}

static void test_every_call_fails_in_turn(gconstpointer data)
{
    /* One error that passes, and one after which every call fails. */
    static const int codes[] = {CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_ILLEGAL_ADDRESS};
    const Scenario *scenario = data;
    Rig *clean = run(scenario, 0, 0);
    g_autoptr(GczReport) right = gcz_report_ref(clean->lab.report);
    rig_free(clean);
    guint64 calls = gcz_fake_stats().calls;
    g_test_message("%" G_GUINT64_FORMAT " calls", calls);

    for (guint64 call = 1; call <= calls; call += 1 + scenario->skip) {
        for (gsize i = 0; i < G_N_ELEMENTS(codes); i++) {
            g_autoptr(Rig) rig = run(scenario, codes[i], call);
            if (rig->lab.gpus == NULL) {
                g_assert_nonnull(rig->lab.fatal);
                continue;
            }
            assert_right_or_absent(rig_device(rig)->values, gcz_report_device(right, 0)->values);
            if (rig->lab.fatal != NULL)
                g_assert_cmpint(rig_check_verdict(rig, 0), !=, GCZ_VERDICT_NORMAL);
            if (call % 50 == 0)
                g_free(gcz_format_report(&gcz_formats[call / 50 % GCZ_N_FORMATS], rig->lab.report));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(scenarios); i++) {
        g_autofree char *name = g_strconcat("/faults/", scenarios[i].name, NULL);
        g_test_add_data_func(name, &scenarios[i], test_every_call_fails_in_turn);
    }
    return g_test_run();
}
