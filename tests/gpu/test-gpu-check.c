/* The health check on a real card, through the engine. Bits are flipped through the ordinary API,
 * by wrapping entries of the driver's function table. */
#include "check/check.h"
#include "engine/engine.h"
#include "judge/judge.h"
#include "kernels/probe-abi.h"
#include "model/check.h"
#include "model/error.h"

#include <stdio.h>

#define EXIT_SKIPPED 77

static GczCuda real;
static GHashTable *kernel_names;

/* How the one card is presented to the engine. */
static struct {
    guint copies;
    int capability; /* or 0 for its own */
    void (*before)(const char *kernel, const GczProbeArgs *args, CUstream stream);
    void (*after)(const char *kernel, const GczProbeArgs *args, guint blocks);
} plan;

static CUresult get_function(CUfunction *kernel, CUmodule module, const char *name)
{
    CUresult result = real.ModuleGetFunction(kernel, module, name);
    if (result == CUDA_SUCCESS)
        g_hash_table_insert(kernel_names, *kernel, (gpointer)g_intern_string(name));
    return result;
}

static CUresult launch(CUfunction kernel, unsigned x, unsigned y, unsigned z, unsigned threads,
                       unsigned ty, unsigned tz, unsigned shared, CUstream stream,
                       void **parameters, void **extra)
{
    const char *name = g_hash_table_lookup(kernel_names, kernel);
    if (plan.before != NULL)
        plan.before(name, parameters[0], stream);
    CUresult result =
        real.LaunchKernel(kernel, x, y, z, threads, ty, tz, shared, stream, parameters, extra);
    if (plan.after != NULL)
        plan.after(name, parameters[0], x);
    return result;
}

static GPtrArray *find_gpus(GError **error)
{
    GPtrArray *gpus = gcz_gpus_find(error);
    g_ptr_array_set_size(gpus, 1);
    GczGpu *gpu = gpus->pdata[0];
    gpu->capability = plan.capability > 0 ? plan.capability : gpu->capability;
    while (gpus->len < plan.copies) {
        GczGpu *twin = g_memdup2(gpu, sizeof *gpu);
        twin->index = (int)gpus->len;
        g_ptr_array_add(gpus, twin);
    }
    gcz_cuda = real;
    if (plan.before != NULL || plan.after != NULL) {
        gcz_cuda.ModuleGetFunction = get_function;
        gcz_cuda.LaunchKernel = launch;
    }
    return gpus;
}

/* Runs a check as planned, and clears the plan. */
static GczResult *check(double seconds)
{
    GczEngine *engine =
        gcz_engine_new(&(GczEngineSetup){&gcz_this_host, GCZ_PATIENCE, .find_gpus = find_gpus});
    GczResult *result = NULL;
    GczStatus *status = NULL;
    for (guint job = 0; job == 0 || (result = gcz_engine_result(engine, job)) == NULL;) {
        g_autoptr(GczStatus) seen = status;
        status = gcz_engine_poll(engine, seen, 1);
        if (job == 0 && status->started)
            job = gcz_engine_submit(
                engine, &(GczJob){gcz_job_check, GCZ_EVERY_GPU, .force = TRUE, .seconds = seconds});
    }
    gcz_status_unref(status);
    g_assert_true(gcz_engine_stop(engine, GCZ_PATIENCE));
    g_assert_no_error(result->error);
    memset(&plan, 0, sizeof plan);
    return result;
}

/* Every part but those that need the memory under test, if `with_memory` is FALSE. */
static void assert_parts_passed(const GczDevice *device, gboolean with_memory)
{
    for (GczPart part = 0; part < GCZ_N_PARTS; part++) {
        const GczValue *value = gcz_values_get(device->values, gcz_part_rows[part]->id);
        gboolean needs_memory =
            part == GCZ_PART_MEMORY || part == GCZ_PART_RETENTION || part == GCZ_PART_COMBINED;
        gboolean excused = value->state == GCZ_STATE_UNSUPPORTED ||
                           (needs_memory && !with_memory && value->state == GCZ_STATE_UNAVAILABLE &&
                            value->tags == 0);
        if (value->state != GCZ_STATE_OK && !excused)
            g_test_fail_printf("%s: %s", value->id, value->reason);
    }
}

static guint count_units_on_every_sm(const GczDevice *device)
{
    guint units = 0;
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        const GczValue *value = gcz_values_get(device->values, row->id);
        if (row->group != GCZ_GROUP_UNIT_TEST)
            continue;
        if (value->state == GCZ_STATE_FAILED || value->tags != 0)
            g_test_fail_printf("%s: %s", value->id, value->reason);
        units += value->state == GCZ_STATE_OK &&
                 value->number == gcz_values_number(device->values, GCZ_ID(core, multiprocessors));
    }
    g_test_message("%u units verified on every SM", units);
    return units;
}

static void test_passes(void)
{
    g_autoptr(GczResult) result = check(1);
    const GczDevice *device = gcz_report_device(result->report, 0);
    assert_parts_passed(device, TRUE);
    g_assert_cmpuint(count_units_on_every_sm(device), >=, 10);
}

/* The SM on which each unit's result was spoilt, plus 1, by the unit's row. */
static guint64 spoilt_sm[GCZ_N_ROWS];

static const GczRow *unit_of(const char *kernel)
{
    const char *name = kernel + strlen("probe_");
    const char *shape = g_strrstr(name, "_m");
    g_autofree char *id =
        shape != NULL ? g_strdup_printf("health.unit_tensor_%.*s", (int)(shape - name), name)
                      : g_strconcat("health.unit_", name, NULL);
    return gcz_row_find(id);
}

/* Once for each unit, in the anchor or in the stream by turns, and each time in another block. */
static void flip_a_result(const char *kernel, const GczProbeArgs *args, guint blocks)
{
    gsize unit = g_str_has_prefix(kernel, "probe_") ? (gsize)(unit_of(kernel) - gcz_rows) : 0;
    if (unit == 0 || spoilt_sm[unit] != 0)
        return;
    GczTally tally;
    g_assert_cmpint(real.MemcpyDtoH(&tally, args->common.tally, sizeof tally), ==, CUDA_SUCCESS);
    GczRecord *record = (GczRecord *)GSIZE_TO_POINTER(args->records) + 37 * unit % blocks;
    GczDigest *digest = unit % 2 ? &record->anchor : &record->stream;
    digest->bits ^= 1;
    digest->sum++;
    spoilt_sm[unit] = record->sm;
}

static void assert_only_at(const GczDevice *device, const char *curve, const char *id, double x)
{
    const GczSeries *series = gcz_curve_find_series(gcz_device_curve(device, curve), id);
    g_assert_nonnull(series);
    g_assert_cmpuint(series->points->len, ==, 1);
    g_assert_cmpfloat(gcz_series_point(series, 0).x, ==, x);
}

static void assert_fault_says(const GczReport *report, const char *words)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(report, gcz_report_device(report, 0));
    const GczFinding *gravest = judgement->findings->pdata[0];
    g_test_message("%s: %s", gravest->title, gravest->text);
    g_assert_cmpint(judgement->check, ==, GCZ_VERDICT_FAULT);
    g_assert_nonnull(strstr(gravest->text, words));
}

static void test_lowest_bit_of_each_unit(void)
{
    plan.after = flip_a_result;
    g_autoptr(GczResult) result = check(1);
    const GczDevice *device = gcz_report_device(result->report, 0);
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        if (row->group != GCZ_GROUP_UNIT_TEST)
            continue;
        GczState state = gcz_values_get(device->values, row->id)->state;
        guint64 sm = spoilt_sm[row - gcz_rows];
        g_assert_cmpint(state, !=, GCZ_STATE_OK);
        g_assert_cmpint(state == GCZ_STATE_FAILED, ==, sm != 0);
        if (sm == 0)
            continue;
        assert_only_at(device, GCZ_SM_MAP_ID, row->id, (double)sm - 1);
        assert_only_at(device, GCZ_WRONG_BITS_ID, row->id, 0);
    }
    g_autofree char *words = g_strdup_printf("FP32 was wrong on SM %d, in bit 0.",
                                             (int)spoilt_sm[GCZ_ROW_AT_health_unit_fp32] - 1);
    assert_fault_says(result->report, words);
}

static guint64 spoilt_offset;

/* In the first pass downwards, which begins at the far end of memory, with arithmetic beside it. */
static void flip_a_word(const char *kernel, const GczProbeArgs *args, CUstream stream)
{
    if (!g_str_has_prefix(kernel, "sweep_") || !(args->flags & GCZ_SWEEP_DOWN) ||
        spoilt_offset != 0)
        return;
    guint32 word = args->tiles * (GCZ_SWEEP_TILE_BYTES / 4) - 1234;
    g_assert_cmpint(real.MemsetD32Async(args->common.target + 4ULL * word,
                                        gcz_fill_word(&args->before, word) ^ 1, 1, stream),
                    ==, CUDA_SUCCESS);
    spoilt_offset = 4 * (args->first_word + word);
}

static void test_lowest_bit_of_memory(void)
{
    plan.before = flip_a_word;
    g_autoptr(GczResult) result = check(1);
    g_autofree char *words = g_strdup_printf("read: 1, at offset 0x%" G_GINT64_MODIFIER
                                             "x, in bit 0. Found by: Memory Under Load.",
                                             spoilt_offset);
    assert_fault_says(result->report, words);
}

/* Hopper also runs the tensor instructions of earlier generations, and so proves their kernels. */
static void test_earlier_generations(gconstpointer capability)
{
    plan.capability = GPOINTER_TO_INT(capability);
    g_autoptr(GczResult) result = check(1);
    const GczDevice *device = gcz_report_device(result->report, 0);
    assert_parts_passed(device, TRUE);
    g_assert_cmpuint(count_units_on_every_sm(device), >=, 15);
}

/* They compete for the card's memory, and the one that comes second may get too little. */
static void test_two_threads_share_the_card(void)
{
    plan.copies = 2;
    g_autoptr(GczResult) result = check(2);
    g_assert_cmpuint(result->report->devices->len, ==, 2);
    double traffic = 0;
    for (guint i = 0; i < 2; i++) {
        const GczDevice *device = gcz_report_device(result->report, i);
        assert_parts_passed(device, FALSE);
        g_assert_cmpuint(count_units_on_every_sm(device), >=, 10);
        const GczValue *copy =
            gcz_values_get(device->values, i == 0 ? "copy.peer_1" : "copy.peer_0");
        if (copy->state != GCZ_STATE_OK)
            g_test_fail_printf("%s: %s", copy->id, copy->reason);
        traffic =
            fmax(traffic, gcz_values_number(device->values, GCZ_ID(health, combined_traffic)));
    }
    g_assert_cmpfloat(traffic, >, 0);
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
    real = gcz_cuda;
    g_autoptr(GHashTable) names = kernel_names = g_hash_table_new(NULL, NULL);
    g_test_add_func("/gpu/check/passes", test_passes);
    g_test_add_func("/gpu/check/wrong-units", test_lowest_bit_of_each_unit);
    g_test_add_func("/gpu/check/wrong-word", test_lowest_bit_of_memory);
    g_test_add_func("/gpu/check/two-threads", test_two_threads_share_the_card);
    static const int earlier[] = {70, 75, 80, 89};
    for (gsize i = 0; ((GczGpu *)gpus->pdata[0])->capability == 90 && i < G_N_ELEMENTS(earlier);
         i++) {
        g_autofree char *path = g_strdup_printf("/gpu/check/generation/%d", earlier[i]);
        g_test_add_data_func(path, GINT_TO_POINTER(earlier[i]), test_earlier_generations);
    }
    return g_test_run();
}
