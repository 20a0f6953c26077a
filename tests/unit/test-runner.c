/* Run Once and the curves, on cards that are odd, small or slow. */
#include "bench-rig.h"
#include "bench/benchmark.h"

#include <math.h>

static const GczJob everything = {gcz_job_once, .curves = TRUE};

static void assert_state(const Rig *rig, const char *id, GczState state)
{
    g_assert_cmpstr(gcz_state_name(rig_value(rig, id)->state), ==, gcz_state_name(state));
    g_assert_true(state == GCZ_STATE_OK || rig_value(rig, id)->reason != NULL);
}

static void test_rates_are_counted_right(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=h100;sustained=1");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once}));
    assert_near(rig_number(rig, "compute.fp32"), 0.99 * 66.908e12, 0.003);
    assert_near(rig_number(rig, "compute.fp16"), 0.99 * 133.82e12, 0.003);
    assert_near(rig_number(rig, "compute.dp4a"), 0.99 * 133.82e12, 0.003);
    assert_near(rig_number(rig, "tensor.int8_sparse"), 0.99 * 16384 * 132 * 0.924 * 1.98e9, 0.005);
    assert_near(rig_number(rig, "bandwidth.copy"), 3150e9, 0.003);
    assert_near(rig_number(rig, "copy.d2d"), 3150e9 / 2, 0.01);
    assert_near(rig_number(rig, "copy.bidirectional"), 2 * 54e9, 0.01);
    assert_near(rig_number(rig, "latency.dram"), 680 / 1.98e9, 0.001);
    assert_near(rig_value(rig, "tensor.fp16")->clock_hz, 0.924 * 1.98e9, 0.001);
    assert_near(gcz_value_share(rig_value(rig, "tensor.fp16")), 0.99, 0.005);
    g_assert_cmpuint(gcz_fake_stats().most_device_bytes, <, 2.2 * GCZ_GIB);
    g_assert_cmpuint(gcz_fake_stats().most_pinned_bytes, <=, 64 * GCZ_MIB);
}

static void test_launches_stay_short(gconstpointer settings)
{
    g_autoptr(Rig) rig = rig_new(settings);
    g_assert_true(rig_run(rig, everything));
    g_assert_cmpfloat(gcz_fake_stats().longest_launch, <, 0.055);
    for (gsize i = 0; i < gcz_n_benchmarks; i++)
        g_assert_cmpint(rig_value(rig, gcz_benchmarks[i].row->id)->state, <=,
                        GCZ_STATE_UNSUPPORTED);
}

static void test_slow_link_cuts_the_curve_short(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=gtx1050ti;link_gbs=0.168");
    g_assert_true(rig_run(rig, everything));
    assert_near(rig_number(rig, "copy.h2d_pinned"), 0.168e9, 0.01);
    const GczCurve *curve = gcz_device_curve(rig_device(rig), "copy_size");
    const GczSeries *series = gcz_curve_find_series(curve, "h2d_pinned");
    g_assert_cmpfloat(gcz_series_point(series, series->points->len - 1).x, ==, 8 * GCZ_MIB);
    g_assert_nonnull(curve->reason);
    g_assert_false(curve->failed);
}

static void test_curves_show_the_hardware(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=h100;sustained=1");
    g_assert_true(rig_run(rig, everything));
    const GczSeries *copies =
        gcz_curve_find_series(gcz_device_curve(rig_device(rig), "copy_size"), "d2h_pinned");
    g_assert_cmpuint(copies->points->len, ==, 19);
    assert_near(gcz_series_at(copies, 256 * GCZ_MIB), 54e9, 0.01);
    const GczSeries *loads = gcz_device_curve(rig_device(rig), "latency_size")->series->pdata[0];
    assert_near(gcz_series_at(loads, 48 * GCZ_KIB), 32 / 1.98e9, 0.01);
    assert_near(gcz_series_at(loads, 96 * GCZ_MIB), 680 / 1.98e9, 0.01);
    const GczSeries *roof =
        gcz_curve_find_series(gcz_device_curve(rig_device(rig), "roofline"), "fp32");
    assert_near(gcz_series_at(roof, 2), 2 * 3150e9, 0.01);
    assert_near(gcz_series_at(roof, 512), 0.99 * 66.9e12, 0.01);
}

static void test_little_free_memory(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=h100;free_mib=300");
    g_assert_true(rig_run(rig, everything));
    g_assert_cmpuint(gcz_fake_stats().most_device_bytes, <=, 75 * GCZ_MIB);
    const char *const would_time_the_cache[] = {"bandwidth.read", "bandwidth.write",
                                                "bandwidth.copy", "copy.d2d", "latency.dram"};
    for (gsize i = 0; i < G_N_ELEMENTS(would_time_the_cache); i++)
        assert_state(rig, would_time_the_cache[i], GCZ_STATE_UNAVAILABLE);
    assert_state(rig, "bandwidth.l2", GCZ_STATE_OK);
    assert_state(rig, "copy.h2d_pinned", GCZ_STATE_OK);
}

static void test_almost_no_free_memory(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=gtx1050ti;free_mib=3");
    g_assert_true(rig_run(rig, everything));
    assert_state(rig, "compute.fp32", GCZ_STATE_OK);
    assert_state(rig, "copy.h2d_pinned", GCZ_STATE_UNAVAILABLE);
}

static void test_refused_pinning(void)
{
    g_autoptr(Rig) rig = rig_new("fail=cuMemHostAlloc:304");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once}));
    assert_state(rig, "copy.h2d_pinned", GCZ_STATE_UNAVAILABLE);
    assert_state(rig, "latency.host", GCZ_STATE_UNAVAILABLE);
    assert_state(rig, "copy.h2d_pageable", GCZ_STATE_OK);
}

static void test_container_memory_limit(void)
{
    g_autoptr(Rig) rig = rig_new("");
    rig_put(rig, "proc/meminfo", "MemTotal: 9 kB\nMemAvailable:   64000000 kB\n");
    rig_put(rig, "proc/self/cgroup", "0::/job\n");
    rig_put(rig, "sys/fs/cgroup/job/memory.max", "268435456\n");
    rig_put(rig, "sys/fs/cgroup/job/memory.stat", "anon 134217728\nfile 99999999\n");
    g_assert_true(rig_run(rig, everything));
    g_assert_cmpuint(gcz_fake_stats().most_pinned_bytes, ==, 16 * GCZ_MIB);
    assert_state(rig, "copy.bidirectional", GCZ_STATE_OK);
}

static void note_unsettled(Rig *rig)
{
    const GczValue *value = rig_value(rig, "compute.fp32");
    if (value == NULL || !(value->marks & GCZ_MARK_UNSETTLED))
        return;
    rig->data = rig;
    g_autoptr(GczReport) frozen = gcz_report_freeze(rig->lab.report, 0);
    g_assert_cmpint(gcz_values_get(gcz_report_device(frozen, 0)->values, value->id)->state, ==,
                    GCZ_STATE_NOT_RUN);
    g_autofree char *findings = rig_findings(rig, GCZ_SEVERITY_NOTE);
    g_assert_cmpstr(findings, ==, "run.unmeasured");
}

static void test_waking_card_is_measured_once_settled(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=rtx3070laptop;wake_seconds=0.6");
    rig->watch = note_unsettled;
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, .only = ONLY("compute.fp32")}));
    g_assert_nonnull(rig->data);
    assert_near(rig_value(rig, "compute.fp32")->clock_hz, 1650e6, 0.001);
    g_assert_cmpint(rig_value(rig, "compute.fp32")->marks, ==, 0);
}

static void test_brief_surge_of_the_clock_is_outvoted(void)
{
    for (int milliseconds = 0; milliseconds < 100; milliseconds += 2) {
        g_autofree char *settings = g_strdup_printf("gpus=h100;surge_at=%de-3", milliseconds);
        g_autoptr(Rig) rig = rig_new(settings);
        g_assert_true(rig_run(rig, (GczJob){gcz_job_once, .only = ONLY("compute.fp32")}));
        assert_near(rig_number(rig, "compute.fp32"), 0.99 * 66.908e12, 0.003);
    }
}

/* The driver can spend as long on a first launch as a whole sample should take. */
static void test_slow_first_launch_does_not_mislead(gconstpointer settings)
{
    g_autoptr(Rig) rig = rig_new(settings);
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, .only = ONLY("tensor")}));
    assert_near(gcz_value_share(rig_value(rig, "tensor.fp16_sparse")), 0.99, 0.005);
}

static void test_wrong_result_fails_its_row_alone(void)
{
    static const char *const cases[][2] = {
        {"int24", "compute.int24"},
        {"bf16_m64n256k16", "tensor.bf16"},
        {"shared_read", "bandwidth.shared"},
        {"stream_copy", "bandwidth.copy"},
        {"chase_host", "latency.host"},
        {"count_launch", "latency.launch"},
        {"fp32", "compute.fp32"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *settings = g_strconcat("corrupt=", cases[i][0], NULL);
        g_autoptr(Rig) rig = rig_new(settings);
        g_assert_true(rig_run(rig, (GczJob){gcz_job_once}));
        for (gsize b = 0; b < gcz_n_benchmarks; b++) {
            const GczValue *value = rig_value(rig, gcz_benchmarks[b].row->id);
            g_assert_cmpint(value->state == GCZ_STATE_FAILED, ==,
                            g_str_equal(value->id, cases[i][1]));
        }
        g_assert_true(isnan(rig_value(rig, cases[i][1])->number));
    }
}

static void test_short_copy_fails(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=a100,a100;corrupt=copy");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, GCZ_EVERY_GPU, ONLY("copy")}));
    const char *const ids[] = {"copy.h2d_pinned",   "copy.h2d_pageable",  "copy.d2h_pinned",
                               "copy.d2h_pageable", "copy.bidirectional", "copy.d2d",
                               "copy.peer_1"};
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        assert_state(rig, ids[i], GCZ_STATE_FAILED);
}

static void test_each_generation_gets_its_kernels(void)
{
    static const struct {
        const char *settings, *id, *instruction;
        GczState state;
        gboolean has_peak;
    } cases[] = {
        {"gpus=v100", "tensor.fp16", "mma.sync m8n8k4", GCZ_STATE_OK, TRUE},
        {"gpus=v100", "tensor.int8", NULL, GCZ_STATE_UNSUPPORTED},
        {"gpus=rtx2070super", "tensor.int8", "mma.sync m8n8k16", GCZ_STATE_OK, TRUE},
        {"gpus=gtx1650", "tensor.fp16", NULL, GCZ_STATE_UNSUPPORTED},
        {"gpus=gtx1650", "compute.fp16", NULL, GCZ_STATE_OK, TRUE},
        {"gpus=a100", "tensor.fp64", "mma.sync m8n8k4", GCZ_STATE_OK, TRUE},
        {"gpus=h100", "tensor.fp8", "wgmma m64n256k32", GCZ_STATE_OK, TRUE},
        {"gpus=h100", "compute.bf16", NULL, GCZ_STATE_OK, CUDA_VERSION >= 12080},
        {"gpus=rtx5090", "tensor.fp4", "mma.sync m16n8k64", GCZ_STATE_OK, TRUE},
        {"gpus=rtx5090;missing_kernel=fp8_m16n8k32", "tensor.fp8", NULL, GCZ_STATE_UNAVAILABLE},
        {"gpus=b200", "tensor.bf16", "mma.sync m16n8k16", GCZ_STATE_OK, FALSE},
        {"gpus=b200", "tensor.fp8", NULL, GCZ_STATE_UNAVAILABLE},
        {"gpus=future", "compute.fp32", NULL, GCZ_STATE_OK, FALSE},
        {"gpus=k40", "compute.fp32", NULL, GCZ_STATE_UNAVAILABLE},
        {"gpus=k40", "copy.d2d", NULL, GCZ_STATE_OK, TRUE},
        {"gpus=nano", "bandwidth.read", NULL, GCZ_STATE_OK, TRUE},
        {"gpus=nano", "copy.bidirectional", NULL, GCZ_STATE_UNSUPPORTED},
        {"gpus=gb10", "copy.h2d_pinned", NULL, GCZ_STATE_OK, FALSE},
        {"gpus=gh200", "copy.h2d_pinned", NULL, GCZ_STATE_OK, FALSE},
        {"gpus=mig", "bandwidth.read", NULL, GCZ_STATE_OK, TRUE},
        {"fail=cuModuleLoadData:222", "compute.fp32", NULL, GCZ_STATE_FAILED},
        {"fail=cuModuleLoadData:222", "copy.h2d_pinned", NULL, GCZ_STATE_OK, TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s %s", cases[i].settings, cases[i].id);
        g_autoptr(Rig) rig = rig_new(cases[i].settings);
        g_assert_true(rig_run(rig, (GczJob){gcz_job_once, .only = ONLY(cases[i].id)}));
        assert_state(rig, cases[i].id, cases[i].state);
        g_assert_cmpstr(rig_value(rig, cases[i].id)->instruction, ==, cases[i].instruction);
        double share = gcz_value_share(rig_value(rig, cases[i].id));
        g_assert_true(cases[i].has_peak ? share > 0.6 && share < 1 : isnan(share));
    }
}

static void test_only_the_chosen_gpu_is_touched(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=a100,gtx1050ti,a100");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_describe, GCZ_GPU(1)}));
    g_assert_cmpuint(gcz_fake_stats().contexts_made, ==, 0);
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, GCZ_GPU(1)}));
    g_assert_false(gcz_fake_stats().touched[0] || gcz_fake_stats().touched[2]);
    const GczValues *values = gcz_lab_device(rig_lab(rig, 1))->values;
    assert_near(gcz_values_number(values, "compute.fp32"), 0.99 * 6 * 256 * 1.7e9, 0.01);
    g_assert_null(gcz_values_get(values, "copy.peer_0"));
}

static void test_pairs_of_gpus(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=a100,gtx1050ti,a100");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_once, GCZ_EVERY_GPU, ONLY("copy")}));
    assert_near(rig_number(rig, "copy.peer_2"), 270e9, 0.01);
    g_assert_null(rig_value(rig, "copy.peer_2")->reason);
    assert_near(rig_number(rig, "copy.peer_1"), 12.5e9, 0.01);
    g_assert_nonnull(strstr(rig_value(rig, "copy.peer_1")->reason, "through host memory"));
    g_assert_cmpstr(rig_value(rig, "core.peers")->text, ==, "GPU 2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runner/counting", test_rates_are_counted_right);
    g_test_add_data_func("/runner/short/200-times-slower", "slowdown=200;fp64=2",
                         test_launches_stay_short);
    g_test_add_data_func("/runner/short/jetson", "gpus=nano", test_launches_stay_short);
    g_test_add_data_func("/runner/short/one-lane", "gpus=gtx1050ti;link_gbs=0.168;free_mib=300",
                         test_launches_stay_short);
    g_test_add_data_func("/runner/short/geforce", "gpus=rtx5090", test_launches_stay_short);
    g_test_add_func("/runner/curves/slow-link", test_slow_link_cuts_the_curve_short);
    g_test_add_func("/runner/curves/shape", test_curves_show_the_hardware);
    g_test_add_func("/runner/memory/little", test_little_free_memory);
    g_test_add_func("/runner/memory/almost-none", test_almost_no_free_memory);
    g_test_add_func("/runner/memory/no-pinning", test_refused_pinning);
    g_test_add_func("/runner/memory/container", test_container_memory_limit);
    g_test_add_func("/runner/waking", test_waking_card_is_measured_once_settled);
    g_test_add_func("/runner/surge", test_brief_surge_of_the_clock_is_outvoted);
    g_test_add_data_func("/runner/first-launch/long", "first_launch_ms=10",
                         test_slow_first_launch_does_not_mislead);
    g_test_add_data_func("/runner/first-launch/plausible", "first_launch_ms=1.5",
                         test_slow_first_launch_does_not_mislead);
    g_test_add_func("/runner/wrong-result", test_wrong_result_fails_its_row_alone);
    g_test_add_func("/runner/short-copy", test_short_copy_fails);
    g_test_add_func("/runner/generations", test_each_generation_gets_its_kernels);
    g_test_add_func("/runner/chosen-gpu", test_only_the_chosen_gpu_is_touched);
    g_test_add_func("/runner/pairs", test_pairs_of_gpus);
    return g_test_run();
}
