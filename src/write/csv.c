/* CSV: one record for each value, finding and point, with numbers in base units. */
#include "write/writers.h"

#include "judge/judge.h"
#include "model/json-keys.h"
#include "model/outline.h"
#include "model/text.h"
#include "write/csv-cells.h"

#include <math.h>

#define REPORT_COLUMNS                                                                             \
    "device,id,label,state,value,unit,x,peak,spread,samples,clock_hz,marks,reason\n"

static void put_value_record(GString *out, int device, const char *label, const GczValue *value,
                             double x)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    for (const GczJsonKey *key = gcz_json_marks; key->key != NULL; key++) {
        if (value->marks & key->offset)
            gcz_text_append_item(marks, " ", key->key);
    }
    gcz_csv_number(out, device);
    gcz_csv_text(out, value->id);
    gcz_csv_text(out, label);
    gcz_csv_text(out, gcz_state_name(value->state));
    gcz_csv_content(out, value);
    gcz_csv_text(out, gcz_unit_name(value->unit));
    const double numbers[] = {x, value->peak, value->spread, value->samples, value->clock_hz};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        gcz_csv_number(out, numbers[i]);
    gcz_csv_text(out, marks->str);
    gcz_csv_text(out, value->reason);
    gcz_csv_end(out);
}

static void put_findings(GString *out, const GczReport *report, const GczDevice *device)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
    const GPtrArray *findings = judgement->findings;
    g_autoptr(GczValue) verdict =
        gcz_value_new_text(&(GczRow){"verdict"}, gcz_verdict_name(judgement->verdict));
    verdict->reason =
        g_strjoin(" ", judgement->headline, judgement->coverage, judgement->history, NULL);
    put_value_record(out, device->index, "Verdict", verdict, NAN);
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        g_autofree char *id = g_strconcat("finding.", finding->id, NULL);
        g_autoptr(GczValue) value =
            gcz_value_new_text(&(GczRow){id}, gcz_severity_name(finding->severity));
        value->reason = g_strdup(finding->text);
        put_value_record(out, device->index, finding->title, value, NAN);
    }
}

static void put_curve(GString *out, const GczDevice *device, const GczCurve *curve)
{
    for (guint s = 0; s < curve->series->len; s++) {
        const GczSeries *series = curve->series->pdata[s];
        g_autofree char *id = g_strjoin(".", "curve", curve->id, series->id, NULL);
        g_autoptr(GczValue) value = gcz_value_new(id, series->unit, GCZ_STATE_OK, NULL);
        for (guint p = 0; p < series->points->len; p++) {
            value->number = gcz_series_point(series, p).y;
            if (!isnan(value->number))
                put_value_record(out, device->index, NULL, value, gcz_series_point(series, p).x);
        }
    }
}

void gcz_report_to_csv(const GczReport *report, GString *out)
{
    g_string_append(out, REPORT_COLUMNS);
    for (guint d = 0; d < report->devices->len; d++) {
        const GczDevice *device = gcz_report_device(report, d);
        g_auto(GczOutline) outline = gcz_outline(report, device, FALSE);
        for (GczGroup group = 0; group < GCZ_N_GROUPS; group++) {
            for (guint i = 0; i < outline.groups[group]->len; i++) {
                const GczLine *line = gcz_outline_line(&outline, group, i);
                put_value_record(out, device->index, line->label, line->value, NAN);
            }
        }
        put_findings(out, report, device);
        for (guint c = 0; c < device->curves->len; c++)
            put_curve(out, device, device->curves->pdata[c]);
    }
}
