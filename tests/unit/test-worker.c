/* The worker and the monitor on their threads; also built with ThreadSanitizer. */
#include "bench-rig.h"
#include "check/check.h"
#include "device/monitor.h"
#include "doctor/diagnosis.h"
#include "engine/worker.h"
#include "write/format.h"

#include <math.h>

#define PATIENCE 60

static GczStatus *wait_for(GczWorker *worker, guint job)
{
    GczStatus *status = gcz_worker_poll(worker, NULL, 0);
    while (!gcz_status_is_past(status, job)) {
        g_autoptr(GczStatus) before = status;
        status = gcz_worker_poll(worker, before, PATIENCE);
        g_assert_true(status != before);
    }
    return status;
}

static void test_jobs_replace_one_another(void)
{
    static GczJobFunc *const jobs[] = {
        NULL,          gcz_job_describe, gcz_job_once,    gcz_job_live,
        gcz_job_heavy, gcz_job_check,    gcz_job_diagnose};
    gcz_fake_reset("gpus=h100,gtx1050ti;free_mib=200;launch_us=100");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GczWorker *worker = gcz_worker_new(&gcz_this_host);
    g_autoptr(GczStatus) first = wait_for(worker, 0);
    GczMonitor *monitor = gcz_monitor_start(&gcz_this_host, first->gpus->pdata[0], 0.002, NAN);
    guint samples = 0;
    for (int step = 0; step < 300; step++) {
        gcz_worker_submit(worker, &(GczJob){jobs[g_rand_int_range(random, 0, G_N_ELEMENTS(jobs))],
                                            g_rand_int_range(random, 0, 2), .seconds = 0.1});
        g_usleep((gulong)g_rand_int_range(random, 0, 20000));
        g_autoptr(GczStatus) status = gcz_worker_poll(worker, NULL, 0);
        g_assert_no_error(status->fatal);
        g_free(gcz_format_report(&gcz_formats[step % GCZ_N_FORMATS], status->report));
        gcz_monitor_set_load_rate(monitor, status->progress.load_rate);
        g_autoptr(GczSensorSample) sample = gcz_monitor_take(monitor, 0);
        samples += sample != NULL;
    }
    g_autoptr(GczStatus) last =
        wait_for(worker, gcz_worker_submit(worker, &(GczJob){gcz_job_once}));
    g_assert_no_error(last->outcome);
    g_assert_cmpfloat(gcz_values_number(gcz_report_device(last->report, 0)->values, "compute.fp32"),
                      >, 0);
    g_assert_cmpuint(samples, >, 0);
    gcz_monitor_stop(monitor, PATIENCE);
    g_assert_true(gcz_worker_stop(worker, PATIENCE));
    g_assert_cmpuint(gcz_fake_stats().contexts + gcz_fake_stats().nvml_handles, ==, 0);
}

static void test_idle_worker_lets_the_gpu_go(void)
{
    gcz_fake_reset("");
    GczWorker *worker = gcz_worker_new(&gcz_this_host);
    g_autoptr(GczStatus) done =
        wait_for(worker, gcz_worker_submit(worker, &(GczJob){gcz_job_once}));
    g_assert_cmpuint(gcz_fake_stats().contexts_made, ==, 1);
    for (int tenths = 0; gcz_fake_stats().contexts + gcz_fake_stats().nvml_handles > 0; tenths++) {
        g_assert_cmpint(tenths, <, 10 * PATIENCE);
        g_usleep(G_USEC_PER_SEC / 10);
    }
    g_assert_true(gcz_worker_stop(worker, PATIENCE));
}

static void test_sensors_leave_a_sleeping_gpu_asleep(void)
{
    g_autoptr(Rig) rig = rig_new("");
    rig_put(rig, "sys/bus/pci/devices/0000:00:06.0/power/runtime_status", "suspended\n");
    GczHost host = {gcz_this_host.now, gcz_this_host.sleep, rig->host.root};
    GczMonitor *monitor = gcz_monitor_start(&host, rig->lab.gpus->pdata[0], 0.01, NAN);
    g_autoptr(GczSensorSample) sample = gcz_monitor_take(monitor, PATIENCE);
    gcz_monitor_stop(monitor, PATIENCE);
    g_assert_nonnull(strstr(gcz_values_get(sample->values, "sensor.power")->reason, "asleep"));
    g_assert_false(gcz_fake_stats().touched[0]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/worker/random-jobs", test_jobs_replace_one_another);
    g_test_add_func("/worker/release", test_idle_worker_lets_the_gpu_go);
    g_test_add_func("/worker/sleeping-gpu", test_sensors_leave_a_sleeping_gpu_asleep);
    return g_test_run();
}
