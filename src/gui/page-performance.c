/* Performance: findings and rates, or the curves. */
#include "gui/window.h"

#include "gui/rows-view.h"
#include "gui/widgets.h"
#include "judge/judge.h"
#include "model/check.h"
#include "write/charts.h"

#define CHART_HEIGHT 250

static void update_findings(GczWindow *self, const GczDevice *device)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(gcz_window_report(self), device);
    const GPtrArray *findings = judgement->findings;
    g_autoptr(GString) urgent = g_string_new(NULL);
    g_autoptr(GString) notes = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        if (!gcz_finding_is_from_check(finding))
            gcz_markup_finding(finding->severity == GCZ_SEVERITY_NOTE ? notes : urgent,
                               gcz_severity_label(finding->severity), finding->title,
                               finding->text);
    }
    const char *summary = judgement->headline;
    GtkWidget *icon = GCZ_WIDGET(self, "summary_icon");
    const char *icon_name = urgent->len > 0 ? "dialog-warning-symbolic" : "object-select-symbolic";
    g_autofree char *shown_icon = NULL;
    g_object_get(icon, "icon-name", &shown_icon, NULL);
    if (g_strcmp0(icon_name, shown_icon) != 0)
        g_object_set(icon, "icon-name", icon_name, NULL);
    gtk_widget_set_visible(icon, summary != NULL);
    gcz_label_set(GCZ_WIDGET(self, "summary"), summary != NULL ? summary : "");

    GtkWidget *toggle = GCZ_WIDGET(self, "notes_toggle");
    gboolean with_notes = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle)) && notes->len > 0;
    gtk_widget_set_visible(toggle, notes->len > 0 && !self->shows_curves);
    gcz_label_show_markup(GCZ_WIDGET(self, "urgent"), urgent->str);
    gcz_label_show_markup(GCZ_WIDGET(self, "notes"), with_notes ? notes->str : "");
}

static void add_curve(GtkWidget *box, const GczCurve *curve, const GczDevice *device)
{
    g_autofree char *title = gcz_curve_title(curve);
    g_autofree char *caption = gcz_curve_caption(curve, device);
    GtkWidget *card = gcz_box_new(GTK_ORIENTATION_VERTICAL, 8);
    gcz_add_class(card, "card");
    gcz_add_class(card, "padded");
    gtk_container_add(GTK_CONTAINER(box), gcz_label_new(title, "heading"));
    gtk_container_add(GTK_CONTAINER(box), card);
    gtk_container_add(GTK_CONTAINER(card), gcz_paragraph_new(caption, NULL));
    g_autoptr(GPtrArray) charts = gcz_curve_charts(curve);
    while (charts->len > 0) {
        GtkWidget *view = gcz_chart_view_new(CHART_HEIGHT);
        gcz_chart_view_set(view, g_ptr_array_steal_index(charts, 0), title);
        gtk_container_add(GTK_CONTAINER(card), view);
    }
}

static void update_curves(GczWindow *self, const GczDevice *device)
{
    GtkWidget *box = GCZ_WIDGET(self, "curves");
    GPtrArray *curves = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_curve_unref);
    for (guint i = 0; i < device->curves->len; i++) {
        const GczCurve *curve = device->curves->pdata[i];
        if (!g_str_equal(curve->id, GCZ_HISTORY_ID) && !gcz_curve_is_of_check(curve))
            g_ptr_array_add(curves, gcz_curve_ref(curve));
    }
    const GPtrArray *shown = g_object_get_data(G_OBJECT(box), "curves");
    gboolean same = shown != NULL && shown->len == curves->len;
    for (guint i = 0; same && i < curves->len; i++)
        same = shown->pdata[i] == curves->pdata[i];
    if (!same) {
        gcz_container_clear(box);
        for (guint i = 0; i < curves->len; i++)
            add_curve(box, curves->pdata[i], device);
    }
    gtk_widget_set_visible(GCZ_WIDGET(self, "no_curves"),
                           curves->len == 0 && self->controller.task != GCZ_TASK_CURVES);
    g_object_set_data_full(G_OBJECT(box), "curves", curves, (GDestroyNotify)g_ptr_array_unref);
}

void gcz_performance_page_update(GczWindow *self, const GczOutline *outline)
{
    const GczDevice *device = gcz_window_device(self);
    const GczController *controller = &self->controller;
    gtk_stack_set_visible_child_name(GTK_STACK(GCZ_WIDGET(self, "performance_views")),
                                     self->shows_curves ? "curves" : "rates");
    gtk_widget_set_visible(GCZ_WIDGET(self, "run_controls"), self->recording == NULL);
    /* In the middle of a pass, old conditions would be held against new figures. */
    if (self->recording != NULL || controller->status->progress.activity == NULL)
        update_findings(self, device);
    if (self->shows_curves) {
        update_curves(self, device);
        return;
    }
    gcz_rows_view_update(self->rows[GCZ_PAGE_PERFORMANCE], outline, NULL, NULL);
    gcz_rows_view_update(self->condition_rows, outline, NULL, NULL);
    if (outline->groups[GCZ_GROUP_ARITHMETIC]->len > 0 &&
        gcz_outline_line(outline, GCZ_GROUP_ARITHMETIC, 0)->value != NULL)
        g_debug("window: rates");
}
