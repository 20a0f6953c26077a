#include "write/comparison-writers.h"

#include "judge/judge.h"
#include "model/display.h"
#include "model/text.h"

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

/* Verdicts have their place at the top. */
static GArray *without_verdicts(const GArray *changes)
{
    GArray *rest = g_array_new(FALSE, FALSE, sizeof(GczDifference));
    for (guint i = 0; i < changes->len; i++) {
        if (!g_str_equal(g_array_index(changes, GczDifference, i).id, GCZ_VERDICT_ID))
            g_array_append_val(rest, g_array_index(changes, GczDifference, i));
    }
    return rest;
}

/* The benchmarks and the health check have conditions of the same name. */
static char *label_of(const char *id)
{
    const GczRow *row = gcz_row_find(id);
    if (row != NULL && row->group == GCZ_GROUP_CHECK_CONDITIONS)
        return g_strdup_printf(_("%s (health check)"), _(row->label));
    return gcz_row_label(id);
}

/* `report`, unless it is NULL, comes first. */
static GczTableRow *add_difference(GczBlock *table, const char *report,
                                   const GczDifference *difference)
{
    g_autofree char *label = label_of(difference->id);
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
          "only one: %u."),
        counts[GCZ_OUTCOME_BETTER], counts[GCZ_OUTCOME_WORSE], counts[GCZ_OUTCOME_SAME],
        counts[GCZ_OUTCOME_LOST] + counts[GCZ_OUTCOME_GAINED]);
    gcz_document_add(document, GCZ_BLOCK_PARAGRAPH, NULL, summary);
}

static void add_pair(GPtrArray *document, const GczCohort *cohort)
{
    add_pair_summary(document, cohort);
    GczBlock *table = NULL;
    g_autoptr(GArray) changes = without_verdicts(cohort->changes);
    for (guint i = 0; i < changes->len; i++) {
        if (table == NULL)
            table =
                gcz_document_add_table(document, _("What Else Differs"), GCZ_CELLS("", "A", "B"));
        add_difference(table, NULL, &g_array_index(changes, GczDifference, i));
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
    const GczEntry *one = ((const GczDifference *)left)->entry;
    const GczEntry *other = ((const GczDifference *)right)->entry;
    int order = strcmp(one->name, other->name);
    return order != 0 ? order : one->device->index - other->device->index;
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
    for (guint e = 0; e < cohort->entries->len; e++) {
        if (((const GczEntry *)cohort->entries->pdata[e])->verdict == GCZ_VERDICT_FAULT)
            g_hash_table_add(outliers, cohort->entries->pdata[e]);
    }
    g_autofree char *summary =
        cohort->entries->len < GCZ_MIN_COHORT
            ? g_strdup_printf(_("GPUs of this model: %u, too few to tell an outlier."),
                              cohort->entries->len)
            : g_strdup_printf(_("GPUs of this model: %u. Outliers: %u."), cohort->entries->len,
                              g_hash_table_size(outliers));
    gcz_document_add(document, GCZ_BLOCK_HEADING, cohort->model, NULL);
    gcz_document_add(document, GCZ_BLOCK_PARAGRAPH, NULL, summary);
    add_by_report(document, _("Outliers"),
                  GCZ_CELLS(_("Report"), _("Row"), _("Expected"), _("Measured"), _("Ratio"), ""),
                  cohort->rows);
    g_autoptr(GArray) changes = without_verdicts(cohort->changes);
    add_by_report(document, _("What Else Differs"),
                  GCZ_CELLS(_("Report"), _("Row"), _("Most have"), _("It has")), changes);
    if (cohort->entries->len < 2 || cohort->medians->list->len == 0)
        return;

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

static void add_losses(GPtrArray *document, const GczComparison *comparison)
{
    g_autoptr(GString) gpus = g_string_new(NULL);
    for (guint i = 0; i < comparison->missing->len; i++) {
        g_autofree char *text =
            gcz_missing_describe(&g_array_index(comparison->missing, GczMissing, i));
        gcz_text_append_item(gpus, " ", text);
    }
    if (gpus->len > 0)
        gcz_document_add_finding(document, GCZ_SEVERITY_WARNING, _("Fewer GPUs than expected"),
                                 gpus->str);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < comparison->unreadable->len; i++)
        gcz_text_append_item(names, ", ", comparison->unreadable->pdata[i]);
    g_autofree char *left_out = g_strdup_printf(_("Left out: %s."), names->str);
    if (names->len > 0)
        gcz_document_add_finding(document, GCZ_SEVERITY_WARNING, _("Some files could not be read"),
                                 left_out);
}

static void add_banner(GPtrArray *document, const char *name, GczVerdict verdict, const char *text)
{
    GczBlock *block = gcz_document_add(document, GCZ_BLOCK_VERDICT, name, text);
    block->label = _(gcz_verdict_label(verdict));
    block->style = gcz_verdict_name(verdict);
}

static void add_verdict(GPtrArray *document, const GczEntry *entry)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(entry->report, entry->device);
    g_autofree char *text = judgement->check != GCZ_VERDICT_NONE
                                /* Translators: a sentence on a GPU, then Pass, Fail or the like. */
                                ? g_strdup_printf(_("%s Health check: %s."), judgement->headline,
                                                  _(gcz_verdict_check_label(judgement->check)))
                                : g_strdup(judgement->headline);
    add_banner(document, entry->label, entry->verdict, text);
}

/* The worst first. Among many GPUs, the normal ones are only counted. */
static void add_verdicts(GPtrArray *document, const GPtrArray *entries)
{
    guint normal = 0;
    for (GczVerdict verdict = GCZ_VERDICT_FAULT; verdict > GCZ_VERDICT_NONE; verdict--) {
        for (guint e = 0; e < entries->len; e++) {
            const GczEntry *entry = entries->pdata[e];
            if (entry->verdict == verdict && verdict == GCZ_VERDICT_NORMAL && entries->len > 2)
                normal++;
            else if (entry->verdict == verdict)
                add_verdict(document, entry);
        }
    }
    g_autofree char *count = g_strdup_printf(_("%u of the %u GPUs."), normal, entries->len);
    if (normal > 0)
        add_banner(document, NULL, GCZ_VERDICT_NORMAL, count);
}

GPtrArray *gcz_comparison_document(const GczComparison *comparison)
{
    GPtrArray *document = gcz_document_new();
    gcz_document_add(document, GCZ_BLOCK_TITLE, _("Comparison"), NULL);
    add_verdicts(document, comparison->entries);
    add_losses(document, comparison);
    for (guint i = 0; i < comparison->groups->len; i++) {
        const GczCohort *cohort = comparison->groups->pdata[i];
        if (comparison->is_pair && comparison->groups->len > 1)
            gcz_document_add(document, GCZ_BLOCK_HEADING,
                             ((const GczEntry *)cohort->entries->pdata[1])->label, NULL);
        (comparison->is_pair ? add_pair : add_cohort)(document, cohort);
    }
    return document;
}
