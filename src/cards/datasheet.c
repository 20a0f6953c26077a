#include "cards/datasheet.h"

#include "cards/expected.h"
#include "cards/model-rows.h"

#include <math.h>

static void set_rated(GczValues *values, const GczRow *row, double number)
{
    if (!(number > 0))
        return;
    GczValue *value = gcz_value_new_number(row, number);
    value->marks = GCZ_MARK_DATASHEET;
    gcz_values_set(values, value);
}

static void set_rates(GczValues *values, const GczExpected *expected)
{
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        if (row->group != GCZ_GROUP_ARITHMETIC && row->group != GCZ_GROUP_TENSOR)
            continue;
        g_autoptr(GczValue) at_peak = gcz_value_new_number(row, 1);
        at_peak->peak = 1;
        set_rated(values, row, gcz_expected_rate(expected, at_peak));
    }
}

GczReport *gcz_datasheet_report(const GczCard *card)
{
    GczReport *report = gcz_report_new();
    GczValues *values = gcz_report_add_device(report, 0)->values;
    g_autofree char *capability = gcz_capability_text(card->capability);
    gcz_values_set(report->system, gcz_value_new_text(GCZ_ROW(system, program), GCZ_DATASHEET));
    gcz_values_set(values, gcz_value_new_text(GCZ_ROW(core, name), card->name));
    gcz_values_set(values, gcz_value_new_text(GCZ_ROW(core, compute_capability), capability));
    gcz_card_set_rows(card, values);

    /* The name alone may be several variants'. */
    GczExpected expected = gcz_expected_of(values, report->system);
    expected.multiprocessors = card->multiprocessors;
    expected.clock_hz = card->boost_hz.least;
    if (expected.arch.name != NULL)
        gcz_values_set(values, gcz_value_new_text(GCZ_ROW(core, architecture), expected.arch.name));
    set_rated(values, GCZ_ROW(core, multiprocessors), card->multiprocessors);
    set_rated(values, GCZ_ROW(core, cuda_cores), card->multiprocessors * expected.arch.cuda_cores);
    set_rates(values, &expected);
    set_rated(values, GCZ_ROW(bandwidth, read), card->bandwidth.least);
    set_rated(values, GCZ_ROW(copy, d2d), card->bandwidth.least / 2);
    return report;
}
