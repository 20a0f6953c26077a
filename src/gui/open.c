#include "gui/open.h"

#include "gui/dialogs.h"
#include "gui/export.h"
#include "read/load.h"

#include <glib/gi18n.h>

/* Reports on their way in, from `path` or else from `text`. */
typedef struct {
    GczUiState *state;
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

static void use_entry(Arrival *arrival, guint which)
{
    if (arrival->to_compare)
        gcz_export_comparison(arrival->state, g_ptr_array_steal_index(arrival->entries, which));
    else
        gcz_ui_show_recording(arrival->state, ((GczEntry *)arrival->entries->pdata[which])->report);
}

static void on_picked(GtkWidget *dialog, int response, Arrival *arrival)
{
    if (response == GTK_RESPONSE_ACCEPT)
        use_entry(arrival, (guint)gtk_combo_box_get_active(GTK_COMBO_BOX(arrival->list)));
}

static void ask_which(Arrival *arrival, GTask *task)
{
    GtkWidget *dialog = gcz_question_new(_("There are several reports here. Which one?"), _("Open"),
                                         G_CALLBACK(on_picked), arrival);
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
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    g_object_set_data_full(G_OBJECT(dialog), "task", g_object_ref(task), g_object_unref);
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
    if (!g_task_propagate_boolean(task, &error))
        gcz_ui_say(arrival->state, GTK_MESSAGE_ERROR, error->message);
    else if (arrival->entries->len > 1)
        ask_which(arrival, task);
    else
        use_entry(arrival, 0);
}

static void receive(GczUiState *state, const char *path, const char *text, gboolean to_compare)
{
    Arrival *arrival = g_new(Arrival, 1);
    *arrival = (Arrival){state, g_strdup(path), g_strdup(text), to_compare,
                         g_ptr_array_new_with_free_func((GDestroyNotify)gcz_entry_free)};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_read, NULL);
    g_task_set_task_data(task, arrival, free_arrival);
    g_task_run_in_thread(task, read_reports);
}

static void on_path_to_show(const char *path, gpointer state)
{
    if (path != NULL)
        receive(state, path, NULL, FALSE);
}

static void on_path_to_compare(const char *path, gpointer state)
{
    if (path != NULL)
        receive(state, path, NULL, TRUE);
}

void gcz_open(GczUiState *state, const char *path, gboolean to_compare)
{
    if (path != NULL)
        receive(state, path, NULL, to_compare);
    else
        gcz_choose_file(gcz_main_window(),
                        to_compare ? _("Compare with a File…") : _("Open Report…"), NULL,
                        to_compare ? on_path_to_compare : on_path_to_show, state);
}

static void on_pasted(GtkClipboard *clipboard, const char *text, gpointer state)
{
    receive(state, NULL, text != NULL ? text : "", FALSE);
}

void gcz_open_pasted(GczUiState *state)
{
    gtk_clipboard_request_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), on_pasted, state);
}

static void on_dropped(GtkWidget *target, GdkDragContext *context, int x, int y,
                       GtkSelectionData *dropped, guint info, guint time, GczUiState *state)
{
    g_auto(GStrv) uris = gtk_selection_data_get_uris(dropped);
    g_autofree char *text = (char *)gtk_selection_data_get_text(dropped);
    g_autofree char *path =
        uris != NULL && uris[0] != NULL ? g_filename_from_uri(uris[0], NULL, NULL) : NULL;
    receive(state, path, text != NULL ? text : "", FALSE);
}

void gcz_open_drops(GczUiState *state, GtkWidget *target)
{
    gtk_drag_dest_set(target, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_dest_add_uri_targets(target);
    gtk_drag_dest_add_text_targets(target);
    g_signal_connect(target, "drag-data-received", G_CALLBACK(on_dropped), state);
}
