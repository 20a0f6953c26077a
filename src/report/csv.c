/* CSV: one record for each value, finding and point, with numbers in base units. */
#include "report/writers.h"

#include "health/findings.h"
#include "model/text.h"
#include "report/json-keys.h"
#include "report/outline.h"

#include <math.h>

/* Each cell is followed by a comma; end_record() turns the last into a line break. */
static void put_text(GString *out, const char *text)
{
    g_autofree char *clean = g_strstrip(gcz_text_clean(text != NULL ? text : ""));
    g_autoptr(GString) cell = g_string_new(clean);
    /* A spreadsheet would run these as formulas. */
    if (*clean != '\0' && strchr("=+-@", *clean) != NULL)
        g_string_prepend_c(cell, '\'');
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, strpbrk(clean, "\",;") != NULL ? "\"%s\"," : "%s,", cell->str);
}

static void put_number(GString *out, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (isfinite(number))
        g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.15g", number));
    g_string_append_c(out, ',');
}

static void end_record(GString *out)
{
    out->str[out->len - 1] = '\n';
}

static void put_content(GString *out, const GczValue *value)
{
    if (value == NULL || value->state != GCZ_STATE_OK) {
        put_text(out, NULL);
    } else if (value->kind == GCZ_KIND_NUMBER) {
        put_number(out, value->number);
    } else if (value->kind == GCZ_KIND_BOOLEAN) {
        put_text(out, value->number != 0 ? "true" : "false");
    } else if (value->kind == GCZ_KIND_TEXT) {
        put_text(out, value->text);
    } else {
        for (guint i = 0; i < value->n_sizes; i++)
            g_string_append_printf(out, "%s%.0f", i > 0 ? " x " : "", value->sizes[i]);
        g_string_append_c(out, ',');
    }
}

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
    put_number(out, device);
    put_text(out, value->id);
    put_text(out, label);
    put_text(out, gcz_state_name(value->state));
    put_content(out, value);
    put_text(out, gcz_unit_name(value->unit));
    const double numbers[] = {x, value->peak, value->spread, value->samples, value->clock_hz};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        put_number(out, numbers[i]);
    put_text(out, marks->str);
    put_text(out, value->reason);
    end_record(out);
}

static void put_findings(GString *out, const GczDevice *device)
{
    g_autoptr(GPtrArray) findings = gcz_findings_for(device);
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
        put_findings(out, device);
        for (guint c = 0; c < device->curves->len; c++)
            put_curve(out, device, device->curves->pdata[c]);
    }
}

static void put_differences(GString *out, const GczCohort *cohort, const GArray *differences)
{
    for (guint i = 0; i < differences->len; i++) {
        const GczDifference *difference = &g_array_index(differences, GczDifference, i);
        const GczValue *known =
            difference->value != NULL ? difference->value : difference->baseline;
        put_text(out, cohort->model);
        put_text(out, difference->entry->label);
        put_text(out, difference->id);
        put_content(out, difference->baseline);
        put_content(out, difference->value);
        put_text(out, gcz_unit_name(known->unit));
        put_number(out, difference->ratio);
        put_number(out, difference->noise);
        put_text(out, gcz_outcome_name(difference->outcome));
        put_text(out, difference->caveat);
        end_record(out);
    }
}

void gcz_comparison_to_csv(const GczComparison *comparison, GString *out)
{
    g_string_append(out, "model,report,id,baseline,value,unit,ratio,noise,outcome,caveat\n");
    for (guint i = 0; i < comparison->groups->len; i++) {
        const GczCohort *cohort = comparison->groups->pdata[i];
        put_differences(out, cohort, cohort->rows);
        put_differences(out, cohort, cohort->changes);
    }
}

char *gcz_log_time(gint64 wall_time)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(wall_time / G_USEC_PER_SEC);
    g_autofree char *format =
        g_strdup_printf("%%FT%%T.%03d%%:z", (int)(wall_time % G_USEC_PER_SEC / 1000));
    return g_date_time_format(time, format);
}

void gcz_log_csv_header(const char *const *ids, GString *out)
{
    g_string_append(out, "time,device,");
    for (; *ids != NULL; ids++)
        put_text(out, *ids);
    end_record(out);
}

void gcz_log_csv_line(const char *const *ids, gint64 wall_time, int device, const GczValues *values,
                      GString *out)
{
    g_autofree char *time = gcz_log_time(wall_time);
    put_text(out, time);
    put_number(out, device);
    for (; *ids != NULL; ids++) {
        const GczValue *value = gcz_values_get(values, *ids);
        put_content(out, gcz_value_is_trusted(value) ? value : NULL);
    }
    end_record(out);
}
