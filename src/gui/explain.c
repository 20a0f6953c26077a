#include "gui/explain.h"

#include "gui/widgets.h"

typedef struct {
    char *label;
    const char *help;
    GczValue *value;
    const GczExpected *expected; /* NULL until a value has been set */
} Subject;

/* The row that was last visited, which keeps its explanation up to date. */
static GtkWidget *current;

static Subject *subject_of(GtkWidget *row)
{
    return g_object_get_data(G_OBJECT(row), "subject");
}

static gboolean explain(GtkWidget *row)
{
    const Subject *subject = subject_of(row);
    g_autofree char *details = subject->value != NULL
                                   ? gcz_expected_details(subject->expected, subject->value)
                                   : g_strdup("");
    g_autofree char *markup = g_markup_printf_escaped(
        "<b>%s</b>  %s  <span alpha=\"75%%\">%s</span>", subject->label, subject->help, details);
    g_set_weak_pointer(&current, row);
    gcz_send_action(row, "explain", g_variant_new_string(markup));
    return GDK_EVENT_PROPAGATE;
}

static void free_subject(gpointer data)
{
    Subject *subject = data;
    g_clear_pointer(&subject->value, gcz_value_unref);
    g_free(subject->label);
    g_free(subject);
}

GtkWidget *gcz_explained_new(GtkWidget *child, GtkWidget *focus, const char *label,
                             const char *help)
{
    GtkWidget *row = g_object_new(GTK_TYPE_EVENT_BOX, "visible-window", FALSE, "visible", TRUE,
                                  "child", child, NULL);
    Subject *subject = g_new(Subject, 1);
    *subject = (Subject){g_strdup(label), help};
    g_object_set_data_full(G_OBJECT(row), "subject", subject, free_subject);
    g_signal_connect(row, "enter-notify-event", G_CALLBACK(explain), NULL);
    g_signal_connect_object(focus, "focus-in-event", G_CALLBACK(explain), row, G_CONNECT_SWAPPED);
    atk_object_set_description(gtk_widget_get_accessible(focus), help);
    return row;
}

gboolean gcz_explained_set_value(GtkWidget *row, const GczValue *value, const GczExpected *expected)
{
    Subject *subject = subject_of(row);
    if (subject->expected != NULL && subject->value == value)
        return FALSE;
    g_clear_pointer(&subject->value, gcz_value_unref);
    subject->value = value != NULL ? gcz_value_ref(value) : NULL;
    subject->expected = expected;
    if (row == current)
        explain(row);
    return TRUE;
}
