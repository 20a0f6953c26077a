#include "gui/sharing.h"

#include "read/load.h"

#include <glib/gi18n.h>

/* Reports on their way in, from `path` or else from `text`. */
typedef struct {
    GczWindow *window;
    char *path, *text;
    gboolean to_compare;
    GPtrArray *entries; /* to pick from */
    GtkWidget *list;
} Arrival;

static void free_arrival(gpointer data)
{
    Arrival *arrival = data;
    g_free(arrival->path);
    g_free(arrival->text);
    g_ptr_array_unref(arrival->entries);
    g_free(arrival);
}

static void finish_comparison(gpointer data)
{
    GczWindow *self = data;
    g_autoptr(GczReport) report = gcz_sharing_report(self, FALSE);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_entry_free);
    g_ptr_array_add(entries, g_steal_pointer(&self->baseline));
    g_ptr_array_add(
        entries,
        gcz_entry_new(self->recording != NULL ? _("the open report") : _("this GPU"), report, 0));
    gcz_compare_window_show(self->window, gcz_compare(entries, 1, NULL));
}

static void use_entry(Arrival *arrival, guint which)
{
    GczWindow *self = arrival->window;
    if (!arrival->to_compare) {
        gcz_window_show_recording(
            self, gcz_report_ref(((GczEntry *)arrival->entries->pdata[which])->report));
        return;
    }
    g_clear_pointer(&self->baseline, gcz_entry_free);
    self->baseline = g_ptr_array_steal_index(arrival->entries, which);
    gcz_sharing_when_measured(self, FALSE, finish_comparison);
}

static void on_picked(GtkWidget *dialog, int response, Arrival *arrival)
{
    if (response == GTK_RESPONSE_ACCEPT)
        use_entry(arrival, (guint)gtk_combo_box_get_active(GTK_COMBO_BOX(arrival->list)));
    gtk_widget_destroy(dialog);
}

static void ask_which(Arrival *arrival, GTask *task)
{
    GtkWidget *dialog = gtk_message_dialog_new(arrival->window->window,
                                               GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                                               GTK_MESSAGE_QUESTION, GTK_BUTTONS_CANCEL, "%s",
                                               _("There are several reports here. Which one?"));
    arrival->list = gtk_combo_box_text_new();
    atk_object_set_name(gtk_widget_get_accessible(arrival->list), _("Report"));
    for (guint i = 0; i < arrival->entries->len; i++) {
        const GczEntry *entry = arrival->entries->pdata[i];
        g_autofree char *name = gcz_device_name(entry->device);
        g_autofree char *date = gcz_report_display_date(entry->report);
        g_autofree char *choice = g_strdup_printf("%u: %s, %s", i + 1, name, date);
        gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(arrival->list), choice);
    }
    gtk_combo_box_set_active(GTK_COMBO_BOX(arrival->list), 0);
    gtk_container_add(
        GTK_CONTAINER(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog))),
        arrival->list);
    gtk_dialog_add_button(GTK_DIALOG(dialog), _("Open"), GTK_RESPONSE_ACCEPT);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    g_object_set_data_full(G_OBJECT(dialog), "task", g_object_ref(task), g_object_unref);
    g_signal_connect(dialog, "response", G_CALLBACK(on_picked), arrival);
    gtk_widget_show_all(dialog);
}

/* On a thread of the task's. */
static void read_reports(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Arrival *arrival = data;
    GError *error = NULL;
    g_autoptr(GPtrArray) reports =
        arrival->path != NULL ? gcz_reports_load(arrival->path, &error)
                              : gcz_reports_parse(arrival->text, strlen(arrival->text), &error);
    if (reports == NULL) {
        if (arrival->path == NULL)
            g_prefix_error(&error, "%s ", _("Cannot open the text:"));
        g_task_return_error(task, error);
        return;
    }
    g_autofree char *label =
        g_filename_display_basename(arrival->path != NULL ? arrival->path : "-");
    for (guint r = 0; r < reports->len; r++) {
        const GczReport *report = reports->pdata[r];
        /* An open report has the chooser for its other GPUs. */
        for (guint d = 0; d < (arrival->to_compare ? report->devices->len : 1); d++)
            g_ptr_array_add(arrival->entries, gcz_entry_new(label, report, d));
    }
    g_task_return_boolean(task, TRUE);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer unused)
{
    GTask *task = G_TASK(result);
    Arrival *arrival = g_task_get_task_data(task);
    g_autoptr(GError) error = NULL;
    if (g_cancellable_is_cancelled(g_task_get_cancellable(task)))
        return;
    if (!g_task_propagate_boolean(task, &error))
        gcz_window_say(arrival->window, GTK_MESSAGE_ERROR, error->message);
    else if (arrival->entries->len > 1)
        ask_which(arrival, task);
    else
        use_entry(arrival, 0);
}

static void receive(GczWindow *self, const char *path, const char *text, gboolean to_compare)
{
    Arrival *arrival = g_new(Arrival, 1);
    *arrival = (Arrival){self, g_strdup(path), g_strdup(text), to_compare,
                         g_ptr_array_new_with_free_func((GDestroyNotify)gcz_entry_free)};
    g_autoptr(GTask) task = g_task_new(NULL, self->closing, on_read, NULL);
    g_task_set_task_data(task, arrival, free_arrival);
    g_task_run_in_thread(task, read_reports);
}

static void on_path_to_show(const char *path, gpointer self)
{
    receive(self, path, NULL, FALSE);
}

static void on_path_to_compare(const char *path, gpointer self)
{
    receive(self, path, NULL, TRUE);
}

void gcz_sharing_open(GczWindow *self, const char *path, gboolean to_compare)
{
    if (path != NULL)
        receive(self, path, NULL, to_compare);
    else
        gcz_choose_file(self->window, to_compare ? _("Compare with a File…") : _("Open Report…"),
                        NULL, to_compare ? on_path_to_compare : on_path_to_show, self);
}

static void on_pasted(GtkClipboard *clipboard, const char *text, gpointer self)
{
    receive(self, NULL, text != NULL ? text : "", FALSE);
}

void gcz_sharing_paste(GczWindow *self)
{
    gtk_clipboard_request_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), on_pasted, self);
}

static void on_dropped(GtkWidget *window, GdkDragContext *context, int x, int y,
                       GtkSelectionData *dropped, guint info, guint time, GczWindow *self)
{
    g_auto(GStrv) uris = gtk_selection_data_get_uris(dropped);
    g_autofree char *text = (char *)gtk_selection_data_get_text(dropped);
    g_autofree char *path =
        uris != NULL && uris[0] != NULL ? g_filename_from_uri(uris[0], NULL, NULL) : NULL;
    receive(self, path, text != NULL ? text : "", FALSE);
}

void gcz_sharing_accept_drops(GczWindow *self)
{
    GtkWidget *window = GTK_WIDGET(self->window);
    gtk_drag_dest_set(window, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_dest_add_uri_targets(window);
    gtk_drag_dest_add_text_targets(window);
    g_signal_connect(window, "drag-data-received", G_CALLBACK(on_dropped), self);
}
