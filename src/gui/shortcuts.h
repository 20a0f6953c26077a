/* The keyboard shortcuts, and the window that lists them. */
#pragma once

#include <gtk/gtk.h>

void gcz_shortcuts_install(GtkApplication *application);
void gcz_shortcuts_show(GtkWindow *parent);
