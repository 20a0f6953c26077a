#include "judge/comparison.h"

#include "model/display.h"
#include "model/outline.h"
#include "model/stats.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Two runs differ by more than the samples of one: a card's clock moves in steps of nearly 1%, and
 * by several under tensor load, and whatever passes through the host varies with its load. */
#define DEVICE_NOISE 0.015
#define TENSOR_NOISE 0.025
#define HOST_NOISE 0.1
#define UNKNOWN_SPREAD 0.015
#define DEVIATIONS 3
/* Among thousands of figures, chance alone gives some of three deviations. */
#define FLEET_DEVIATIONS 5
#define FLEET_NOISE_FACTOR 2

/* What explains a difference, if it differs too. */
static const char *const circumstances[] = {
    GCZ_ID(core, name),           GCZ_ID(core, multiprocessors), GCZ_ID(core, clock),
    GCZ_ID(memory, total),        GCZ_ID(memory, clock),         GCZ_ID(memory, ecc),
    GCZ_ID(core, power_limit),    GCZ_ID(core, vbios),           GCZ_ID(core, mig),
    GCZ_ID(core, vgpu),           GCZ_ID(link, max_generation),  GCZ_ID(link, max_width),
    GCZ_ID(run, link_generation), GCZ_ID(run, link_width),       GCZ_ID(run, memory_clock),
    GCZ_ID(run, limits),          GCZ_ID(run, other_programs),   GCZ_ID(system, driver),
    GCZ_ID(system, cuda),         GCZ_ID(system, toolkit),       GCZ_ID(system, program),
    GCZ_ID(system, os),
};

GczEntry *gcz_entry_new(const char *label, const GczReport *report, guint position)
{
    GczEntry *entry = g_new(GczEntry, 1);
    *entry = (GczEntry){gcz_text_clean(label), gcz_report_ref(report),
                        gcz_report_device(report, position)};
    return entry;
}

void gcz_entry_free(GczEntry *entry)
{
    g_free(entry->label);
    gcz_report_unref(entry->report);
    g_free(entry);
}

const char *gcz_outcome_name(GczOutcome outcome)
{
    static const char *const names[] = {"same", "better", "worse", "lost", "gained", "changed"};
    return names[outcome];
}

double gcz_difference_speed(const GczDifference *difference)
{
    gboolean latency = difference->value != NULL && difference->value->unit == GCZ_UNIT_SECONDS;
    return latency ? 1 / difference->ratio : difference->ratio;
}

static gboolean is_figure(const GczValue *value)
{
    return gcz_value_is_trusted(value) && value->kind == GCZ_KIND_NUMBER && value->number > 0;
}

static double least_noise(const char *id)
{
    const GczRow *row = gcz_row_find(id);
    if (row == NULL || row->bound == GCZ_BOUND_LINK || row->bound == GCZ_BOUND_BOTH_WAYS ||
        row->bound == GCZ_BOUND_HOST)
        return HOST_NOISE;
    return row->group == GCZ_GROUP_TENSOR ? TENSOR_NOISE : DEVICE_NOISE;
}

static GczDifference differ(const char *id, const GczEntry *entry, const GczValue *baseline,
                            double noise)
{
    const GczValue *value = gcz_values_get(entry->device->values, id);
    GczDifference difference = {id, entry, baseline, value, NAN, NAN};
    if (!is_figure(baseline) || !is_figure(value)) {
        difference.outcome = is_figure(baseline) ? GCZ_OUTCOME_LOST : GCZ_OUTCOME_GAINED;
        return difference;
    }
    difference.ratio = value->number / baseline->number;
    difference.noise = noise;
    if (fabs(log(difference.ratio)) > log1p(noise))
        difference.outcome =
            gcz_difference_speed(&difference) > 1 ? GCZ_OUTCOME_BETTER : GCZ_OUTCOME_WORSE;

    if ((baseline->marks | value->marks) & GCZ_MARK_DISTURBED)
        difference.caveat = N_("Another program was using the GPU.");
    else if ((baseline->marks ^ value->marks) & GCZ_MARK_SUSTAINED)
        difference.caveat = N_("One is a burst rate, the other a sustained one.");
    return difference;
}

static const char *cudaz_caveat(const char *id)
{
    if (g_str_has_prefix(id, "compute."))
        return N_("CUDA-Z times one multiprocessor, without a warm-up, and multiplies.");
    return g_str_equal(id, GCZ_ID(copy, d2d))
               ? N_("CUDA-Z copies only 16 MiB, which times the cache or the launch.")
               : N_("CUDA-Z takes the mean of eight short copies, without a warm-up.");
}

static int by_group(gconstpointer left, gconstpointer right)
{
    const GczRow *a = gcz_row_find(*(const char *const *)left);
    const GczRow *b = gcz_row_find(*(const char *const *)right);
    return (int)(a != NULL ? a->group : GCZ_N_GROUPS) - (int)(b != NULL ? b->group : GCZ_N_GROUPS);
}

/* The benchmarks that any of `entries` has, in the catalogue's order. */
static GPtrArray *measured_ids(const GPtrArray *entries, const char *const *only)
{
    GPtrArray *ids = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < GCZ_N_ROWS; i++) {
        if (!gcz_group_is_measured(gcz_rows[i].group))
            continue;
        g_hash_table_add(seen, (gpointer)gcz_rows[i].id);
        g_ptr_array_add(ids, (gpointer)gcz_rows[i].id);
    }
    for (guint e = 0; e < entries->len; e++) {
        const GPtrArray *values = ((const GczEntry *)entries->pdata[e])->device->values->list;
        for (guint i = 0; i < values->len; i++) {
            const GczValue *value = values->pdata[i];
            if (value->samples > 0 && !g_str_has_prefix(value->id, "health.") &&
                !g_hash_table_contains(seen, value->id) && g_hash_table_add(seen, value->id))
                g_ptr_array_add(ids, value->id);
        }
    }
    guint kept = 0;
    for (guint i = 0; i < ids->len; i++) {
        if (gcz_id_matches(ids->pdata[i], only))
            ids->pdata[kept++] = ids->pdata[i];
    }
    g_ptr_array_set_size(ids, (gint)kept);
    g_ptr_array_sort(ids, by_group);
    return ids;
}

static double spread_of(const GczValue *value)
{
    return value != NULL && value->spread >= 0 ? value->spread : UNKNOWN_SPREAD;
}

static void compare_pair(GczCohort *cohort, const char *const *only)
{
    const GczEntry *first = cohort->entries->pdata[0];
    const GczEntry *second = cohort->entries->pdata[1];
    g_autoptr(GPtrArray) ids = measured_ids(cohort->entries, only);
    for (guint i = 0; i < ids->len; i++) {
        const char *id = ids->pdata[i];
        const GczValue *baseline = gcz_values_get(first->device->values, id);
        const GczValue *value = gcz_values_get(second->device->values, id);
        if (!is_figure(baseline) && !is_figure(value))
            continue;
        double noise =
            fmax(least_noise(id), DEVIATIONS * hypot(spread_of(baseline), spread_of(value)));
        GczDifference difference = differ(id, second, baseline, noise);
        if (!isnan(difference.ratio) &&
            gcz_report_is_from_cudaz(first->report) != gcz_report_is_from_cudaz(second->report))
            difference.caveat = cudaz_caveat(id);
        g_array_append_val(cohort->rows, difference);
    }
}

static void find_outliers(GczCohort *cohort, const char *id)
{
    g_autofree double *figures = g_new(double, cohort->entries->len);
    guint count = 0;
    GczUnit unit = GCZ_UNIT_NONE;
    for (guint e = 0; e < cohort->entries->len; e++) {
        const GczValue *value =
            gcz_values_get(((GczEntry *)cohort->entries->pdata[e])->device->values, id);
        if (is_figure(value)) {
            figures[count++] = value->number;
            unit = value->unit;
        }
    }
    if (count == 0)
        return;
    GczValue *median =
        gcz_value_new_number(&(GczRow){id, .unit = unit}, gcz_median(figures, count));
    median->samples = count;
    median->spread = gcz_spread(figures, count);
    gcz_values_set(cohort->medians, median);

    double noise = fmax(FLEET_NOISE_FACTOR * least_noise(id), FLEET_DEVIATIONS * median->spread);
    for (guint e = 0; e < cohort->entries->len; e++) {
        GczDifference difference = differ(median->id, cohort->entries->pdata[e], median, noise);
        gboolean failed = difference.value != NULL && difference.value->state == GCZ_STATE_FAILED;
        if (failed || (count >= GCZ_MIN_COHORT && fabs(difference.ratio) > 0 &&
                       difference.outcome != GCZ_OUTCOME_SAME))
            g_array_append_val(cohort->rows, difference);
    }
}

/* Lists the entries whose value differs from the first one's (in a pair) or from the commonest. */
static void find_changes(GczCohort *cohort, const char *id)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const GczValue *usual = NULL;
    const char *usual_text = NULL;
    guint most = 0;
    for (guint e = 0; e < cohort->entries->len; e++) {
        const GczEntry *entry = cohort->entries->pdata[e];
        const GczValue *value = gcz_report_value(entry->report, entry->device, id);
        char *text = gcz_value_is_trusted(value) ? gcz_display_value(value) : NULL;
        g_ptr_array_add(shown, text);
        if (text == NULL)
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, text)) + 1;
        g_hash_table_insert(counts, text, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            usual = value;
            usual_text = text;
        }
    }
    for (guint e = 0; e < shown->len; e++) {
        const GczEntry *entry = cohort->entries->pdata[e];
        GczDifference change = {id,
                                entry,
                                usual,
                                gcz_report_value(entry->report, entry->device, id),
                                NAN,
                                NAN,
                                GCZ_OUTCOME_CHANGED};
        if (shown->pdata[e] != NULL && g_strcmp0(shown->pdata[e], usual_text) != 0)
            g_array_append_val(cohort->changes, change);
    }
}

static void free_cohort(gpointer data)
{
    GczCohort *cohort = data;
    g_free(cohort->model);
    g_ptr_array_unref(cohort->entries);
    g_clear_pointer(&cohort->medians, gcz_values_free);
    g_array_unref(cohort->rows);
    g_array_unref(cohort->changes);
    g_free(cohort);
}

static void group_by_model(GczComparison *comparison)
{
    g_autoptr(GHashTable) by_model = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint e = 0; e < comparison->entries->len; e++) {
        GczEntry *entry = comparison->entries->pdata[e];
        g_autofree char *model = gcz_device_name(entry->device);
        GczCohort *cohort = comparison->is_pair && e > 0 ? comparison->groups->pdata[0]
                                                         : g_hash_table_lookup(by_model, model);
        if (cohort == NULL) {
            cohort = g_new(GczCohort, 1);
            *cohort = (GczCohort){g_strdup(model), g_ptr_array_new(),
                                  comparison->is_pair ? NULL : gcz_values_new(),
                                  g_array_new(FALSE, FALSE, sizeof(GczDifference)),
                                  g_array_new(FALSE, FALSE, sizeof(GczDifference))};
            g_hash_table_insert(by_model, cohort->model, cohort);
            g_ptr_array_add(comparison->groups, cohort);
        }
        g_ptr_array_add(cohort->entries, entry);
    }
}

GczComparison *gcz_compare(GPtrArray *entries, const char *const *only)
{
    GczComparison *comparison = g_new(GczComparison, 1);
    *comparison = (GczComparison){entries->len == 2, g_ptr_array_ref(entries),
                                  g_ptr_array_new_with_free_func(free_cohort)};
    group_by_model(comparison);
    for (guint g = 0; g < comparison->groups->len; g++) {
        GczCohort *cohort = comparison->groups->pdata[g];
        if (comparison->is_pair) {
            compare_pair(cohort, only);
        } else {
            g_autoptr(GPtrArray) ids = measured_ids(cohort->entries, only);
            for (guint i = 0; i < ids->len; i++)
                find_outliers(cohort, ids->pdata[i]);
        }
        for (gsize i = 0; i < G_N_ELEMENTS(circumstances); i++)
            find_changes(cohort, circumstances[i]);
    }
    return comparison;
}

void gcz_comparison_free(GczComparison *comparison)
{
    g_ptr_array_unref(comparison->groups);
    g_ptr_array_unref(comparison->entries);
    g_free(comparison);
}
