/* What is read from NVML and from the machine, and what is concluded from the card's errors. */
#include "bench-rig.h"
#include "bench/conditions.h"
#include "check/check.h"
#include "model/error.h"

#include <math.h>

#define CARD "sys/bus/pci/devices/0000:00:06.0/"

static const char *const few_rows[] = {"compute.fp32", "bandwidth.read", "copy.h2d_pinned",
                                       "latency.l2", NULL};
static const GczJob bench = {gcz_job_once, .only = few_rows};

static Rig *after(const char *settings, GczJob job)
{
    g_test_message("%s", settings);
    Rig *rig = rig_new(settings);
    rig_run(rig, job);
    return rig;
}

static const char *text_of(const Rig *rig, const char *id)
{
    return gcz_values_text(rig_device(rig)->values, id);
}

static void assert_unknown(const Rig *rig, const char *id, const char *reason)
{
    g_assert_cmpint(rig_value(rig, id)->state, ==, GCZ_STATE_UNAVAILABLE);
    g_assert_nonnull(strstr(rig_value(rig, id)->reason, reason));
}

static GczVerdict verdict_of(const Rig *rig, guint gpu)
{
    g_autoptr(GczReport) report = rig_report(rig);
    g_autoptr(GczJudgement) judgement = gcz_judge(report, gcz_report_device(report, gpu));
    return judgement->verdict;
}

static void test_identity(void)
{
    g_autoptr(Rig) rig = after("gpus=rtx2070super;virtualization=1", (GczJob){gcz_job_describe});
    g_assert_cmpstr(text_of(rig, "core.pci_ids"), ==, "[10de:1e84] [1458:0000]");
    g_assert_cmpstr(text_of(rig, "core.board_maker"), ==, "Gigabyte");
    g_assert_cmpfloat(rig_number(rig, "core.max_clock"), ==, 2100e6);
    g_assert_cmpfloat(rig_number(rig, "core.max_power_limit"), ==, 240);
    g_assert_cmpfloat(rig_number(rig, "core.passthrough"), ==, TRUE);
    g_assert_cmpfloat(rig_number(rig, "core.vgpu"), ==, FALSE);
    g_assert_cmpfloat(rig_number(rig, "memory.resizable_bar"), ==, FALSE);
    /* What cannot be read is unknown, never clean. */
    assert_unknown(rig, "history.ecc_uncorrected", "does not report");
    assert_unknown(rig, "history.remap_failed", "does not report");
    assert_unknown(rig, "history.retired_corrected", "does not report");
    assert_unknown(rig, "history.inforom", "does not report");
}

static void test_limits_from_margins(void)
{
    g_autoptr(Rig) rig =
        after("fail=nvmlDeviceGetTemperatureThreshold:3", (GczJob){gcz_job_describe});
    g_assert_cmpfloat(rig_number(rig, "core.max_temperature"), ==, 87);
    g_assert_cmpfloat(rig_number(rig, "core.slowdown_temperature"), ==, 89);
    g_assert_cmpfloat(rig_number(rig, "core.shutdown_temperature"), ==, 95);
    /* The margin is then the memory's, and says nothing about the core. */
    gcz_fake_set("memory_temperature=71");
    rig_run(rig, (GczJob){gcz_job_describe});
    assert_unknown(rig, "core.shutdown_temperature", "does not report");
}

static void test_machine(void)
{
    g_autoptr(Rig) rig = rig_new("");
    const GczValues *system = rig->lab.report->system;
    rig_put(rig, "sys/class/dmi/id/chassis_type", "10\n");
    rig_put(rig, "sys/devices/system/cpu/modalias", "cpu:type:x86,ven0000:feature:,0000,009E\n");
    rig_put(rig, "proc/1/comm", "systemd\n");
    rig_put(rig, CARD "numa_node", "-1\n");
    rig_put(rig, "sys/bus/pci/devices/max_link_width", "8\n");
    rig_run(rig, (GczJob){gcz_job_describe});
    g_assert_cmpfloat(gcz_values_number(system, "system.laptop"), ==, TRUE);
    g_assert_cmpfloat(gcz_values_number(system, "system.powerd"), ==, FALSE);
    g_assert_cmpfloat(gcz_values_number(system, "system.virtual_machine"), ==, FALSE);
    g_assert_cmpfloat(rig_number(rig, "link.slot_width"), ==, 8);
    assert_unknown(rig, "core.numa_node", "no NUMA node");

    rig_put(rig, "proc/812/comm", "nvidia-powerd\n");
    rig_put(rig, "sys/bus/pci/devices/max_link_width", "32\n");
    rig_run(rig, (GczJob){gcz_job_describe});
    g_assert_cmpfloat(gcz_values_number(system, "system.powerd"), ==, TRUE);
    assert_unknown(rig, "link.slot_width", "does not describe");

    rig_put(rig, "sys/bus/pci/devices/max_link_width", "16\n");
    rig_put(rig, "sys/devices/system/cpu/modalias", "cpu:type:x86,ven0000:feature:,009F,00C0\n");
    rig_run(rig, (GczJob){gcz_job_describe});
    g_assert_cmpfloat(gcz_values_number(system, "system.virtual_machine"), ==, TRUE);
    assert_unknown(rig, "link.slot_width", "does not describe");
}

static void test_far_node(void)
{
    g_autoptr(Rig) rig = rig_new("power_source=1");
    rig_put(rig, CARD "numa_node", "1023\n");
    rig_put(rig, CARD "local_cpulist", "1020-1023\n");
    rig_run(rig, bench);
    g_assert_cmpfloat(rig_number(rig, "core.numa_node"), ==, 1023);
    g_assert_cmpfloat(rig_number(rig, "run.numa_remote"), ==, TRUE);
    g_assert_cmpfloat(rig_number(rig, "run.on_battery"), ==, TRUE);
    gcz_lab_release(&rig->lab);
    rig_put(rig, CARD "numa_node", "0\n");
    rig_put(rig, CARD "local_cpulist", "0-1023\n");
    rig_run(rig, bench);
    g_assert_cmpfloat(rig_number(rig, "run.numa_remote"), ==, FALSE);
}

static void test_errors_are_judged(void)
{
    static const struct {
        const char *settings;
        GczVerdict verdict;
        const char *findings;
    } cases[] = {
        {"nvlinks_up=0", GCZ_VERDICT_NORMAL, ""},
        {"nvlinks=none", GCZ_VERDICT_NORMAL, ""},
        {"nvlinks_up=12", GCZ_VERDICT_NORMAL, ""},
        {"corrected=40;earlier_corrected=9000;earlier_uncorrected=2;remapped_corrected=6;remapped_"
         "uncorrected=2",
         GCZ_VERDICT_NORMAL, ""},
        {"corrected_a_second=100;replays_a_second=100;xid=13,31,43", GCZ_VERDICT_NORMAL, ""},
        {"uncorrected=1", GCZ_VERDICT_FAULT, "card.ecc_past"},
        {"uncorrected=1;remap_pending=1;recovery_action=1", GCZ_VERDICT_FAULT, "card.ecc_past"},
        {"uncorrected=1;uncorrected_a_second=1000;xid=48,63", GCZ_VERDICT_FAULT,
         "run.ecc_uncorrected"},
        {"corrected_a_second=100000", GCZ_VERDICT_WARNING, "run.ecc_corrected"},
        {"replays_a_second=10000", GCZ_VERDICT_WARNING, "run.link_replays"},
        {"remap_failed=1", GCZ_VERDICT_FAULT, "card.repairs"},
        {"remapped_uncorrected=512", GCZ_VERDICT_FAULT, "card.repairs"},
        {"remap_pending=1", GCZ_VERDICT_WARNING, "card.repairs"},
        {"gpus=v100;retired_corrected=60;retired_uncorrected=3", GCZ_VERDICT_FAULT, "card.repairs"},
        {"gpus=v100;retired_uncorrected=16", GCZ_VERDICT_WARNING, "card.repairs"},
        {"gpus=v100;retire_pending=1", GCZ_VERDICT_WARNING, "card.repairs"},
        {"sram_worn=1", GCZ_VERDICT_WARNING, "card.sram"},
        {"recovery_action=2", GCZ_VERDICT_FAULT, "card.recovery"},
        {"recovery_action=3", GCZ_VERDICT_WARNING, "card.recovery"},
        {"fail=nvmlDevice:16", GCZ_VERDICT_FAULT, "card.recovery"},
        {"fail=nvmlDevice:8", GCZ_VERDICT_WARNING, "card.underpowered"},
        {"nvlinks_up=17", GCZ_VERDICT_WARNING, "card.nvlink_down"},
        {"nvlink_errors_a_second=200", GCZ_VERDICT_WARNING, "run.nvlink_errors"},
        {"gpus=a100;nvlink_errors_a_second=1e5", GCZ_VERDICT_FAULT, "run.nvlink_errors"},
        {"gpus=b200;nvlink_errors_a_second=1e5", GCZ_VERDICT_FAULT, "run.nvlink_errors"},
        {"xid=31,48,31", GCZ_VERDICT_FAULT, "run.xid"},
        {"xid=94", GCZ_VERDICT_WARNING, "run.xid"},
        {"xid=999", GCZ_VERDICT_WARNING, "run.xid"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = after(cases[i].settings, bench);
        g_autofree char *findings = rig_findings(rig, GCZ_SEVERITY_WARNING);
        g_assert_cmpstr(findings, ==, cases[i].findings);
        g_assert_cmpint(verdict_of(rig, 0), ==, cases[i].verdict);
    }
    g_autoptr(Rig) described = after("inforom=0", (GczJob){gcz_job_describe});
    g_autofree char *findings = rig_findings(described, GCZ_SEVERITY_WARNING);
    g_assert_cmpstr(findings, ==, "card.inforom");
}

static void test_replays_depend_on_time_and_link(void)
{
    static const struct {
        double replays, seconds, generation;
        const char *findings;
    } cases[] = {{31, 30, 5, ""},
                 {32, 30, 5, "run.link_replays"},
                 {300, 600, 5, ""},
                 {8, 30, 3, ""},
                 {9, 30, 3, "run.link_replays"}};
    g_autoptr(Rig) rig =
        after("gpus=v100", (GczJob){gcz_job_once, .only = ONLY("compute.fp32", "bandwidth.read")});
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        GczValues *values = rig_device(rig)->values;
        gcz_values_set(values, gcz_value_new_number(GCZ_ROW(run, link_replays), cases[i].replays));
        gcz_values_set(values, gcz_value_new_number(GCZ_ROW(run, duration), cases[i].seconds));
        gcz_values_set(values,
                       gcz_value_new_number(GCZ_ROW(run, link_generation), cases[i].generation));
        g_autofree char *findings = rig_findings(rig, GCZ_SEVERITY_WARNING);
        g_assert_cmpstr(findings, ==, cases[i].findings);
    }
}

static void test_nvlinks_against_siblings(void)
{
    static const struct {
        const char *settings;
        GczVerdict verdict; /* of GPU 1 */
    } cases[] = {
        {"gpus=h100,h100;1.nvlinks_up=12", GCZ_VERDICT_WARNING},
        {"gpus=h100,h100;1.nvlinks_up=0", GCZ_VERDICT_WARNING},
        {"gpus=h100,h100,h100;1.nvlinks_up=0", GCZ_VERDICT_UNJUDGED},
        {"gpus=h100,h100;nvlinks_up=0", GCZ_VERDICT_UNJUDGED},
        {"gpus=h100,a100", GCZ_VERDICT_UNJUDGED},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = after(cases[i].settings, (GczJob){gcz_job_describe, GCZ_EVERY_GPU});
        g_assert_cmpint(verdict_of(rig, 1), ==, cases[i].verdict);
    }
}

static void test_xid_survives_a_crash(void)
{
    g_autoptr(Rig) rig = after("xid=79;fail=cuMemcpyHtoDAsync:719", bench);
    g_assert_nonnull(rig->error);
    g_assert_cmpstr(text_of(rig, "run.xids"), ==, "Xid 79");
}

static void test_implausible_power(void)
{
    static const struct {
        const char *settings;
        double watts;
    } cases[] = {
        {"gpus=rtx3070laptop;watts=590;idle_watts=590", NAN},
        {"gpus=rtx3070laptop;watts=590;power_limit=none;default_power_limit=none", NAN},
        {"gpus=rtx3070laptop;watts=130", 130},
        {"gpus=h100;power_limit=200", 630},
        {"gpus=gb10", 90},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = after(cases[i].settings, bench);
        if (isnan(cases[i].watts))
            assert_unknown(rig, "run.power", "more than this card can draw");
        else
            g_assert_cmpfloat(rig_number(rig, "run.power"), ==, cases[i].watts);
    }
}

static void test_limits_need_a_load(void)
{
    static const struct {
        const char *first, *later;
        GczTags tags;
    } cases[] = {
        {"limits=37", "limits=37", 0},
        {"limits=44", "limits=0", GCZ_TAG_POWER_CAP},
        {"limits=32", "limits=32", GCZ_TAG_SOFTWARE_THERMAL},
        {"limits=136", "limits=0", GCZ_TAG_POWER_BRAKE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = after(cases[i].first, bench);
        GczConditions conditions =
            gcz_conditions_begin(GCZ_CONDITIONS_OF_RUN, rig->lab.gpu, &rig->lab.activity);
        for (int look = 0; look < 3; look++) {
            gcz_conditions_observe(&conditions);
            gcz_fake_set(cases[i].later);
        }
        gcz_conditions_store(&conditions, rig_device(rig)->values);
        g_assert_cmphex(rig_value(rig, "run.limits")->tags, ==, cases[i].tags);
    }
}

static guint sleeps;

static void count_sleep(double seconds, GCancellable *cancellable)
{
    /* As the driver's average does, a second after the last load. */
    if (++sleeps == 20)
        gcz_fake_set("load=10");
    gcz_fake_host.sleep(seconds, cancellable);
}

static void test_idle_contexts_are_not_busy(void)
{
    g_autoptr(Rig) rig = rig_new("programs=12;load=3;host_pid=70000");
    rig->host.sleep = count_sleep;
    sleeps = 0;
    g_assert_true(
        rig_run(rig, (GczJob){gcz_job_once, .only = ONLY("compute.fp32", "bandwidth.read")}));
    g_assert_cmpuint(sleeps, ==, 0);
    g_assert_cmpfloat(rig_number(rig, "run.other_programs"), ==, 12);
    g_assert_cmpfloat(rig_number(rig, "run.foreign_load"), ==, 0.03);
    g_assert_cmpint(verdict_of(rig, 0), ==, GCZ_VERDICT_NORMAL);
    g_assert_true(gcz_lab_ask_to_start(&rig->lab, FALSE, NULL));
}

static void test_a_fading_load_is_not_busy(void)
{
    g_autoptr(Rig) rig = rig_new("load=100");
    rig->host.sleep = count_sleep;
    sleeps = 0;
    rig_run(rig, bench);
    g_assert_cmpfloat(rig_number(rig, "run.foreign_load"), ==, 0);
    g_assert_cmpint(verdict_of(rig, 0), ==, GCZ_VERDICT_NORMAL);
}

static void test_load_without_a_program(void)
{
    g_autoptr(Rig) rig = after("load=100", (GczJob){gcz_job_check, .seconds = 4});
    g_assert_error(rig->error, GCZ_ERROR, GCZ_ERROR_BUSY);
    g_assert_nonnull(strstr(rig->error->message, "lists none"));
}

static void arrive(Rig *rig)
{
    if (rig_value(rig, "compute.fp32") != NULL)
        gcz_fake_set(rig->data);
}

static void test_newcomer(gconstpointer settings)
{
    g_autoptr(Rig) rig = rig_new("");
    rig->watch = arrive;
    rig->data = (gpointer)settings;
    rig_run(rig, bench);
    g_assert_cmpfloat(rig_number(rig, "run.foreign_load"), >=, 0.5);
    g_assert_cmpint(rig_value(rig, "compute.fp32")->marks, ==, GCZ_MARK_DISTURBED);
    g_assert_cmpint(rig_value(rig, "bandwidth.read")->marks, ==, GCZ_MARK_DISTURBED);
    g_assert_cmpint(verdict_of(rig, 0), !=, GCZ_VERDICT_NORMAL);
    g_assert_cmpint(verdict_of(rig, 0), !=, GCZ_VERDICT_FAULT);
}

static void test_guard(void)
{
#define NO_LIMITS "fail=nvmlDeviceGetTemperatureThreshold:3"
    static const struct {
        const char *card, *safe, *unsafe;
        GczErrorCode code;
        const char *says;
    } cases[] = {
        {"", "temperature=89", "temperature=90", GCZ_ERROR_TOO_HOT, "shutdown"},
        {"", "memory_temperature=97", "memory_temperature=98", GCZ_ERROR_TOO_HOT, "memory"},
        {"gpus=a100", "memory_temperature=99", "memory_temperature=100", GCZ_ERROR_TOO_HOT,
         "memory overheated"},
        {"shutdown=93;max_temperature=88", "temperature=89", "temperature=90", GCZ_ERROR_TOO_HOT,
         "shutdown"},
        {"gpus=rtx3070laptop;max_temperature=105", "temperature=92", "temperature=93",
         GCZ_ERROR_TOO_HOT, "shutdown"},
        {NO_LIMITS, "temperature=89", "temperature=90", GCZ_ERROR_TOO_HOT, "rated"},
        {"gpus=rtx5090;" NO_LIMITS, "temperature=94", "temperature=95", GCZ_ERROR_TOO_HOT, "95 °C"},
        {"", "fail=nvmlDeviceGetMarginTemperature:999:2", "temperature=none", GCZ_ERROR_UNGUARDED,
         "no longer"},
        {"", "", "memory_temperature=none", GCZ_ERROR_UNGUARDED, "no longer"},
        {"", "", "fail=nvml:15", GCZ_ERROR_UNGUARDED, "reset or removed"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = after(cases[i].card, (GczJob){gcz_job_describe});
        GczGuard guard = gcz_guard_begin(rig->lab.nvml);
        gcz_fake_set(cases[i].safe);
        g_assert_true(gcz_guard_check(&guard, NULL));
        gcz_fake_set(cases[i].unsafe);
        g_autoptr(GError) error = NULL;
        g_assert_false(gcz_guard_check(&guard, &error));
        g_assert_error(error, GCZ_ERROR, (int)cases[i].code);
        g_assert_nonnull(strstr(error->message, cases[i].says));
    }
}

static void test_nothing_is_asked_twice(void)
{
    g_autoptr(Rig) rig = after("", bench);
    static const char *const once[] = {
        "nvmlDeviceGetRemappedRows",  "nvmlDeviceGetPciInfo_v3",
        "nvmlDeviceGetMemoryInfo_v2", "nvmlDeviceGetUtilizationRates",
        "nvmlDeviceGetFanSpeed",      "nvmlDeviceGetMarginTemperature"};
    for (gsize i = 0; i < G_N_ELEMENTS(once); i++)
        g_assert_cmpuint(gcz_fake_count(once[i]), ==, 1);
    rig_run(rig, bench);
    g_assert_cmpuint(gcz_fake_count("nvmlDeviceValidateInforom"), ==, 0);
    g_assert_cmpuint(gcz_fake_count("nvmlDeviceRegisterEvents"), ==, 1);
    g_assert_cmpuint(gcz_fake_count("nvmlDeviceGetProcessUtilization"), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fields/identity", test_identity);
    g_test_add_func("/fields/margins", test_limits_from_margins);
    g_test_add_func("/fields/machine", test_machine);
    g_test_add_func("/conditions/far-node", test_far_node);
    g_test_add_func("/conditions/power", test_implausible_power);
    g_test_add_func("/conditions/limits", test_limits_need_a_load);
    g_test_add_func("/conditions/crash", test_xid_survives_a_crash);
    g_test_add_func("/conditions/calls", test_nothing_is_asked_twice);
    g_test_add_func("/history/verdicts", test_errors_are_judged);
    g_test_add_func("/history/replays", test_replays_depend_on_time_and_link);
    g_test_add_func("/history/nvlinks", test_nvlinks_against_siblings);
    g_test_add_func("/activity/idle-contexts", test_idle_contexts_are_not_busy);
    g_test_add_func("/activity/fading", test_a_fading_load_is_not_busy);
    g_test_add_func("/activity/unlisted", test_load_without_a_program);
    g_test_add_data_func("/activity/newcomer/listed", "programs=1;load=100", test_newcomer);
    g_test_add_data_func("/activity/newcomer/in-container", "programs=1;load=100;host_pid=70000",
                         test_newcomer);
    g_test_add_data_func("/activity/newcomer/unlisted", "load=100;slowdown=3", test_newcomer);
    g_test_add_func("/guard/stops", test_guard);
    return g_test_run();
}
