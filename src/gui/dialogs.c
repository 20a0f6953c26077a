#include "gui/dialogs.h"

GtkWindow *gcz_main_window(void)
{
    return gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default()));
}

typedef struct {
    GtkNativeDialog *dialog;
    GtkWindow *parent;
    void (*chosen)(const char *path, gpointer data);
    gpointer data;
    char *path;
} Choice;

static void end_choice(gpointer data)
{
    g_autofree Choice *choice = data;
    g_autofree char *path = choice->path;
    gtk_native_dialog_destroy(choice->dialog);
    g_object_unref(choice->dialog);
    choice->chosen(path, choice->data);
}

static void on_file_response(GtkNativeDialog *dialog, int response, Choice *choice)
{
    if (response == GTK_RESPONSE_ACCEPT)
        choice->path = gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(dialog));
    g_object_set_data(G_OBJECT(choice->parent), "file-dialog", NULL);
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
    *choice = (Choice){GTK_NATIVE_DIALOG(dialog), parent, chosen, data};
    g_object_set_data_full(G_OBJECT(parent), "file-dialog", choice, end_choice);
    g_signal_connect(dialog, "response", G_CALLBACK(on_file_response), choice);
    gtk_native_dialog_set_modal(choice->dialog, TRUE);
    gtk_native_dialog_show(choice->dialog);
}

GtkWidget *gcz_question_new(const char *question, const char *verb, GCallback on_response,
                            gpointer data)
{
    GtkWidget *dialog =
        gtk_message_dialog_new(gcz_main_window(), GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                               GTK_MESSAGE_QUESTION, GTK_BUTTONS_CANCEL, "%s", question);
    gtk_dialog_add_button(GTK_DIALOG(dialog), verb, GTK_RESPONSE_ACCEPT);
    g_signal_connect(dialog, "response", on_response, data);
    g_signal_connect(dialog, "response", G_CALLBACK(gtk_widget_destroy), NULL);
    return dialog;
}
