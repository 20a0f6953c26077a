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

static json_t *from_finding(const GczFinding *finding)
{
    return json_pack("{s:s, s:s, s:o, s:o}", "id", finding->id, "severity",
                     gcz_severity_name(finding->severity), "title", gcz_json_text(finding->title),
                     "text", gcz_json_text(finding->text));
}

static json_t *from_device(const GczReport *report, const GczDevice *device)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
    json_t *findings = json_array();
    for (guint i = 0; i < judgement->findings->len; i++)
        json_array_append_new(findings, from_finding(judgement->findings->pdata[i]));
    return json_pack("{s:i, s:s, s:o, s:o, s:o, s:o}", "index", device->index, "verdict",
                     gcz_verdict_name(judgement->verdict), "coverage",
                     gcz_json_text(judgement->coverage), "findings", findings, "values",
                     gcz_json_values(device->values), "curves", from_curves(device->curves));
}

static gboolean was_stored(const GczDevice *device, const GczFinding *finding)
{
    for (guint i = 0; i < device->stored_findings->len; i++) {
        const GczFinding *stored = device->stored_findings->pdata[i];
        if (g_str_equal(stored->id, finding->id) && stored->severity == finding->severity)
            return TRUE;
    }
    return FALSE;
}

/* Adds today's verdict and its grounds to what was stored, and takes nothing away. */
static void rejudge(json_t *object, const GczReport *report, const GczDevice *device)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
    json_object_set_new(object, "verdict", json_string(gcz_verdict_name(judgement->verdict)));
    if (judgement->verdict == device->stored_verdict)
        return;
    json_object_set_new(object, "stored_verdict",
                        json_string(gcz_verdict_name(device->stored_verdict)));
    for (guint i = 0; i < judgement->findings->len; i++) {
        const GczFinding *finding = judgement->findings->pdata[i];
        if ((finding->severity == GCZ_SEVERITY_NOTE && !finding->is_gap) ||
            was_stored(device, finding))
            continue;
        if (!json_is_array(json_object_get(object, "findings")))
            json_object_set_new(object, "findings", json_array());
        json_array_append_new(json_object_get(object, "findings"), from_finding(finding));
    }
}

static const GczDevice *find_device(const GczReport *report, const json_t *object)
{
    for (guint i = 0; i < report->devices->len; i++) {
        if (gcz_report_device(report, i)->index ==
            json_number_value(json_object_get(object, "index")))
            return gcz_report_device(report, i);
    }
    return NULL;
}

static void dump_stored(const GczReport *report, GString *out)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(report->stored, &size);
    json_t *before = json_loadb(text, size, 0, NULL);
    json_t *root = json_deep_copy(before);
    json_t *devices = json_object_get(root, "devices");
    gboolean whole = json_array_size(devices) == report->devices->len;
    for (size_t i = json_array_size(devices); i-- > 0;) {
        json_t *object = json_array_get(devices, i);
        const GczDevice *device =
            whole ? gcz_report_device(report, i) : find_device(report, object);
        if (device != NULL)
            rejudge(object, report, device);
        else
            json_array_remove(devices, i);
    }
    if (json_equal(before, root)) {
        g_string_append_c(g_string_append_len(out, text, (gssize)size), '\n');
        json_decref(root);
    } else {
        gcz_json_dump(root, JSON_INDENT(1), out);
    }
    json_decref(before);
}

void gcz_report_to_json(const GczReport *report, GString *out)
{
    if (report->stored != NULL) {
        dump_stored(report, out);
        return;
    }
    json_t *devices = json_array();
    for (guint i = 0; i < report->devices->len; i++)
        json_array_append_new(devices, from_device(report, gcz_report_device(report, i)));
    gcz_json_dump(json_pack("{s:i, s:s*, s:o, s:o}", "format_version", GCZ_FORMAT_VERSION,
                            "generated", report->generated, "system",
                            gcz_json_values(report->system), "devices", devices),
                  JSON_INDENT(1), out);
}
