/* The one window: what its parts share. ui/window.ui has its widgets. */
#pragma once

#include "gui/controller.h"
#include "gui/settings.h"
#include "model/outline.h"

#include <gtk/gtk.h>

typedef struct {
    GtkBuilder *builder;
    GtkWindow *window;
    GczController controller;
    GczSettings settings;
    char *wanted_device; /* as named on the command line, until the GPUs are known */

    GczReport *recording; /* shown in place of this computer's GPUs, or NULL */
    guint position;       /* of the device shown from it */
    gboolean hidden;
    gboolean shows_curves;
    gboolean exports_all;
    gboolean restarts; /* the program starts again once the window has closed */

    /* What waits for a measurement or a dialog. */
    char *export_path;
    const GczFormat *offered_format, *export_format;
    GczEntry *baseline;
    GCancellable *closing;

    /* Private to window.c and the pages. */
    GtkWidget *rows[GCZ_N_PAGES];
    GtkWidget *condition_rows, *found_rows;
    char *choices; /* that the chooser holds */
    gboolean updating;
    gint64 frame_asked;
} GczWindow;

#define GCZ_WIDGET(self, name) GTK_WIDGET(gtk_builder_get_object((self)->builder, name))

/* `self` must be zeroed but for `wanted_device`, and its controller started with
 * gcz_window_on_news(). */
void gcz_window_init(GczWindow *self, GtkApplication *application);
void gcz_window_on_news(gpointer data);
void gcz_window_clear(GczWindow *self);

/* Ends the main loop, whatever dialog is open. Returns TRUE, so that it can handle a signal. */
gboolean gcz_window_quit(GczWindow *self);

/* Tells the controller what is on screen, and brings the screen up to date. */
void gcz_window_refresh(GczWindow *self);

/* Likewise, with every row made anew. */
void gcz_window_reset_rows(GczWindow *self);

/* Takes `report`, which may be NULL to return to this computer. */
void gcz_window_show_recording(GczWindow *self, GczReport *report);

/* The report and the device on screen; NULL while there is none. */
const GczReport *gcz_window_report(const GczWindow *self);
const GczDevice *gcz_window_device(const GczWindow *self);

GczPage gcz_window_page(const GczWindow *self);
void gcz_window_show_page(GczWindow *self, GczPage page);

/* A message in the bar at the top. It is translated if it is one of ours. */
void gcz_window_say(GczWindow *self, GtkMessageType type, const char *message);

/* shortcuts.c */
void gcz_shortcuts_install(GtkApplication *application);
void gcz_shortcuts_show(GSimpleAction *action, GVariant *value, gpointer data);

/* actions.c */
void gcz_actions_install(GczWindow *self, GtkApplication *application);
void gcz_actions_update(GczWindow *self);

/* The pages, a file each. Only the one on screen is updated. */
void gcz_core_page_update(GczWindow *self, const GczOutline *outline);
void gcz_memory_page_update(GczWindow *self, const GczOutline *outline);
void gcz_performance_page_update(GczWindow *self, const GczOutline *outline);
void gcz_sensors_page_update(GczWindow *self, const GczOutline *outline);
void gcz_health_page_update(GczWindow *self, const GczOutline *outline);
void gcz_problem_page_update(GczWindow *self);
