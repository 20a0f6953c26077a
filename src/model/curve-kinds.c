#include "model/curve-kinds.h"

#include "model/check.h"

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

const GczCurveKind gcz_curve_timeline = {
    GCZ_TIMELINE_ID,
    N_("Timeline"),
    N_("Minutes and seconds from the start of the check. The rates follow its parts."),
    NULL,
    GCZ_UNIT_SECONDS,
    .series = {[GCZ_TRACE_TEMPERATURE] = {"temperature", N_("Temperature")},
               [GCZ_TRACE_MEMORY_TEMPERATURE] = {"memory_temperature", N_("Memory Temperature")},
               [GCZ_TRACE_POWER] = {"power", N_("Power")},
               [GCZ_TRACE_CLOCK] = {"clock", N_("Measured Clock")},
               [GCZ_TRACE_ARITHMETIC] = {"arithmetic", N_("Arithmetic")},
               [GCZ_TRACE_TRAFFIC] = {"traffic", N_("Memory Traffic")}}};

const GczCurveKind gcz_curve_sm_map = {
    GCZ_SM_MAP_ID, N_("Map of SMs"),
    N_("Each cell is an SM, from number 0 at the top left. It fills as it passes its tests."), NULL,
    GCZ_UNIT_NONE};

const GczCurveKind gcz_curve_memory_map = {
    GCZ_MEMORY_MAP_ID, N_("Map of Memory"),
    N_("Each cell is a stretch of the memory under test. It fills as it passes its tests."), NULL,
    GCZ_UNIT_BYTES};

const GczCurveKind *gcz_curve_kind_find(const char *id)
{
    static const GczCurveKind *const kinds[] = {&gcz_curve_copy_size, &gcz_curve_latency_size,
                                                &gcz_curve_roofline,  &gcz_curve_timeline,
                                                &gcz_curve_sm_map,    &gcz_curve_memory_map};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i]->id, id))
            return kinds[i];
    }
    return NULL;
}
