/* What the window shows when there is no usable GPU. */
#include "gui/window.h"

#include "doctor/diagnosis.h"
#include "gui/widgets.h"
#include "model/error.h"

#include <glib/gi18n.h>

void gcz_problem_page_update(GczWindow *self)
{
    const GczView *status = self->controller.status;
    const GczFinding *fault =
        status->diagnosis != NULL ? gcz_diagnosis_fault(status->diagnosis) : NULL;
    g_autofree char *cause =
        fault != NULL ? g_strdup(fault->text) : gcz_translate(status->fatal->message);
    gcz_label_set(GCZ_WIDGET(self, "cause"), cause);

    g_autoptr(GString) chain = g_string_new(NULL);
    for (guint i = 0; status->diagnosis != NULL && i < status->diagnosis->len; i++) {
        const GczFinding *link = status->diagnosis->pdata[i];
        gcz_markup_finding(chain,
                           link->severity == GCZ_SEVERITY_NOTE ? _("OK")
                                                               : gcz_severity_label(link->severity),
                           link->title, link->text);
    }
    gcz_label_show_markup(GCZ_WIDGET(self, "chain"), chain->str);
}
