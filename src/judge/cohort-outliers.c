/* The GPUs of one model in a fleet, each held against what the healthy ones reach. */
#include "judge/cohort.h"

#include "model/stats.h"

#include <glib/gi18n.h>
#include <math.h>

/* Among thousands of figures, chance alone gives some of three deviations. */
#define DEVIATIONS 5
#define NOISE_FACTOR 2
/* No overclock gains a quarter, so a single GPU that is this far ahead shows what the rest lack. */
#define LONE_LEAD 1.25

/* The figures of one row, the fastest first. */
typedef struct {
    const char *id;
    const GPtrArray *entries;
    GczUnit unit;
    GArray *figures;
    const GczValue *reference; /* or NULL */
} Column;

static void clear_column(Column *column)
{
    g_array_unref(column->figures);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Column, clear_column)

static int by_speed(gconstpointer left, gconstpointer right, gpointer column)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    int order = (a > b) - (a < b);
    return ((const Column *)column)->unit == GCZ_UNIT_SECONDS ? order : -order;
}

static Column collect(const GPtrArray *entries, const char *id)
{
    Column column = {id, entries, GCZ_UNIT_NONE, g_array_new(FALSE, FALSE, sizeof(double))};
    for (guint e = 0; e < entries->len; e++) {
        const GczEntry *entry = entries->pdata[e];
        const GczValue *value = gcz_values_get(entry->device->values, id);
        if (!gcz_value_is_figure(value))
            continue;
        g_array_append_val(column.figures, value->number);
        column.unit = value->unit;
        if (entry->is_reference)
            column.reference = value;
    }
    g_array_sort_with_data(column.figures, by_speed, &column);
    return column;
}

static GczValue *median_of_fastest(const Column *column, guint count)
{
    g_autofree double *figures = g_memdup2(column->figures->data, count * sizeof(double));
    GczValue *median = gcz_value_new_number(&(GczRow){column->id, .unit = column->unit},
                                            gcz_median(figures, count));
    median->samples = count;
    median->spread = gcz_spread(figures, count);
    return median;
}

/* The median hides slow GPUs once they are half of the fleet. This finds a quarter to a half that
 * a gap parts from the rest, and returns how many they are; otherwise 0. */
static guint count_leaders(const Column *column, double noise)
{
    const double *figures = (const double *)column->figures->data;
    guint count = column->figures->len;
    for (guint leaders = (count + 3) / 4; leaders <= count / 2; leaders++) {
        double least = leaders == 1 && count > 2 ? fmax(LONE_LEAD, 1 + 2 * noise) : 1 + noise;
        if (fabs(log(figures[leaders - 1] / figures[leaders])) > log(least))
            return leaders;
    }
    return 0;
}

/* A row that was tried in vain is lost. One that was left out is only if most GPUs have it. */
static gboolean is_lost(const Column *column, const GczDifference *row)
{
    if (row->outcome != GCZ_OUTCOME_LOST || row->entry->is_reference)
        return FALSE;
    if (row->value != NULL && row->value->state == GCZ_STATE_FAILED)
        return TRUE;
    gboolean tried = row->value != NULL && row->value->state != GCZ_STATE_NOT_RUN;
    return gcz_row_is_expected(column->id) &&
           (tried || 2 * column->figures->len >= column->entries->len);
}

static void hold_against_fleet(GczCohort *cohort, const Column *column)
{
    guint count = column->figures->len;
    double least = NOISE_FACTOR * gcz_least_noise(column->id);
    if (count == 0)
        return;
    guint leaders = count_leaders(column, least);
    GczValue *standard = median_of_fastest(column, leaders > 0 ? leaders : count);
    g_ptr_array_add(cohort->made, standard);
    const GczValue *baseline = column->reference != NULL ? column->reference : standard;
    double noise = column->reference != NULL ? least : fmax(least, DEVIATIONS * standard->spread);
    cohort->has_ratios |= count > 1;

    for (guint e = 0; e < column->entries->len; e++) {
        const GczEntry *entry = column->entries->pdata[e];
        GczDifference row = gcz_differ(standard->id, entry, baseline, noise);
        gboolean lost = is_lost(column, &row);
        if (!lost && isnan(row.ratio))
            continue;
        /* A median is neither a burst nor a sustained rate. */
        if (lost || !(row.value->marks & GCZ_MARK_DISTURBED))
            row.caveat = NULL;
        if (!lost && row.caveat == NULL && column->reference != NULL)
            row.caveat = N_("Held against the reference.");
        else if (!lost && row.caveat == NULL && leaders > 0)
            row.caveat = N_("Held against the faster GPUs, since half or more are slow.");
        if (lost || (count >= GCZ_MIN_COHORT && row.outcome != GCZ_OUTCOME_SAME))
            g_array_append_val(cohort->rows, row);
        /* A fleet that is scattered has no outliers, but that excuses none of it. */
        if (lost || gcz_difference_speed(&row) * (1 + least) < 1)
            g_array_append_val(cohort->shortfalls, row);
    }
}

/* An array of the entries for each index. */
static GPtrArray *split_by_index(const GPtrArray *entries)
{
    GPtrArray *places = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_index = g_hash_table_new(g_int_hash, g_int_equal);
    for (guint e = 0; e < entries->len; e++) {
        GczEntry *entry = entries->pdata[e];
        GPtrArray *place = g_hash_table_lookup(by_index, &entry->device->index);
        if (place == NULL) {
            place = g_ptr_array_new();
            g_ptr_array_add(places, place);
            g_hash_table_insert(by_index, (gpointer)&entry->device->index, place);
        }
        g_ptr_array_add(place, entry);
    }
    return places;
}

void gcz_cohort_find_outliers(GczCohort *cohort, const char *const *only)
{
    g_autoptr(GPtrArray) ids = gcz_measured_ids(cohort->entries, only);
    g_autoptr(GPtrArray) places = split_by_index(cohort->entries);
    for (guint i = 0; i < ids->len; i++) {
        g_auto(Column) all = collect(cohort->entries, ids->pdata[i]);
        if (all.figures->len == 0)
            continue;
        gcz_values_set(cohort->medians, median_of_fastest(&all, all.figures->len));
        gboolean positional = gcz_row_is_positional(all.id);
        if (!positional)
            hold_against_fleet(cohort, &all);
        for (guint p = 0; positional && p < places->len; p++) {
            g_auto(Column) alike = collect(places->pdata[p], all.id);
            hold_against_fleet(cohort, &alike);
        }
    }
}
