#include "gui/leave.h"

#include "gui/dialogs.h"
#include "model/text.h"

#include <glib/gi18n.h>

/* Empty if leaving costs nothing. Caller frees. */
static char *describe_losses(const GczWork *work)
{
    GString *losses = g_string_new(NULL);
    if (gcz_work_find(work, GCZ_TASK_CHECK, GCZ_EVERY_GPU) != NULL)
        gcz_text_append_item(losses, "\n", _("The health check will end without a verdict."));
    if (gcz_work_find(work, GCZ_TASK_EXPORT, GCZ_EVERY_GPU) != NULL)
        gcz_text_append_item(losses, "\n",
                             _("The export will have only what has been measured so far."));
    gboolean is_logging = FALSE;
    for (guint gpu = 0; gpu < gcz_work_count_gpus(work); gpu++)
        is_logging |= work->trails[gpu].log != NULL;
    if (is_logging)
        gcz_text_append_item(losses, "\n", _("The log of the sensors will end."));
    return g_string_free(losses, FALSE);
}

static void on_answer(GtkWidget *dialog, int response, GczUiState *state)
{
    if (response == GTK_RESPONSE_ACCEPT)
        g_application_quit(g_application_get_default());
    else
        state->restarts = FALSE;
}

void gcz_leave(GczUiState *state, gboolean to_restart)
{
    g_autofree char *losses = describe_losses(&state->work);
    state->restarts = to_restart;
    if (*losses == '\0') {
        g_application_quit(g_application_get_default());
        return;
    }
    GtkWidget *dialog = gcz_question_new(_("Stop the work that is under way?"),
                                         to_restart ? _("Stop and Restart") : _("Stop and Quit"),
                                         G_CALLBACK(on_answer), state);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", losses);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_CANCEL);
    gtk_style_context_add_class(gtk_widget_get_style_context(gtk_dialog_get_widget_for_response(
                                    GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT)),
                                GTK_STYLE_CLASS_DESTRUCTIVE_ACTION);
    gtk_widget_show(dialog);
}
