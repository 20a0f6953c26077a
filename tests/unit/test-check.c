/* The health check: what it covers, what it finds, and what it says of it. */
#include "bench-rig.h"
#include "check/check.h"
#include "model/check.h"
#include "model/error.h"

static const GczJob quick = {gcz_job_check, .seconds = 4};

static GczJudgement *judge(const Rig *rig)
{
    return gcz_judge(rig->lab.report, rig_device(rig));
}

/* The check has that verdict, and its gravest finding that id and those words. */
static void assert_found(const Rig *rig, GczVerdict verdict, const char *id, const char *words)
{
    g_autoptr(GczJudgement) judgement = judge(rig);
    g_assert_cmpuint(judgement->findings->len, >, 0);
    const GczFinding *gravest = judgement->findings->pdata[0];
    g_test_message("%s: %s", gravest->title, gravest->text);
    g_assert_cmpstr(gravest->id, ==, id);
    g_assert_nonnull(strstr(gravest->text, words));
    g_assert_cmpint(judgement->check, ==, verdict);
    g_assert_false(gcz_judgement_passes(judgement, FALSE));
}

static const GczSeries *series_of(const Rig *rig, const char *curve, const char *id)
{
    return gcz_curve_find_series(gcz_device_curve(rig_device(rig), curve), id);
}

static void assert_map_is_full(const Rig *rig, const char *map)
{
    double least = 0;
    double most = 0;
    g_assert_true(gcz_series_range(series_of(rig, map, GCZ_MAP_PASSED), &least, &most));
    g_assert_true(least == 1 && most == 1);
}

static void test_takes_its_time_and_covers_the_card(void)
{
    static const struct {
        const char *settings;
        double seconds;
        double least, most; /* of the free memory */
        const char *covered;
    } cases[] = {
        {"gpus=h100", 5, 0.99, 1, "verified: 22. SMs reached: 132."},
        {"gpus=rtx2070super", 30, 0.91, 0.94, "verified: 15. SMs reached: 40."},
        {"gpus=nano", 130, 0.47, 0.5, "verified: 11. SMs reached: 1."},
        {"gpus=b200", 4, 0.99, 1, "Not tested: Tensor FP8; Tensor FP4."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_new(cases[i].settings);
        g_assert_true(rig_run(rig, (GczJob){gcz_job_check, .seconds = cases[i].seconds}));
        g_autoptr(GczJudgement) judgement = judge(rig);
        g_test_message("%s", judgement->coverage);
        g_assert_cmpint(judgement->check, ==, GCZ_VERDICT_NORMAL);
        g_assert_nonnull(strstr(judgement->coverage, cases[i].covered));
        assert_near(rig_number(rig, "health.duration"), cases[i].seconds, 0.06);
        g_assert_cmpfloat(rig_number(rig, "health.memory_coverage"), >=, cases[i].least);
        g_assert_cmpfloat(rig_number(rig, "health.memory_coverage"), <=, cases[i].most);
        g_assert_cmpfloat(rig_number(rig, "health.retention_time"), >, 1);
        g_assert_cmpfloat(gcz_fake_stats().longest_launch, <, 0.05);
        assert_map_is_full(rig, GCZ_SM_MAP_ID);
        assert_map_is_full(rig, GCZ_MEMORY_MAP_ID);
        g_assert_cmpuint(series_of(rig, GCZ_TIMELINE_ID, "clock")->points->len, >, 15);
        g_assert_cmpuint(series_of(rig, GCZ_TIMELINE_ID, "clock")->points->len, <=, 310);
    }
}

static void test_memory_and_cores_are_loaded_together(void)
{
    g_autoptr(Rig) rig = rig_new("");
    rig_run(rig, (GczJob){gcz_job_check, .seconds = 10});
    double kept =
        rig_number(rig, "health.combined_traffic") / rig_number(rig, "health.memory_rate");
    g_assert_true(kept > 0.85 && kept < 0.97);
    g_assert_cmpfloat(rig_number(rig, "health.combined_arithmetic"), >,
                      0.5 * rig_number(rig, "health.tensor_sustained"));
}

/* The partial load counts no arithmetic, so on the timeline it is a gap between two full ones. */
static void test_load_steps_last_a_second(void)
{
    g_autoptr(Rig) rig = rig_new("");
    rig_run(rig, (GczJob){gcz_job_check, .seconds = 50});
    const GczSeries *rate = series_of(rig, GCZ_TIMELINE_ID, "arithmetic");
    guint partial = 0;
    for (guint i = 1; i + 1 < rate->points->len; i++) {
        if (!isnan(gcz_series_point(rate, i).y) || gcz_series_point(rate, i).x < 3 ||
            gcz_series_point(rate, i).x > 20)
            continue;
        g_assert_cmpfloat(gcz_series_point(rate, i + 1).x - gcz_series_point(rate, i - 1).x, >,
                          0.75);
        partial++;
    }
    g_assert_cmpuint(partial, ==, 3);
}

static void test_wrong_unit_is_named(void)
{
    static const char *const cases[][2] = {
        {"corrupt=fp64",
         "FP64 was wrong on SM 17, in bit 0. Found by: Every Unit; Every Unit, Hot."},
        {"corrupt=int32;bad_sm=131;bad_bits=142", "INT32 was wrong on SM 131, in bit 1–3, 7."},
        {"corrupt=sfu;bad_sm=0", "Special Functions was wrong on SM 0"},
        {"corrupt=l1", "L1 Cache was wrong"},
        {"corrupt=tf32_m64n256k8", "Tensor TF32 was wrong on SM 17"},
        {"corrupt=load_fp32", "Found by: Arithmetic Load."},
        {"corrupt=sweep_fp16_m16n8k16", "Tensor FP16 was wrong on SM 17"},
        {"gpus=nano;corrupt=int64", "INT64 was wrong on SM 0"},
        {"miscompiled=dp4a", "DP4A was wrong on SM 0–131"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Rig) rig = rig_new(cases[i][0]);
        g_assert_true(rig_run(rig, quick));
        assert_found(rig, GCZ_VERDICT_FAULT, "health.wrong_unit", cases[i][1]);
        g_autofree char *findings = rig_findings(rig, GCZ_SEVERITY_WARNING);
        g_assert_cmpstr(findings, ==, "health.wrong_unit");
    }
}

static void test_wrong_memory_is_described(void)
{
    static const char *const cases[][3] = {
        {"", "at offset 0x123450, in bit 8.", "one weak cell"},
        {"bad_words=8;bad_bits=3", "at offset 0x123450–0x12346c, in bit 0–1.", "row or bank"},
        {"bad_words=3;bad_stride=17179869184", "0x123450, 0x400123450, 0x800123450,", "data line"},
        {"bad_words=9;bad_stride=1e8;bad_bits=65537", "0x123450–0x2fc13c50, in bit 0, 16.",
         "too fast or too hot"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *settings = g_strconcat("corrupt=memory;", cases[i][0], NULL);
        g_autoptr(Rig) rig = rig_new(settings);
        g_assert_true(rig_run(rig, quick));
        assert_found(rig, GCZ_VERDICT_FAULT, "health.wrong_memory", cases[i][1]);
        assert_found(rig, GCZ_VERDICT_FAULT, "health.wrong_memory", cases[i][2]);
        /* It went on to the end, and counted the words in every pattern. */
        double each =
            rig_number(rig, "health.memory_errors") / rig_number(rig, "health.memory_patterns");
        g_assert_cmpfloat(each, ==, ((const double[]){1, 8, 3, 9})[i]);
        g_assert_cmpint(rig_value(rig, "health.units_hot")->state, ==, GCZ_STATE_OK);
    }
}

typedef struct {
    GczPart part;
    const char *during, *otherwise; /* settings of the fake */
    GczVerdict verdict;
    const char *id, *words;
} Spell;

static void cast(Rig *rig)
{
    const Spell *spell = rig->data;
    gboolean running =
        g_strcmp0(rig->lab.progress.activity, gcz_part_rows[spell->part]->label) == 0;
    gcz_fake_set(running && rig->host.now() < 40 ? spell->during : spell->otherwise);
}

static void test_fault_in_one_part(void)
{
    static const Spell spells[] = {
        {GCZ_PART_RETENTION, "corrupt=memory", "corrupt=", GCZ_VERDICT_FAULT, "health.wrong_memory",
         "Found by: Memory Retention"},
        {GCZ_PART_COMBINED, "corrupt=memory", "corrupt=", GCZ_VERDICT_FAULT, "health.wrong_memory",
         "only once the card was hot"},
        {GCZ_PART_UNITS_HOT, "corrupt=bf16", "corrupt=", GCZ_VERDICT_FAULT, "health.wrong_unit",
         "only once the card was hot"},
        {GCZ_PART_STEPS, "corrupt=fp32", "corrupt=", GCZ_VERDICT_FAULT, "health.wrong_unit",
         "Found by: Load Steps."},
        {GCZ_PART_TENSOR, "fail=cuLaunchKernel:719", "", GCZ_VERDICT_FAULT, "health.tensor", ""},
        {GCZ_PART_COMBINED, "temperature=99", "", GCZ_VERDICT_FAULT, "health.heat", "°C"},
        {GCZ_PART_TENSOR, "fail=nvmlDeviceGetTemperature:999", "", GCZ_VERDICT_UNJUDGED,
         "health.incomplete", "temperature"},
        {GCZ_PART_MEMORY, "fail=cuEventRecord:1", "fail=x:1", GCZ_VERDICT_UNJUDGED,
         "health.incomplete", "Memory Patterns; Memory Retention."},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(spells); i++) {
        g_autoptr(Rig) rig = rig_new("");
        rig->watch = cast;
        rig->data = (gpointer)&spells[i];
        /* The second round of a long check finds nothing, and must hide nothing. */
        rig_run(rig, (GczJob){gcz_job_check, .seconds = i == 2 ? 61 : 4});
        assert_found(rig, spells[i].verdict, spells[i].id, spells[i].words);
        g_autoptr(GczJudgement) judgement = judge(rig);
        for (guint other = 1; other < judgement->findings->len; other++)
            g_assert_cmpint(((GczFinding *)judgement->findings->pdata[other])->severity, !=,
                            GCZ_SEVERITY_FAULT);
    }
}

static void test_other_outcomes(void)
{
    static const struct {
        const char *settings;
        GczVerdict verdict;
        const char *id, *words;
    } cases[] = {
        {"corrupt=vector_add", GCZ_VERDICT_FAULT, "health.vector_add", "wrong result"},
        {"corrupt=copy", GCZ_VERDICT_FAULT, "health.link", "on its way to the host"},
        {"gpus=a100;miscompiled=bf16_m16n8k16", GCZ_VERDICT_UNJUDGED, "health.unverified",
         "Not verified: Tensor BF16."},
        {"gpus=v100;miscompiled=fp32", GCZ_VERDICT_UNJUDGED, "health.unverified", "FP32"},
        {"sms_reached=100", GCZ_VERDICT_UNJUDGED, "health.sms_unreached", "100 of the GPU's 132"},
        {"free_mib=30000", GCZ_VERDICT_UNJUDGED, "health.memory_untested", "Only 29.2 GiB"},
        {"free_mib=100", GCZ_VERDICT_UNJUDGED, "health.incomplete", "not enough free memory"},
        {"fail=cuMemHostAlloc:2", GCZ_VERDICT_UNJUDGED, "health.incomplete", "Every Unit"},
        {"missing_kernel=probe_fp64", GCZ_VERDICT_UNJUDGED, "health.incomplete", "Every Unit"},
        {"gpus=k40", GCZ_VERDICT_UNJUDGED, "health.incomplete", "Vector Addition"},
        {"COMPUTE_MODE=2", GCZ_VERDICT_UNJUDGED, "health.incomplete", "compute mode"},
        {"load=100", GCZ_VERDICT_UNJUDGED, "health.incomplete", "Another program"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].settings);
        g_autoptr(Rig) rig = rig_new(cases[i].settings);
        rig_run(rig, quick);
        assert_found(rig, cases[i].verdict, cases[i].id, cases[i].words);
    }
}

/* If the driver hangs, the last report that was published is the one that is written. */
static void assert_no_pass_yet(Rig *rig)
{
    g_autoptr(GczJudgement) judgement = judge(rig);
    gboolean ended = gcz_values_get(rig_device(rig)->values, "health.duration") != NULL;
    g_assert_true(ended || judgement->check != GCZ_VERDICT_NORMAL);
}

static void test_unfinished_check_is_never_a_pass(void)
{
    static const double stops[] = {0.01, 0.5, 2, 9, 29.9, 31.2, 60.9};
    for (gsize i = 0; i < G_N_ELEMENTS(stops); i++) {
        g_autoptr(Rig) rig = rig_new("gpus=gtx1050ti");
        rig->stop_at = stops[i];
        rig->watch = assert_no_pass_yet;
        g_assert_false(rig_run(rig, (GczJob){gcz_job_check, .seconds = 62}));
        g_assert_cmpfloat(rig->host.now(), <, stops[i] + 0.3);
        assert_found(rig, GCZ_VERDICT_UNJUDGED, "health.incomplete", "was stopped");
    }
}

static void test_refused_check_keeps_the_last(void)
{
    g_autoptr(Rig) rig = rig_new("corrupt=memory");
    rig_run(rig, quick);
    gcz_fake_set("corrupt=;load=100;programs=1");
    g_assert_false(rig_run(rig, quick));
    g_assert_error(rig->error, GCZ_ERROR, GCZ_ERROR_BUSY);
    assert_found(rig, GCZ_VERDICT_FAULT, "health.wrong_memory", "0x123450");
    gcz_fake_set("load=0;programs=0");
    g_assert_true(rig_run(rig, quick));
    g_assert_null(gcz_device_curve(rig_device(rig), GCZ_WRONG_BITS_ID));
    g_assert_cmpfloat(rig_number(rig, "health.memory_errors"), ==, 0);
}

static void test_node_is_loaded_together(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=h100,h100,h100,h100;2.corrupt=fp64");
    g_assert_true(rig_run(rig, (GczJob){gcz_job_check, GCZ_EVERY_GPU, .seconds = 4}));
    g_assert_cmpfloat(rig->host.now(), <, 4.8);
    g_autoptr(GczReport) report = rig_report(rig);
    for (guint i = 0; i < 4; i++) {
        const GczDevice *device = gcz_report_device(report, i);
        g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
        g_assert_cmpint(judgement->verdict, ==, i == 2 ? GCZ_VERDICT_FAULT : GCZ_VERDICT_NORMAL);
        g_assert_cmpfloat(gcz_values_number(device->values, i == 3 ? "copy.peer_0" : "copy.peer_3"),
                          >, 0);
        assert_near(gcz_values_number(device->values, "health.link_rate"),
                    rig_number(rig, "health.link_rate"), 0.03);
    }
}

static void stop_at_the_copies(Rig *rig)
{
    if (g_strcmp0(rig->lab.progress.activity, "Copies between GPUs") == 0)
        g_cancellable_cancel(rig->lab.cancellable);
}

static void test_node_without_its_copies_is_incomplete(void)
{
    g_autoptr(Rig) rig = rig_new("gpus=h100,h100");
    rig->watch = stop_at_the_copies;
    g_assert_false(rig_run(rig, (GczJob){gcz_job_check, GCZ_EVERY_GPU, .seconds = 2}));
    assert_found(rig, GCZ_VERDICT_UNJUDGED, "health.incomplete", "did not come to its end");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/check/coverage", test_takes_its_time_and_covers_the_card);
    g_test_add_func("/check/combined", test_memory_and_cores_are_loaded_together);
    g_test_add_func("/check/steps", test_load_steps_last_a_second);
    g_test_add_func("/check/wrong-unit", test_wrong_unit_is_named);
    g_test_add_func("/check/wrong-memory", test_wrong_memory_is_described);
    g_test_add_func("/check/one-part", test_fault_in_one_part);
    g_test_add_func("/check/outcomes", test_other_outcomes);
    g_test_add_func("/check/unfinished", test_unfinished_check_is_never_a_pass);
    g_test_add_func("/check/refused", test_refused_check_keeps_the_last);
    g_test_add_func("/check/node", test_node_is_loaded_together);
    g_test_add_func("/check/node-stopped", test_node_without_its_copies_is_incomplete);
    return g_test_run();
}
