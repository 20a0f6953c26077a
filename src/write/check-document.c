#include "write/check-document.h"

#include "judge/judge.h"
#include "model/check.h"
#include "model/display.h"
#include "write/charts.h"
#include "write/document.h"

#include <glib/gi18n.h>
#include <math.h>

void gcz_document_add_check_charts(GPtrArray *document, const GczDevice *device)
{
    static const char *const ids[] = {GCZ_SM_MAP_ID, GCZ_MEMORY_MAP_ID, GCZ_TIMELINE_ID};
    if (gcz_device_curve(device, GCZ_SM_MAP_ID) != NULL)
        gcz_document_add(document, GCZ_BLOCK_HEADING, _("The Check at a Glance"), NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        const GczCurve *curve = gcz_device_curve(device, ids[i]);
        if (curve != NULL)
            gcz_document_add_curve(document, curve, device);
    }
}

static char *figure(const GczDevice *device, const char *id)
{
    const GczValue *value = gcz_values_get(device->values, id);
    if (value != NULL && value->state == GCZ_STATE_FAILED)
        return gcz_display_value(value);
    return value != NULL && value->state == GCZ_STATE_OK
               ? gcz_format_number(value->number, value->unit, 3)
               : g_strdup("–");
}

static char *numbered(const GczDevice *device)
{
    return g_strdup_printf("GPU %d", device->index);
}

static void add_line(GczBlock *table, const GczJudgement *judgement)
{
    const GczDevice *device = judgement->device;
    g_autofree char *name = gcz_device_name(device);
    g_autofree char *label = g_strdup_printf("%d  %s", device->index, name);
    g_autofree char *heat = figure(device, GCZ_ID(health, temperature));
    g_autofree char *power = figure(device, GCZ_ID(health, power));
    gboolean tensor = gcz_values_get(device->values, GCZ_ID(health, tensor_sustained)) != NULL;
    g_autofree char *rate = figure(device, tensor ? GCZ_ID(health, tensor_sustained)
                                                  : GCZ_ID(health, arithmetic_sustained));
    GczVerdict verdict = MAX(judgement->check, judgement->verdict);
    gcz_table_add_row(table,
                      GCZ_CELLS(label, heat, power, rate, _(gcz_verdict_check_label(verdict))));
}

static void add_peer_matrix(GPtrArray *document, const GczReport *report)
{
    guint count = report->devices->len;
    g_auto(GStrv) columns = g_new0(char *, count + 2);
    columns[0] = g_strdup(_("From \\ to"));
    for (guint to = 0; to < count; to++)
        columns[to + 1] = numbered(gcz_report_device(report, to));
    /* The unit stands in the title, so that eight GPUs fit a terminal. */
    const double scale = gcz_unit_scale(10e9, GCZ_UNIT_BYTE_RATE);
    g_autofree char *one = gcz_format_number(scale, GCZ_UNIT_BYTE_RATE, GCZ_EXACT_DIGITS);
    g_autofree char *title =
        g_strdup_printf("%s (%s)", _("Copies between GPUs"), g_strchug(one + strlen("1")));
    GczBlock *table = gcz_document_add_table(document, title, (const char *const *)columns);
    for (guint from = 0; from < count; from++) {
        const GczDevice *device = gcz_report_device(report, from);
        g_auto(GStrv) cells = g_new0(char *, count + 2);
        cells[0] = numbered(device);
        for (guint to = 0; to < count; to++) {
            g_autofree char *id =
                g_strdup_printf("%s%d", gcz_peer_row.id, gcz_report_device(report, to)->index);
            double rate = gcz_values_number(device->values, id);
            cells[to + 1] =
                isnan(rate) ? figure(device, id) : g_strdup_printf("%.1f", rate / scale);
        }
        gcz_table_add_row(table, (const char *const *)cells);
    }
}

void gcz_document_add_node(GPtrArray *document, const GczReport *report)
{
    if (report->devices->len < 2)
        return;
    gcz_document_add(document, GCZ_BLOCK_TITLE, _("All GPUs"), NULL);
    GczBlock *table = gcz_document_add_table(
        document, NULL, GCZ_CELLS("GPU", _("Hottest"), _("Power"), _("Sustained"), _("Verdict")));
    GczVerdict worst = GCZ_VERDICT_NONE;
    guint passed = 0;
    for (guint i = 0; i < report->devices->len; i++) {
        g_autoptr(GczJudgement) judgement = gcz_judge(report, gcz_report_device(report, i));
        add_line(table, judgement);
        GczVerdict verdict = MAX(judgement->check, judgement->verdict);
        worst = MAX(worst, verdict);
        passed += verdict == GCZ_VERDICT_NORMAL;
    }
    add_peer_matrix(document, report);
    g_autofree char *text =
        g_strdup_printf(_("Verdict for all: %s. GPUs that passed: %u of %u."),
                        _(gcz_verdict_check_label(worst)), passed, report->devices->len);
    gcz_document_add(document, GCZ_BLOCK_PARAGRAPH, NULL, text);
}
