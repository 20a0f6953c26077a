/* Memory: how much is in use, and the rows on memory, caches and the link. */
#include "gui/pages.h"

#include "gui/rows-view.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>
#include <math.h>

G_DECLARE_FINAL_TYPE(GczMemoryPage, gcz_memory_page, GCZ, MEMORY_PAGE, GtkScrolledWindow)

struct _GczMemoryPage {
    GtkScrolledWindow parent;
    GtkWidget *card, *use;
    GtkLevelBar *bar;
    GczRowsView *rows;
};

G_DEFINE_TYPE(GczMemoryPage, gcz_memory_page, GTK_TYPE_SCROLLED_WINDOW)

static void update(GczMemoryPage *self, const GczUiState *state)
{
    double used = gcz_values_number(state->device->values, GCZ_ID(memory, used));
    double free = gcz_values_number(state->device->values, GCZ_ID(memory, free));
    double share = used / (used + free);
    gtk_widget_set_visible(self->card, !isnan(share));
    if (!isnan(share)) {
        g_autofree char *used_text = gcz_format_number(used, GCZ_UNIT_BYTES, 3);
        g_autofree char *free_text = gcz_format_number(free, GCZ_UNIT_BYTES, 3);
        g_autofree char *text = g_strdup_printf(_("%s used, %s free"), used_text, free_text);
        gcz_label_set(self->use, text);
        gtk_level_bar_set_value(self->bar, CLAMP(share, 0, 1));
    }
    gcz_rows_view_show(self->rows, state, GCZ_PAGE_MEMORY, NULL);
}

static void gcz_memory_page_class_init(GczMemoryPageClass *class)
{
    g_type_ensure(gcz_rows_view_get_type());
    GCZ_TEMPLATE(class, "page-memory");
    GCZ_CHILD(class, GczMemoryPage, card);
    GCZ_CHILD(class, GczMemoryPage, use);
    GCZ_CHILD(class, GczMemoryPage, bar);
    GCZ_CHILD(class, GczMemoryPage, rows);
}

static void gcz_memory_page_init(GczMemoryPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *gcz_memory_page_new(GczUiState *state)
{
    return gcz_ui_follow_page(state, g_object_new(gcz_memory_page_get_type(), NULL),
                              G_CALLBACK(update));
}
