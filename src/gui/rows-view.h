/* Groups of rows in two columns, built from an outline. A row that the pointer or the focus is on
 * explains itself in a label that all views share. */
#pragma once

#include "model/outline.h"

#include <gtk/gtk.h>

typedef gboolean GczLineFilter(const GczLine *line, gconstpointer data);

/* Shows groups `first` to `last` inside `parent`, a box. */
GtkWidget *gcz_rows_view_new(GtkWidget *parent, GczGroup first, GczGroup last,
                             GtkWidget *explanation);

/* Changes only what differs from the last time. `filter` may be NULL. */
void gcz_rows_view_update(GtkWidget *view, const GczOutline *outline, GczLineFilter *filter,
                          gconstpointer data);

/* Drops the rows, and with them the sparklines' past. */
void gcz_rows_view_reset(GtkWidget *view);

gboolean gcz_rows_view_is_empty(GtkWidget *view);

/* For rows that are laid out elsewhere: `widget` explains itself on hover, `focus` on focus. */
void gcz_explain_on_visit(GtkWidget *widget, GtkWidget *focus, GtkWidget *explanation,
                          const char *label, const char *help);
