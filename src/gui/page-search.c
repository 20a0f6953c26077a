/* The rows of every tab that match a search. */
#include "gui/pages.h"

#include "gui/rows-view.h"
#include "gui/widgets.h"
#include "model/display.h"

G_DECLARE_FINAL_TYPE(GczSearchPage, gcz_search_page, GCZ, SEARCH_PAGE, GtkScrolledWindow)

struct _GczSearchPage {
    GtkScrolledWindow parent;
    GtkWidget *nothing;
    GczRowsView *rows;
};

G_DEFINE_TYPE(GczSearchPage, gcz_search_page, GTK_TYPE_SCROLLED_WINDOW)

static gboolean matches(const GczUiState *state, GczGroup group, const GczLine *line)
{
    g_autofree char *shown = gcz_display_value(line->value);
    g_autofree char *all = g_strjoin(" ", line->label, line->id, shown, line->help, NULL);
    g_autofree char *folded = g_utf8_casefold(all, -1);
    return strstr(folded, state->search) != NULL;
}

static void update(GczSearchPage *self, const GczUiState *state)
{
    gtk_widget_set_visible(self->nothing,
                           gcz_rows_view_show(self->rows, state, GCZ_N_PAGES, matches) == 0);
}

static void gcz_search_page_class_init(GczSearchPageClass *class)
{
    g_type_ensure(gcz_rows_view_get_type());
    GCZ_TEMPLATE(class, "page-search");
    GCZ_CHILD(class, GczSearchPage, nothing);
    GCZ_CHILD(class, GczSearchPage, rows);
}

static void gcz_search_page_init(GczSearchPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *gcz_search_page_new(GczUiState *state)
{
    return gcz_ui_follow_page(state, g_object_new(gcz_search_page_get_type(), NULL),
                              G_CALLBACK(update));
}
