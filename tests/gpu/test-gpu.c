/* What only a real card can prove: the kernels, their answers, the counting and the driver's ABI.
 * Faults are injected through the ordinary API, by wrapping entries of the function table. */
#include "bench/families.h"
#include "bench/jobs.h"
#include "bench/runner.h"
#include "model/error.h"

#include <stdio.h>

#define EXIT_SKIPPED 77

static GczLab lab;
static GczHub *hub;
static GczCuda real;

static const GczValues *run(GczJob job)
{
    g_autoptr(GError) error = NULL;
    GczTeam *team = gcz_team_new(hub, 1);
    lab.member = gcz_team_member(team, 0);
    gcz_job_run(&lab, &job, &error);
    gcz_team_free(team);
    g_assert_no_error(error);
    return gcz_lab_device(&lab)->values;
}

static void test_every_row_is_verified_and_within_its_peak(void)
{
    const GczValues *values = run((GczJob){gcz_job_once, .curves = TRUE});
    for (gsize i = 0; i < gcz_n_benchmarks; i++) {
        const GczValue *value = gcz_values_get(values, gcz_benchmarks[i].row->id);
        g_test_message("%s: %s %g, %.3f of peak", value->id, gcz_state_name(value->state),
                       value->number, gcz_value_share(value));
        g_assert_cmpint(value->state, !=, GCZ_STATE_FAILED);
        g_assert_false(gcz_value_share(value) > 1.02);
    }
    g_assert_cmpfloat(gcz_values_number(values, "compute.fp32"), >, 0);
    const GPtrArray *curves = gcz_lab_device(&lab)->curves;
    g_assert_cmpuint(curves->len, ==, 3);
    for (guint i = 0; i < curves->len; i++)
        g_assert_false(((const GczCurve *)curves->pdata[i])->failed);
}

static GczSession *session(void)
{
    g_assert_true(gcz_lab_open_session(&lab, NULL));
    return lab.session;
}

static void test_other_generations_tensor_kernels(void)
{
    guint ran = 0;
    for (gsize i = 0; i < gcz_n_tensor_variants; i++) {
        const GczTensorVariant *variant = &gcz_tensor_variants[i];
        g_autofree char *id = g_strconcat("tensor.", variant->format, NULL);
        GczBenchmark benchmark = *gcz_benchmark_find(id);
        benchmark.random = g_str_equal(variant->format, "fp16");
        GczTrial trial = {&benchmark, session(), .variant = variant};
        g_autoptr(GError) error = NULL;
        if (!gcz_runner_prepare(&trial, &error)) {
            g_assert_cmpuint(error->domain, ==, GCZ_ERROR);
            g_test_message("%s cannot run here", variant->kernel);
            continue;
        }
        g_autoptr(GczValue) value =
            gcz_runner_measure(&trial, benchmark.row, GCZ_EFFORT_LIVE, &error);
        g_assert_no_error(error);
        g_test_message("%s verified", variant->kernel);
        ran++;
    }
    g_assert_cmpint(ran > 0, ==, lab.gpu->arch.tensor_cores != 0);
}

/* Two contexts on one card take the path of two cards, all but the link between them. */
static void test_copy_between_contexts(void)
{
    gcz_lab_release(&lab);
    g_autoptr(GError) error = NULL;
    g_autoptr(GczSession) to = gcz_session_open(lab.gpus->pdata[0], lab.host, NULL, &error);
    g_autoptr(GczSession) from = gcz_session_open(lab.gpus->pdata[0], lab.host, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(gcz_session_activate(to, NULL));
    g_assert_nonnull(gcz_session_buffer(to, GCZ_BUFFER_TARGET, 0, NULL));
    g_assert_true(gcz_session_activate(from, NULL));
    GczTrial trial = {&gcz_peer_copy, from, to};
    g_assert_true(gcz_runner_prepare(&trial, &error));
    g_autoptr(GczValue) value = gcz_runner_measure(&trial, &gcz_peer_row, GCZ_EFFORT_FULL, &error);
    g_assert_no_error(error);
    g_assert_cmpfloat(value->number, >, 0);
}

static struct {
    const char *kernel;
    guint skip; /* launches of it that are left alone first */
    void (*spoil)(GczKernelArgs *args, CUstream stream);
} sabotage;

static CUresult launch_with_sabotage(CUfunction kernel, unsigned x, unsigned y, unsigned z,
                                     unsigned threads, unsigned ty, unsigned tz, unsigned shared,
                                     CUstream stream, void **parameters, void **extra)
{
    GczKernelArgs args = *(GczKernelArgs *)parameters[0];
    if (kernel == g_hash_table_lookup(lab.session->kernels, sabotage.kernel) &&
        sabotage.skip-- == 0)
        sabotage.spoil(&args, stream);
    return real.LaunchKernel(kernel, x, y, z, threads, ty, tz, shared, stream, (void *[]){&args},
                             extra);
}

static void skip_a_turn(GczKernelArgs *args, CUstream stream)
{
    args->turns--;
}

static const GczValues *run_sabotaged(GczJob job)
{
    gcz_cuda.LaunchKernel = launch_with_sabotage;
    const GczValues *values = run(job);
    gcz_cuda = real;
    return values;
}

static void assert_failed(const GczValues *values, const char *id, const char *evidence)
{
    const GczValue *value = gcz_values_get(values, id);
    g_assert_cmpint(value->state, ==, GCZ_STATE_FAILED);
    g_test_message("%s: %s", id, value->reason);
    g_assert_nonnull(strstr(value->reason, evidence));
}

static void test_work_left_out_is_noticed(void)
{
    static const char *const ids[] = {"compute.fp64",  "compute.int64",    "compute.int32",
                                      "compute.int24", "bandwidth.shared", "latency.l1"};
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        sabotage.kernel = gcz_benchmark_find(ids[i])->kernel;
        sabotage.skip = 3;
        sabotage.spoil = skip_a_turn;
        assert_failed(run_sabotaged((GczJob){gcz_job_once, .only = (const char *[]){ids[i], NULL}}),
                      ids[i], "wrong result");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) gpus = gcz_gpus_find(&error);
    if (gpus == NULL) {
        g_autofree char *why = gcz_translate(error->message);
        printf("SKIPPED, since there is no GPU: %s\n", why);
        return EXIT_SKIPPED;
    }
    hub = gcz_hub_new();
    gcz_lab_init(&lab, &gcz_this_host, gpus, gpus->pdata[0], NULL);
    real = gcz_cuda;
    g_test_add_func("/gpu/rows", test_every_row_is_verified_and_within_its_peak);
    g_test_add_func("/gpu/other-generations", test_other_generations_tensor_kernels);
    g_test_add_func("/gpu/contexts", test_copy_between_contexts);
    g_test_add_func("/gpu/work-left-out", test_work_left_out_is_noticed);
    int result = g_test_run();
    gcz_lab_clear(&lab);
    gcz_hub_free(hub);
    return result;
}
