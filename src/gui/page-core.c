/* Core: what the GPU is. */
#include "gui/pages.h"

#include "gui/rows-view.h"
#include "gui/widgets.h"
#include "model/display.h"

G_DECLARE_FINAL_TYPE(GczCorePage, gcz_core_page, GCZ, CORE_PAGE, GtkScrolledWindow)

struct _GczCorePage {
    GtkScrolledWindow parent;
    GtkWidget *name;
    GtkGrid *facts;
    GczRowsView *rows;
};

G_DEFINE_TYPE(GczCorePage, gcz_core_page, GTK_TYPE_SCROLLED_WINDOW)

static void add_facts(GtkGrid *grid)
{
    for (int i = 0; gcz_identity_ids[i] != NULL; i++) {
        g_autofree char *label = gcz_row_label(gcz_identity_ids[i]);
        GtkWidget *caption = gcz_label_new(label, "caption");
        GtkWidget *fact = gcz_label_new("", "fact");
        g_object_set(fact, "selectable", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
        g_object_set(caption, "mnemonic-widget", fact, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
        gtk_grid_attach(grid, caption, i, 0, 1, 1);
        gtk_grid_attach(grid, fact, i, 1, 1, 1);
    }
}

static void update(GczCorePage *self, const GczUiState *state)
{
    g_autofree char *name = gcz_device_name(state->device);
    gcz_label_set(self->name, name);
    for (int i = 0; gcz_identity_ids[i] != NULL; i++) {
        const GczValue *value = gcz_report_value(state->report, state->device, gcz_identity_ids[i]);
        g_autofree char *shown = gcz_display_value(value);
        gcz_label_set(gtk_grid_get_child_at(self->facts, i, 1), shown);
        for (int line = 0; line < 2; line++)
            gtk_widget_set_visible(gtk_grid_get_child_at(self->facts, i, line),
                                   gcz_value_is_trusted(value));
    }
    gcz_rows_view_show(self->rows, state, GCZ_PAGE_CORE, NULL);
    g_debug("window: properties");
}

static void gcz_core_page_class_init(GczCorePageClass *class)
{
    g_type_ensure(gcz_rows_view_get_type());
    GCZ_TEMPLATE(class, "page-core");
    GCZ_CHILD(class, GczCorePage, name);
    GCZ_CHILD(class, GczCorePage, facts);
    GCZ_CHILD(class, GczCorePage, rows);
}

static void gcz_core_page_init(GczCorePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_facts(self->facts);
}

GtkWidget *gcz_core_page_new(GczUiState *state)
{
    return gcz_ui_follow_page(state, g_object_new(gcz_core_page_get_type(), NULL),
                              G_CALLBACK(update));
}
