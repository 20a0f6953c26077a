#include "judge/comparison.h"

#include "judge/judge.h"
#include "judge/rated.h"

#include <glib/gi18n.h>
#include <math.h>

#define UNKNOWN_SPREAD 0.015
#define DEVIATIONS 3

/* Consecutive entries. */
typedef struct {
    GczEntry **at;
    guint count;
} Run;

static GArray *new_differences(void)
{
    return g_array_new(FALSE, FALSE, sizeof(GczDifference));
}

static GczCohort *add_cohort(GczComparison *comparison, const GczEntry *first)
{
    GczCohort *cohort = g_new(GczCohort, 1);
    *cohort = (GczCohort){gcz_device_name(first->device),
                          g_ptr_array_new(),
                          comparison->is_pair ? NULL : gcz_values_new(),
                          new_differences(),
                          new_differences(),
                          new_differences(),
                          .made = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_value_unref)};
    g_ptr_array_add(comparison->groups, cohort);
    return cohort;
}

static void free_cohort(gpointer data)
{
    GczCohort *cohort = data;
    g_free(cohort->model);
    g_ptr_array_unref(cohort->entries);
    g_clear_pointer(&cohort->medians, gcz_values_free);
    g_array_unref(cohort->rows);
    g_array_unref(cohort->changes);
    g_array_unref(cohort->shortfalls);
    g_ptr_array_unref(cohort->made);
    g_free(cohort);
}

typedef gboolean Likeness(const GczDevice *one, const GczDevice *other);

static gboolean have_same_text(const GczDevice *one, const GczDevice *other, const char *id)
{
    const char *text = gcz_values_text(one->values, id);
    return text != NULL && g_strcmp0(text, gcz_values_text(other->values, id)) == 0;
}

static gboolean are_one_model(const GczDevice *one, const GczDevice *other)
{
    return have_same_text(one, other, GCZ_ID(core, name));
}

static gboolean are_one_card(const GczDevice *one, const GczDevice *other)
{
    return are_one_model(one, other) && have_same_text(one, other, GCZ_ID(core, pci_address));
}

static gboolean have_one_index(const GczDevice *one, const GczDevice *other)
{
    return one->index == other->index;
}

static gboolean are_alike_in_place(const GczDevice *one, const GczDevice *other)
{
    return are_one_model(one, other) && have_one_index(one, other);
}

static gboolean are_any(const GczDevice *one, const GczDevice *other)
{
    return TRUE;
}

/* For each of `candidates` a baseline of its own, or NULL; the baselines left over are noted as
 * missing. CUDA numbers the GPUs anew when one falls off the bus, so the address comes first. */
static GczEntry **match(GczComparison *comparison, Run baselines, Run candidates)
{
    static Likeness *const likenesses[] = {are_one_card, are_alike_in_place, are_one_model,
                                           have_one_index, are_any};
    GczEntry **partners = g_new0(GczEntry *, candidates.count);
    g_autofree gboolean *taken = g_new0(gboolean, baselines.count);
    for (gsize pass = 0; pass < G_N_ELEMENTS(likenesses); pass++) {
        for (guint c = 0; c < candidates.count; c++) {
            for (guint b = 0; b < baselines.count && partners[c] == NULL; b++) {
                if (taken[b] ||
                    !likenesses[pass](baselines.at[b]->device, candidates.at[c]->device))
                    continue;
                taken[b] = TRUE;
                partners[c] = baselines.at[b];
            }
        }
    }
    for (guint b = 0; b < baselines.count; b++) {
        GczMissing missing = {candidates.at[0]->name, baselines.at[b]};
        if (!taken[b])
            g_array_append_val(comparison->missing, missing);
    }
    return partners;
}

static const char *cudaz_caveat(const char *id)
{
    if (g_str_has_prefix(id, "compute."))
        return N_("CUDA-Z times one multiprocessor, without a warm-up, and multiplies.");
    return g_str_equal(id, GCZ_ID(copy, d2d))
               ? N_("CUDA-Z copies only 16 MiB, which times the cache or the launch.")
               : N_("CUDA-Z takes the mean of eight short copies, without a warm-up.");
}

static double spread_of(const GczValue *value)
{
    return value != NULL && value->spread >= 0 ? value->spread : UNKNOWN_SPREAD;
}

static void compare_row(GczCohort *pair, const char *id)
{
    const GczEntry *first = pair->entries->pdata[0];
    const GczEntry *second = pair->entries->pdata[1];
    const GczValue *baseline = gcz_values_get(first->device->values, id);
    const GczValue *value = gcz_values_get(second->device->values, id);
    gboolean positional = gcz_row_is_positional(id);
    if (positional && !have_one_index(first->device, second->device))
        return;
    gboolean expected = positional || gcz_row_is_expected(id);
    if (!gcz_value_is_figure(value) &&
        (!gcz_value_is_figure(baseline) || (value == NULL && !expected)))
        return;
    double noise =
        fmax(gcz_least_noise(id), DEVIATIONS * hypot(spread_of(baseline), spread_of(value)));
    GczDifference row = gcz_differ(id, second, baseline, noise);
    if (!isnan(row.ratio) &&
        gcz_report_is_from_cudaz(first->report) != gcz_report_is_from_cudaz(second->report))
        row.caveat = cudaz_caveat(id);
    if (!isnan(row.ratio) && gcz_report_is_from_bandwidth_test(first->report) !=
                                 gcz_report_is_from_bandwidth_test(second->report))
        row.caveat = N_("bandwidthTest times short copies, without a warm-up.");
    pair->has_ratios |= !isnan(row.ratio);
    g_array_append_val(pair->rows, row);
    if (row.outcome == GCZ_OUTCOME_LOST || row.outcome == GCZ_OUTCOME_WORSE)
        g_array_append_val(pair->shortfalls, row);
}

static void add_pair(GczComparison *comparison, GczEntry *baseline, GczEntry *candidate,
                     const char *const *only)
{
    GczCohort *pair = add_cohort(comparison, baseline);
    g_ptr_array_add(pair->entries, baseline);
    g_ptr_array_add(pair->entries, candidate);
    if (gcz_report_is_datasheet(baseline->report) || gcz_report_is_datasheet(candidate->report)) {
        gcz_pair_hold_against_datasheet(pair, only);
        return;
    }
    g_autoptr(GPtrArray) ids = gcz_measured_ids(pair->entries, only);
    for (guint i = 0; i < ids->len; i++)
        compare_row(pair, ids->pdata[i]);
    gcz_cohort_find_changes(pair);
}

static GczEntry *first_of_model(Run entries, const GczDevice *device)
{
    for (guint i = 0; i < entries.count; i++) {
        if (are_one_model(entries.at[i]->device, device))
            return entries.at[i];
    }
    return entries.at[0];
}

static void compare_pairs(GczComparison *comparison, Run baselines, Run candidates,
                          const char *const *only)
{
    if (candidates.count == 1 && candidates.at[0]->is_reference) {
        for (guint b = 0; b < baselines.count; b++)
            add_pair(comparison, baselines.at[b], candidates.at[0], only);
        return;
    }
    g_autofree GczEntry **partners = match(comparison, baselines, candidates);
    for (guint c = 0; c < candidates.count; c++) {
        GczEntry *candidate = candidates.at[c];
        add_pair(comparison,
                 partners[c] != NULL ? partners[c] : first_of_model(baselines, candidate->device),
                 candidate, only);
    }
}

/* The entries of each report whose first GPU is in `cohort`. */
static GArray *nodes_of(const GPtrArray *entries, const GczCohort *cohort)
{
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(Run));
    GczEntry **all = (GczEntry **)entries->pdata;
    for (guint first = 0, next = 0; first < entries->len; first = next) {
        while (next < entries->len && all[next]->report == all[first]->report)
            next++;
        Run node = {all + first, next - first};
        if (!all[first]->is_reference &&
            are_one_model(all[first]->device, ((GczEntry *)cohort->entries->pdata[0])->device))
            g_array_append_val(nodes, node);
    }
    return nodes;
}

/* A node has lost GPUs if it has fewer than is commonest among the nodes of its model. A
 * single larger node sets no rule. */
static void find_short_nodes(GczComparison *comparison, const GczCohort *cohort)
{
    g_autoptr(GArray) nodes = nodes_of(comparison->entries, cohort);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Run usual = {0};
    guint most = 0;
    for (guint i = nodes->len; i-- > 0;) {
        Run node = g_array_index(nodes, Run, i);
        gpointer size = GUINT_TO_POINTER(node.count);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, size)) + 1;
        g_hash_table_insert(counts, size, GUINT_TO_POINTER(count));
        if (count > most || (count == most && node.count > usual.count))
            usual = node;
        most = MAX(most, count);
    }
    for (guint i = 0; most > 1 && i < nodes->len; i++) {
        if (g_array_index(nodes, Run, i).count < usual.count)
            g_free(match(comparison, usual, g_array_index(nodes, Run, i)));
    }
}

static void compare_fleet(GczComparison *comparison, const char *const *only)
{
    g_autoptr(GHashTable) by_model = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint e = 0; e < comparison->entries->len; e++) {
        GczEntry *entry = comparison->entries->pdata[e];
        g_autofree char *model = gcz_device_name(entry->device);
        GczCohort *cohort = g_hash_table_lookup(by_model, model);
        if (cohort == NULL) {
            cohort = add_cohort(comparison, entry);
            g_hash_table_insert(by_model, cohort->model, cohort);
        }
        g_ptr_array_add(cohort->entries, entry);
    }
    for (guint g = 0; g < comparison->groups->len; g++) {
        gcz_cohort_find_outliers(comparison->groups->pdata[g], only);
        find_short_nodes(comparison, comparison->groups->pdata[g]);
        gcz_cohort_find_changes(comparison->groups->pdata[g]);
    }
}

GczComparison *gcz_compare(GPtrArray *entries, guint n_baselines, const char *const *only)
{
    GczComparison *comparison = g_new(GczComparison, 1);
    *comparison = (GczComparison){
        n_baselines > 0, g_ptr_array_ref(entries), g_ptr_array_new_with_free_func(free_cohort),
        g_array_new(FALSE, FALSE, sizeof(GczMissing)), g_ptr_array_new_with_free_func(g_free)};
    GczEntry **all = (GczEntry **)entries->pdata;
    for (guint e = 0; e < entries->len; e++) {
        g_autoptr(GczJudgement) judgement = gcz_judge(all[e]->report, all[e]->device);
        all[e]->verdict = judgement->verdict;
    }
    if (comparison->is_pair)
        compare_pairs(comparison, (Run){all, n_baselines},
                      (Run){all + n_baselines, entries->len - n_baselines}, only);
    else
        compare_fleet(comparison, only);
    return comparison;
}

void gcz_comparison_free(GczComparison *comparison)
{
    g_ptr_array_unref(comparison->groups);
    g_ptr_array_unref(comparison->entries);
    g_array_unref(comparison->missing);
    g_ptr_array_unref(comparison->unreadable);
    g_free(comparison);
}

char *gcz_missing_describe(const GczMissing *missing)
{
    g_autofree char *model = gcz_device_name(missing->counterpart->device);
    /* Translators: a report's name, another's with a GPU's number, and a model. */
    return g_strdup_printf(_("%s has no GPU to match %s (%s)."), missing->name,
                           missing->counterpart->label, model);
}
