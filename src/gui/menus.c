#include "gui/menus.h"

#include "read/load.h"
#include "write/format.h"

#include <glib/gi18n.h>

/* Both formats and references come from their tables. */
void gcz_menus_attach(GtkMenuButton *main_button, GtkMenuButton *export_button)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/org/gcudaz/GCudaZ/menus.ui");
    GMenu *files = G_MENU(gtk_builder_get_object(builder, "export_files"));
    for (int i = 0; i < GCZ_N_FORMATS; i++) {
        g_autofree char *label = g_strdup_printf(_("Save as %s…"), _(gcz_formats[i].label));
        g_autofree char *action = g_strconcat("win.export::", gcz_formats[i].name, NULL);
        g_menu_append(files, label, action);
    }
    GMenu *references = G_MENU(gtk_builder_get_object(builder, "references"));
    g_auto(GStrv) names = gcz_reference_names();
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *model = g_ascii_strup(*name, -1);
        g_autofree char *label = g_strdup_printf(_("Compare with a Recorded %s"), model);
        g_autofree char *action = g_strconcat("win.compare::", *name, NULL);
        g_menu_append(references, label, action);
    }
    g_object_set(main_button, "menu-model", gtk_builder_get_object(builder, "main_menu"), NULL);
    g_object_set(export_button, "menu-model", gtk_builder_get_object(builder, "export_menu"), NULL);
}
