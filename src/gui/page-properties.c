/* Core and Memory. */
#include "gui/window.h"

#include "gui/rows-view.h"
#include "gui/widgets.h"
#include "model/display.h"

#include <glib/gi18n.h>
#include <math.h>

static void update_identity(GczWindow *self, const GczDevice *device)
{
    g_autofree char *name = gcz_device_name(device);
    gcz_label_set(GCZ_WIDGET(self, "identity_name"), name);
    GtkGrid *grid = GTK_GRID(GCZ_WIDGET(self, "identity_facts"));
    for (int i = 0; gcz_identity_ids[i] != NULL; i++) {
        if (gtk_grid_get_child_at(grid, i, 0) == NULL) {
            g_autofree char *label = gcz_row_label(gcz_identity_ids[i]);
            GtkWidget *caption = gcz_label_new(label, "caption");
            GtkWidget *fact = gcz_label_new("", "fact");
            g_object_set(fact, "selectable", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
            g_object_set(caption, "mnemonic-widget", fact, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
            gtk_grid_attach(grid, caption, i, 0, 1, 1);
            gtk_grid_attach(grid, fact, i, 1, 1, 1);
        }
        const GczValue *value =
            gcz_report_value(gcz_window_report(self), device, gcz_identity_ids[i]);
        g_autofree char *shown = gcz_display_value(value);
        gcz_label_set(gtk_grid_get_child_at(grid, i, 1), shown);
        for (int line = 0; line < 2; line++)
            gtk_widget_set_visible(gtk_grid_get_child_at(grid, i, line),
                                   gcz_value_is_trusted(value));
    }
}

void gcz_core_page_update(GczWindow *self, const GczOutline *outline)
{
    if (gcz_rows_view_is_empty(self->rows[GCZ_PAGE_CORE]))
        g_debug("window: properties");
    update_identity(self, gcz_window_device(self));
    gcz_rows_view_update(self->rows[GCZ_PAGE_CORE], outline, NULL, NULL);
}

void gcz_memory_page_update(GczWindow *self, const GczOutline *outline)
{
    const GczValues *values = gcz_window_device(self)->values;
    double used = gcz_values_number(values, gcz_memory_used_id);
    double free = gcz_values_number(values, gcz_memory_free_id);
    double share = used / (used + free);
    gtk_widget_set_visible(GCZ_WIDGET(self, "memory_card"), !isnan(share));
    if (!isnan(share)) {
        g_autofree char *used_text = gcz_format_number(used, GCZ_UNIT_BYTES, 3);
        g_autofree char *free_text = gcz_format_number(free, GCZ_UNIT_BYTES, 3);
        g_autofree char *text = g_strdup_printf(_("%s used, %s free"), used_text, free_text);
        gcz_label_set(GCZ_WIDGET(self, "memory_use"), text);
        gtk_level_bar_set_value(GTK_LEVEL_BAR(GCZ_WIDGET(self, "memory_bar")), CLAMP(share, 0, 1));
    }
    gcz_rows_view_update(self->rows[GCZ_PAGE_MEMORY], outline, NULL, NULL);
}
