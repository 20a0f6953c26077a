/* Reads our JSON. Members and ids that this version does not know are no error. */
#include "read/readers.h"

#include "model/finding.h"
#include "model/json-keys.h"
#include "model/text.h"
#include "read/limits.h"

#include <glib/gi18n.h>
#include <jansson.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static gboolean invalid(GError **error, const char *where)
{
    return gcz_bad_report(
        error, _("Its JSON is not a valid report: “%.80s” is missing or malformed."), where);
}

/* Holds the members of `object` to `most`, and their names to the length of an id. */
static gboolean members_within(json_t *object, guint most, const char *what, GError **error)
{
    gsize longest = 0;
    for (void *at = json_object_iter(object); at != NULL; at = json_object_iter_next(object, at))
        longest = MAX(longest, strlen(json_object_iter_key(at)));
    return gcz_within_limit(json_object_size(object), most, what, error) &&
           gcz_within_limit(longest, GCZ_MAX_ID_BYTES, N_("An id is longer than %u bytes."), error);
}

static const char *string_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double number_or_nan(const json_t *json)
{
    return json_is_number(json) ? json_number_value(json) : NAN;
}

/* GCZ_N_UNITS for a unit that this version does not know. */
static GczUnit unit_named(const char *name)
{
    GczUnit unit = GCZ_UNIT_NONE;
    while (name != NULL && unit < GCZ_N_UNITS && !g_str_equal(gcz_unit_name(unit), name))
        unit++;
    return unit;
}

static gboolean read_sizes(GczValue *value, const json_t *content)
{
    if (json_array_size(content) == 0 || json_array_size(content) > GCZ_MAX_SIZES)
        return FALSE;
    for (value->n_sizes = 0; value->n_sizes < json_array_size(content); value->n_sizes++) {
        value->sizes[value->n_sizes] = number_or_nan(json_array_get(content, value->n_sizes));
        if (isnan(value->sizes[value->n_sizes]))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_content(GczValue *value, const json_t *object)
{
    const json_t *content = json_object_get(object, "value");
    const char *unit_name = string_in(object, "unit");
    GczUnit unit = unit_named(unit_name);
    const GczRow *row = gcz_row_find(value->id);
    /* A known figure in another unit, or as text, would be misread. */
    if (content == NULL ||
        (row != NULL && (unit != row->unit || (unit != GCZ_UNIT_NONE && !json_is_number(content)))))
        return FALSE;

    if (json_is_number(content) && unit < GCZ_N_UNITS) {
        value->number = json_number_value(content);
        value->unit = unit;
    } else if (json_is_boolean(content)) {
        value->kind = GCZ_KIND_BOOLEAN;
        value->number = json_is_true(content);
    } else if (json_is_string(content)) {
        value->kind = GCZ_KIND_TEXT;
        value->text = g_strdup(json_string_value(content));
    } else if (read_sizes(value, content)) {
        value->kind = GCZ_KIND_SIZES;
    } else {
        char *written =
            json_dumps(content, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15));
        value->kind = GCZ_KIND_TEXT;
        value->text = g_strjoin(" ", written, unit_name, NULL);
        free(written);
    }
    return TRUE;
}

static GczValue *read_value(const char *id, const json_t *object)
{
    GczState state = gcz_state_named(string_in(object, "state"));
    g_autoptr(GczValue) value = gcz_value_new(id, GCZ_UNIT_NONE, state, NULL);
    if (state == GCZ_N_STATES || (state == GCZ_STATE_OK && !read_content(value, object)))
        return NULL;
    for (const GczJsonKey *key = gcz_json_numbers; key->key != NULL; key++)
        G_STRUCT_MEMBER(double, value, key->offset) =
            number_or_nan(json_object_get(object, key->key));
    for (const GczJsonKey *key = gcz_json_strings; key->key != NULL; key++)
        G_STRUCT_MEMBER(char *, value, key->offset) = g_strdup(string_in(object, key->key));
    for (const GczJsonKey *key = gcz_json_marks; key->key != NULL; key++)
        value->marks |= json_is_true(json_object_get(object, key->key)) ? key->offset : 0;
    const json_t *tags = json_object_get(object, "tags");
    for (size_t i = 0; i < json_array_size(tags); i++)
        value->tags |= gcz_tag_named(json_string_value(json_array_get(tags, i)));
    return g_steal_pointer(&value);
}

static gboolean read_values(GczValues *values, const json_t *parent, const char *key,
                            GError **error)
{
    json_t *object = json_object_get(parent, key);
    if (!json_is_object(object))
        return invalid(error, key);
    if (!members_within(object, GCZ_MAX_VALUES, N_("A GPU or its system has more than %u values."),
                        error))
        return FALSE;
    const char *id = NULL;
    json_t *member = NULL;
    json_object_foreach(object, id, member)
    {
        GczValue *value = read_value(id, member);
        if (value == NULL)
            return invalid(error, id);
        gcz_values_set(values, value);
    }
    return TRUE;
}

static gboolean read_series(GczCurve *curve, const char *id, const json_t *object)
{
    const json_t *xs = json_object_get(object, "x");
    const json_t *ys = json_object_get(object, "y");
    if (!json_is_array(xs) || json_array_size(xs) != json_array_size(ys))
        return FALSE;
    g_autofree char *clean = gcz_text_clean(id);
    GczSeries *series =
        gcz_curve_add_series(curve, clean, unit_named(string_in(object, "unit")) % GCZ_N_UNITS);
    for (size_t i = 0; i < json_array_size(xs); i++) {
        if (!json_is_number(json_array_get(xs, i)))
            return FALSE;
        gcz_series_append(series, json_number_value(json_array_get(xs, i)),
                          number_or_nan(json_array_get(ys, i)));
    }
    return TRUE;
}

static gboolean read_curve(GczDevice *device, const char *id, const json_t *object)
{
    GczCurve *curve = gcz_curve_new(id, unit_named(string_in(object, "x_unit")) % GCZ_N_UNITS);
    gcz_device_set_curve(device, curve);
    curve->reason = g_strdup(string_in(object, "reason"));
    curve->failed = g_strcmp0(string_in(object, "state"), "failed") == 0;
    json_t *all = json_object_get(object, "series");
    const char *series_id = NULL;
    json_t *series = NULL;
    json_object_foreach(all, series_id, series)
    {
        if (!read_series(curve, series_id, series))
            return FALSE;
    }
    return json_is_object(all);
}

static gboolean curves_within_limits(json_t *curves, GError **error)
{
    const char *const many_series = N_("A GPU's curves have more than %u series.");
    gsize series = 0;
    gsize points = 0;
    for (void *curve = json_object_iter(curves); curve != NULL;
         curve = json_object_iter_next(curves, curve)) {
        json_t *all = json_object_get(json_object_iter_value(curve), "series");
        if (!members_within(all, GCZ_MAX_STORED_SERIES, many_series, error))
            return FALSE;
        series += json_object_size(all);
        for (void *one = json_object_iter(all); one != NULL; one = json_object_iter_next(all, one))
            points += json_array_size(json_object_get(json_object_iter_value(one), "x"));
    }
    return members_within(curves, GCZ_MAX_CURVES, N_("A GPU has more than %u curves."), error) &&
           gcz_within_limit(series, GCZ_MAX_STORED_SERIES, many_series, error) &&
           gcz_within_limit(points, GCZ_MAX_POINTS, N_("A GPU's curves have more than %u points."),
                            error);
}

static gboolean read_finding(GPtrArray *findings, const json_t *object)
{
    GczSeverity severity = GCZ_SEVERITY_NOTE;
    while (severity < GCZ_N_SEVERITIES &&
           g_strcmp0(gcz_severity_name(severity), string_in(object, "severity")) != 0)
        severity++;
    if (severity == GCZ_N_SEVERITIES || string_in(object, "id") == NULL ||
        string_in(object, "title") == NULL || string_in(object, "text") == NULL)
        return FALSE;
    g_autofree char *title = gcz_text_clean(string_in(object, "title"));
    g_autofree char *text = gcz_text_clean(string_in(object, "text"));
    gcz_findings_add(findings, string_in(object, "id"), severity, title, text);
    return TRUE;
}

static gboolean read_device(GczReport *report, const json_t *object, GError **error)
{
    double index = number_or_nan(json_object_get(object, "index"));
    if (index != floor(index) || index < 0 || index > G_MAXINT)
        return invalid(error, "index");
    GczDevice *device = gcz_report_add_device(report, (int)index);
    json_t *curves = json_object_get(object, "curves");
    const json_t *findings = json_object_get(object, "findings");
    if (!read_values(device->values, object, "values", error) ||
        !curves_within_limits(curves, error) ||
        !gcz_within_limit(json_array_size(findings), GCZ_MAX_FINDINGS,
                          N_("A GPU has more than %u findings."), error))
        return FALSE;

    const char *id = NULL;
    json_t *member = NULL;
    json_object_foreach(curves, id, member)
    {
        if (!read_curve(device, id, member))
            return invalid(error, id);
    }
    device->stored_verdict = gcz_verdict_named(string_in(
        object, json_object_get(object, "stored_verdict") != NULL ? "stored_verdict" : "verdict"));
    device->stored_findings = gcz_findings_new();
    for (size_t i = 0; i < json_array_size(findings); i++) {
        if (!read_finding(device->stored_findings, json_array_get(findings, i)))
            return invalid(error, "findings");
    }
    return TRUE;
}

static gboolean read_report(GczReport *report, const json_t *root, GError **error)
{
    double version = number_or_nan(json_object_get(root, "format_version"));
    if (version > GCZ_FORMAT_VERSION)
        return gcz_bad_report(error,
                              _("It has format version %g, and this gcudaz reads only up to %d. "
                                "Open it with a newer gcudaz."),
                              version, GCZ_FORMAT_VERSION);
    if (version != GCZ_FORMAT_VERSION)
        return invalid(error, "format_version");
    report->generated = g_strdup(string_in(root, "generated"));
    const json_t *devices = json_object_get(root, "devices");
    if (json_array_size(devices) == 0)
        return invalid(error, "devices");
    if (!gcz_within_limit(json_array_size(devices), GCZ_MAX_GPUS_IN_REPORT,
                          N_("A report has more than %u GPUs."), error))
        return FALSE;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        if (!read_device(report, json_array_get(devices, i), error))
            return FALSE;
    }
    return read_values(report->system, root, "system", error);
}

/* The next brace that is followed by a quoted name. Text around a pasted report may have others. */
static const char *next_object(const char *text)
{
    const char *brace = strchr(text, '{');
    while (brace != NULL && brace[1 + strspn(brace + 1, " \t\r\n")] != '"')
        brace = strchr(brace + 1, '{');
    return brace;
}

static int lines_before(const char *text, const char *position)
{
    int lines = 0;
    for (; text < position; text++)
        lines += *text == '\n';
    return lines;
}

gboolean gcz_read_json(const char *text, GPtrArray *reports, GError **error)
{
    const char *end = text + strlen(text);
    for (const char *at = next_object(text); at != NULL; at = next_object(at)) {
        json_error_t problem;
        g_autoptr(json_t) root = json_loadb(
            at, (size_t)(end - at), JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &problem);
        if (root == NULL && at + problem.position >= end)
            return gcz_bad_report(error, "%s", _("Its JSON is cut short."));
        if (root == NULL)
            return gcz_bad_report(error, _("Its JSON is broken at line %d: %s."),
                                  lines_before(text, at) + problem.line, problem.text);
        GczReport *report = gcz_report_new();
        g_ptr_array_add(reports, report);
        if (!read_report(report, root, error) || !gcz_reports_within_limits(reports, error))
            return FALSE;
        report->stored = g_bytes_new(at, (gsize)problem.position);
        at += problem.position;
    }
    return TRUE;
}
