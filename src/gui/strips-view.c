#include "gui/strips-view.h"

#include "gui/explain.h"
#include "gui/widgets.h"
#include "write/charts.h"

#include <glib/gi18n.h>
#include <math.h>

#define AXIS_HEIGHT 14
#define N_FIGURES 3

/* The grid's columns. Under a row of headings, each strip takes a rule and then a row for each of
 * its lines. */
enum {
    SWATCH,
    NAME,
    FIGURE,
    CHART = FIGURE + N_FIGURES,
};

struct _GczStripsView {
    GtkGrid parent;
    GczCurve *curve;
    GczFigures figures;
    guint epoch;
    char *layout; /* which lines are in which strip */
};

G_DEFINE_TYPE(GczStripsView, gcz_strips_view, GTK_TYPE_GRID)

/* Returns the first of them. With `headings` these are the columns' titles, otherwise blanks. */
static GtkWidget *add_figures(GczStripsView *self, int row, const char *const *headings)
{
    GtkWidget *first = NULL;
    for (int i = 0; i < N_FIGURES; i++) {
        if ((self->figures & (1U << i)) == 0)
            continue;
        GtkWidget *label = headings != NULL ? gcz_label_new(headings[i], "caption")
                                            : gcz_label_new("", first == NULL ? "value" : "share");
        g_object_set(label, "xalign", 1.0, "width-chars", 11, NULL);
        gtk_grid_attach(GTK_GRID(self), label, FIGURE + i, row, 1, 1);
        first = first != NULL ? first : label;
    }
    return first;
}

static void add_line(GczStripsView *self, const GczChart *chart, guint which, int row)
{
    const GczChartLine *line = &chart->lines[which];
    const GczRow *known = gcz_row_find(line->series->id);
    GtkWidget *name = gcz_label_new(line->label, NULL);
    GtkWidget *figure = add_figures(self, row, NULL);
    g_object_set(figure, "selectable", TRUE, NULL);
    g_object_set(name, "mnemonic-widget", figure, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars",
                 14, NULL);
    gtk_grid_attach(GTK_GRID(self), gcz_swatch_new(which), SWATCH, row, 1, 1);
    gtk_grid_attach(
        GTK_GRID(self),
        gcz_explained_new(name, figure, line->label, known != NULL ? _(known->help) : ""), NAME,
        row, 1, 1);
}

static void build(GczStripsView *self, const GPtrArray *charts, int height)
{
    GtkGrid *grid = GTK_GRID(self);
    gcz_container_clear(GTK_WIDGET(self));
    add_figures(self, 0, (const char *const[]){_("Now"), _("Minimum"), _("Maximum")});
    int row = 1;
    for (guint c = 0; c < charts->len; c++) {
        const GczChart *chart = charts->pdata[c];
        gtk_grid_attach(grid, g_object_new(GTK_TYPE_SEPARATOR, "visible", TRUE, NULL), SWATCH,
                        row++, CHART + 1, 1);
        gtk_grid_attach(grid, gcz_chart_view_new(height + (c + 1 == charts->len ? AXIS_HEIGHT : 0)),
                        CHART, row, 1, (int)chart->n_lines);
        for (guint i = 0; i < chart->n_lines; i++)
            add_line(self, chart, i, row++);
    }
}

/* The x of the latest readings. A timeline that is under way also has a blank point at its end. */
static double latest_x(const GczChart *chart)
{
    double latest = NAN;
    for (guint i = 0; i < chart->curve->series->len; i++) {
        const GczSeries *series = chart->curve->series->pdata[i];
        guint count = series->points->len;
        while (chart->from_start && count > 0 && isnan(gcz_series_point(series, count - 1).y))
            count--;
        latest = count > 0 ? fmax(latest, gcz_series_point(series, count - 1).x) : latest;
    }
    return latest;
}

static void show_figures(GtkGrid *grid, const GczSeries *series, double now, int row)
{
    double figures[N_FIGURES] = {gcz_series_at(series, now), NAN, NAN};
    gcz_series_range(series, &figures[1], &figures[2]);
    gboolean whole = series->unit == GCZ_UNIT_CELSIUS || series->unit == GCZ_UNIT_FRACTION ||
                     series->unit == GCZ_UNIT_WATTS;
    for (int i = 0; i < N_FIGURES; i++) {
        GtkWidget *label = gtk_grid_get_child_at(grid, FIGURE + i, row);
        g_autofree char *text = isnan(figures[i])
                                    ? g_strdup("–")
                                    : gcz_format_number(figures[i], series->unit, whole ? 1 : 3);
        if (label != NULL)
            gcz_label_set(label, text);
    }
}

static char *describe_layout(const GPtrArray *charts, GczFigures figures)
{
    GString *layout = g_string_new(NULL);
    for (guint c = 0; c < charts->len; c++) {
        const GczChart *chart = charts->pdata[c];
        for (guint i = 0; i < chart->n_lines; i++)
            g_string_append_printf(layout, "%u %u %s\n", figures, c, chart->lines[i].series->id);
    }
    return g_string_free(layout, FALSE);
}

void gcz_strips_view_show(GczStripsView *self, const GczUiState *state, const GczCurve *curve,
                          GczFigures figures, int height)
{
    if (curve == self->curve && figures == self->figures && state->epoch == self->epoch)
        return;
    g_autoptr(GczCurve) before = self->curve;
    self->curve = curve != NULL ? gcz_curve_ref(curve) : NULL;
    self->figures = figures;
    self->epoch = state->epoch;

    g_autoptr(GPtrArray) charts = curve != NULL ? gcz_curve_charts(curve) : g_ptr_array_new();
    g_autofree char *old_layout = self->layout;
    self->layout = describe_layout(charts, figures);
    if (g_strcmp0(old_layout, self->layout) != 0)
        build(self, charts, height);
    gtk_widget_set_visible(GTK_WIDGET(self), charts->len > 0);

    for (int row = 2; charts->len > 0; row++) {
        GczChart *chart = g_ptr_array_steal_index(charts, 0);
        chart->legend = FALSE;
        chart->x_label = NULL;
        chart->bare = charts->len > 0;
        gcz_chart_view_set(gtk_grid_get_child_at(GTK_GRID(self), CHART, row), chart,
                           chart->lines[0].label);
        for (guint i = 0; i < chart->n_lines; i++)
            show_figures(GTK_GRID(self), chart->lines[i].series, latest_x(chart), row++);
    }
}

static void finalize(GObject *object)
{
    g_clear_pointer(&GCZ_STRIPS_VIEW(object)->curve, gcz_curve_unref);
    g_free(GCZ_STRIPS_VIEW(object)->layout);
    G_OBJECT_CLASS(gcz_strips_view_parent_class)->finalize(object);
}

static void gcz_strips_view_class_init(GczStripsViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gcz_strips_view_init(GczStripsView *self)
{
    gtk_grid_set_column_spacing(GTK_GRID(self), 8);
    gcz_add_class(GTK_WIDGET(self), "card");
    gcz_add_class(GTK_WIDGET(self), "strips");
}
