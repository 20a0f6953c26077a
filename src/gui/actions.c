/* Everything that the user can ask for, with its shortcut. */
#include "gui/window.h"

#include "config.h"
#include "doctor/diagnosis.h"
#include "gui/sharing.h"
#include "read/load.h"

#include <glib/gi18n.h>

#define HANDLER(name) static void name(GSimpleAction *action, GVariant *value, gpointer data)

HANDLER(on_page)
{
    gcz_window_show_page(data, (GczPage)CLAMP(g_variant_get_int32(value), 0, GCZ_N_PAGES - 1));
}

HANDLER(on_next_gpu)
{
    GczWindow *self = data;
    GtkComboBox *chooser = GTK_COMBO_BOX(GCZ_WIDGET(self, "chooser"));
    gtk_combo_box_set_active(chooser, (gtk_combo_box_get_active(chooser) + 1) %
                                          (int)gcz_window_report(self)->devices->len);
}

HANDLER(on_live)
{
    GczWindow *self = data;
    self->controller.live = g_variant_get_boolean(value);
    gcz_window_refresh(self);
}

HANDLER(on_heavy)
{
    GczWindow *self = data;
    self->controller.heavy = g_variant_get_boolean(value);
    g_clear_error(&self->controller.declined);
    gcz_window_refresh(self);
}

HANDLER(on_force)
{
    GczWindow *self = data;
    self->controller.force = TRUE;
    g_clear_error(&self->controller.declined);
    gcz_window_refresh(self);
}

/* Live would overwrite the results at once, and Heavy Load would come back unasked. */
static void start(GczWindow *self, GczTask task, GczPage page)
{
    self->controller.live &= task != GCZ_TASK_ONCE;
    self->controller.heavy = FALSE;
    self->controller.check_seconds =
        gtk_spin_button_get_value(GTK_SPIN_BUTTON(GCZ_WIDGET(self, "duration")));
    gcz_controller_start_task(&self->controller, task, NULL);
    gcz_window_show_page(self, page);
    gcz_window_refresh(self);
}

HANDLER(on_run_once)
{
    GczWindow *self = data;
    start(self, self->shows_curves ? GCZ_TASK_CURVES : GCZ_TASK_ONCE, GCZ_PAGE_PERFORMANCE);
}

HANDLER(on_curves)
{
    GczWindow *self = data;
    self->shows_curves = g_variant_get_boolean(value);
    if (self->shows_curves && self->recording == NULL &&
        gcz_window_device(self)->curves->len == 0 &&
        gcz_controller_can_measure(&self->controller) &&
        !gcz_controller_is_checking(&self->controller))
        start(self, GCZ_TASK_CURVES, GCZ_PAGE_PERFORMANCE);
    gcz_window_show_page(self, GCZ_PAGE_PERFORMANCE);
    gcz_window_refresh(self);
}

HANDLER(on_check)
{
    GczWindow *self = data;
    gtk_spin_button_update(GTK_SPIN_BUTTON(GCZ_WIDGET(self, "duration")));
    start(self, g_variant_get_boolean(value) ? GCZ_TASK_FORCED_CHECK : GCZ_TASK_CHECK,
          GCZ_PAGE_HEALTH);
}

HANDLER(on_stop)
{
    GczWindow *self = data;
    gcz_controller_start_task(&self->controller, GCZ_TASK_NONE, NULL);
    gcz_window_refresh(self);
}

HANDLER(on_log)
{
    GczWindow *self = data;
    if (g_variant_get_boolean(value))
        gcz_sharing_start_log(self);
    else
        gcz_controller_log_to(&self->controller, NULL, NULL);
    gcz_window_refresh(self);
}

HANDLER(on_interval)
{
    GczWindow *self = data;
    gcz_controller_set_interval(&self->controller, CLAMP(g_variant_get_double(value), 0.5, 60));
    gcz_window_refresh(self);
}

HANDLER(on_binary_units)
{
    GczWindow *self = data;
    self->settings.binary_units = g_variant_get_boolean(value);
    gcz_units_set_binary(self->settings.binary_units);
    gcz_window_reset_rows(self);
}

HANDLER(on_export_all)
{
    GczWindow *self = data;
    self->exports_all = g_variant_get_boolean(value);
    gcz_window_refresh(self);
}

HANDLER(on_export)
{
    const GczFormat *format = gcz_format_named(g_variant_get_string(value, NULL));
    if (format != NULL)
        gcz_sharing_export(data, format, FALSE);
}

HANDLER(on_copy)
{
    const GczFormat *format = gcz_format_named(g_variant_get_string(value, NULL));
    if (format != NULL)
        gcz_sharing_export(data, format, TRUE);
}

HANDLER(on_open)
{
    gcz_sharing_open(data, NULL, FALSE);
}

HANDLER(on_paste)
{
    gcz_sharing_paste(data);
}

HANDLER(on_sample)
{
    gcz_sharing_open(data, GCZ_SAMPLE, FALSE);
}

/* The value is the name of a reference report, or empty to choose a file. */
HANDLER(on_compare)
{
    const char *name = g_variant_get_string(value, NULL);
    g_autofree char *path = *name != '\0' ? g_strconcat(GCZ_REFERENCE_PREFIX, name, NULL) : NULL;
    gcz_sharing_open(data, path, TRUE);
}

HANDLER(on_close_recording)
{
    gcz_window_show_recording(data, NULL);
}

HANDLER(on_copy_diagnosis)
{
    GczWindow *self = data;
    g_autofree char *text = gcz_diagnosis_to_text(self->controller.status->diagnosis);
    gcz_sharing_copy_text(self, text);
}

HANDLER(on_quit)
{
    GczWindow *self = data;
    self->restarts = g_str_equal(g_action_get_name(G_ACTION(action)), "restart");
    gcz_window_quit(self);
}

HANDLER(on_toggle)
{
    GtkToggleButton *button =
        GTK_TOGGLE_BUTTON(GCZ_WIDGET((GczWindow *)data, g_variant_get_string(value, NULL)));
    gtk_toggle_button_set_active(button, !gtk_toggle_button_get_active(button));
}

HANDLER(on_about)
{
    g_autofree char *comments = g_strconcat(
        _("What your CUDA GPU is, how fast it really runs, and whether that is normal."),
        "\n\nCUDA ", GCZ_TOOLKIT_VERSION, NULL);
    gtk_show_about_dialog(((GczWindow *)data)->window, "program-name", "gcudaz", "version",
                          GCZ_VERSION, "comments", comments, "logo-icon-name", GCZ_APP_ID,
                          "license-type", GTK_LICENSE_MIT_X11, "translator-credits",
                          _("translator-credits"), NULL);
}

static const GActionEntry entries[] = {
    {"page", on_page, "i"},
    {"next-gpu", on_next_gpu},
    {"live", .state = "true", .change_state = on_live},
    {"heavy", .state = "false", .change_state = on_heavy},
    {"force", on_force},
    {"run-once", on_run_once},
    {"curves", .state = "false", .change_state = on_curves},
    {"check", on_check, "b"},
    {"stop", on_stop},
    {"log", .state = "false", .change_state = on_log},
    {"interval", NULL, "d", "1.0", on_interval},
    {"binary-units", .state = "false", .change_state = on_binary_units},
    {"export-all", .state = "false", .change_state = on_export_all},
    {"export", on_export, "s"},
    {"copy", on_copy, "s"},
    {"open", on_open},
    {"paste", on_paste},
    {"sample", on_sample},
    {"compare", on_compare, "s"},
    {"close-recording", on_close_recording},
    {"copy-diagnosis", on_copy_diagnosis},
    {"restart", on_quit},
    {"quit", on_quit},
    {"toggle", on_toggle, "s"},
    {"about", on_about},
    {"shortcuts", gcz_shortcuts_show},
};

/* Both formats and references come from their tables. */
static void fill_menus(GczWindow *self)
{
    GMenu *files = G_MENU(gtk_builder_get_object(self->builder, "export_files"));
    for (int i = 0; i < GCZ_N_FORMATS; i++) {
        g_autofree char *label = g_strdup_printf(_("Save as %s…"), _(gcz_formats[i].label));
        g_autofree char *action = g_strconcat("win.export::", gcz_formats[i].name, NULL);
        g_menu_append(files, label, action);
    }
    GMenu *references = G_MENU(gtk_builder_get_object(self->builder, "references"));
    g_auto(GStrv) names = gcz_reference_names();
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *model = g_ascii_strup(*name, -1);
        g_autofree char *label = g_strdup_printf(_("Compare with a Recorded %s"), model);
        g_autofree char *action = g_strconcat("win.compare::", *name, NULL);
        g_menu_append(references, label, action);
    }
}

void gcz_actions_install(GczWindow *self, GtkApplication *application)
{
    g_action_map_add_action_entries(G_ACTION_MAP(self->window), entries, G_N_ELEMENTS(entries),
                                    self);
    gcz_shortcuts_install(application);
    fill_menus(self);
    g_signal_connect_swapped(GCZ_WIDGET(self, "notes_toggle"), "toggled",
                             G_CALLBACK(gcz_window_refresh), self);
}

void gcz_actions_update(GczWindow *self)
{
    const GczController *controller = &self->controller;
    const GczView *status = controller->status;
    gboolean shown = gcz_window_device(self) != NULL;
    gboolean several = shown && gcz_window_report(self)->devices->len > 1;
    gboolean own = shown && self->recording == NULL;
    gboolean usable = own && gcz_controller_can_measure(controller);
    gboolean free = usable && !gcz_controller_is_checking(controller);
    const struct {
        const char *name;
        gboolean enabled;
        GVariant *state;
    } actions[] = {
        {"page", shown},
        {"next-gpu", several && (usable || !own)},
        {"live", usable, g_variant_new_boolean(controller->live)},
        {"heavy", free || controller->heavy, g_variant_new_boolean(controller->heavy)},
        {"force", usable && controller->declined != NULL},
        {"run-once", free},
        {"curves", shown, g_variant_new_boolean(self->shows_curves)},
        {"check", free},
        {"stop", controller->task >= GCZ_TASK_ONCE},
        {"log", own || controller->log != NULL, g_variant_new_boolean(controller->log != NULL)},
        {"interval", TRUE, g_variant_new_double(controller->interval)},
        {"binary-units", TRUE, g_variant_new_boolean(self->settings.binary_units)},
        {"export-all", several, g_variant_new_boolean(self->exports_all)},
        {"export", shown},
        {"copy", shown},
        {"compare", shown},
        {"close-recording", self->recording != NULL},
        {"copy-diagnosis", status->diagnosis != NULL},
        {"restart", status->fatal != NULL || controller->stuck},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        GSimpleAction *action = G_SIMPLE_ACTION(
            g_action_map_lookup_action(G_ACTION_MAP(self->window), actions[i].name));
        g_simple_action_set_enabled(action, actions[i].enabled);
        if (actions[i].state != NULL)
            g_simple_action_set_state(action, actions[i].state);
    }
    gtk_widget_set_sensitive(GCZ_WIDGET(self, "export_button"), shown);
    gtk_widget_set_sensitive(GCZ_WIDGET(self, "search_button"), shown);
}
