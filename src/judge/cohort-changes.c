/* What differs beside the rates, and may explain them. */
#include "judge/cohort.h"

#include "model/display.h"
#include "model/outline.h"
#include "model/stats.h"

#include <math.h>

static const GczRow *const properties[] = {
    GCZ_ROW(core, name),        GCZ_ROW(core, multiprocessors),
    GCZ_ROW(core, clock),       GCZ_ROW(memory, total),
    GCZ_ROW(memory, bus_width), GCZ_ROW(memory, clock),
    GCZ_ROW(memory, ecc),       GCZ_ROW(core, power_limit),
    GCZ_ROW(core, vbios),       GCZ_ROW(core, mig),
    GCZ_ROW(core, vgpu),        GCZ_ROW(link, max_generation),
    GCZ_ROW(link, max_width),   GCZ_ROW(run, link_generation),
    GCZ_ROW(run, link_width),   GCZ_ROW(run, memory_clock),
    GCZ_ROW(run, limits),       GCZ_ROW(run, other_programs),
    GCZ_ROW(system, driver),    GCZ_ROW(system, cuda),
    GCZ_ROW(system, toolkit),   GCZ_ROW(system, program),
    GCZ_ROW(system, os),
};

/* No two runs give the same readings, so a fleet shows only those this far from its median. */
#define NOTABLE_DEGREES 10
#define NOTABLE_SHARE 0.15

static void add_change(GczCohort *cohort, const GczEntry *entry, const GczValue *usual,
                       const GczValue *value)
{
    GczDifference change = {value->id, entry, usual, value, NAN, NAN, GCZ_OUTCOME_CHANGED};
    g_array_append_val(cohort->changes, change);
}

/* The trusted value of each entry, or NULL in its place. */
static GPtrArray *values_of(const GczCohort *cohort, const char *id)
{
    GPtrArray *values = g_ptr_array_new();
    for (guint e = 0; e < cohort->entries->len; e++) {
        const GczEntry *entry = cohort->entries->pdata[e];
        const GczValue *value = gcz_report_value(entry->report, entry->device, id);
        g_ptr_array_add(values, gcz_value_is_trusted(value) ? (gpointer)value : NULL);
    }
    return values;
}

/* Takes `values`. Lists those that read unlike the commonest, which in a pair is the baseline's,
 * and those whose text is `always`. */
static void find_unlike(GczCohort *cohort, GPtrArray *values, const char *always)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    guint usual = 0;
    guint most = 0;
    for (guint e = 0; e < values->len; e++) {
        char *text = values->pdata[e] != NULL ? gcz_display_value(values->pdata[e]) : NULL;
        g_ptr_array_add(shown, text);
        if (text == NULL)
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, text)) + 1;
        g_hash_table_insert(counts, text, GUINT_TO_POINTER(count));
        usual = count > most ? e : usual;
        most = MAX(most, count);
    }
    for (guint e = cohort->medians != NULL ? 0 : 1; e < values->len; e++) {
        const GczValue *value = values->pdata[e];
        if (value != NULL && (g_strcmp0(shown->pdata[e], shown->pdata[usual]) != 0 ||
                              (always != NULL && g_strcmp0(value->text, always) == 0)))
            add_change(cohort, cohort->entries->pdata[e], values->pdata[usual], value);
    }
    g_ptr_array_unref(values);
}

static void find_far_readings(GczCohort *cohort, const GczRow *row)
{
    g_autoptr(GPtrArray) values = values_of(cohort, row->id);
    g_autofree double *numbers = g_new(double, values->len);
    guint count = 0;
    for (guint e = 0; e < values->len; e++) {
        if (values->pdata[e] != NULL)
            numbers[count++] = ((const GczValue *)values->pdata[e])->number;
    }
    if (count < 2)
        return;
    GczValue *median = gcz_value_new_number(row, gcz_median(numbers, count));
    g_ptr_array_add(cohort->made, median);
    double notable =
        row->unit == GCZ_UNIT_CELSIUS ? NOTABLE_DEGREES : NOTABLE_SHARE * median->number;
    for (guint e = 0; e < values->len; e++) {
        const GczValue *value = values->pdata[e];
        if (value != NULL && fabs(value->number - median->number) > notable)
            add_change(cohort, cohort->entries->pdata[e], median, value);
    }
}

/* Power and heat under load, and work per watt. */
static gboolean is_reading(const GczRow *row)
{
    gboolean under_load =
        row->group == GCZ_GROUP_CONDITIONS || row->group == GCZ_GROUP_CHECK_CONDITIONS;
    return row->unit == GCZ_UNIT_FLOP_PER_JOULE ||
           (under_load && (row->unit == GCZ_UNIT_WATTS || row->unit == GCZ_UNIT_CELSIUS));
}

static GPtrArray *verdicts_of(GczCohort *cohort)
{
    GPtrArray *values = g_ptr_array_new();
    for (guint e = 0; e < cohort->entries->len; e++) {
        GczVerdict verdict = ((const GczEntry *)cohort->entries->pdata[e])->verdict;
        GczValue *value = gcz_value_new_text(&(GczRow){GCZ_VERDICT_ID}, gcz_verdict_name(verdict));
        g_ptr_array_add(cohort->made, value);
        g_ptr_array_add(values, value);
    }
    return values;
}

void gcz_cohort_find_changes(GczCohort *cohort)
{
    find_unlike(cohort, verdicts_of(cohort), gcz_verdict_name(GCZ_VERDICT_FAULT));
    for (gsize i = 0; i < G_N_ELEMENTS(properties); i++)
        find_unlike(cohort, values_of(cohort, properties[i]->id), NULL);
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        if (is_reading(row) && cohort->medians != NULL)
            find_far_readings(cohort, row);
        else if (is_reading(row))
            find_unlike(cohort, values_of(cohort, row->id), NULL);
    }
}
