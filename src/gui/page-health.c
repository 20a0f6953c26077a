/* Health: the check's controls, verdict and evidence. */
#include "gui/window.h"

#include "gui/rows-view.h"
#include "gui/widgets.h"
#include "judge/judge.h"
#include "model/text.h"

#include <glib/gi18n.h>

static void update_verdict(GczWindow *self, const GczDevice *device)
{
    g_autoptr(GczJudgement) judgement = gcz_judge(gcz_window_report(self), device);
    GczVerdict verdict = judgement->check;
    static const struct {
        const char *icon, *style_class;
    } looks[] = {
        [GCZ_VERDICT_NONE] = {"dialog-question-symbolic", "dim-label"},
        [GCZ_VERDICT_NORMAL] = {"object-select-symbolic", "sound"},
        [GCZ_VERDICT_WARNING] = {"dialog-warning-symbolic", "doubtful"},
        [GCZ_VERDICT_UNJUDGED] = {"dialog-question-symbolic", "doubtful"},
        [GCZ_VERDICT_FAULT] = {"dialog-error-symbolic", "fault"},
    };
    GtkWidget *icon = GCZ_WIDGET(self, "verdict_icon");
    for (gsize i = 0; i < G_N_ELEMENTS(looks); i++)
        gtk_style_context_remove_class(gtk_widget_get_style_context(icon), looks[i].style_class);
    gcz_add_class(icon, looks[verdict].style_class);
    g_object_set(icon, "icon-name", looks[verdict].icon, NULL);
    gcz_label_set(GCZ_WIDGET(self, "verdict"), _(gcz_verdict_check_label(verdict)));
    gcz_label_set(GCZ_WIDGET(self, "verdict_meaning"), _(gcz_check_meaning(verdict)));

    const GPtrArray *findings = judgement->findings;
    g_autoptr(GString) markup = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        if (gcz_finding_is_from_check(finding))
            gcz_markup_finding(markup, gcz_severity_label(finding->severity), finding->title,
                               finding->text);
    }
    gcz_label_show_markup(GCZ_WIDGET(self, "check_findings"), markup->str);
}

static void name_untested(GczWindow *self)
{
    const GczView *status = self->controller.status;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; self->recording == NULL && i < status->gpus->len; i++) {
        g_autofree char *name = gcz_text_clean(((const GczGpu *)status->gpus->pdata[i])->name);
        if ((int)i != self->controller.device &&
            gcz_values_get(gcz_report_device(status->report, i)->values, GCZ_ID(health, memory)) ==
                NULL)
            g_string_append_printf(names, "%sGPU %u, %s", names->len > 0 ? "; " : "", i, name);
    }
    g_autofree char *text = g_strdup_printf(_("Not tested: %s."), names->str);
    gcz_label_set(GCZ_WIDGET(self, "untested"), text);
    gtk_widget_set_visible(GCZ_WIDGET(self, "untested"), names->len > 0);
}

void gcz_health_page_update(GczWindow *self, const GczOutline *outline)
{
    const GczDevice *device = gcz_window_device(self);
    gboolean own = self->recording == NULL;
    gboolean checking = own && gcz_controller_is_checking(&self->controller);
    gtk_widget_set_visible(GCZ_WIDGET(self, "check_controls"), own);
    gtk_widget_set_visible(GCZ_WIDGET(self, "force_check"), own && self->controller.check_refused);
    gtk_widget_set_visible(GCZ_WIDGET(self, "verdict_card"), !checking);
    if (!checking) {
        update_verdict(self, device);
        name_untested(self);
    }
    gcz_rows_view_update(self->rows[GCZ_PAGE_HEALTH], outline, NULL, NULL);
}
