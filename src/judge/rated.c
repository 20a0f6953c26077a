#include "judge/rated.h"

#include "judge/slowness.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    const GczEntry *sheet, *gpu;
    GczExpected expected; /* of the GPU */
    gboolean is_its_model;
} Sides;

static Sides sides_of(const GczCohort *pair)
{
    guint at = gcz_report_is_datasheet(((const GczEntry *)pair->entries->pdata[0])->report) ? 0 : 1;
    const GczEntry *sheet = pair->entries->pdata[at];
    const GczEntry *gpu = pair->entries->pdata[1 - at];
    Sides sides = {sheet, gpu, gcz_expected_of(gpu->device->values, gpu->report->system)};
    const GczIdentity *identity = &sides.expected.identity;
    const GczValues *rated = sheet->device->values;
    sides.is_its_model =
        !gcz_report_is_datasheet(gpu->report) && identity->card != NULL &&
        identity->partition == GCZ_PARTITION_NONE &&
        g_strcmp0(identity->card->name, gcz_values_text(rated, GCZ_ID(core, name))) == 0 &&
        !(identity->card->memory < gcz_values_number(rated, GCZ_ID(model, memory)));
    return sides;
}

static void hold_row(GczCohort *pair, const Sides *sides, const char *id)
{
    const GczValue *rating = gcz_values_get(sides->sheet->device->values, id);
    const GczValue *value = gcz_values_get(sides->gpu->device->values, id);
    gboolean has_failed = value != NULL && value->state == GCZ_STATE_FAILED;
    if (value == NULL || !gcz_value_is_figure(rating) ||
        !(gcz_value_is_figure(value) || has_failed))
        return;
    double noise = gcz_least_noise(id);
    GczDifference held = gcz_differ(id, sides->gpu, rating, noise);
    GczDifference row =
        sides->gpu == pair->entries->pdata[1] ? held : gcz_differ(id, sides->sheet, value, noise);
    if (!(value->marks & GCZ_MARK_DISTURBED))
        row.caveat = N_("Held against the datasheet's figure, which is no measurement.");

    gboolean falls_short = held.outcome == GCZ_OUTCOME_WORSE || has_failed;
    if (held.outcome == GCZ_OUTCOME_WORSE && sides->is_its_model) {
        double least = gcz_least_healthy_rate(sides->gpu->report, &sides->expected, value);
        falls_short = value->number < least && sides->gpu->verdict != GCZ_VERDICT_NORMAL;
        if (value->number >= least) {
            row.outcome = GCZ_OUTCOME_SAME;
            row.noise = rating->number / least - 1;
            row.caveat = N_("Healthy cards may be this far below the datasheet's figure.");
        }
    }
    pair->has_ratios |= !isnan(row.ratio);
    g_array_append_val(pair->rows, row);
    if (falls_short)
        g_array_append_val(pair->shortfalls, held);
}

void gcz_pair_hold_against_datasheet(GczCohort *pair, const char *const *only)
{
    Sides sides = sides_of(pair);
    g_autoptr(GPtrArray) ids = gcz_measured_ids(pair->entries, only);
    for (guint i = 0; i < ids->len; i++) {
        if (gcz_row_find(ids->pdata[i]) != NULL)
            hold_row(pair, &sides, ids->pdata[i]);
    }
}
