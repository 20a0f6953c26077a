/* Reports going out of the window and coming in. Nothing here blocks the main loop; outcomes appear
 * in the window's message bar. */
#pragma once

#include "gui/window.h"

/* export.c */

/* To a file that the user chooses, or to the clipboard. What has not been measured yet is first. */
void gcz_sharing_export(GczWindow *self, const GczFormat *format, gboolean to_clipboard);
void gcz_sharing_copy_text(GczWindow *self, const char *text);
void gcz_sharing_start_log(GczWindow *self);

/* Calls `then` with the window, after measuring whatever the report on screen still lacks. */
void gcz_sharing_when_measured(GczWindow *self, gboolean all, void (*then)(gpointer self));

/* The report on screen, fit to be stored. Caller frees. */
GczReport *gcz_sharing_report(const GczWindow *self, gboolean all);

/* Asks for a file to save under `name`, or to open if that is NULL. `chosen` is not called if the
 * user cancels or `parent` is closed. */
void gcz_choose_file(GtkWindow *parent, const char *title, const char *name,
                     void (*chosen)(const char *path, gpointer data), gpointer data);

/* open.c */

/* Shows the report at `path`, or compares what is on screen with it. NULL asks for a file. */
void gcz_sharing_open(GczWindow *self, const char *path, gboolean to_compare);
void gcz_sharing_paste(GczWindow *self);
void gcz_sharing_accept_drops(GczWindow *self);

/* compare-window.c; takes `comparison`. */
void gcz_compare_window_show(GtkWindow *parent, GczComparison *comparison);
