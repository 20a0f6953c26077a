#include "check/evidence.h"

#include <math.h>

GczEvidence *gcz_evidence_new(guint sms)
{
    GczEvidence *evidence = g_new0(GczEvidence, 1);
    evidence->sms = sms;
    evidence->sm_faults = gcz_curve_new(GCZ_SM_MAP_ID, GCZ_UNIT_NONE);
    evidence->memory_faults = gcz_curve_new(GCZ_MEMORY_MAP_ID, GCZ_UNIT_BYTES);
    evidence->bits = gcz_curve_new(GCZ_WRONG_BITS_ID, GCZ_UNIT_NONE);
    return evidence;
}

void gcz_evidence_free(GczEvidence *evidence)
{
    gcz_curve_unref(evidence->sm_faults);
    gcz_curve_unref(evidence->memory_faults);
    gcz_curve_unref(evidence->bits);
    g_free(evidence);
}

/* The y at `x` in a series, which starts as NAN. */
static double *cell(GczCurve *curve, const char *id, GczUnit unit, double x)
{
    GczSeries *series = (GczSeries *)gcz_curve_find_series(curve, id);
    if (series == NULL)
        series = gcz_curve_add_series(curve, id, unit);
    guint at = 0;
    while (at < series->points->len && gcz_series_point(series, at).x < x)
        at++;
    if (at == series->points->len || gcz_series_point(series, at).x != x)
        g_array_insert_vals(series->points, at, &(GczPoint){x, NAN}, 1);
    return &gcz_series_point(series, at).y;
}

static void count(GczCurve *curve, const GczRow *row, double x, double more)
{
    double *total = cell(curve, row->id, GCZ_UNIT_NONE, x);
    *total = fmax(*total, 0) + more;
}

static void count_bits(GczEvidence *evidence, const GczRow *row, guint64 bits)
{
    for (int bit = 0; bit < 64; bit++) {
        if (bits >> bit & 1)
            count(evidence->bits, row, bit, 1);
    }
}

void gcz_evidence_add_wrong_result(GczEvidence *evidence, GczPart part, const GczRow *unit,
                                   guint sm, guint64 bits)
{
    count(evidence->sm_faults, gcz_part_rows[part], sm, 1);
    count(evidence->sm_faults, unit, sm, 1);
    count_bits(evidence, unit, bits);
}

void gcz_evidence_add_damage(GczEvidence *evidence, GczPart part, guint stretch,
                             const GczDamage *damage)
{
    double start = (double)(stretch * evidence->stretch_bytes);
    evidence->wrong_words += damage->words;
    count(evidence->memory_faults, gcz_part_rows[part], start, damage->words);
    count_bits(evidence, GCZ_ROW(health, memory_errors), damage->bits);
    double *first = cell(evidence->memory_faults, GCZ_MAP_FIRST, GCZ_UNIT_BYTES, start);
    *first = fmin(*first, start + 4.0 * (guint32)~damage->first_inverted);
    double *last = cell(evidence->memory_faults, GCZ_MAP_LAST, GCZ_UNIT_BYTES, start);
    *last = fmax(*last, start + 4.0 * damage->last);
}

static double share(guint32 passed, guint32 plan)
{
    return (double)__builtin_popcount(passed & plan) / __builtin_popcount(plan);
}

/* SMs that have not answered yet are shown under the lowest numbers that are free. */
static GczCurve *map_of_sms(const GczEvidence *evidence)
{
    GczCurve *map = gcz_curve_copy(evidence->sm_faults);
    GczSeries *cells = gcz_curve_add_series(map, GCZ_MAP_PASSED, GCZ_UNIT_FRACTION);
    int unseen = (int)evidence->sms;
    for (guint sm = 0; sm < GCZ_MOST_SMS; sm++)
        unseen -= evidence->sm_seen[sm];
    for (guint sm = 0; sm < GCZ_MOST_SMS; sm++) {
        if (evidence->sm_seen[sm] || unseen-- > 0)
            gcz_series_append(cells, sm, share(evidence->sm_passed[sm], evidence->sm_plan));
    }
    return map;
}

static GczCurve *map_of_memory(const GczEvidence *evidence)
{
    GczCurve *map = gcz_curve_copy(evidence->memory_faults);
    GczSeries *cells = gcz_curve_add_series(map, GCZ_MAP_PASSED, GCZ_UNIT_FRACTION);
    for (guint i = 0; i < evidence->stretches; i++)
        gcz_series_append(cells, (double)(i * evidence->stretch_bytes),
                          share(evidence->stretch_passed[i], evidence->stretch_plan));
    return map;
}

void gcz_evidence_store(const GczEvidence *evidence, GczDevice *device)
{
    gcz_device_set_curve(device, map_of_sms(evidence));
    if (evidence->stretches > 0)
        gcz_device_set_curve(device, map_of_memory(evidence));
    if (evidence->bits->series->len > 0)
        gcz_device_set_curve(device, gcz_curve_copy(evidence->bits));
}
