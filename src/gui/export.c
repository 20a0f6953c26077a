#include "gui/sharing.h"

#include "bench/benchmark.h"
#include "write/file.h"

#include <glib/gi18n.h>

typedef struct {
    void (*chosen)(const char *path, gpointer data);
    gpointer data;
    GtkWindow *parent;
} Choice;

static void on_file_chosen(GtkNativeDialog *dialog, int response, const Choice *choice)
{
    g_autofree char *path = gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(dialog));
    if (response == GTK_RESPONSE_ACCEPT && path != NULL)
        choice->chosen(path, choice->data);
    g_object_set_data(G_OBJECT(choice->parent), "file-dialog", NULL);
}

static void drop_dialog(gpointer dialog)
{
    gtk_native_dialog_destroy(dialog);
    g_object_unref(dialog);
}

void gcz_choose_file(GtkWindow *parent, const char *title, const char *name,
                     void (*chosen)(const char *path, gpointer data), gpointer data)
{
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, parent, name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
        NULL, NULL);
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog),
                                        documents != NULL ? documents : g_get_home_dir());
    if (name != NULL) {
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
        gtk_file_chooser_set_do_overwrite_confirmation(GTK_FILE_CHOOSER(dialog), TRUE);
    }
    Choice *choice = g_new(Choice, 1);
    *choice = (Choice){chosen, data, parent};
    g_object_set_data_full(G_OBJECT(dialog), "choice", choice, g_free);
    g_object_set_data_full(G_OBJECT(parent), "file-dialog", dialog, drop_dialog);
    g_signal_connect(dialog, "response", G_CALLBACK(on_file_chosen), choice);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

static gboolean is_measured(const GczDevice *device)
{
    for (gsize i = 0; i < gcz_n_benchmarks; i++) {
        const GczValue *value = gcz_values_get(device->values, gcz_benchmarks[i].row->id);
        if (value == NULL || (value->marks & GCZ_MARK_UNSETTLED))
            return FALSE;
    }
    return TRUE;
}

void gcz_sharing_when_measured(GczWindow *self, gboolean all, void (*then)(gpointer self))
{
    GczController *controller = &self->controller;
    const GczReport *report = gcz_window_report(self);
    if (gcz_window_device(self) == NULL)
        return;
    gboolean measured = is_measured(gcz_window_device(self));
    for (guint i = 0; all && i < report->devices->len; i++)
        measured &= is_measured(gcz_report_device(report, i));
    /* A check that is under way is worth more than the missing rows. */
    if (measured || self->recording != NULL || !gcz_controller_can_measure(controller) ||
        controller->stuck || gcz_controller_is_checking(controller)) {
        then(self);
        return;
    }
    gcz_controller_start_task(controller, all ? GCZ_TASK_ONCE_ON_ALL : GCZ_TASK_ONCE, then);
    gcz_window_refresh(self);
}

GczReport *gcz_sharing_report(const GczWindow *self, gboolean all)
{
    if (self->recording != NULL)
        return gcz_report_copy(self->recording, all ? GCZ_ALL_DEVICES : (int)self->position);
    return gcz_controller_report(&self->controller, all);
}

void gcz_sharing_copy_text(GczWindow *self, const char *text)
{
    GtkClipboard *clipboard = gtk_clipboard_get(GDK_SELECTION_CLIPBOARD);
    gtk_clipboard_set_text(clipboard, text, -1);
    gcz_window_say(self, GTK_MESSAGE_INFO, N_("Copied to the clipboard."));
}

static void finish_export(gpointer data)
{
    GczWindow *self = data;
    g_autofree char *path = g_steal_pointer(&self->export_path);
    g_autoptr(GczReport) report = gcz_sharing_report(self, self->exports_all);
    g_autofree char *text = gcz_format_report(self->export_format, report);
    g_autoptr(GError) error = NULL;
    if (path == NULL) {
        gcz_sharing_copy_text(self, text);
    } else if (gcz_file_write(path, text, &error)) {
        g_autofree char *name = g_filename_display_basename(path);
        g_autofree char *message = g_strdup_printf(_("Saved as “%s”."), name);
        gcz_window_say(self, GTK_MESSAGE_INFO, message);
    } else {
        gcz_window_say(self, GTK_MESSAGE_ERROR, error->message);
    }
}

/* An extension that the user typed overrules the menu. */
static void on_export_path(const char *path, gpointer data)
{
    GczWindow *self = data;
    const GczFormat *typed = path != NULL ? gcz_format_of_file(path) : NULL;
    self->export_format = typed != NULL ? typed : self->offered_format;
    g_free(self->export_path);
    self->export_path = g_strdup(path);
    gcz_sharing_when_measured(self, self->exports_all, finish_export);
}

void gcz_sharing_export(GczWindow *self, const GczFormat *format, gboolean to_clipboard)
{
    self->offered_format = format;
    if (to_clipboard) {
        on_export_path(NULL, self);
        return;
    }
    g_autofree char *model = gcz_device_name(gcz_window_device(self));
    g_autofree char *name = g_strdup_printf(
        "gcudaz-%.60s.%s", g_strcanon(model, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-'),
        format->extension);
    gcz_choose_file(self->window, _("Save Report"), name, on_export_path, self);
}

static void on_log_path(const char *path, gpointer data)
{
    GczWindow *self = data;
    g_autoptr(GError) error = NULL;
    /* The dialog has asked whether to replace a file that exists. */
    if (!gcz_file_write(path, "", &error) ||
        !gcz_controller_log_to(&self->controller, path, &error))
        gcz_window_say(self, GTK_MESSAGE_ERROR, error->message);
    gcz_window_refresh(self);
}

void gcz_sharing_start_log(GczWindow *self)
{
    gcz_choose_file(self->window, _("Log to CSV…"), "gcudaz-sensors.csv", on_log_path, self);
}
