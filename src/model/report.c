#include "model/report.h"

#include "model/text.h"

#include <glib/gi18n.h>

static void free_device(gpointer data)
{
    GczDevice *device = data;
    gcz_values_free(device->values);
    g_ptr_array_unref(device->curves);
    g_clear_pointer(&device->stored_findings, g_ptr_array_unref);
    g_free(device);
}

static GczReport *new_report(GczValues *system)
{
    GczReport *report = g_atomic_rc_box_new0(GczReport);
    report->system = system;
    report->devices = g_ptr_array_new_with_free_func(free_device);
    return report;
}

GczReport *gcz_report_new(void)
{
    return new_report(gcz_values_new());
}

GczReport *gcz_report_ref(const GczReport *report)
{
    return g_atomic_rc_box_acquire((GczReport *)report);
}

static void clear_report(gpointer data)
{
    GczReport *report = data;
    g_free(report->generated);
    gcz_values_free(report->system);
    g_ptr_array_unref(report->devices);
    g_clear_pointer(&report->stored, g_bytes_unref);
}

void gcz_report_unref(GczReport *report)
{
    g_atomic_rc_box_release_full(report, clear_report);
}

static GczDevice *add_device(GczReport *report, int index, GczValues *values)
{
    GczDevice *device = g_new0(GczDevice, 1);
    device->index = index;
    device->values = values;
    device->curves = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_curve_unref);
    g_ptr_array_add(report->devices, device);
    return device;
}

GczDevice *gcz_report_add_device(GczReport *report, int index)
{
    return add_device(report, index, gcz_values_new());
}

static void copy_device(GczReport *copy, const GczDevice *source)
{
    GczDevice *device = add_device(copy, source->index, gcz_values_copy(source->values));
    for (guint c = 0; c < source->curves->len; c++)
        g_ptr_array_add(device->curves, gcz_curve_ref(source->curves->pdata[c]));
    device->stored_verdict = source->stored_verdict;
    if (source->stored_findings != NULL)
        device->stored_findings = g_ptr_array_ref(source->stored_findings);
}

void gcz_report_take_in(GczReport *report, const GczReport *from)
{
    for (guint i = 0; i < from->system->list->len; i++) {
        const GczValue *value = from->system->list->pdata[i];
        if (!gcz_value_is_trusted(gcz_values_get(report->system, value->id)))
            gcz_values_set(report->system, gcz_value_ref(value));
    }
    for (guint i = 0; i < from->devices->len; i++)
        copy_device(report, gcz_report_device(from, i));
}

GczReport *gcz_report_copy(const GczReport *report, int position)
{
    GczReport *copy = new_report(gcz_values_copy(report->system));
    copy->generated = g_strdup(report->generated);
    copy->stored = report->stored != NULL ? g_bytes_ref(report->stored) : NULL;
    for (guint i = 0; i < report->devices->len; i++) {
        if (position == GCZ_ALL_DEVICES || (int)i == position)
            copy_device(copy, gcz_report_device(report, i));
    }
    return copy;
}

static void drop_unsettled(GczValues *values)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        if (value->marks & GCZ_MARK_UNSETTLED)
            gcz_values_set(values, gcz_value_new(value->id, value->unit, GCZ_STATE_NOT_RUN, NULL));
    }
}

GczReport *gcz_report_freeze(const GczReport *report, int position)
{
    GczReport *frozen = gcz_report_copy(report, position);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_free(frozen->generated);
    frozen->generated = g_date_time_format(now, "%FT%T%:z");
    for (guint i = 0; i < frozen->devices->len; i++)
        drop_unsettled(gcz_report_device(frozen, i)->values);
    return frozen;
}

gboolean gcz_report_is_datasheet(const GczReport *report)
{
    return g_strcmp0(gcz_values_text(report->system, GCZ_ID(system, program)), GCZ_DATASHEET) == 0;
}

gboolean gcz_report_is_from_cudaz(const GczReport *report)
{
    const char *program = gcz_values_text(report->system, GCZ_ID(system, program));
    return program != NULL && g_str_has_prefix(program, GCZ_CUDAZ);
}

gboolean gcz_report_is_from_bandwidth_test(const GczReport *report)
{
    const char *program = gcz_values_text(report->system, GCZ_ID(system, program));
    return program != NULL && g_str_has_suffix(program, GCZ_BANDWIDTH_TEST);
}

GDateTime *gcz_report_date(const GczReport *report)
{
    /* A date that names no zone is shown as it was written. */
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    return report->generated != NULL ? g_date_time_new_from_iso8601(report->generated, utc) : NULL;
}

char *gcz_report_display_date(const GczReport *report)
{
    g_autoptr(GDateTime) date = gcz_report_date(report);
    return date != NULL ? g_date_time_format(date, "%F %R") : g_strdup(_("date unknown"));
}

char *gcz_device_name(const GczDevice *device)
{
    const char *name = gcz_values_text(device->values, GCZ_ID(core, name));
    return gcz_text_clean(name != NULL ? name : _("Unnamed GPU"));
}

char *gcz_report_describe_origin(const GczReport *report)
{
    if (gcz_report_is_datasheet(report))
        return g_strdup(_("From the datasheet, not measured."));
    const char *program = gcz_values_text(report->system, GCZ_ID(system, program));
    g_autofree char *by = gcz_text_clean(program != NULL ? program : "gcudaz");
    g_autofree char *date = gcz_report_display_date(report);
    /* Translators: a program and its version, then a date. */
    return g_strdup_printf(_("Report made by %s, %s"), by, date);
}

char *gcz_report_describe_recording(const GczReport *report, guint position)
{
    if (gcz_report_is_datasheet(report))
        return gcz_report_describe_origin(report);
    g_autofree char *name = gcz_device_name(gcz_report_device(report, position));
    g_autofree char *date = gcz_report_display_date(report);
    /* Translators: a GPU's name, then a date. */
    return g_strdup_printf(_("This is a recording of %s (%s), not a measurement made now."), name,
                           date);
}

GStrv gcz_device_wrong_results(const GczDevice *device)
{
    const char *list = gcz_values_text(device->values, GCZ_ID(history, wrong_results));
    return g_strsplit(list != NULL ? list : "", ", ", GCZ_N_ROWS);
}

void gcz_device_note_wrong_result(GczDevice *device, const char *id)
{
    g_auto(GStrv) before = gcz_device_wrong_results(device);
    if (g_strv_contains((const char *const *)before, id))
        return;
    g_autoptr(GString) list =
        g_string_new(gcz_values_text(device->values, GCZ_ID(history, wrong_results)));
    gcz_text_append_item(list, ", ", id);
    gcz_values_set(device->values, gcz_value_new_text(GCZ_ROW(history, wrong_results), list->str));
}

void gcz_device_set_curve(GczDevice *device, GczCurve *curve)
{
    g_ptr_array_remove(device->curves, (gpointer)gcz_device_curve(device, curve->id));
    g_ptr_array_add(device->curves, curve);
}

const GczCurve *gcz_device_curve(const GczDevice *device, const char *id)
{
    for (guint i = 0; i < device->curves->len; i++) {
        const GczCurve *curve = device->curves->pdata[i];
        if (g_str_equal(curve->id, id))
            return curve;
    }
    return NULL;
}
