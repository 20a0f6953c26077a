#include "write/charts.h"

#include "model/check.h"
#include "model/curve-kinds.h"
#include "model/error.h"
#include "model/outline.h"
#include "model/text.h"
#include "write/document.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean is_history(const GczCurve *curve)
{
    return g_str_equal(curve->id, GCZ_HISTORY_ID);
}

static const char *series_label(const GczCurveKind *kind, const GczSeries *series)
{
    for (gsize i = 0; kind != NULL && i < G_N_ELEMENTS(kind->series); i++) {
        if (g_strcmp0(kind->series[i].id, series->id) == 0)
            return _(kind->series[i].label);
    }
    const GczRow *row = gcz_row_find(series->id);
    return row != NULL ? _(row->label) : series->id;
}

static GczChart *chart_with_room(const GPtrArray *charts, GczUnit unit)
{
    for (guint i = 0; i < charts->len; i++) {
        GczChart *chart = charts->pdata[i];
        /* Beside the memory's clock, a drop in the other would not show. */
        if (chart->lines[0].series->unit == unit && unit != GCZ_UNIT_HERTZ &&
            chart->n_lines < GCZ_MAX_LINES)
            return chart;
    }
    return NULL;
}

GPtrArray *gcz_curve_charts(const GczCurve *curve)
{
    const GczCurveKind *kind = gcz_curve_kind_find(curve->id);
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_chart_free);
    gboolean timeline = kind == &gcz_curve_timeline;
    gboolean map = gcz_curve_is_map(curve);
    for (guint i = 0; i < curve->series->len; i++) {
        const GczSeries *series = curve->series->pdata[i];
        if (series->points->len == 0 || (map && !g_str_equal(series->id, GCZ_MAP_PASSED)))
            continue;
        GczChart *chart = chart_with_room(charts, series->unit);
        if (chart == NULL) {
            chart = g_new(GczChart, 1);
            *chart = (GczChart){gcz_curve_ref(curve),
                                .x_label =
                                    kind != NULL && kind->x_label != NULL ? _(kind->x_label) : NULL,
                                .is_history = is_history(curve) || timeline,
                                .from_start = timeline,
                                .is_map = map,
                                .log_y = kind != NULL && kind->log_y,
                                .legend = TRUE};
            g_ptr_array_add(charts, chart);
        }
        chart->lines[chart->n_lines++] = (GczChartLine){series_label(kind, series), series};
    }
    return charts;
}

char *gcz_curve_title(const GczCurve *curve)
{
    const GczCurveKind *kind = gcz_curve_kind_find(curve->id);
    if (is_history(curve))
        return g_strdup(_("Sensor History"));
    return kind != NULL ? g_strdup(_(kind->title)) : gcz_text_clean(curve->id);
}

static void add_bend(GString *bends, const char *label, double rate, double bandwidth)
{
    if (!(rate / bandwidth > 0))
        return;
    g_autofree char *needed = gcz_format_number(rate / bandwidth, GCZ_UNIT_NONE, 2);
    g_string_append_printf(bends, "%s%s %s", bends->len > 0 ? "; " : "", label, needed);
}

/* The bend is where the slope, which is the bandwidth, meets the plateau. */
static void explain_roofline(const GczCurve *curve, const GczDevice *device, GString *caption)
{
    g_autoptr(GString) bends = g_string_new(NULL);
    double bandwidth = NAN;
    for (guint i = 0; i < curve->series->len; i++) {
        const GczSeries *series = curve->series->pdata[i];
        double least = NAN;
        double most = NAN;
        if (!gcz_series_range(series, &least, &most))
            continue;
        bandwidth = fmax(bandwidth, gcz_series_point(series, 0).y / gcz_series_point(series, 0).x);
        /* A kernel that also reads stays a little under the rate of one that does not. */
        g_autofree char *pure = g_strconcat("compute.", series->id, NULL);
        add_bend(bends, series_label(gcz_curve_kind_find(curve->id), series),
                 fmax(most, gcz_values_number(device->values, pure)), bandwidth);
    }
    g_autofree char *tensor = gcz_row_label(GCZ_ID(tensor, fp16));
    add_bend(bends, tensor, gcz_values_number(device->values, GCZ_ID(tensor, fp16)), bandwidth);
    if (bends->len > 0) {
        g_string_append_c(caption, ' ');
        g_string_append_printf(caption, _("Operations per byte needed on this GPU: %s."),
                               bends->str);
    }
}

char *gcz_curve_caption(const GczCurve *curve, const GczDevice *device)
{
    const GczCurveKind *kind = gcz_curve_kind_find(curve->id);
    GString *caption = g_string_new(kind != NULL ? _(kind->help) : NULL);
    if (is_history(curve))
        g_string_append(caption, _("Minutes and seconds before the last reading."));
    if (curve->x_unit == GCZ_UNIT_FLOP_PER_BYTE)
        explain_roofline(curve, device, caption);
    if (curve->reason != NULL) {
        g_autofree char *reason = gcz_translate(curve->reason);
        gcz_text_append_item(caption, " ", reason);
    }
    return g_string_free(caption, FALSE);
}

void gcz_document_add_curve(GPtrArray *document, const GczCurve *curve, const GczDevice *device)
{
    g_autofree char *title = gcz_curve_title(curve);
    g_autofree char *caption = gcz_curve_caption(curve, device);
    g_autoptr(GPtrArray) charts = gcz_curve_charts(curve);
    if (charts->len == 0) {
        g_autofree char *text = g_strdup_printf("%s: %s", title, caption);
        gcz_document_add(document, GCZ_BLOCK_ASIDE, NULL, text);
    }
    for (gboolean first = TRUE; charts->len > 0; first = FALSE)
        gcz_document_add(document, GCZ_BLOCK_CHART, first ? title : NULL, caption)->chart =
            g_ptr_array_steal_index(charts, 0);
}

void gcz_document_add_curves(GPtrArray *document, const GczDevice *device, const char *heading)
{
    for (guint i = 0; i < device->curves->len; i++) {
        if (gcz_curve_is_of_check(device->curves->pdata[i]))
            continue;
        if (heading != NULL)
            gcz_document_add(document, GCZ_BLOCK_HEADING, g_steal_pointer(&heading), NULL);
        gcz_document_add_curve(document, device->curves->pdata[i], device);
    }
}
