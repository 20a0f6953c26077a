#include "gui/compare-window.h"

#include "gui/dialogs.h"
#include "gui/widgets.h"
#include "write/comparison-writers.h"
#include "write/file.h"
#include "write/format.h"

#include <glib/gi18n.h>

static GtkWidget *new_cell(const char *text, int column, const char *style_class)
{
    GtkWidget *label = gcz_paragraph_new(text, style_class);
    g_object_set(label, "xalign", column == 0 ? 0.0 : 1.0, "justify",
                 column == 0 ? GTK_JUSTIFY_LEFT : GTK_JUSTIFY_RIGHT, "hexpand", column == 0,
                 "width-chars", column == 3 ? 6 : 13, "max-width-chars", 28, "can-focus",
                 column == 0, NULL);
    return label;
}

static GtkWidget *new_bars(const GczTableRow *row)
{
    GtkWidget *box = gcz_box_new(GTK_ORIENTATION_VERTICAL, 2);
    g_object_set(box, "valign", GTK_ALIGN_CENTER, "width-request", 130, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(row->bars); i++) {
        GtkWidget *bar = gcz_bar_new(GCZ_INK_LINE + i);
        gcz_bar_set(bar, row->bars[i]);
        gtk_container_add(GTK_CONTAINER(box), bar);
    }
    return box;
}

static GtkWidget *new_table(const GczBlock *table)
{
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 5, "visible", TRUE, NULL);
    gcz_add_class(GTK_WIDGET(grid), "card");
    gcz_add_class(GTK_WIDGET(grid), "padded");
    int line = 0;
    for (int column = 0; table->columns != NULL && table->columns[column] != NULL; column++)
        gtk_grid_attach(grid, new_cell(table->columns[column], column, "caption"), column, line, 1,
                        1);
    for (guint i = 0; i < table->rows->len; i++) {
        const GczTableRow *row = table->rows->pdata[i];
        int column = 0;
        for (line++; row->cells[column] != NULL; column++)
            gtk_grid_attach(grid, new_cell(row->cells[column], column, NULL), column, line, 1, 1);
        g_autofree char *spoken = g_strjoinv(", ", row->cells);
        atk_object_set_name(gtk_widget_get_accessible(gtk_grid_get_child_at(grid, 0, line)),
                            spoken);
        gtk_widget_set_tooltip_text(gtk_grid_get_child_at(grid, 0, line), row->help);
        if (table->has_bars)
            gtk_grid_attach(grid, new_bars(row), column, line, 1, 1);
        if (row->details != NULL)
            gtk_grid_attach(grid, gcz_paragraph_new(row->details, "caption"), 0, ++line, column, 1);
    }
    return GTK_WIDGET(grid);
}

static GtkWidget *new_finding(const GczBlock *block)
{
    GtkWidget *label = gcz_paragraph_new("", "finding");
    g_autoptr(GString) markup = g_string_new(NULL);
    gcz_markup_finding(markup, block->label, block->title, block->text);
    gcz_label_show_markup(label, markup->str);
    return label;
}

static GtkWidget *new_verdict(const GczBlock *block)
{
    GczLook look = gcz_verdict_look(gcz_verdict_named(block->style));
    GtkWidget *box = gcz_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *icon = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 24, "visible", TRUE, NULL);
    GtkWidget *label = gcz_paragraph_new("", NULL);
    g_autofree char *markup =
        g_markup_printf_escaped("%s%s<b>%s.</b> %s", block->title != NULL ? block->title : "",
                                block->title != NULL ? ": " : "", block->label, block->text);
    gcz_label_show_markup(label, markup);
    gcz_image_set(icon, look);
    gcz_add_class(box, "summary");
    gcz_set_mood(box, look.mood);
    gtk_container_add(GTK_CONTAINER(box), icon);
    gtk_container_add(GTK_CONTAINER(box), label);
    return box;
}

static GtkWidget *new_content(const GczComparison *comparison)
{
    g_autoptr(GPtrArray) document = gcz_comparison_document(comparison);
    GtkWidget *box = gcz_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gcz_add_class(box, "page");
    for (guint i = 0; i < document->len; i++) {
        const GczBlock *block = document->pdata[i];
        if (block->kind == GCZ_BLOCK_PARAGRAPH)
            gtk_container_add(GTK_CONTAINER(box), gcz_paragraph_new(block->text, "heading"));
        if (block->kind == GCZ_BLOCK_HEADING)
            gtk_container_add(GTK_CONTAINER(box), gcz_paragraph_new(block->title, "name"));
        if (block->kind == GCZ_BLOCK_VERDICT)
            gtk_container_add(GTK_CONTAINER(box), new_verdict(block));
        if (block->kind == GCZ_BLOCK_FINDING)
            gtk_container_add(GTK_CONTAINER(box), new_finding(block));
        if (block->kind == GCZ_BLOCK_TABLE)
            gtk_container_add(GTK_CONTAINER(box), gcz_label_new(block->title, "heading"));
        if (block->kind == GCZ_BLOCK_TABLE || block->kind == GCZ_BLOCK_FACTS)
            gtk_container_add(GTK_CONTAINER(box), new_table(block));
    }
    return box;
}

static void on_path(const char *path, gpointer window)
{
    if (path == NULL)
        return;
    const GczFormat *format = gcz_format_of_file(path);
    g_autofree char *text =
        gcz_format_comparison(format != NULL ? format : &gcz_formats[GCZ_FORMAT_HTML],
                              g_object_get_data(window, "comparison"));
    g_autoptr(GError) error = NULL;
    if (gcz_file_write(path, text, &error))
        return;
    GtkWidget *dialog =
        gtk_message_dialog_new(window, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                               GTK_MESSAGE_ERROR, GTK_BUTTONS_CLOSE, "%s", error->message);
    g_signal_connect(dialog, "response", G_CALLBACK(gtk_widget_destroy), NULL);
    gtk_widget_show(dialog);
}

static void on_export(GtkWindow *window)
{
    gcz_choose_file(window, _("Save Report"), "gcudaz-comparison.html", on_path, window);
}

static gboolean on_key(GtkWindow *window, const GdkEventKey *event)
{
    if (event->keyval == GDK_KEY_Escape)
        gtk_window_close(window);
    return event->keyval == GDK_KEY_Escape;
}

void gcz_compare_window_show(GtkWindow *parent, GczComparison *comparison)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/org/gcudaz/GCudaZ/compare.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW(gtk_builder_get_object(builder, "scroller"));
    GObject *export = gtk_builder_get_object(builder, "export");
    GtkWidget *content = new_content(comparison);
    g_object_set_data_full(G_OBJECT(window), "comparison", comparison,
                           (GDestroyNotify)gcz_comparison_free);
    gtk_container_add(GTK_CONTAINER(scroller), content);
    gcz_scroll_to_focus(window);
    g_signal_connect_swapped(export, "clicked", G_CALLBACK(on_export), window);
    g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), NULL);
    gtk_window_set_transient_for(window, parent);
    gtk_widget_grab_focus(GTK_WIDGET(export));
    gtk_window_present(window);
}
