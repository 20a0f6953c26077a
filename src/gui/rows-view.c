#include "gui/rows-view.h"

#include "gui/explain.h"
#include "gui/widgets.h"
#include "model/display.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    GtkWidget *widget, *shown;
    GtkWidget *bar, *share, *sparkline; /* for benchmarks alone */
} Row;

typedef struct {
    GczGroup group;
    const GczLine *line;
} Item;

struct _GczRowsView {
    GtkBox parent;
    GString *layout; /* the state's epoch, then the rows' ids */
    GArray *rows;    /* of Row, in that order */
};

G_DEFINE_TYPE(GczRowsView, gcz_rows_view, GTK_TYPE_BOX)

static void set_value(const Row *row, const GczValue *value, const GczExpected *expected)
{
    if (!gcz_explained_set_value(row->widget, value, expected))
        return;
    gboolean trusted = gcz_value_is_trusted(value);
    gboolean doubtful = value != NULL && value->state == GCZ_STATE_OK && !trusted;
    gboolean failed = value != NULL && value->state == GCZ_STATE_FAILED;
    g_autofree char *shown = gcz_display_value(value);
    g_autofree char *marked = g_strconcat(doubtful ? "(" : "", shown, doubtful ? ")" : "", NULL);
    gcz_label_set(row->shown, marked);
    gcz_set_mood(row->shown, failed ? "fault" : (trusted ? NULL : "dim-label"));
    if (row->bar == NULL)
        return;
    double share = gcz_expected_share(expected, value);
    g_autofree char *percent = gcz_display_share(share);
    gcz_label_set(row->share, percent);
    gcz_bar_set(row->bar, share);
    if (value != NULL && trusted)
        gcz_sparkline_add(row->sparkline, value->number);
}

static Row add_row(GtkWidget *card, const GczLine *line, gboolean measured)
{
    GtkWidget *box = gcz_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *name = gcz_label_new(line->label, NULL);
    Row row = {.shown = gcz_label_new("", "value")};
    row.widget = gcz_explained_new(box, row.shown, line->label, line->help);
    gcz_add_class(box, "row");
    g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, "mnemonic-widget",
                 row.shown, NULL);
    g_object_set(row.shown, "selectable", TRUE, "xalign", 1.0, "ellipsize",
                 measured ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, "max-width-chars", 34,
                 NULL);
    gtk_container_add(GTK_CONTAINER(box), name);
    gtk_container_add(GTK_CONTAINER(box), row.shown);
    gtk_container_add(GTK_CONTAINER(card), row.widget);
    if (measured) {
        row.bar = gcz_bar_new(GCZ_INK_LINE);
        row.share = gcz_label_new("", "share");
        row.sparkline = gcz_sparkline_new();
        g_object_set(row.share, "xalign", 1.0, "width-chars", 5, NULL);
        gtk_container_add(GTK_CONTAINER(box), row.bar);
        gtk_container_add(GTK_CONTAINER(box), row.share);
        gtk_container_add(GTK_CONTAINER(box), row.sparkline);
    }
    return row;
}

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

static void build(GczRowsView *self, const GArray *items)
{
    g_array_set_size(self->rows, 0);
    gcz_container_clear(GTK_WIDGET(self));
    GtkWidget *columns[2];
    for (int i = 0; i < 2; i++) {
        columns[i] = gcz_box_new(GTK_ORIENTATION_VERTICAL, 0);
        gtk_container_add(GTK_CONTAINER(self), columns[i]);
    }
    guint second = column_break(items);
    GtkWidget *card = NULL;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        gboolean new_group = i == 0 || item->group != item[-1].group;
        if (new_group || i == second)
            card = gcz_add_card(columns[i >= second],
                                new_group ? _(gcz_group_title(item->group)) : "");
        Row row = add_row(card, item->line, gcz_group_is_measured(item->group));
        g_array_append_val(self->rows, row);
    }
}

guint gcz_rows_view_show(GczRowsView *self, const GczUiState *state, GczPage page,
                         GczLineFilter *filter)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GString) layout = g_string_new(NULL);
    g_string_printf(layout, "%u", state->epoch);
    for (GczGroup group = 0; group < GCZ_N_GROUPS; group++) {
        gboolean is_shown = page == GCZ_N_PAGES || gcz_group_page(group) == page;
        for (guint i = 0; is_shown && i < state->outline.groups[group]->len; i++) {
            Item item = {group, gcz_outline_line(&state->outline, group, i)};
            if (filter != NULL && !filter(state, group, item.line))
                continue;
            g_array_append_val(items, item);
            g_string_append(g_string_append_c(layout, '\n'), item.line->id);
        }
    }
    if (!g_string_equal(layout, self->layout) || items->len != self->rows->len) {
        g_string_assign(self->layout, layout->str);
        build(self, items);
    }
    for (guint i = 0; i < items->len; i++)
        set_value(&g_array_index(self->rows, Row, i), g_array_index(items, Item, i).line->value,
                  &state->expected);
    return items->len;
}

static void finalize(GObject *object)
{
    g_string_free(GCZ_ROWS_VIEW(object)->layout, TRUE);
    g_array_unref(GCZ_ROWS_VIEW(object)->rows);
    G_OBJECT_CLASS(gcz_rows_view_parent_class)->finalize(object);
}

static void gcz_rows_view_class_init(GczRowsViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gcz_rows_view_init(GczRowsView *self)
{
    self->layout = g_string_new(NULL);
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_object_set(self, "spacing", 18, "homogeneous", TRUE, NULL);
}
