#include "model/curve-kinds.h"

#include <glib/gi18n.h>

const GczCurveKind gcz_curve_copy_size = {
    "copy_size",
    N_("Copy Rate Against Size"),
    N_("Small copies are bound by the cost of each call. Batch your data into copies as large as "
       "the point where the curve levels off."),
    N_("Size of one copy"),
    GCZ_UNIT_BYTES,
    .series = {{"h2d_pinned", N_("To GPU, Pinned")},
               {"d2h_pinned", N_("From GPU, Pinned")},
               {"h2d_pageable", N_("To GPU, Pageable")},
               {"d2h_pageable", N_("From GPU, Pageable")}}};

const GczCurveKind gcz_curve_latency_size = {
    "latency_size",
    N_("Latency Against Working Set"),
    N_("Each step up is a cache that the data has outgrown: first L1, then L2."),
    N_("Working set"),
    GCZ_UNIT_BYTES,
    .series = {{"load", N_("One load")}}};

const GczCurveKind gcz_curve_roofline = {
    "roofline",
    N_("Roofline"),
    N_("A kernel on the slope waits for memory; one on the plateau is limited by arithmetic. The "
       "bend is the arithmetic per byte that it needs."),
    N_("Operations per byte read"),
    GCZ_UNIT_FLOP_PER_BYTE,
    .log_y = TRUE,
    .series = {{"fp32", N_("FP32")}, {"fp64", N_("FP64")}}};

const GczCurveKind *gcz_curve_kind_find(const char *id)
{
    static const GczCurveKind *const kinds[] = {&gcz_curve_copy_size, &gcz_curve_latency_size,
                                                &gcz_curve_roofline};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i]->id, id))
            return kinds[i];
    }
    return NULL;
}
