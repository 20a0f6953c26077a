/* The findings of the benchmarks. tests/cli/test_verdicts.py has more, through the program. */
#include "bench-rig.h"
#include "check/check.h"
#include "model/error.h"

static void test_healthy_cards_get_no_warning(void)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_assert_true(g_key_file_load_from_file(file, GCZ_FAKE_PROFILES, G_KEY_FILE_NONE, NULL));
    g_auto(GStrv) profiles = g_key_file_get_groups(file, NULL);
    g_assert_cmpuint(g_strv_length(profiles), >, 10);
    for (char **profile = profiles + 1; *profile != NULL; profile++) {
        g_autofree char *settings = g_strconcat("gpus=", *profile, NULL);
        g_test_message("%s", settings);
        g_autoptr(Rig) rig = rig_new(settings);
        gboolean has_kernels = !g_str_equal(*profile, "k40");
        g_assert_true(rig_run(rig, (GczJob){gcz_job_once}));
        g_assert_true(!has_kernels || rig_run(rig, (GczJob){gcz_job_check, .seconds = 5}));
        g_autofree char *warnings = rig_findings(rig, GCZ_SEVERITY_WARNING);
        const char *gap = !has_kernels                      ? "run.unmeasured"
                          : g_str_equal(*profile, "future") ? "health.no_reference"
                                                            : "";
        g_assert_cmpstr(warnings, ==, gap);
        g_assert_cmpint(rig_check_verdict(rig, 0), ==,
                        !has_kernels   ? GCZ_VERDICT_NONE
                        : *gap != '\0' ? GCZ_VERDICT_UNJUDGED
                                       : GCZ_VERDICT_NORMAL);
    }
}

static void test_each_warning_has_a_cause(void)
{
    static const char *const cases[][2] = {
        {"link_width=4;link_gbs=13", "run.link_slot"},
        {"link_generation=1;link_gbs=3.3", "run.link_slow"},
        {"link_gbs=20", "run.copies_slow"},
        {"link_gbs=0.17;fail=nvml:9", "run.copies_slow"},
        {"limits=32", "run.heat"},
        {"limits=72", "run.heat"},
        {"limits=36;temperature=84", "run.heat"},
        {"limits=100", "run.heat"},
        {"limits=136", "run.power_brake"},
        {"limits=8;mhz=990", "run.hardware_slowdown"},
        {"limits=8", ""},
        {"limits=4;power_limit=300", "run.power_lowered"},
        {"mhz=900", "run.clock_low"},
        {"mhz=900;fail=nvml:9", "run.clock_low"},
        {"memory_clock_share=0.3;memory_gbs=900", "run.memory_clock_low"},
        {"programs=1;load=100;slowdown=2", "run.busy"},
        {"load=60;slowdown=2", "run.busy"},
        {"fp32=50", "run.rate_low"},
        {"corrected_a_second=5000", "run.ecc_corrected"},
        {"uncorrected_a_second=5", "run.ecc_uncorrected"},
        {"replays_a_second=100", "run.link_replays"},
        {"corrupt=fp64", "run.failed"},
        {"virtualization=2;slowdown=4", "run.shared"},
        {"gpus=b200", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i][0]);
        g_autoptr(Rig) rig = rig_new(cases[i][0]);
        g_assert_true(rig_run(rig, (GczJob){gcz_job_once}));
        g_autofree char *warnings = rig_findings(rig, GCZ_SEVERITY_WARNING);
        g_assert_cmpstr(warnings, ==, cases[i][1]);
    }
}

static void test_surprises_are_explained(void)
{
    static const char *const cases[][2] = {
        {"gpus=h100", "run.pageable run.tensor_clock"},
        {"gpus=rtx2070super;card_link_generation=4", "run.link_older_slot run.fp64_slow"},
        {"gpus=rtx3070laptop", "run.power run.fp64_slow"},
        {"gpus=mig", "run.mig run.pageable"},
        {"limits=36;temperature=69", "run.warm run.power run.pageable run.tensor_clock"},
        {"gpus=v100;MPS_ENABLED=1", "run.shared"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_new(cases[i][0]);
        g_assert_true(rig_run(rig, (GczJob){gcz_job_once}));
        g_autofree char *notes = rig_findings(rig, GCZ_SEVERITY_NOTE);
        g_assert_cmpstr(notes, ==, cases[i][1]);
    }
}

static void test_lanes_lost_in_a_full_slot(void)
{
    g_autoptr(Rig) rig = rig_new("link_width=8;link_gbs=27");
    rig_put(rig, "sys/devices/port/max_link_width", "16\n");
    rig_put(rig, "sys/devices/port/card/class", "0x030200\n");
    rig_put(rig, "sys/bus/pci/devices/0000:00:06.0", "->../../../devices/port/card");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, .only = ONLY("compute.fp32", "copy")}));
    g_autofree char *warnings = rig_findings(rig, GCZ_SEVERITY_WARNING);
    g_assert_cmpstr(warnings, ==, "run.link_narrow");
}

static void test_idle_link_is_no_finding(void)
{
    g_autoptr(Rig) rig = rig_new("link_generation=1");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, .only = ONLY("compute", "bandwidth")}));
    g_assert_cmpfloat(rig_number(rig, "link.generation"), ==, 1);
    g_autofree char *findings = rig_findings(rig, GCZ_SEVERITY_NOTE);
    g_assert_cmpstr(findings, ==, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/findings/healthy", test_healthy_cards_get_no_warning);
    g_test_add_func("/findings/warnings", test_each_warning_has_a_cause);
    g_test_add_func("/findings/notes", test_surprises_are_explained);
    g_test_add_func("/findings/lost-lanes", test_lanes_lost_in_a_full_slot);
    g_test_add_func("/findings/idle-link", test_idle_link_is_no_finding);
    return g_test_run();
}
