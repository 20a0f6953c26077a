/* A row that the pointer or the focus is on explains itself, through the window's "explain" action.
 */
#pragma once

#include "cards/expected.h"

#include <gtk/gtk.h>

/* Wraps `child` in a visible row, which explains itself on hover, and when `focus` has the focus.
 * `help` is a static string. */
GtkWidget *gcz_explained_new(GtkWidget *child, GtkWidget *focus, const char *label,
                             const char *help);

/* Adds how `value`, which may be NULL, came about. `expected` must outlive the row. Returns whether
 * the row had another value before. */
gboolean gcz_explained_set_value(GtkWidget *row, const GczValue *value,
                                 const GczExpected *expected);
