/* Sensors: a strip for each unit on one time axis, then what has no chart. */
#include "gui/pages.h"

#include "gui/rows-view.h"
#include "gui/strips-view.h"
#include "gui/widgets.h"
#include "model/display.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define STRIP_HEIGHT 48

G_DECLARE_FINAL_TYPE(GczSensorsPage, gcz_sensors_page, GCZ, SENSORS_PAGE, GtkBox)

struct _GczSensorsPage {
    GtkBox parent;
    GtkWidget *controls, *headline, *programs_box, *programs;
    GczStripsView *strips;
    GczRowsView *rows;
};

G_DEFINE_TYPE(GczSensorsPage, gcz_sensors_page, GTK_TYPE_BOX)

static gboolean has_no_chart(const GczUiState *state, GczGroup group, const GczLine *line)
{
    const GczCurve *history = gcz_device_curve(state->device, GCZ_HISTORY_ID);
    return history == NULL || gcz_curve_find_series(history, line->id) == NULL;
}

static void update_programs(GczSensorsPage *self, const GczUiState *state)
{
    const GczSensorSample *sample =
        state->recording == NULL ? state->work.trails[state->gpu].sample : NULL;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; sample != NULL && i < sample->programs->len; i++)
        gcz_text_append_item(list, "\n", sample->programs->pdata[i]);
    gtk_widget_set_visible(self->programs_box, list->len > 0);
    gcz_label_set(self->programs, list->str);
}

/* The one thing to know at a glance: why the clock is what it is, or why there are no sensors. */
static char *headline(const GczUiState *state, const GczCurve *history)
{
    const GczValue *limits = gcz_values_get(state->device->values, GCZ_ID(sensor, limits));
    if (gcz_value_is_trusted(limits)) {
        g_autofree char *shown = gcz_display_value(limits);
        return g_strdup_printf("%s: %s", _(GCZ_ROW(sensor, limits)->label), shown);
    }
    if (history == NULL && limits != NULL)
        return gcz_display_details(limits, NAN, NAN);
    return g_strdup(history == NULL && state->recording != NULL
                        ? _("This report has no sensor readings.")
                        : "");
}

static void update(GczSensorsPage *self, const GczUiState *state)
{
    const GczCurve *history = gcz_device_curve(state->device, GCZ_HISTORY_ID);
    g_autofree char *text = headline(state, history);
    gcz_label_set(self->headline, text);
    gtk_widget_set_visible(self->controls, state->recording == NULL);
    gcz_strips_view_show(self->strips, state, history,
                         GCZ_FIGURE_NOW | GCZ_FIGURE_LEAST | GCZ_FIGURE_MOST, STRIP_HEIGHT);
    gcz_rows_view_show(self->rows, state, GCZ_PAGE_SENSORS, has_no_chart);
    update_programs(self, state);
}

static void gcz_sensors_page_class_init(GczSensorsPageClass *class)
{
    g_type_ensure(gcz_rows_view_get_type());
    g_type_ensure(gcz_strips_view_get_type());
    GCZ_TEMPLATE(class, "page-sensors");
    GCZ_CHILD(class, GczSensorsPage, controls);
    GCZ_CHILD(class, GczSensorsPage, headline);
    GCZ_CHILD(class, GczSensorsPage, programs_box);
    GCZ_CHILD(class, GczSensorsPage, programs);
    GCZ_CHILD(class, GczSensorsPage, strips);
    GCZ_CHILD(class, GczSensorsPage, rows);
}

static void gcz_sensors_page_init(GczSensorsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *gcz_sensors_page_new(GczUiState *state)
{
    return gcz_ui_follow_page(state, g_object_new(gcz_sensors_page_get_type(), NULL),
                              G_CALLBACK(update));
}
