/* Live and Heavy Load as guests on somebody's GPU. */
#include "bench-rig.h"
#include "model/error.h"

#include <malloc.h>
#include <math.h>

static const GczJob live = {gcz_job_live, .seconds = 1};

typedef struct {
    GczValue *last;
    double last_time, longest_gap;
    double least, most;
    guint count;
} Track;

/* Follows the row that a pass measures last. */
static void track(Rig *rig)
{
    Track *seen = rig->data;
    const GczValue *value = rig_value(rig, "tensor.int8");
    if (value == seen->last || value == NULL)
        return;
    if (seen->count++ > 1)
        seen->longest_gap = fmax(seen->longest_gap, rig->host.now() - seen->last_time);
    g_clear_pointer(&seen->last, gcz_value_unref);
    seen->last = gcz_value_ref(value);
    seen->last_time = rig->host.now();
    seen->least = fmin(seen->least, rig_number(rig, "compute.fp32"));
    seen->most = fmax(seen->most, rig_number(rig, "compute.fp32"));
}

static Track follow(Rig *rig, GczJob job, double seconds)
{
    Track seen = {.least = NAN, .most = NAN};
    rig->data = &seen;
    rig->watch = track;
    rig->stop_at = seconds;
    g_assert_false(rig_run(rig, job));
    g_assert_true(gcz_error_is_cancelled(rig->error));
    g_clear_pointer(&seen.last, gcz_value_unref);
    rig->data = NULL;
    return seen;
}

static void test_every_second_within_the_duty(void)
{
    g_autoptr(Rig) rig = rig_new("");
    Track seen = follow(rig, live, 60);
    g_assert_cmpfloat(seen.longest_gap, <=, 1);
    g_assert_cmpuint(seen.count, >=, 60);
    g_assert_cmpfloat(gcz_fake_stats().busy_seconds / 60, <, 0.15);
}

static void test_slow_card_lengthens_the_interval(void)
{
    g_autoptr(Rig) rig = rig_new("slowdown=200");
    g_assert_cmpfloat(follow(rig, live, 120).longest_gap, >, 1.2);
    g_assert_cmpfloat(gcz_fake_stats().busy_seconds / 120, <, 0.15);
}

static void test_suspend_gives_no_wrong_figure(void)
{
    /* The stall sweeps through the first rows of a pass. */
    for (int step = 0; step < 12; step++) {
        g_autofree char *settings = g_strdup_printf("sustained=1;stall_at=%de-3", 1901 + step);
        g_autoptr(Rig) rig = rig_new(settings);
        Track seen = follow(rig, live, 610);
        g_assert_cmpfloat(seen.longest_gap, >, 600);
        assert_near(seen.least, seen.most, 0.01);
    }
}

static void test_busy_gpu_is_left_alone(gconstpointer settings)
{
    g_autoptr(Rig) rig = rig_new(settings);
    g_assert_false(rig_run(rig, live));
    g_assert_error(rig->error, GCZ_ERROR, GCZ_ERROR_BUSY);
    g_assert_false(rig_run(rig, (GczJob){gcz_job_heavy}));
    g_assert_error(rig->error, GCZ_ERROR, GCZ_ERROR_BUSY);
    g_assert_cmpuint(gcz_fake_stats().contexts_made, ==, 0);

    follow(rig, (GczJob){gcz_job_live, .force = TRUE, .seconds = 1}, 10);
    g_assert_cmpint(rig_value(rig, "compute.fp32")->marks, ==, GCZ_MARK_DISTURBED);
}

static void test_desktop_and_unknown_are_not_busy(gconstpointer settings)
{
    g_autoptr(Rig) rig = rig_new(settings);
    follow(rig, live, 3);
    g_assert_cmpint(rig_value(rig, "compute.fp32")->marks, ==, 0);
}

static void start_other_program(Rig *rig)
{
    double *since = rig->data;
    if (rig->host.now() > 5 && *since == 0) {
        gcz_fake_set("programs=1;load=100");
        *since = rig->host.now();
    }
}

static void test_gives_way_to_a_newcomer(void)
{
    g_autoptr(Rig) rig = rig_new("");
    double since = 0;
    rig->data = &since;
    rig->watch = start_other_program;
    g_assert_false(rig_run(rig, live));
    g_assert_error(rig->error, GCZ_ERROR, GCZ_ERROR_BUSY);
    g_assert_cmpfloat(rig->host.now() - since, <, 3.5);
}

static void test_battery(void)
{
    g_autoptr(Rig) rig = rig_new("");
    rig_put(rig, "sys/class/power_supply/mouse/type", "Battery\n");
    rig_put(rig, "sys/class/power_supply/mouse/status", "Discharging\n");
    rig_put(rig, "sys/class/power_supply/mouse/scope", "Device\n");
    g_assert_false(gcz_platform_on_battery(&rig->host));
    rig_put(rig, "sys/class/power_supply/BAT0/type", "Battery\n");
    rig_put(rig, "sys/class/power_supply/BAT0/status", "Discharging\n");
    g_assert_false(rig_run(rig, live));
    g_assert_nonnull(strstr(rig->error->message, "battery"));
    g_assert_cmpuint(gcz_fake_stats().contexts_made, ==, 0);
}

static void corrupt_once(Rig *rig)
{
    gcz_fake_set(rig->host.now() > 2 && rig->host.now() < 4 ? "corrupt=int32" : "corrupt=nothing");
}

static void test_a_failure_is_not_overwritten(void)
{
    g_autoptr(Rig) rig = rig_new("");
    rig->watch = corrupt_once;
    rig->stop_at = 10;
    rig_run(rig, live);
    g_assert_cmpint(rig_value(rig, "compute.int32")->state, ==, GCZ_STATE_FAILED);
}

static void test_heavy_load_is_continuous(void)
{
    g_autoptr(Rig) rig = rig_new("");
    g_assert_cmpfloat(follow(rig, (GczJob){gcz_job_heavy}, 20).longest_gap, <=, 1);
    g_assert_cmpfloat(gcz_fake_stats().busy_seconds / 20, >, 0.95);
    g_assert_cmpfloat(gcz_fake_stats().longest_launch, <, 0.05);
    g_assert_cmpint(rig_value(rig, "compute.fp32")->marks, ==, GCZ_MARK_SUSTAINED);
}

static void test_heavy_load_stops_before_shutdown(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=gtx1050ti;temperature=60;heating=2;shutdown=100");
    g_assert_false(rig_run(rig, (GczJob){gcz_job_heavy}));
    g_assert_error(rig->error, GCZ_ERROR, GCZ_ERROR_TOO_HOT);
    g_assert_cmpfloat_with_epsilon(60 + 2 * gcz_fake_stats().busy_seconds, 95.5, 1);
}

static void note_notice(Rig *rig)
{
    if (rig->lab.progress.notice != NULL && gcz_fake_stats().launches == 0)
        rig->data = rig;
}

static void test_heavy_load_says_first_if_unguarded(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=nano");
    rig->watch = note_notice;
    rig->stop_at = 1;
    rig_run(rig, (GczJob){gcz_job_heavy});
    g_assert_nonnull(rig->data);
}

#ifdef G_OS_WIN32
static gsize heap_bytes(void)
{
    gsize bytes = 0;
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        bytes += block._useflag == _USEDENTRY ? block._size : 0;
    return bytes;
}
#else
/* The sanitizers replace the allocator, and count for themselves. */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak)); // NOLINT

static gsize heap_bytes(void)
{
    return __sanitizer_get_current_allocated_bytes != NULL
               ? __sanitizer_get_current_allocated_bytes()
               : mallinfo2().uordblks;
}
#endif

static void weigh(Rig *rig)
{
    gsize *most = rig->data;
    /* What the worker does with every change. */
    g_autoptr(GczReport) published = gcz_report_copy(rig->lab.report, GCZ_ALL_DEVICES);
    if (rig->lab.progress.activity == NULL && rig->host.now() > 600) {
        gboolean late = rig->host.now() > 3600;
        most[late] = MAX(most[late], heap_bytes() + gcz_fake_stats().device_bytes);
    }
}

static void test_a_day_without_growth(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=gtx1050ti;launch_us=400");
    gsize most[2] = {0};
    rig->data = most;
    rig->watch = weigh;
    rig->stop_at = 24 * 3600;
    /* A row of each family. */
    rig_run(rig, (GczJob){gcz_job_live, .seconds = 1,
                          .only = ONLY("compute.fp32", "bandwidth.copy", "copy.h2d_pinned",
                                       "latency.l2")});
    g_assert_true(gcz_error_is_cancelled(rig->error));
    g_assert_cmpuint(most[0], >, 0);
    g_assert_cmpuint(most[1], <=, most[0] + 16 * GCZ_KIB);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/live/duty", test_every_second_within_the_duty);
    g_test_add_func("/live/slow-card", test_slow_card_lengthens_the_interval);
    g_test_add_func("/live/suspend", test_suspend_gives_no_wrong_figure);
    g_test_add_data_func("/live/busy/program", "programs=1;load=100", test_busy_gpu_is_left_alone);
    g_test_add_data_func("/live/busy/load", "load=35", test_busy_gpu_is_left_alone);
    g_test_add_data_func("/live/free/desktop", "gpus=rtx5090;load=15",
                         test_desktop_and_unknown_are_not_busy);
    g_test_add_data_func("/live/free/unknown", "fail=nvml:3",
                         test_desktop_and_unknown_are_not_busy);
    g_test_add_func("/live/newcomer", test_gives_way_to_a_newcomer);
    g_test_add_func("/live/battery", test_battery);
    g_test_add_func("/live/failure-stays", test_a_failure_is_not_overwritten);
    g_test_add_func("/live/a-day", test_a_day_without_growth);
    g_test_add_func("/heavy/continuous", test_heavy_load_is_continuous);
    g_test_add_func("/heavy/too-hot", test_heavy_load_stops_before_shutdown);
    g_test_add_func("/heavy/unguarded", test_heavy_load_says_first_if_unguarded);
    return g_test_run();
}
