/* What Windows' driver model could make of a verdict. Every system runs these. */
#include "bench-rig.h"
#include "check/check.h"
#include "doctor/device-manager.h"

static const GczJob quick_check = {gcz_job_check, .seconds = 8};
static const GczJob benchmarks = {gcz_job_once};
static const char *const desktop_cards[] = {"rtx5090", "rtx3070laptop", "gtx1650", "gtx1050ti"};

static Rig *windows_rig(const char *gpu, const char *more)
{
    g_autofree char *settings = g_strdup_printf("gpus=%s;batches=1;%s", gpu, more);
    Rig *rig = rig_new(settings);
    ((GczGpu *)rig->gpus->pdata[0])->is_paged = TRUE;
    return rig;
}

static void assert_verdict(const Rig *rig, GczVerdict verdict, const char *findings)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(rig->lab.report, rig_device(rig));
    g_autofree char *found = rig_findings(rig, GCZ_SEVERITY_WARNING);
    g_assert_cmpstr(found, ==, findings);
    g_assert_cmpint(judgement->verdict, ==, verdict);
}

static void assert_healthy(const char *settings)
{
    for (gsize i = 0; i < G_N_ELEMENTS(desktop_cards); i++) {
        g_autoptr(Rig) rig = windows_rig(desktop_cards[i], settings);
        g_assert_true(rig_run(rig, benchmarks));
        g_assert_true(rig_run(rig, quick_check));
        assert_verdict(rig, GCZ_VERDICT_NORMAL, "");
        g_assert_cmpfloat(rig_number(rig, GCZ_ID(health, memory_paged_out)), ==, 0);
    }
}

static void test_idle_contexts_are_no_load(void)
{
    assert_healthy("programs=30;load=3");
}

static void test_a_game_among_them_is(void)
{
    g_autoptr(Rig) rig = windows_rig("rtx5090", "programs=30;load=80;slowdown=3");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, .force = TRUE}));
    assert_verdict(rig, GCZ_VERDICT_UNJUDGED, "run.busy");
}

static void test_coarse_timers_change_no_verdict(void)
{
    assert_healthy("timer_tick=0.015625");
}

static void test_sensors_see_the_load_despite_batches(void)
{
    g_autoptr(Rig) rig = windows_rig("rtx5090", "limits=4");
    g_assert_true(rig_run(rig, quick_check));
    g_assert_cmpuint(gcz_values_tags(rig_device(rig)->values, GCZ_ID(health, limits)), ==,
                     GCZ_TAG_POWER_CAP);
    g_assert_cmpfloat(rig_number(rig, GCZ_ID(health, power)), >, 300);
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, .only = ONLY("latency.launch")}));
    g_assert_nonnull(strstr(rig_value(rig, GCZ_ID(latency, launch))->reason, "batches"));
}

/* Windows resets a GPU that is not free within 2 s. */
static void test_no_launch_nears_the_watchdog(void)
{
    static const char *const hard_cases[] = {"fp32=4", "resident_mib=2000;link_gbs=0.2"};
    for (gsize i = 0; i < G_N_ELEMENTS(hard_cases); i++) {
        g_autoptr(Rig) rig = windows_rig("gtx1050ti", hard_cases[i]);
        rig_run(rig, benchmarks);
        rig_run(rig, quick_check);
        g_assert_cmpfloat(rig_number(rig, GCZ_ID(health, memory_tested)), >, 0);
        g_assert_cmpfloat(gcz_fake_stats().longest_launch, <, 1);
    }
}

/* Only memory that is on the card counts as tested, and the rest does not make that look slow. */
static void test_paged_out_memory_is_not_tested(void)
{
    static const struct {
        const char *gpu;
        guint resident_mib;
        GczVerdict verdict;
        const char *findings;
    } cases[] = {
        {"rtx5090", 25000, GCZ_VERDICT_NORMAL, ""},
        {"gtx1650", 2600, GCZ_VERDICT_NORMAL, ""},
        {"rtx5090", 9000, GCZ_VERDICT_UNJUDGED, "health.memory_untested"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *settings = g_strdup_printf("resident_mib=%u", cases[i].resident_mib);
        g_autoptr(Rig) rig = windows_rig(cases[i].gpu, settings);
        g_assert_true(rig_run(rig, quick_check));
        assert_verdict(rig, cases[i].verdict, cases[i].findings);
        double share =
            rig_number(rig, GCZ_ID(health, memory_tested)) / GCZ_MIB / cases[i].resident_mib;
        g_assert_true(share > 0.8 && share < 1.01);
        g_assert_cmpfloat(rig_number(rig, GCZ_ID(health, memory_paged_out)), >, 0);
    }
}

static void test_all_paged_out_is_no_verdict(void)
{
    {
        g_autoptr(Rig) rig = windows_rig("rtx5090", "resident_mib=0");
        rig_run(rig, benchmarks);
        assert_verdict(rig, GCZ_VERDICT_UNJUDGED, "run.paged_out");
    }
    g_autoptr(Rig) rig = windows_rig("rtx5090", "resident_mib=0");
    rig_run(rig, quick_check);
    g_assert_cmpint(rig_check_verdict(rig, 0), ==, GCZ_VERDICT_UNJUDGED);
    g_assert_cmpfloat(rig_number(rig, GCZ_ID(health, memory_tested)), ==, 0);
}

static void page_out_once_tested(Rig *rig)
{
    if (rig_number(rig, GCZ_ID(health, memory_patterns)) >= 1)
        gcz_fake_set("resident_mib=9000");
}

static void test_memory_that_leaves_meanwhile(void)
{
    g_autoptr(Rig) rig = windows_rig("rtx5090", "");
    rig->watch = page_out_once_tested;
    g_assert_true(rig_run(rig, quick_check));
    assert_verdict(rig, GCZ_VERDICT_UNJUDGED, "health.memory_untested");
}

static void test_bad_memory_is_still_found(void)
{
    static const char *const faults[] = {"corrupt=memory", "memory_gbs=600"};
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(Rig) rig = windows_rig("rtx5090", faults[i]);
        rig_run(rig, quick_check);
        g_assert_cmpint(rig_check_verdict(rig, 0), ==, GCZ_VERDICT_FAULT);
    }
}

static void test_doctor_reads_device_manager(void)
{
    static const struct {
        GczPciCard card;
        const char *words;
    } cases[] = {
        {{.problem = 43}, "code 43 for the GPU. Its driver reported a failure"},
        {{.problem = 22}, "code 22 for the GPU. It is disabled"},
        {{.problem = 12}, "Above 4G"},
        {{.foreign_driver = "", .problem = 28}, "does not have NVIDIA's driver"},
        {{.foreign_driver = "BasicDisplay"}, "does not have NVIDIA's driver"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) cards = g_array_new(FALSE, TRUE, sizeof(GczPciCard));
        g_array_append_val(cards, cases[i].card);
        g_autoptr(GPtrArray) links = gcz_findings_new();
        GczChain chain = {.setup = {.cards = cards}, .blind = TRUE, .links = links};
        gcz_chain_add_windows_driver(&chain);
        g_assert_nonnull(strstr(gcz_diagnosis_fault(links)->text, cases[i].words));

        /* Beside a sound card it is not why CUDA sees none. */
        g_ptr_array_set_size(links, 0);
        g_array_set_size(cards, 2);
        gcz_chain_add_windows_driver(&chain);
        g_assert_null(gcz_diagnosis_fault(links));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wddm/idle-contexts", test_idle_contexts_are_no_load);
    g_test_add_func("/wddm/a-game", test_a_game_among_them_is);
    g_test_add_func("/wddm/coarse-timers", test_coarse_timers_change_no_verdict);
    g_test_add_func("/wddm/batches", test_sensors_see_the_load_despite_batches);
    g_test_add_func("/wddm/watchdog", test_no_launch_nears_the_watchdog);
    g_test_add_func("/wddm/paged-out", test_paged_out_memory_is_not_tested);
    g_test_add_func("/wddm/all-paged-out", test_all_paged_out_is_no_verdict);
    g_test_add_func("/wddm/paged-out-meanwhile", test_memory_that_leaves_meanwhile);
    g_test_add_func("/wddm/bad-memory", test_bad_memory_is_still_found);
    g_test_add_func("/wddm/device-manager", test_doctor_reads_device_manager);
    return g_test_run();
}
