/* Benchmarks measured along an axis. */
#pragma once

#include "bench/benchmark.h"
#include "model/curve-kinds.h"
#include "model/curve.h"

typedef struct {
    const GczCurveKind *kind;
    const GczBenchmark *(*benchmark)(const char *source);
    const char *sources[GCZ_MAX_SERIES]; /* one for each of its series */
    double first, last;
    double last_l2_sizes; /* if set, the curve ends this far past L2 instead */
    gboolean half_steps;  /* also measure at 1.5 times each power of two */
} GczCurveSpec;

extern const GczCurveSpec gcz_curve_specs[];
extern const gsize gcz_n_curve_specs;

/* Measures a whole curve, calling `progress` with the fraction done. A series ends early where one
 * sample would last too long or its buffer does not fit; the curve then says why. Fails only when
 * cancelled or when the GPU is lost. Worker thread. */
GczCurve *gcz_curve_measure(const GczCurveSpec *spec, GczSession *session,
                            void (*progress)(double done, gpointer data), gpointer data,
                            GError **error);
