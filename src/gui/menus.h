/* The window's two menus. */
#pragma once

#include <gtk/gtk.h>

void gcz_menus_attach(GtkMenuButton *main_button, GtkMenuButton *export_button);
