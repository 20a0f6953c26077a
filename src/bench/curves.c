#include "bench/curves.h"

#include "bench/families.h"
#include "bench/runner.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define LONGEST_LAUNCH 0.05

#define ROOFLINE(name)                                                                             \
    {                                                                                              \
        &(const GczRow){name, .unit = GCZ_UNIT_FLOP_RATE}, &gcz_family_roofline, name,             \
            .set.l2_sizes = GCZ_PAST_L2                                                            \
    }
static const GczBenchmark fp32 = ROOFLINE("roofline_fp32");
static const GczBenchmark fp64 = ROOFLINE("roofline_fp64");

static const GczBenchmark *roofline(const char *kernel)
{
    return g_str_equal(kernel, fp32.kernel) ? &fp32 : &fp64;
}

const GczCurveSpec gcz_curve_specs[] = {
    {&gcz_curve_copy_size,
     gcz_benchmark_find,
     {GCZ_ID(copy, h2d_pinned), GCZ_ID(copy, d2h_pinned), GCZ_ID(copy, h2d_pageable),
      GCZ_ID(copy, d2h_pageable)},
     GCZ_KIB,
     256 * GCZ_MIB},
    {&gcz_curve_latency_size,
     gcz_benchmark_find,
     {GCZ_ID(latency, l1)},
     4 * GCZ_KIB,
     .last_l2_sizes = 2 * GCZ_PAST_L2,
     .half_steps = TRUE},
    {&gcz_curve_roofline, roofline, {"roofline_fp32", "roofline_fp64"}, 0.25, 512},
};

const gsize gcz_n_curve_specs = G_N_ELEMENTS(gcz_curve_specs);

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
    GczTrial trial = {spec->benchmark(spec->sources[which]), sweep->session};
    const GczRow *row = trial.benchmark->row;
    GczSeries *series = gcz_curve_add_series(curve, spec->kind->series[which].id, row->unit);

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
    while (sweep.n_series < GCZ_MAX_SERIES && spec->sources[sweep.n_series] != NULL)
        sweep.n_series++;

    g_autoptr(GczCurve) curve = gcz_curve_new(spec->kind->id, spec->kind->x_unit);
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
