/* What the window shows when there is no usable GPU. */
#include "gui/pages.h"

#include "doctor/diagnosis.h"
#include "gui/widgets.h"
#include "model/error.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(GczProblemPage, gcz_problem_page, GCZ, PROBLEM_PAGE, GtkScrolledWindow)

struct _GczProblemPage {
    GtkScrolledWindow parent;
    GtkWidget *cause, *chain;
};

G_DEFINE_TYPE(GczProblemPage, gcz_problem_page, GTK_TYPE_SCROLLED_WINDOW)

static void update(GczProblemPage *self, const GczUiState *state)
{
    const GError *problem = gcz_ui_problem(state);
    const GPtrArray *diagnosis = state->work.diagnosis;
    if (problem == NULL)
        return;
    const GczFinding *fault = diagnosis != NULL ? gcz_diagnosis_fault(diagnosis) : NULL;
    g_autofree char *cause =
        fault != NULL ? g_strdup(fault->text) : gcz_translate(problem->message);
    gcz_label_set(self->cause, cause);

    g_autoptr(GString) chain = g_string_new(NULL);
    for (guint i = 0; diagnosis != NULL && i < diagnosis->len; i++) {
        const GczFinding *link = diagnosis->pdata[i];
        gcz_markup_finding(chain,
                           link->severity == GCZ_SEVERITY_NOTE ? _("OK")
                                                               : gcz_severity_label(link->severity),
                           link->title, link->text);
    }
    gcz_label_show_markup(self->chain, chain->str);
}

static void gcz_problem_page_class_init(GczProblemPageClass *class)
{
    GCZ_TEMPLATE(class, "page-problem");
    GCZ_CHILD(class, GczProblemPage, cause);
    GCZ_CHILD(class, GczProblemPage, chain);
}

static void gcz_problem_page_init(GczProblemPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *gcz_problem_page_new(GczUiState *state)
{
    return gcz_ui_follow(state, g_object_new(gcz_problem_page_get_type(), NULL),
                         G_CALLBACK(update));
}
