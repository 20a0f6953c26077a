#include "bench/curves.h"

#include "bench/families.h"
#include "bench/runner.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define LONGEST_LAUNCH 0.05

static const GczBenchmark *roofline(const char *kernel)
{
#define ROOFLINE(name)                                                                             \
    {                                                                                              \
        {name, .unit = GCZ_UNIT_FLOP_RATE}, &gcz_family_roofline, name,                            \
            .set.l2_sizes = GCZ_PAST_L2                                                            \
    }
    static const GczBenchmark fp32 = ROOFLINE("roofline_fp32");
    static const GczBenchmark fp64 = ROOFLINE("roofline_fp64");
    return g_str_equal(kernel, fp32.kernel) ? &fp32 : &fp64;
}

const GczCurveSpec gcz_curve_specs[] = {
    {"copy_size", N_("Copy Rate Against Size"),
     N_("Small copies are bound by the cost of each call. Batch your data into copies as large as "
        "the point where the curve levels off."),
     N_("Size of one copy"), GCZ_UNIT_BYTES, GCZ_KIB, 256 * GCZ_MIB,
     .series = {{"h2d_pinned", N_("To GPU, Pinned"), gcz_benchmark_find, "copy.h2d_pinned"},
                {"d2h_pinned", N_("From GPU, Pinned"), gcz_benchmark_find, "copy.d2h_pinned"},
                {"h2d_pageable", N_("To GPU, Pageable"), gcz_benchmark_find, "copy.h2d_pageable"},
                {"d2h_pageable", N_("From GPU, Pageable"), gcz_benchmark_find,
                 "copy.d2h_pageable"}}},
    {"latency_size", N_("Latency Against Working Set"),
     N_("Each step up is a cache that the data has outgrown: first L1, then L2."),
     N_("Working set"), GCZ_UNIT_BYTES, 4 * GCZ_KIB, .last_l2_sizes = 2 * GCZ_PAST_L2,
     .half_steps = TRUE, .series = {{"load", N_("One load"), gcz_benchmark_find, "latency.l1"}}},
    {"roofline", N_("Roofline"),
     N_("A kernel on the slope waits for memory; one on the plateau is limited by arithmetic. The "
        "bend is the arithmetic per byte that it needs."),
     N_("Operations per byte read"), GCZ_UNIT_FLOP_PER_BYTE, 0.25, 512, .log_y = TRUE,
     .series = {{"fp32", N_("FP32"), roofline, "roofline_fp32"},
                {"fp64", N_("FP64"), roofline, "roofline_fp64"}}},
};

const gsize gcz_n_curve_specs = G_N_ELEMENTS(gcz_curve_specs);

const GczCurveSpec *gcz_curve_spec_find(const char *id)
{
    for (gsize i = 0; i < gcz_n_curve_specs; i++) {
        if (g_str_equal(gcz_curve_specs[i].id, id))
            return &gcz_curve_specs[i];
    }
    return NULL;
}

static double next_x(const GczCurveSpec *spec, double x)
{
    int exponent = 0;
    if (!spec->half_steps)
        return 2 * x;
    return frexp(x, &exponent) == 0.5 ? 1.5 * x : ldexp(1, exponent);
}

typedef struct {
    const GczCurveSpec *spec;
    GczSession *session;
    double last;
    guint n_series;
    void (*progress)(double done, gpointer data);
    gpointer data;
} Sweep;

static gboolean measure_series(const Sweep *sweep, guint which, GczCurve *curve, GError **error)
{
    const GczCurveSpec *spec = sweep->spec;
    const GczSeriesSpec *wanted = &spec->series[which];
    GczTrial trial = {wanted->benchmark(wanted->source), sweep->session};
    const GczRow *row = &trial.benchmark->row;
    GczSeries *series = gcz_curve_add_series(curve, wanted->id, row->unit);

    trial.x = spec->first;
    while (trial.x <= sweep->last) {
        double done = log(trial.x / spec->first) / log(2 * sweep->last / spec->first);
        sweep->progress((which + done) / sweep->n_series, sweep->data);
        if (!gcz_runner_prepare(&trial, error))
            return FALSE;
        g_autoptr(GczValue) value = gcz_runner_measure(&trial, row, GCZ_EFFORT_POINT, error);
        if (value == NULL)
            return FALSE;
        gcz_series_append(series, trial.x, value->number);
        /* The next point's shortest launch is at most twice this one's. */
        if (2 * trial.last_seconds > LONGEST_LAUNCH && trial.x < sweep->last)
            return gcz_fail(error, GCZ_ERROR_UNAVAILABLE,
                            N_("The curve ends where one sample would take too long."));
        trial.x = next_x(spec, trial.x);
    }
    return TRUE;
}

GczCurve *gcz_curve_measure(const GczCurveSpec *spec, GczSession *session,
                            void (*progress)(double done, gpointer data), gpointer data,
                            GError **error)
{
    Sweep sweep = {spec, session, spec->last, 0, progress, data};
    if (spec->last_l2_sizes > 0)
        sweep.last = spec->last_l2_sizes * (double)session->gpu->l2_bytes;
    while (sweep.n_series < G_N_ELEMENTS(spec->series) && spec->series[sweep.n_series].id != NULL)
        sweep.n_series++;

    g_autoptr(GczCurve) curve = gcz_curve_new(spec->id, spec->x_unit);
    for (guint i = 0; i < sweep.n_series; i++) {
        g_autoptr(GError) problem = NULL;
        if (measure_series(&sweep, i, curve, &problem))
            continue;
        if (!gcz_pass_on_if_fatal(&problem, error))
            return NULL;
        if (!curve->failed) {
            curve->failed = !g_error_matches(problem, GCZ_ERROR, GCZ_ERROR_UNAVAILABLE);
            g_free(curve->reason);
            curve->reason = g_strdup(problem->message);
        }
    }
    return g_steal_pointer(&curve);
}
