/* Questions to the user. None blocks the main loop. */
#pragma once

#include <gtk/gtk.h>

GtkWindow *gcz_main_window(void);

/* Asks for a file to save under `name`, or to open if that is NULL. `chosen` is called once, with
 * a NULL path if the user cancels or `parent` is closed. */
void gcz_choose_file(GtkWindow *parent, const char *title, const char *name,
                     void (*chosen)(const char *path, gpointer data), gpointer data);

/* A dialog over the main window with Cancel and `verb`, which answers GTK_RESPONSE_ACCEPT. It is
 * yet to be shown, and goes away after its response. */
GtkWidget *gcz_question_new(const char *question, const char *verb, GCallback on_response,
                            gpointer data);
