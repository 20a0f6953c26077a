#include "write/report-document.h"

#include "judge/judge.h"
#include "model/display.h"
#include "model/outline.h"
#include "model/text.h"
#include "write/charts.h"
#include "write/check-document.h"

#include <glib/gi18n.h>
#include <math.h>

static char *numbered_name(const GczDevice *device)
{
    g_autofree char *name = gcz_device_name(device);
    return g_strdup_printf("GPU %d, %s", device->index, name);
}

static void add_title(GPtrArray *document, const GczReport *report, const GczDevice *device)
{
    g_autofree char *name =
        report->devices->len > 1 ? numbered_name(device) : gcz_device_name(device);
    gcz_document_add(document, GCZ_BLOCK_TITLE, name, NULL);

    g_autofree char *origin = gcz_report_describe_origin(report);
    gcz_document_add(document, GCZ_BLOCK_ASIDE, NULL, origin);
}

static void add_identity(GPtrArray *document, const GczReport *report, const GczDevice *device)
{
    GczBlock *facts = gcz_document_add(document, GCZ_BLOCK_FACTS, NULL, NULL);
    for (const char *const *id = gcz_identity_ids; *id != NULL; id++) {
        const GczValue *value = gcz_report_value(report, device, *id);
        g_autofree char *label = gcz_row_label(*id);
        g_autofree char *shown = gcz_display_value(value);
        if (gcz_value_is_trusted(value))
            gcz_table_add_row(facts, GCZ_CELLS(label, shown));
    }
}

static void add_verdict(GPtrArray *document, const char *name, GczVerdict verdict,
                        const char *label, const char *text)
{
    GczBlock *block = gcz_document_add(document, GCZ_BLOCK_VERDICT, name, text);
    block->style = gcz_verdict_name(verdict);
    block->label = _(label);
}

static void add_grounds(GPtrArray *document, const GczJudgement *judgement)
{
    g_autofree char *small_print = g_strjoin(" ", judgement->coverage, judgement->history, NULL);
    gcz_document_add(document, GCZ_BLOCK_ASIDE, NULL, g_strstrip(small_print));
    for (guint i = 0; i < judgement->findings->len; i++) {
        const GczFinding *finding = judgement->findings->pdata[i];
        gcz_document_add_finding(document, finding->severity, finding->title, finding->text)
            ->label = gcz_finding_label(finding);
    }
}

static void add_overview(GPtrArray *document, const GPtrArray *judgements)
{
    g_autofree char *title = g_strdup_printf(_("Report on %u GPUs"), judgements->len);
    gcz_document_add(document, GCZ_BLOCK_TITLE, title, NULL);
    for (guint i = 0; i < judgements->len; i++) {
        const GczJudgement *judgement = judgements->pdata[i];
        g_autofree char *name = numbered_name(judgement->device);
        add_verdict(document, name, judgement->verdict, gcz_verdict_label(judgement->verdict),
                    judgement->headline);
    }
}

static void add_group(GPtrArray *document, const GczOutline *outline, const GczExpected *expected,
                      GczGroup group, gboolean terse)
{
    gboolean measured = gcz_group_is_measured(group);
    gboolean any_share = FALSE;
    gboolean is_rated = FALSE;
    for (guint i = 0; i < outline->groups[group]->len; i++) {
        const GczValue *value = gcz_outline_line(outline, group, i)->value;
        any_share |= !isnan(gcz_expected_share(expected, value));
        is_rated |= value != NULL && (value->marks & GCZ_MARK_DATASHEET);
    }
    GczBlock *table =
        gcz_document_add_table(document, _(gcz_group_title(group)),
                               measured ? GCZ_CELLS("", is_rated ? _("Datasheet") : _("Measured"),
                                                    any_share ? _("Of expected") : "")
                                        : GCZ_CELLS("", ""));
    table->has_bars = measured;
    for (guint i = 0; i < outline->groups[group]->len; i++) {
        const GczLine *line = gcz_outline_line(outline, group, i);
        g_autofree char *shown = gcz_display_value(line->value);
        g_autofree char *share = gcz_display_share(gcz_expected_share(expected, line->value));
        GczTableRow *row =
            gcz_table_add_row(table, GCZ_CELLS(line->label, shown, measured ? share : NULL));
        row->help = g_strdup(line->help);
        row->details = terse || is_rated ? NULL : gcz_expected_details(expected, line->value);
        row->bars[0] = gcz_expected_share(expected, line->value);
    }
}

static void add_page(GPtrArray *document, const GczOutline *outline, const GczExpected *expected,
                     GczPage page, gboolean terse)
{
    gboolean headed = terse;
    for (GczGroup group = 0; group < GCZ_N_GROUPS; group++) {
        if (gcz_group_page(group) != page || outline->groups[group]->len == 0)
            continue;
        if (!headed)
            gcz_document_add(document, GCZ_BLOCK_HEADING, _(gcz_page_title(page)), NULL);
        headed = TRUE;
        add_group(document, outline, expected, group, terse);
    }
}

static void add_device(GPtrArray *document, const GczReport *report, const GczJudgement *judgement)
{
    const GczDevice *device = judgement->device;
    g_auto(GczOutline) outline = gcz_outline(report, device, FALSE);
    add_title(document, report, device);
    add_verdict(document, NULL, judgement->verdict, gcz_verdict_label(judgement->verdict),
                judgement->headline);
    add_grounds(document, judgement);
    add_identity(document, report, device);

    add_page(document, &outline, &judgement->expected, GCZ_PAGE_PERFORMANCE, FALSE);
    gcz_document_add_curves(document, device, _("Curves"));
    gcz_document_add_check_charts(document, device);
    static const GczPage rest[] = {GCZ_PAGE_HEALTH, GCZ_PAGE_SENSORS, GCZ_PAGE_CORE,
                                   GCZ_PAGE_MEMORY};
    for (gsize i = 0; i < G_N_ELEMENTS(rest); i++)
        add_page(document, &outline, &judgement->expected, rest[i], FALSE);
}

GPtrArray *gcz_report_document(const GczReport *report)
{
    GPtrArray *document = gcz_document_new();
    g_autoptr(GPtrArray) judgements = gcz_judge_all(report);
    if (judgements->len > 1)
        add_overview(document, judgements);
    for (guint i = 0; i < judgements->len; i++)
        add_device(document, report, judgements->pdata[i]);
    return document;
}

GPtrArray *gcz_check_document(const GczReport *report)
{
    GPtrArray *document = gcz_document_new();
    for (guint i = 0; i < report->devices->len; i++) {
        const GczDevice *device = gcz_report_device(report, i);
        g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
        g_auto(GczOutline) outline = gcz_outline(report, device, FALSE);
        add_title(document, report, device);
        add_page(document, &outline, &judgement->expected, GCZ_PAGE_HEALTH, TRUE);
        add_grounds(document, judgement);
        add_verdict(document, _("Health check"), judgement->check,
                    gcz_verdict_check_label(judgement->check),
                    _(gcz_check_meaning(judgement->check)));
    }
    gcz_document_add_node(document, report);
    return document;
}
