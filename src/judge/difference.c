#include "judge/difference.h"

#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* Two runs differ by more than the samples of one: a card's clock moves in steps of nearly 1%, and
 * by several under tensor load or with heat, and whatever passes through the host varies with its
 * load. */
#define DEVICE_NOISE 0.015
#define TENSOR_NOISE 0.025
#define CHECK_NOISE 0.05
#define HOST_NOISE 0.1

GczEntry *gcz_entry_new(const char *name, const GczReport *report, guint position)
{
    GczEntry *entry = g_new(GczEntry, 1);
    *entry = (GczEntry){gcz_text_clean(name), NULL, gcz_report_ref(report),
                        gcz_report_device(report, position), gcz_report_is_datasheet(report)};
    entry->label = report->devices->len > 1
                       ? g_strdup_printf("%s GPU %d", entry->name, entry->device->index)
                       : g_strdup(entry->name);
    return entry;
}

void gcz_entry_free(GczEntry *entry)
{
    g_free(entry->name);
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

gboolean gcz_value_is_figure(const GczValue *value)
{
    return gcz_value_is_trusted(value) && value->kind == GCZ_KIND_NUMBER && value->number > 0;
}

static gboolean is_rate_of_check(const GczRow *row)
{
    return row != NULL && gcz_group_page(row->group) == GCZ_PAGE_HEALTH &&
           row->unit >= GCZ_UNIT_BYTE_RATE && row->unit <= GCZ_UNIT_OP_RATE;
}

double gcz_least_noise(const char *id)
{
    const GczRow *row = gcz_row_find(id);
    if (row == NULL || row->bound == GCZ_BOUND_LINK || row->bound == GCZ_BOUND_BOTH_WAYS ||
        row->bound == GCZ_BOUND_HOST)
        return HOST_NOISE;
    if (is_rate_of_check(row))
        return CHECK_NOISE;
    return row->group == GCZ_GROUP_TENSOR ? TENSOR_NOISE : DEVICE_NOISE;
}

gboolean gcz_row_is_positional(const char *id)
{
    const GczRow *row = gcz_row_find(id);
    return row == GCZ_ROW(copy, h2d_together) || row == GCZ_ROW(copy, d2h_together) ||
           strstr(id, ".peer_") != NULL;
}

gboolean gcz_row_is_expected(const char *id)
{
    return !gcz_row_is_positional(id) && !is_rate_of_check(gcz_row_find(id));
}

GczDifference gcz_differ(const char *id, const GczEntry *entry, const GczValue *baseline,
                         double noise)
{
    const GczValue *value = gcz_values_get(entry->device->values, id);
    GczDifference difference = {id, entry, baseline, value, NAN, NAN};
    if (!gcz_value_is_figure(baseline) || !gcz_value_is_figure(value)) {
        difference.outcome = gcz_value_is_figure(baseline) ? GCZ_OUTCOME_LOST : GCZ_OUTCOME_GAINED;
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

static int by_group(gconstpointer left, gconstpointer right)
{
    const GczRow *a = gcz_row_find(*(const char *const *)left);
    const GczRow *b = gcz_row_find(*(const char *const *)right);
    return (int)(a != NULL ? a->group : GCZ_N_GROUPS) - (int)(b != NULL ? b->group : GCZ_N_GROUPS);
}

GPtrArray *gcz_measured_ids(const GPtrArray *entries, const char *const *only)
{
    GPtrArray *ids = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        g_hash_table_add(seen, (gpointer)row->id);
        if ((gcz_group_is_measured(row->group) || is_rate_of_check(row)) &&
            gcz_id_matches(row->id, only))
            g_ptr_array_add(ids, (gpointer)row->id);
    }
    for (guint e = 0; e < entries->len; e++) {
        const GPtrArray *values = ((const GczEntry *)entries->pdata[e])->device->values->list;
        for (guint i = 0; i < values->len; i++) {
            const GczValue *value = values->pdata[i];
            gboolean measured = value->samples > 0 || g_str_has_prefix(value->id, gcz_peer_row.id);
            if (measured && g_hash_table_add(seen, value->id) && gcz_id_matches(value->id, only))
                g_ptr_array_add(ids, value->id);
        }
    }
    g_ptr_array_sort(ids, by_group);
    return ids;
}
