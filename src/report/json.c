/* JSON, the stored format; data/gcudaz-report.schema.json describes it. */
#include "report/writers.h"

#include "health/findings.h"
#include "report/json-keys.h"

#include <jansson.h>
#include <math.h>

const GczJsonKey gcz_json_numbers[] = {
    {"peak", offsetof(GczValue, peak)},
    {"spread", offsetof(GczValue, spread)},
    {"samples", offsetof(GczValue, samples)},
    {"clock_hz", offsetof(GczValue, clock_hz)},
    {"buffer_bytes", offsetof(GczValue, buffer_bytes)},
    {NULL},
};

const GczJsonKey gcz_json_strings[] = {
    {"instruction", offsetof(GczValue, instruction)},
    {"operands", offsetof(GczValue, operands)},
    {"reason", offsetof(GczValue, reason)},
    {NULL},
};

const GczJsonKey gcz_json_marks[] = {
    {"disturbed", GCZ_MARK_DISTURBED},
    {"sustained", GCZ_MARK_SUSTAINED},
    {"suspect", GCZ_MARK_SUSPECT},
    {NULL},
};

/* NULL for NAN. Setting a member to NULL leaves it out. */
static json_t *from_number(double number)
{
    if (!isfinite(number))
        return NULL;
    return number == trunc(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

static json_t *from_text(const char *text)
{
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    return json_string(valid);
}

static json_t *from_content(const GczValue *value)
{
    if (value->state != GCZ_STATE_OK)
        return NULL;
    if (value->kind == GCZ_KIND_BOOLEAN)
        return json_boolean(value->number != 0);
    if (value->kind == GCZ_KIND_TEXT)
        return from_text(value->text);
    if (value->kind == GCZ_KIND_NUMBER)
        return from_number(value->number);
    json_t *sizes = json_array();
    for (guint i = 0; i < value->n_sizes; i++)
        json_array_append_new(sizes, from_number(value->sizes[i]));
    return sizes;
}

static json_t *from_unit(GczUnit unit)
{
    return unit != GCZ_UNIT_NONE ? json_string(gcz_unit_name(unit)) : NULL;
}

static json_t *from_value(const GczValue *value)
{
    json_t *object = json_pack("{s:s, s:o*, s:o*}", "state", gcz_state_name(value->state), "value",
                               from_content(value), "unit",
                               value->state == GCZ_STATE_OK ? from_unit(value->unit) : NULL);
    for (const GczJsonKey *key = gcz_json_numbers; key->key != NULL; key++)
        json_object_set_new(object, key->key,
                            from_number(G_STRUCT_MEMBER(double, value, key->offset)));
    for (const GczJsonKey *key = gcz_json_strings; key->key != NULL; key++)
        json_object_set_new(object, key->key,
                            from_text(G_STRUCT_MEMBER(char *, value, key->offset)));
    for (const GczJsonKey *key = gcz_json_marks; key->key != NULL; key++)
        json_object_set_new(object, key->key, value->marks & key->offset ? json_true() : NULL);
    return object;
}

static json_t *from_values(const GczValues *values)
{
    json_t *object = json_object();
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        json_object_set_new(object, value->id, from_value(value));
    }
    return object;
}

static json_t *from_series(const GczSeries *series)
{
    json_t *xs = json_array();
    json_t *ys = json_array();
    for (guint i = 0; i < series->points->len; i++) {
        GczPoint point = gcz_series_point(series, i);
        json_array_append_new(xs, from_number(point.x));
        json_array_append_new(ys, isnan(point.y) ? json_null() : from_number(point.y));
    }
    return json_pack("{s:o*, s:o, s:o}", "unit", from_unit(series->unit), "x", xs, "y", ys);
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
        json_object_set_new(
            object, curve->id,
            json_pack("{s:s, s:o*, s:o*, s:o}", "state", curve->failed ? "failed" : "ok", "reason",
                      from_text(curve->reason), "x_unit", from_unit(curve->x_unit), "series", all));
    }
    return object;
}

static json_t *from_findings(const GczDevice *device)
{
    g_autoptr(GPtrArray) findings = gcz_findings_for(device);
    json_t *array = json_array();
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        json_array_append_new(array, json_pack("{s:s, s:s, s:s, s:s}", "id", finding->id,
                                               "severity", gcz_severity_name(finding->severity),
                                               "title", finding->title, "text", finding->text));
    }
    return array;
}

/* Takes `root`. */
static void dump(json_t *root, size_t flags, GString *out)
{
    char *text = json_dumps(root, flags);
    g_string_append_c(g_string_append(out, text), '\n');
    free(text);
    json_decref(root);
}

/* For output that is not read back. Reports get all 17 digits, so that they lose nothing. */
#define DIGITS JSON_REAL_PRECISION(15)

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
    dump(root, JSON_INDENT(1), out);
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
        json_array_append_new(devices, json_pack("{s:i, s:o, s:o, s:o}", "index", device->index,
                                                 "findings", from_findings(device), "values",
                                                 from_values(device->values), "curves",
                                                 from_curves(device->curves)));
    }
    dump(json_pack("{s:i, s:s*, s:o, s:o}", "format_version", GCZ_FORMAT_VERSION, "generated",
                   report->generated, "system", from_values(report->system), "devices", devices),
         JSON_INDENT(1), out);
}

static json_t *from_difference(const GczDifference *difference)
{
    const GczValue *known = difference->value != NULL ? difference->value : difference->baseline;
    return json_pack(
        "{s:s, s:o, s:o*, s:o*, s:o*, s:o*, s:o*, s:s, s:s*}", "id", difference->id, "report",
        from_text(difference->entry->label), "unit", from_unit(known->unit), "baseline",
        difference->baseline != NULL ? from_content(difference->baseline) : NULL, "value",
        difference->value != NULL ? from_content(difference->value) : NULL, "ratio",
        from_number(difference->ratio), "noise", from_number(difference->noise), "outcome",
        gcz_outcome_name(difference->outcome), "caveat", difference->caveat);
}

static json_t *from_differences(const GArray *differences)
{
    json_t *array = json_array();
    for (guint i = 0; i < differences->len; i++)
        json_array_append_new(array,
                              from_difference(&g_array_index(differences, GczDifference, i)));
    return array;
}

void gcz_comparison_to_json(const GczComparison *comparison, GString *out)
{
    json_t *groups = json_array();
    for (guint i = 0; i < comparison->groups->len; i++) {
        const GczCohort *cohort = comparison->groups->pdata[i];
        json_t *reports = json_array();
        for (guint e = 0; e < cohort->entries->len; e++)
            json_array_append_new(reports,
                                  from_text(((const GczEntry *)cohort->entries->pdata[e])->label));
        json_array_append_new(
            groups,
            json_pack("{s:s, s:o, s:o*, s:o, s:o}", "model", cohort->model, "reports", reports,
                      "medians", cohort->medians != NULL ? from_values(cohort->medians) : NULL,
                      "rows", from_differences(cohort->rows), "changes",
                      from_differences(cohort->changes)));
    }
    dump(json_pack("{s:i, s:s, s:o}", "comparison_version", 1, "kind",
                   comparison->is_pair ? "pair" : "fleet", "groups", groups),
         JSON_INDENT(1) | DIGITS, out);
}

void gcz_log_json_line(const char *const *ids, gint64 wall_time, int device,
                       const GczValues *values, GString *out)
{
    g_autofree char *time = gcz_log_time(wall_time);
    json_t *line = json_pack("{s:s, s:i}", "time", time, "device", device);
    for (; *ids != NULL; ids++) {
        const GczValue *value = gcz_values_get(values, *ids);
        json_object_set_new(line, *ids,
                            gcz_value_is_trusted(value) ? from_content(value) : json_null());
    }
    dump(line, JSON_COMPACT | DIGITS, out);
}
