#include "gui/rows-view.h"

#include "gui/widgets.h"
#include "model/display.h"

#include <glib/gi18n.h>
#include <math.h>

/* Lives as long as its widget. */
typedef struct {
    GtkWidget *explanation;
    char *label;
    const char *help;
    GczValue *value;
    GtkWidget *shown, *bar, *share, *sparkline; /* the last three for benchmarks alone */
} Row;

typedef struct {
    GczGroup first, last;
    GtkWidget *explanation;
    GString *ids;    /* of the rows, joined */
    GPtrArray *rows; /* of Row, in that order */
} View;

static void explain(Row *row)
{
    g_autofree char *details = gcz_display_details(row->value, NAN, NAN);
    g_autofree char *markup = g_markup_printf_escaped(
        "<b>%s</b>  %s  <span alpha=\"75%%\">%s</span>", row->label, row->help, details);
    g_object_set_data(G_OBJECT(row->explanation), "row", row);
    gcz_label_show_markup(row->explanation, markup);
}

static gboolean is_explained(const Row *row)
{
    return g_object_get_data(G_OBJECT(row->explanation), "row") == row;
}

static gboolean on_visit(GtkWidget *widget, GdkEvent *event, Row *row)
{
    explain(row);
    return GDK_EVENT_PROPAGATE;
}

static void free_row(gpointer data)
{
    Row *row = data;
    if (is_explained(row))
        g_object_set_data(G_OBJECT(row->explanation), "row", NULL);
    g_object_unref(row->explanation);
    g_clear_pointer(&row->value, gcz_value_unref);
    g_free(row->label);
    g_free(row);
}

static Row *attach_row(GtkWidget *widget, GtkWidget *focus, GtkWidget *explanation,
                       const char *label, const char *help)
{
    Row *row = g_new(Row, 1);
    *row = (Row){g_object_ref(explanation), g_strdup(label), help, .shown = focus};
    g_object_set_data_full(G_OBJECT(widget), "row", row, free_row);
    g_signal_connect(widget, "enter-notify-event", G_CALLBACK(on_visit), row);
    g_signal_connect(focus, "focus-in-event", G_CALLBACK(on_visit), row);
    atk_object_set_description(gtk_widget_get_accessible(focus), help);
    return row;
}

void gcz_explain_on_visit(GtkWidget *widget, GtkWidget *focus, GtkWidget *explanation,
                          const char *label, const char *help)
{
    attach_row(widget, focus, explanation, label, help);
}

static void set_value(Row *row, const GczValue *value)
{
    g_clear_pointer(&row->value, gcz_value_unref);
    row->value = value != NULL ? gcz_value_ref(value) : NULL;

    g_autofree char *shown = gcz_display_value(value);
    gboolean doubtful =
        value != NULL && value->state == GCZ_STATE_OK && !gcz_value_is_trusted(value);
    g_autofree char *marked = g_strconcat(doubtful ? "(" : "", shown, doubtful ? ")" : "", NULL);
    gcz_label_set(row->shown, marked);
    GtkStyleContext *style = gtk_widget_get_style_context(row->shown);
    gboolean failed = value != NULL && value->state == GCZ_STATE_FAILED;
    (failed ? gtk_style_context_add_class : gtk_style_context_remove_class)(style, "fault");
    (failed || gcz_value_is_trusted(value) ? gtk_style_context_remove_class
                                           : gtk_style_context_add_class)(style, "dim-label");
    if (row->bar != NULL) {
        g_autofree char *share = gcz_display_share(gcz_value_share(value));
        gcz_label_set(row->share, share);
        gcz_bar_set(row->bar, gcz_value_share(value));
        if (value != NULL && gcz_value_is_trusted(value))
            gcz_sparkline_add(row->sparkline, value->number);
    }
    if (is_explained(row))
        explain(row);
}

static Row *add_row(const View *view, GtkWidget *card, const GczLine *line, gboolean measured)
{
    GtkWidget *box = gcz_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *events = g_object_new(GTK_TYPE_EVENT_BOX, "visible-window", FALSE, "visible", TRUE,
                                     "child", box, NULL);
    GtkWidget *name = gcz_label_new(line->label, NULL);
    GtkWidget *shown = gcz_label_new("", "value");
    gcz_add_class(box, "row");
    g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, "mnemonic-widget", shown,
                 NULL);
    g_object_set(shown, "selectable", TRUE, "xalign", 1.0, "ellipsize",
                 measured ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, "max-width-chars", 34,
                 NULL);
    gtk_container_add(GTK_CONTAINER(box), name);
    gtk_container_add(GTK_CONTAINER(box), shown);
    gtk_container_add(GTK_CONTAINER(card), events);

    Row *row = attach_row(events, shown, view->explanation, line->label, line->help);
    if (measured) {
        row->bar = gcz_bar_new(GCZ_INK_LINE);
        row->share = gcz_label_new("", "share");
        row->sparkline = gcz_sparkline_new();
        g_object_set(row->share, "xalign", 1.0, "width-chars", 5, NULL);
        gtk_container_add(GTK_CONTAINER(box), row->bar);
        gtk_container_add(GTK_CONTAINER(box), row->share);
        gtk_container_add(GTK_CONTAINER(box), row->sparkline);
    }
    set_value(row, line->value);
    return row;
}

static GtkWidget *add_card(GtkWidget *column, const char *title)
{
    GtkWidget *card = gcz_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gcz_add_class(card, "card");
    atk_object_set_name(gtk_widget_get_accessible(card), title);
    atk_object_set_role(gtk_widget_get_accessible(card), ATK_ROLE_PANEL);
    gtk_container_add(GTK_CONTAINER(column), gcz_label_new(title, "heading"));
    gtk_container_add(GTK_CONTAINER(column), card);
    return card;
}

typedef struct {
    GczGroup group;
    const GczLine *line;
} Item;

/* Where the second column starts: between the groups that divide the rows most evenly, or halfway
 * through the only one. */
static guint column_break(const GArray *items)
{
    guint best = 0;
    for (guint i = 1; i < items->len; i++) {
        if (g_array_index(items, Item, i).group != g_array_index(items, Item, i - 1).group &&
            fabs(2.0 * i - items->len) <= fabs(2.0 * best - items->len))
            best = i;
    }
    return best > 0 ? best : (items->len + 1) / 2;
}

static void build(GtkWidget *widget, View *view, const GArray *items)
{
    GtkWidget *columns[2];
    for (int i = 0; i < 2; i++) {
        columns[i] = gcz_box_new(GTK_ORIENTATION_VERTICAL, 0);
        gtk_container_add(GTK_CONTAINER(widget), columns[i]);
    }
    guint second = column_break(items);
    GtkWidget *card = NULL;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        gboolean new_group = i == 0 || item->group != item[-1].group;
        if (new_group || i == second)
            card = add_card(columns[i >= second], new_group ? _(gcz_group_title(item->group)) : "");
        g_ptr_array_add(view->rows,
                        add_row(view, card, item->line, gcz_group_is_measured(item->group)));
    }
}

static View *view_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "view");
}

void gcz_rows_view_reset(GtkWidget *view)
{
    g_string_truncate(view_of(view)->ids, 0);
    g_ptr_array_set_size(view_of(view)->rows, 0);
    gcz_container_clear(view);
}

gboolean gcz_rows_view_is_empty(GtkWidget *view)
{
    return view_of(view)->rows->len == 0;
}

void gcz_rows_view_update(GtkWidget *view, const GczOutline *outline, GczLineFilter *filter,
                          gconstpointer data)
{
    View *own = view_of(view);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GString) ids = g_string_new(NULL);
    for (GczGroup group = own->first; group <= own->last; group++) {
        for (guint i = 0; i < outline->groups[group]->len; i++) {
            Item item = {group, gcz_outline_line(outline, group, i)};
            if (filter != NULL && !filter(item.line, data))
                continue;
            g_array_append_val(items, item);
            g_string_append_c(g_string_append(ids, item.line->id), '\n');
        }
    }
    if (!g_string_equal(ids, own->ids) || items->len != own->rows->len) {
        gcz_rows_view_reset(view);
        g_string_assign(own->ids, ids->str);
        build(view, own, items);
    }
    for (guint i = 0; i < items->len; i++) {
        Row *row = own->rows->pdata[i];
        if (row->value != g_array_index(items, Item, i).line->value)
            set_value(row, g_array_index(items, Item, i).line->value);
    }
}

static void free_view(gpointer data)
{
    View *view = data;
    g_string_free(view->ids, TRUE);
    g_ptr_array_unref(view->rows);
    g_free(view);
}

GtkWidget *gcz_rows_view_new(GtkWidget *parent, GczGroup first, GczGroup last,
                             GtkWidget *explanation)
{
    GtkWidget *widget = gcz_box_new(GTK_ORIENTATION_HORIZONTAL, 18);
    View *view = g_new(View, 1);
    *view = (View){first, last, explanation, g_string_new(NULL), g_ptr_array_new()};
    g_object_set_data_full(G_OBJECT(widget), "view", view, free_view);
    gtk_box_set_homogeneous(GTK_BOX(widget), TRUE);
    gtk_container_add(GTK_CONTAINER(parent), widget);
    return widget;
}
