/* The choice of a health check's length, and the buttons that start it. */
#include "gui/pages.h"

#include "gui/widgets.h"
#include "model/check.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(GczCheckControls, gcz_check_controls, GCZ, CHECK_CONTROLS, GtkBox)

struct _GczCheckControls {
    GtkBox parent;
    GtkWidget *presets, *force, *check_all;
    GtkSpinButton *seconds;
};

G_DEFINE_TYPE(GczCheckControls, gcz_check_controls, GTK_TYPE_BOX)

static GtkWidget *new_preset(const GczPreset *preset)
{
    gboolean in_minutes = preset->seconds >= 120;
    g_autofree char *length = g_strdup_printf(in_minutes ? _("%.0f minutes") : _("%.0f seconds"),
                                              preset->seconds / (in_minutes ? 60 : 1));
    g_autofree char *markup = g_markup_printf_escaped("<b>%s</b>  %s", _(preset->name), length);
    GtkWidget *title = gcz_label_new("", NULL);
    GtkWidget *purpose = gcz_label_new(_(preset->purpose), "caption");
    GtkWidget *box = gcz_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gcz_label_show_markup(title, markup);
    g_object_set(purpose, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1,
                 NULL);
    gtk_container_add(GTK_CONTAINER(box), title);
    gtk_container_add(GTK_CONTAINER(box), purpose);
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "action-target",
                     g_variant_new_double(preset->seconds), "action-name", "win.duration", NULL);
    atk_object_set_name(gtk_widget_get_accessible(button), _(preset->name));
    atk_object_set_description(gtk_widget_get_accessible(button), _(preset->purpose));
    return button;
}

/* From the text, so that a number counts as soon as it is typed. */
static double typed_seconds(GczCheckControls *self)
{
    double least = 0;
    double most = 0;
    gtk_spin_button_get_range(self->seconds, &least, &most);
    double typed = g_ascii_strtod(gtk_entry_get_text(GTK_ENTRY(self->seconds)), NULL);
    return CLAMP(typed, least, most);
}

static void on_typed(GczCheckControls *self)
{
    if (gtk_entry_get_text_length(GTK_ENTRY(self->seconds)) > 0)
        gcz_send_action(GTK_WIDGET(self), "duration", g_variant_new_double(typed_seconds(self)));
}

static void update(GczCheckControls *self, const GczUiState *state)
{
    gboolean is_typing = gtk_entry_get_text_length(GTK_ENTRY(self->seconds)) == 0;
    if (!is_typing && typed_seconds(self) != state->check_seconds)
        gtk_spin_button_set_value(self->seconds, state->check_seconds);
    gtk_widget_set_visible(self->force, (state->work.refused & GCZ_GPU(state->gpu)) != 0);
    gtk_widget_set_visible(self->check_all, state->n_devices > 1);
    gtk_widget_set_visible(GTK_WIDGET(self),
                           state->recording == NULL && gcz_work_find(&state->work, GCZ_TASK_CHECK,
                                                                     GCZ_GPU(state->gpu)) == NULL);
}

static void gcz_check_controls_class_init(GczCheckControlsClass *class)
{
    GCZ_TEMPLATE(class, "check-controls");
    GCZ_CHILD(class, GczCheckControls, presets);
    GCZ_CHILD(class, GczCheckControls, force);
    GCZ_CHILD(class, GczCheckControls, check_all);
    GCZ_CHILD(class, GczCheckControls, seconds);
    gtk_widget_class_bind_template_callback(GTK_WIDGET_CLASS(class), on_typed);
}

static void gcz_check_controls_init(GczCheckControls *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (int i = 0; i < GCZ_N_PRESETS; i++)
        gtk_container_add(GTK_CONTAINER(self->presets), new_preset(&gcz_presets[i]));
}

GtkWidget *gcz_check_controls_new(GczUiState *state)
{
    return gcz_ui_follow(state, g_object_new(gcz_check_controls_get_type(), NULL),
                         G_CALLBACK(update));
}
