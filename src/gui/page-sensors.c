/* Sensors: a strip for each unit on one time axis, then what has no chart. */
#include "gui/window.h"

#include "gui/rows-view.h"
#include "gui/widgets.h"
#include "model/display.h"
#include "model/text.h"
#include "write/charts.h"

#include <glib/gi18n.h>
#include <math.h>

#define STRIP_HEIGHT 52
#define AXIS_HEIGHT 14

enum {
    SWATCH,
    NAME,
    NOW,
    LEAST,
    MOST,
    CHART,
};

static GtkWidget *new_figure(const char *text, const char *style_class)
{
    GtkWidget *label = gcz_label_new(text, style_class);
    g_object_set(label, "xalign", 1.0, "width-chars", 11, NULL);
    return label;
}

static void add_line(GczWindow *self, GtkGrid *grid, const GczChart *chart, guint which, int row)
{
    const GczChartLine *line = &chart->lines[which];
    const GczRow *known = gcz_row_find(line->series->id);
    GtkWidget *name = gcz_label_new(line->label, NULL);
    GtkWidget *events = g_object_new(GTK_TYPE_EVENT_BOX, "visible-window", FALSE, "visible", TRUE,
                                     "child", name, NULL);
    GtkWidget *now = new_figure("", "value");
    g_object_set(now, "selectable", TRUE, NULL);
    g_object_set(name, "mnemonic-widget", now, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 14,
                 NULL);
    gcz_explain_on_visit(events, now, GCZ_WIDGET(self, "explanation"), line->label,
                         known != NULL ? _(known->help) : "");
    gtk_grid_attach(grid, gcz_swatch_new(which), SWATCH, row, 1, 1);
    gtk_grid_attach(grid, events, NAME, row, 1, 1);
    gtk_grid_attach(grid, now, NOW, row, 1, 1);
    gtk_grid_attach(grid, new_figure("", "share"), LEAST, row, 1, 1);
    gtk_grid_attach(grid, new_figure("", "share"), MOST, row, 1, 1);
}

/* Under a row of headings, each strip takes a rule and then a row for each of its lines. */
static void build_strips(GczWindow *self, GtkGrid *grid, const GPtrArray *charts)
{
    gcz_container_clear(GTK_WIDGET(grid));
    gtk_grid_attach(grid, new_figure(_("Now"), "caption"), NOW, 0, 1, 1);
    gtk_grid_attach(grid, new_figure(_("Minimum"), "caption"), LEAST, 0, 1, 1);
    gtk_grid_attach(grid, new_figure(_("Maximum"), "caption"), MOST, 0, 1, 1);
    int row = 1;
    for (guint c = 0; c < charts->len; c++) {
        const GczChart *chart = charts->pdata[c];
        gtk_grid_attach(grid, g_object_new(GTK_TYPE_SEPARATOR, "visible", TRUE, NULL), SWATCH,
                        row++, CHART + 1, 1);
        gtk_grid_attach(grid,
                        gcz_chart_view_new(STRIP_HEIGHT + (c + 1 == charts->len ? AXIS_HEIGHT : 0)),
                        CHART, row, 1, (int)chart->n_lines);
        for (guint i = 0; i < chart->n_lines; i++)
            add_line(self, grid, chart, i, row++);
    }
}

static void show_figures(GtkGrid *grid, const GczSeries *series, int row)
{
    double figures[] = {gcz_series_point(series, series->points->len - 1).y, NAN, NAN};
    gcz_series_range(series, &figures[1], &figures[2]);
    for (int i = 0; i < 3; i++) {
        gboolean whole = series->unit == GCZ_UNIT_CELSIUS || series->unit == GCZ_UNIT_FRACTION ||
                         series->unit == GCZ_UNIT_WATTS;
        g_autofree char *text = isnan(figures[i])
                                    ? g_strdup("–")
                                    : gcz_format_number(figures[i], series->unit, whole ? 1 : 3);
        gcz_label_set(gtk_grid_get_child_at(grid, NOW + i, row), text);
    }
}

static void update_strips(GczWindow *self, const GczCurve *history)
{
    GtkGrid *grid = GTK_GRID(GCZ_WIDGET(self, "strips"));
    gtk_widget_set_visible(GTK_WIDGET(grid), history != NULL && history->series->len > 0);
    if (history == NULL || (history == g_object_get_data(G_OBJECT(grid), "history") &&
                            !gcz_rows_view_is_empty(self->rows[GCZ_PAGE_SENSORS])))
        return;
    g_object_set_data_full(G_OBJECT(grid), "history", gcz_curve_ref(history),
                           (GDestroyNotify)gcz_curve_unref);

    g_autoptr(GPtrArray) charts = gcz_curve_charts(history);
    GString *layout = g_string_new(NULL);
    for (guint c = 0; c < charts->len; c++) {
        const GczChart *chart = charts->pdata[c];
        for (guint i = 0; i < chart->n_lines; i++)
            g_string_append_printf(layout, "%u %s\n", c, chart->lines[i].series->id);
    }
    if (g_strcmp0(layout->str, g_object_get_data(G_OBJECT(grid), "layout")) != 0)
        build_strips(self, grid, charts);
    g_object_set_data_full(G_OBJECT(grid), "layout", g_string_free(layout, FALSE), g_free);

    for (int row = 2; charts->len > 0; row++) {
        GczChart *chart = g_ptr_array_steal_index(charts, 0);
        chart->legend = FALSE;
        chart->bare = charts->len > 0;
        gcz_chart_view_set(gtk_grid_get_child_at(grid, CHART, row), chart, chart->lines[0].label);
        for (guint i = 0; i < chart->n_lines; i++)
            show_figures(grid, chart->lines[i].series, row++);
    }
}

static gboolean has_no_chart(const GczLine *line, gconstpointer history)
{
    return history == NULL || gcz_curve_find_series(history, line->id) == NULL;
}

static void update_programs(GczWindow *self)
{
    const GczSensorSample *sample = self->recording == NULL ? self->controller.sample : NULL;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; sample != NULL && i < sample->programs->len; i++)
        gcz_text_append_item(list, "\n", sample->programs->pdata[i]);
    gtk_widget_set_visible(GCZ_WIDGET(self, "programs_box"), list->len > 0);
    gcz_label_set(GCZ_WIDGET(self, "programs"), list->str);
}

/* The one thing to know at a glance: why the clock is what it is, or why there are no sensors. */
static void update_headline(GczWindow *self, const GczOutline *outline, const GczCurve *history)
{
    const GArray *lines = outline->groups[GCZ_GROUP_SENSORS];
    const GczLine *last = lines->len > 0 ? &g_array_index(lines, GczLine, lines->len - 1) : NULL;
    g_autofree char *text = NULL;
    if (last != NULL && gcz_value_is_trusted(last->value)) {
        g_autofree char *shown = gcz_display_value(last->value);
        text = g_strdup_printf("%s: %s", last->label, shown);
    } else if (last != NULL && (history == NULL || history->series->len == 0)) {
        text = gcz_display_details(last->value, NAN, NAN);
    } else if (last == NULL && history == NULL && self->recording != NULL) {
        text = g_strdup(_("This report has no sensor readings."));
    }
    gcz_label_set(GCZ_WIDGET(self, "sensors_headline"), text != NULL ? text : "");
}

void gcz_sensors_page_update(GczWindow *self, const GczOutline *outline)
{
    const GczCurve *history = self->recording != NULL
                                  ? gcz_device_curve(gcz_window_device(self), GCZ_HISTORY_ID)
                                  : self->controller.history;
    gtk_widget_set_visible(GCZ_WIDGET(self, "sensor_controls"), self->recording == NULL);
    update_headline(self, outline, history);
    update_strips(self, history);
    gcz_rows_view_update(self->rows[GCZ_PAGE_SENSORS], outline, has_no_chart, history);
    update_programs(self);
}
