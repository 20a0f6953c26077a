#include "write/comparison-writers.h"

#include "model/display.h"
#include "model/outline.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *outcome_label(const GczDifference *difference)
{
    static const char *const labels[GCZ_OUTCOME_CHANGED + 1] = {
        [GCZ_OUTCOME_SAME] = N_("within noise"),
        [GCZ_OUTCOME_BETTER] = N_("faster"),
        [GCZ_OUTCOME_WORSE] = N_("slower"),
    };
    return labels[difference->outcome] != NULL ? _(labels[difference->outcome]) : "";
}

/* `report`, unless it is NULL, comes first. */
static GczTableRow *add_difference(GczBlock *table, const char *report,
                                   const GczDifference *difference)
{
    g_autofree char *label = gcz_row_label(difference->id);
    g_autofree char *baseline = gcz_display_value(difference->baseline);
    g_autofree char *value = gcz_display_value(difference->value);
    g_autofree char *ratio =
        isnan(difference->ratio)
            ? g_strdup("")
            : g_strdup_printf("%.*f×", difference->ratio < 0.1 ? 3 : 2, difference->ratio);
    gboolean measured = difference->outcome != GCZ_OUTCOME_CHANGED;
    const char *const *cells = GCZ_CELLS(report, label, baseline, value, measured ? ratio : NULL,
                                         outcome_label(difference));
    GczTableRow *row = gcz_table_add_row(table, report != NULL ? cells : cells + 1);
    const GczRow *known = gcz_row_find(difference->id);
    row->help = known != NULL ? g_strdup(_(known->help)) : NULL;
    row->details = difference->caveat != NULL ? g_strdup(_(difference->caveat)) : NULL;
    return row;
}

static void add_pair_summary(GPtrArray *document, const GczCohort *cohort)
{
    GczBlock *facts = gcz_document_add(document, GCZ_BLOCK_FACTS, NULL, NULL);
    for (guint i = 0; i < 2; i++) {
        const GczEntry *entry = cohort->entries->pdata[i];
        g_autofree char *name = gcz_device_name(entry->device);
        g_autofree char *date = gcz_report_display_date(entry->report);
        g_autofree char *which = g_strdup_printf("%c: %s, %s", 'A' + i, entry->label, date);
        gcz_table_add_row(facts, GCZ_CELLS(which, name));
    }
    guint counts[GCZ_OUTCOME_CHANGED + 1] = {0};
    for (guint i = 0; i < cohort->rows->len; i++)
        counts[g_array_index(cohort->rows, GczDifference, i).outcome]++;
    g_autofree char *summary = g_strdup_printf(
        _("Rows in which B is faster than A: %u. Slower: %u. Within the noise: %u. Measured in "
          "only "
          "one: %u."),
        counts[GCZ_OUTCOME_BETTER], counts[GCZ_OUTCOME_WORSE], counts[GCZ_OUTCOME_SAME],
        counts[GCZ_OUTCOME_LOST] + counts[GCZ_OUTCOME_GAINED]);
    gcz_document_add(document, GCZ_BLOCK_PARAGRAPH, NULL, summary);
}

static void add_pair(GPtrArray *document, const GczCohort *cohort)
{
    add_pair_summary(document, cohort);
    GczBlock *table = NULL;
    for (guint i = 0; i < cohort->changes->len; i++) {
        if (table == NULL)
            table =
                gcz_document_add_table(document, _("What Else Differs"), GCZ_CELLS("", "A", "B"));
        add_difference(table, NULL, &g_array_index(cohort->changes, GczDifference, i));
    }
    GczGroup group = GCZ_N_GROUPS;
    for (guint i = 0; i < cohort->rows->len; i++) {
        const GczDifference *difference = &g_array_index(cohort->rows, GczDifference, i);
        const GczRow *known = gcz_row_find(difference->id);
        GczGroup own = known != NULL ? known->group : GCZ_GROUP_OTHER;
        if (own != group) {
            group = own;
            table = gcz_document_add_table(document, _(gcz_group_title(group)),
                                           GCZ_CELLS("", "A", "B", "B/A", ""));
            table->has_bars = TRUE;
        }
        GczTableRow *row = add_difference(table, NULL, difference);
        if (!isnan(difference->ratio)) {
            row->bars[0] = fmin(1, 1 / difference->ratio);
            row->bars[1] = fmin(1, difference->ratio);
        }
    }
}

static int by_report(gconstpointer left, gconstpointer right)
{
    return strcmp(((const GczDifference *)left)->entry->label,
                  ((const GczDifference *)right)->entry->label);
}

static void add_by_report(GPtrArray *document, const char *title, const char *const *columns,
                          GArray *differences)
{
    if (differences->len == 0)
        return;
    GczBlock *table = gcz_document_add_table(document, title, columns);
    g_autoptr(GArray) sorted = g_array_copy(differences);
    g_array_sort(sorted, by_report);
    for (guint i = 0; i < sorted->len; i++) {
        const GczDifference *difference = &g_array_index(sorted, GczDifference, i);
        add_difference(table, difference->entry->label, difference);
    }
}

static void add_cohort(GPtrArray *document, const GczCohort *cohort)
{
    g_autoptr(GHashTable) outliers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cohort->rows->len; i++)
        g_hash_table_add(outliers, (gpointer)g_array_index(cohort->rows, GczDifference, i).entry);
    g_autofree char *summary =
        cohort->entries->len < GCZ_MIN_COHORT
            ? g_strdup_printf(_("GPUs of this model: %u, too few to tell an outlier."),
                              cohort->entries->len)
            : g_strdup_printf(_("GPUs of this model: %u. Outliers: %u."), cohort->entries->len,
                              g_hash_table_size(outliers));
    gcz_document_add(document, GCZ_BLOCK_HEADING, cohort->model, NULL);
    gcz_document_add(document, GCZ_BLOCK_PARAGRAPH, NULL, summary);
    add_by_report(document, _("Outliers"),
                  GCZ_CELLS(_("Report"), _("Row"), _("Median"), _("Measured"), _("Ratio"), ""),
                  cohort->rows);
    add_by_report(document, _("What Else Differs"),
                  GCZ_CELLS(_("Report"), _("Row"), _("Most have"), _("It has")), cohort->changes);

    GczBlock *table =
        gcz_document_add_table(document, _("Medians"), GCZ_CELLS("", _("Median"), _("Spread")));
    for (guint i = 0; i < cohort->medians->list->len; i++) {
        const GczValue *median = cohort->medians->list->pdata[i];
        g_autofree char *label = gcz_row_label(median->id);
        g_autofree char *shown = gcz_display_value(median);
        g_autofree char *spread = g_strdup_printf("%.1f%%", 100 * median->spread);
        gcz_table_add_row(table, GCZ_CELLS(label, shown, spread));
    }
}

GPtrArray *gcz_comparison_document(const GczComparison *comparison)
{
    GPtrArray *document = gcz_document_new();
    gcz_document_add(document, GCZ_BLOCK_TITLE, _("Comparison"), NULL);
    for (guint i = 0; i < comparison->groups->len; i++)
        (comparison->is_pair ? add_pair : add_cohort)(document, comparison->groups->pdata[i]);
    return document;
}
