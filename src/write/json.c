/* JSON, the stored format; data/gcudaz-report.schema.json describes it. */
#include "write/writers.h"

#include "judge/judge.h"
#include "model/json-keys.h"
#include "write/json-values.h"

#include <math.h>

static json_t *from_series(const GczSeries *series)
{
    json_t *xs = json_array();
    json_t *ys = json_array();
    for (guint i = 0; i < series->points->len; i++) {
        GczPoint point = gcz_series_point(series, i);
        json_array_append_new(xs, gcz_json_number(point.x));
        json_array_append_new(ys, isnan(point.y) ? json_null() : gcz_json_number(point.y));
    }
    return json_pack("{s:o*, s:o, s:o}", "unit", gcz_json_unit(series->unit), "x", xs, "y", ys);
}

static json_t *from_curves(const GPtrArray *curves)
{
    json_t *object = json_object();
    for (guint i = 0; i < curves->len; i++) {
        const GczCurve *curve = curves->pdata[i];
        json_t *all = json_object();
        for (guint s = 0; s < curve->series->len; s++) {
            const GczSeries *series = curve->series->pdata[s];
            json_object_set_new(all, series->id, from_series(series));
        }
        json_object_set_new(object, curve->id,
                            json_pack("{s:s, s:o*, s:o*, s:o}", "state",
                                      curve->failed ? "failed" : "ok", "reason",
                                      gcz_json_text(curve->reason), "x_unit",
                                      gcz_json_unit(curve->x_unit), "series", all));
    }
    return object;
}

static json_t *from_findings(const GPtrArray *findings)
{
    json_t *array = json_array();
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        json_array_append_new(array, json_pack("{s:s, s:s, s:s, s:s}", "id", finding->id,
                                               "severity", gcz_severity_name(finding->severity),
                                               "title", finding->title, "text", finding->text));
    }
    return array;
}

static gboolean has_device(const GczReport *report, json_int_t index)
{
    for (guint i = 0; i < report->devices->len; i++) {
        if (gcz_report_device(report, i)->index == index)
            return TRUE;
    }
    return FALSE;
}

static void dump_stored(const GczReport *report, GString *out)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(report->stored, &size);
    json_t *root = json_loadb(text, size, 0, NULL);
    json_t *devices = json_object_get(root, "devices");
    if (json_array_size(devices) == report->devices->len) {
        g_string_append_c(g_string_append_len(out, text, (gssize)size), '\n');
        json_decref(root);
        return;
    }
    for (size_t i = json_array_size(devices); i-- > 0;) {
        if (!has_device(report,
                        json_integer_value(json_object_get(json_array_get(devices, i), "index"))))
            json_array_remove(devices, i);
    }
    gcz_json_dump(root, JSON_INDENT(1), out);
}

void gcz_report_to_json(const GczReport *report, GString *out)
{
    if (report->stored != NULL) {
        dump_stored(report, out);
        return;
    }
    json_t *devices = json_array();
    for (guint i = 0; i < report->devices->len; i++) {
        const GczDevice *device = gcz_report_device(report, i);
        g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
        json_array_append_new(devices,
                              json_pack("{s:i, s:s, s:o, s:o, s:o}", "index", device->index,
                                        "verdict", gcz_verdict_name(judgement->verdict), "findings",
                                        from_findings(judgement->findings), "values",
                                        gcz_json_values(device->values), "curves",
                                        from_curves(device->curves)));
    }
    gcz_json_dump(json_pack("{s:i, s:s*, s:o, s:o}", "format_version", GCZ_FORMAT_VERSION,
                            "generated", report->generated, "system",
                            gcz_json_values(report->system), "devices", devices),
                  JSON_INDENT(1), out);
}
