/* What the engine lets run when, and what one GPU's trouble costs the others. */
#include "engine-rig.h"
#include "model/error.h"

static const char *const few_rows[] = {"compute.fp32", "copy.h2d_pinned", "copy.peer_", NULL};

static gboolean wait_to_be_cancelled(GczLab *lab, const GczJob *job, GError **error)
{
    return gcz_lab_rest(lab, TOO_LONG, error);
}

static GczVerdict verdict_of(const GczResult *result, guint position)
{
    g_autoptr(GczJudgement) judgement =
        gcz_judge(result->report, gcz_report_device(result->report, position));
    return judgement->verdict;
}

static void test_jobs_queue_and_cancel_alone(void)
{
    GczEngine *engine = engine_start(SMALL_GPUS "gpus=h100,a100", GCZ_PATIENCE);
    guint endless = gcz_engine_submit(engine, &(GczJob){wait_to_be_cancelled, GCZ_GPU(0)});
    guint dropped = gcz_engine_submit(engine, &(GczJob){gcz_job_once, GCZ_GPU(0), few_rows});
    guint kept = gcz_engine_submit(engine, &(GczJob){gcz_job_once, GCZ_GPU(0), few_rows});
    g_autoptr(GczResult) beside = engine_run(engine, (GczJob){gcz_job_once, GCZ_GPU(1), few_rows});
    g_assert_cmpint(gcz_report_device(beside->report, 0)->index, ==, 1);
    g_assert_no_error(beside->error);

    gcz_engine_cancel(engine, dropped);
    g_autoptr(GczResult) never_ran = gcz_engine_result(engine, dropped);
    g_assert_cmpint(never_ran->end, ==, GCZ_END_CANCELLED);
    g_assert_null(gcz_engine_result(engine, endless));
    g_assert_null(gcz_engine_result(engine, kept));
    gcz_engine_cancel(engine, endless);
    g_autoptr(GczResult) last = engine_wait(engine, kept);
    g_assert_cmpint(result_value(last, 0, "compute.fp32")->state, ==, GCZ_STATE_OK);
    engine_finish(engine);
}

static void test_load_yields_and_resumes(void)
{
    GczEngine *engine = engine_start(SMALL_GPUS, GCZ_PATIENCE);
    const GczWish wish = {TRUE, GCZ_BACKGROUND_LIVE, .interval = 0.05, .only = few_rows};
    gcz_engine_set_background(engine, 0, &wish);
    ENGINE_AWAIT(engine, status->gpu[0].passes > 1);
    guint job = gcz_engine_submit(engine, &(GczJob){wait_to_be_cancelled, GCZ_GPU(0)});
    ENGINE_AWAIT(engine, status->gpu[0].job == job && status->gpu[0].load == GCZ_BACKGROUND_NONE);
    gcz_engine_cancel(engine, job);
    ENGINE_AWAIT(engine, status->gpu[0].load == GCZ_BACKGROUND_LIVE && status->gpu[0].passes > 0);
    g_assert_cmpuint(gcz_fake_stats().contexts_made, ==, 1);
    engine_finish(engine);
}

static void test_link_is_shared_only_on_purpose(void)
{
    GczEngine *engine = engine_start("gpus=h100,h100,h100;realtime=1", GCZ_PATIENCE);
    const char *const *copies = ONLY("copy.h2d_pinned", "copy.d2h_pageable", "copy.bidirectional");
    gcz_engine_set_background(
        engine, 2, &(GczWish){.load = GCZ_BACKGROUND_LIVE, .interval = 0.01, .only = copies});
    const GczGpuSet others = GCZ_GPU(0) | GCZ_GPU(1);
    g_autoptr(GczResult) in_turns = engine_run(engine, (GczJob){gcz_job_once, others, copies});
    ENGINE_AWAIT(engine, status->gpu[2].passes > 1);
    g_assert_no_error(in_turns->error);
    g_assert_cmpuint(gcz_fake_stats().shared_copies, ==, 0);
    g_autoptr(GczResult) together =
        engine_run(engine, (GczJob){gcz_job_once, others, ONLY("copy.h2d_together")});
    g_assert_cmpuint(gcz_fake_stats().shared_copies, >, 0);
    engine_finish(engine);
}

static void test_hot_load_stays_halted(void)
{
    GczEngine *engine = engine_start(SMALL_GPUS "temperature=97", GCZ_PATIENCE);
    const GczWish heavy = {.load = GCZ_BACKGROUND_HEAVY, .only = few_rows};
    gcz_engine_set_background(engine, 0, &heavy);
    ENGINE_AWAIT(engine, g_error_matches(status->gpu[0].halt.error, GCZ_ERROR, GCZ_ERROR_TOO_HOT));
    gcz_fake_set("temperature=45");
    gcz_engine_set_background(engine, 0, &heavy);
    g_autoptr(GczResult) result = engine_run(engine, (GczJob){gcz_job_describe, GCZ_GPU(0)});
    ENGINE_AWAIT(engine, status->idle && status->gpu[0].halt.end == GCZ_END_FAILED);

    gcz_engine_set_background(engine, 0, &(GczWish){0});
    gcz_engine_set_background(engine, 0, &heavy);
    ENGINE_AWAIT(engine, status->gpu[0].progress.load_rate > 0);
    engine_finish(engine);
}

/* In a kernel, while it holds the link, and while it has borrowed a neighbour's context. */
static void test_hung_gpu_costs_the_others_nothing(gconstpointer call)
{
    g_autofree char *settings =
        g_strconcat(SMALL_GPUS "gpus=a100,a100,a100;1.hang=", (const char *)call, NULL);
    GczEngine *engine = engine_start(settings, 3);
    const GczJob all = {gcz_job_once, GCZ_EVERY_GPU, few_rows};
    for (int time = 0; time < 2; time++) {
        g_autoptr(GczResult) result = engine_run(engine, all);
        g_assert_cmpint(result->endings[1].end, ==, GCZ_END_STUCK);
        g_assert_cmpint(result_value(result, 1, "core.name")->state, ==, GCZ_STATE_OK);
        g_assert_nonnull(result_value(result, 1, "copy.h2d_pinned"));
        g_assert_cmpstr(result_value(result, 1, "run.outcome")->reason, ==, gcz_stuck_message);
        g_assert_no_error(result->endings[0].error);
        g_assert_no_error(result->endings[2].error);
        assert_near(result_value(result, 0, "copy.peer_2")->number, 270e9, 0.05);
    }

    gcz_fake_set("1.hang=none");
    ENGINE_AWAIT(engine, !status->gpu[1].stuck);
    g_autoptr(GczResult) again = engine_run(engine, all);
    g_assert_no_error(again->error);
    g_assert_null(result_value(again, 1, "run.outcome"));
    engine_finish(engine);
}

static void test_crashed_gpu_costs_the_others_nothing(void)
{
    GczEngine *engine =
        engine_start(SMALL_GPUS "gpus=a100,a100,a100;1.fail=cuLaunchKernel:700:9", GCZ_PATIENCE);
    g_autoptr(GczResult) result =
        engine_run(engine, (GczJob){gcz_job_once, GCZ_EVERY_GPU, few_rows});
    g_assert_cmpint(result->endings[1].end, ==, GCZ_END_LOST);
    g_assert_cmpint(verdict_of(result, 1), ==, GCZ_VERDICT_FAULT);
    g_assert_cmpint(result_value(result, 1, "copy.h2d_pinned")->state, ==, GCZ_STATE_NOT_RUN);
    g_assert_no_error(result->endings[0].error);
    g_assert_cmpint(result_value(result, 2, "copy.peer_0")->state, ==, GCZ_STATE_OK);
    engine_finish(engine);
}

static void test_crash_of_the_process_blames_one_gpu(void)
{
    GczEngine *engine = engine_start("gpus=h100,a100", GCZ_PATIENCE);
    const GczJob first = {gcz_job_once, GCZ_GPU(0), few_rows};
    g_autoptr(GczResult) before = engine_run(engine, first);
    gcz_fake_set("fail=cuLaunchKernel:700");
    g_autoptr(GczResult) crash = engine_run(engine, (GczJob){gcz_job_once, GCZ_GPU(1)});
    g_assert_cmpint(verdict_of(crash, 0), ==, GCZ_VERDICT_FAULT);

    g_autoptr(GczResult) after = engine_run(engine, first);
    g_assert_cmpint(after->end, ==, GCZ_END_LOST);
    g_assert_cmpint(verdict_of(after, 0), ==, GCZ_VERDICT_UNJUDGED);
    const char *const kept[] = {"core.multiprocessors", "compute.fp32"};
    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
        g_assert_true(result_value(after, 0, kept[i]) == result_value(before, 0, kept[i]));
    engine_finish(engine);
}

static void test_job_without_a_gpu_has_a_result(void)
{
    GczEngine *engine = engine_start("fail=cuInit:100", GCZ_PATIENCE);
    g_autoptr(GczResult) result = engine_run(engine, (GczJob){gcz_job_once, GCZ_EVERY_GPU});
    g_assert_error(result->error, GCZ_ERROR, GCZ_ERROR_NO_GPU);
    engine_finish(engine);
}

static void test_idle_engine_lets_the_gpu_go(void)
{
    GczEngine *engine = engine_start(SMALL_GPUS "gpus=h100,h100", GCZ_PATIENCE);
    g_autoptr(GczResult) result = engine_run(engine, (GczJob){gcz_job_once, GCZ_GPU(0), few_rows});
    g_assert_cmpuint(gcz_fake_stats().contexts_made, ==, 1);
    for (int tenths = 0; gcz_fake_stats().contexts + gcz_fake_stats().nvml_handles > 0; tenths++) {
        g_assert_cmpint(tenths, <, 10 * TOO_LONG);
        g_usleep(G_USEC_PER_SEC / 10);
    }
    g_assert_false(gcz_fake_stats().touched[1]);
    engine_finish(engine);
}

static void test_sensors_leave_a_sleeping_gpu_asleep(void)
{
    g_autoptr(Rig) rig = rig_new("");
    rig_put(rig, "sys/bus/pci/devices/0000:00:06.0/power/runtime_status", "suspended\n");
    GczNvml *nvml = NULL;
    g_autoptr(GczSensorSample) sample =
        gcz_sensor_sample_take(&rig->host, rig->lab.gpu, &nvml, NAN);
    g_assert_nonnull(strstr(gcz_values_get(sample->values, "sensor.power")->reason, "asleep"));
    g_assert_false(gcz_fake_stats().touched[0]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/policy/queue", test_jobs_queue_and_cancel_alone);
    g_test_add_func("/policy/load-yields", test_load_yields_and_resumes);
    g_test_add_func("/policy/link", test_link_is_shared_only_on_purpose);
    g_test_add_func("/policy/load-halts", test_hot_load_stays_halted);
    g_test_add_data_func("/policy/hang/kernel", "cuLaunchKernel",
                         test_hung_gpu_costs_the_others_nothing);
    g_test_add_data_func("/policy/hang/link", "cuMemcpyHtoDAsync_v2",
                         test_hung_gpu_costs_the_others_nothing);
    g_test_add_data_func("/policy/hang/pair", "cuMemcpyPeerAsync",
                         test_hung_gpu_costs_the_others_nothing);
    g_test_add_func("/policy/crash/one-gpu", test_crashed_gpu_costs_the_others_nothing);
    g_test_add_func("/policy/crash/process", test_crash_of_the_process_blames_one_gpu);
    g_test_add_func("/policy/no-gpu", test_job_without_a_gpu_has_a_result);
    g_test_add_func("/policy/release", test_idle_engine_lets_the_gpu_go);
    g_test_add_func("/policy/sleeping-gpu", test_sensors_leave_a_sleeping_gpu_asleep);
    return g_test_run();
}
