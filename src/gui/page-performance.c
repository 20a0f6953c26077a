/* Performance: the rates against what the model should reach, or the curves. */
#include "gui/pages.h"

#include "gui/rows-view.h"
#include "gui/widgets.h"
#include "write/charts.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHART_HEIGHT 250

G_DECLARE_FINAL_TYPE(GczPerformancePage, gcz_performance_page, GCZ, PERFORMANCE_PAGE, GtkBox)

struct _GczPerformancePage {
    GtkBox parent;
    GtkWidget *run_controls, *run_all, *clock, *no_curves, *curves;
    GtkStack *views;
    GczRowsView *rates, *conditions;
    GPtrArray *drawn; /* the GczCurves in `curves` */
    guint epoch;
};

G_DEFINE_TYPE(GczPerformancePage, gcz_performance_page, GTK_TYPE_BOX)

static void add_curve(GtkWidget *box, const GczCurve *curve, const GczDevice *device)
{
    g_autofree char *title = gcz_curve_title(curve);
    g_autofree char *caption = gcz_curve_caption(curve, device);
    GtkWidget *card = gcz_add_card(box, title);
    gtk_box_set_spacing(GTK_BOX(card), 8);
    gcz_add_class(card, "padded");
    gtk_container_add(GTK_CONTAINER(card), gcz_paragraph_new(caption, NULL));
    g_autoptr(GPtrArray) charts = gcz_curve_charts(curve);
    while (charts->len > 0) {
        GtkWidget *view = gcz_chart_view_new(CHART_HEIGHT);
        gcz_chart_view_set(view, g_ptr_array_steal_index(charts, 0), title);
        gtk_container_add(GTK_CONTAINER(card), view);
    }
}

static void update_curves(GczPerformancePage *self, const GczUiState *state)
{
    g_autoptr(GPtrArray) before = self->drawn;
    self->drawn = gcz_ui_curves(state);
    gboolean same = before->len == self->drawn->len && self->epoch == state->epoch;
    for (guint i = 0; same && i < before->len; i++)
        same = before->pdata[i] == self->drawn->pdata[i];
    self->epoch = state->epoch;
    if (!same) {
        gcz_container_clear(self->curves);
        for (guint i = 0; i < self->drawn->len; i++)
            add_curve(self->curves, self->drawn->pdata[i], state->device);
    }
    gboolean are_coming = state->recording == NULL &&
                          gcz_work_find(&state->work, GCZ_TASK_CURVES, GCZ_GPU(state->gpu)) != NULL;
    gtk_widget_set_visible(self->no_curves, self->drawn->len == 0 && !are_coming);
}

/* FP32 is the row that every GPU has, and its kernel counts the clock itself. */
static void update_clock(GczPerformancePage *self, const GczUiState *state)
{
    const GczValue *fp32 = gcz_values_get(state->device->values, GCZ_ID(compute, fp32));
    double measured = gcz_value_is_trusted(fp32) ? fp32->clock_hz : NAN;
    g_autofree char *text = measured > 0 && state->expected.clock_hz > 0
                                ? g_strdup_printf(_("Clock: %.0f MHz, rated %.0f MHz"),
                                                  measured / 1e6, state->expected.clock_hz / 1e6)
                                : g_strdup("");
    gcz_label_set(self->clock, text);
    gtk_widget_set_visible(self->clock, *text != '\0' && !state->shows_curves);
}

/* What only a run on several GPUs can measure is not promised beforehand. */
static gboolean is_rate(const GczUiState *state, GczGroup group, const GczLine *line)
{
    static const char *const joint[] = {GCZ_ID(copy, h2d_together), GCZ_ID(copy, d2h_together),
                                        NULL};
    return gcz_group_is_measured(group) &&
           (line->value != NULL || !g_strv_contains(joint, line->id));
}

static gboolean is_condition(const GczUiState *state, GczGroup group, const GczLine *line)
{
    return !gcz_group_is_measured(group);
}

static void update(GczPerformancePage *self, const GczUiState *state)
{
    gtk_widget_set_visible(self->run_controls, state->recording == NULL);
    gtk_widget_set_visible(self->run_all, state->recording == NULL && state->n_devices > 1);
    gtk_stack_set_visible_child_name(self->views, state->shows_curves ? "curves" : "rates");
    update_clock(self, state);
    if (state->shows_curves) {
        update_curves(self, state);
        return;
    }
    gcz_rows_view_show(self->rates, state, GCZ_PAGE_PERFORMANCE, is_rate);
    gcz_rows_view_show(self->conditions, state, GCZ_PAGE_PERFORMANCE, is_condition);
    if (gcz_values_get(state->device->values, GCZ_ID(compute, fp32)) != NULL)
        g_debug("window: rates");
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(GCZ_PERFORMANCE_PAGE(object)->drawn);
    G_OBJECT_CLASS(gcz_performance_page_parent_class)->finalize(object);
}

static void gcz_performance_page_class_init(GczPerformancePageClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(gcz_rows_view_get_type());
    GCZ_TEMPLATE(class, "page-performance");
    GCZ_CHILD(class, GczPerformancePage, run_controls);
    GCZ_CHILD(class, GczPerformancePage, run_all);
    GCZ_CHILD(class, GczPerformancePage, clock);
    GCZ_CHILD(class, GczPerformancePage, no_curves);
    GCZ_CHILD(class, GczPerformancePage, curves);
    GCZ_CHILD(class, GczPerformancePage, views);
    GCZ_CHILD(class, GczPerformancePage, rates);
    GCZ_CHILD(class, GczPerformancePage, conditions);
}

static void gcz_performance_page_init(GczPerformancePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->drawn = g_ptr_array_new();
}

GtkWidget *gcz_performance_page_new(GczUiState *state)
{
    return gcz_ui_follow_page(state, g_object_new(gcz_performance_page_get_type(), NULL),
                              G_CALLBACK(update));
}
