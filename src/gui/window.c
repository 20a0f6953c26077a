#include "gui/window.h"

#include "app/devices.h"
#include "gui/rows-view.h"
#include "gui/sharing.h"
#include "gui/widgets.h"
#include "model/display.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>

/* A window that gets no frame for this long is not being shown, which is all that Wayland tells. */
#define NO_FRAME_SECONDS 3

static const struct {
    const char *name;
    GczGroup first, last;
    void (*update)(GczWindow *self, const GczOutline *outline);
} pages[GCZ_N_PAGES] = {
    {"core", GCZ_GROUP_PROCESSOR, GCZ_GROUP_OTHER, gcz_core_page_update},
    {"memory", GCZ_GROUP_DEVICE_MEMORY, GCZ_GROUP_TEXTURES, gcz_memory_page_update},
    {"performance", GCZ_GROUP_ARITHMETIC, GCZ_GROUP_LATENCY, gcz_performance_page_update},
    {"sensors", GCZ_GROUP_SENSORS, GCZ_GROUP_SENSORS, gcz_sensors_page_update},
    {"health", GCZ_GROUP_CHECK, GCZ_GROUP_HISTORY, gcz_health_page_update},
};

static GtkStack *stack(const GczWindow *self, const char *name)
{
    return GTK_STACK(GCZ_WIDGET(self, name));
}

static GczPage page_named(const char *name)
{
    GczPage page = GCZ_N_PAGES - 1;
    while (page > GCZ_PAGE_CORE && g_strcmp0(pages[page].name, name) != 0)
        page--;
    return page;
}

GczPage gcz_window_page(const GczWindow *self)
{
    return page_named(gtk_stack_get_visible_child_name(stack(self, "pages")));
}

void gcz_window_show_page(GczWindow *self, GczPage page)
{
    gtk_search_bar_set_search_mode(GTK_SEARCH_BAR(GCZ_WIDGET(self, "search_bar")), FALSE);
    gtk_stack_set_visible_child_name(stack(self, "pages"), pages[page].name);
}

const GczReport *gcz_window_report(const GczWindow *self)
{
    const GczView *status = self->controller.status;
    if (self->recording != NULL)
        return self->recording;
    return status->gpus != NULL ? status->report : NULL;
}

const GczDevice *gcz_window_device(const GczWindow *self)
{
    const GczReport *report = gcz_window_report(self);
    guint position = self->recording != NULL ? self->position : (guint)self->controller.device;
    const GczDevice *device = report != NULL ? gcz_report_device(report, position) : NULL;
    return device != NULL && (self->recording != NULL || device->values->list->len > 0) ? device
                                                                                        : NULL;
}

void gcz_window_say(GczWindow *self, GtkMessageType type, const char *message)
{
    g_autofree char *text = gcz_translate(message);
    gcz_label_set(GCZ_WIDGET(self, "message"), text);
    g_object_set(GCZ_WIDGET(self, "message_bar"), "message-type", type, "visible", TRUE, NULL);
}

void gcz_window_reset_rows(GczWindow *self)
{
    for (int page = 0; page < GCZ_N_PAGES; page++)
        gcz_rows_view_reset(self->rows[page]);
    gcz_rows_view_reset(self->found_rows);
    g_object_set_data(G_OBJECT(GCZ_WIDGET(self, "curves")), "curves", NULL);
    gcz_window_refresh(self);
}

void gcz_window_show_recording(GczWindow *self, GczReport *report)
{
    g_clear_pointer(&self->recording, gcz_report_unref);
    self->recording = report;
    self->position = 0;
    self->shows_curves = FALSE;
    gtk_widget_hide(GCZ_WIDGET(self, "message_bar"));
    gcz_window_reset_rows(self);
}

static void update_chooser(GczWindow *self)
{
    GtkComboBoxText *chooser = GTK_COMBO_BOX_TEXT(GCZ_WIDGET(self, "chooser"));
    const GczReport *report = gcz_window_report(self);
    g_autoptr(GString) choices = g_string_new(NULL);
    for (guint i = 0; report != NULL && i < report->devices->len; i++) {
        const GczDevice *device = gcz_report_device(report, i);
        g_autofree char *name =
            self->recording != NULL
                ? gcz_device_name(device)
                : gcz_text_clean(((GczGpu *)self->controller.status->gpus->pdata[i])->name);
        const char *brand = "NVIDIA ";
        g_string_append_printf(choices, "%s%d: %s", i > 0 ? "\n" : "", device->index,
                               g_str_has_prefix(name, brand) ? name + strlen(brand) : name);
    }
    if (g_strcmp0(choices->str, self->choices) != 0) {
        g_free(self->choices);
        self->choices = g_strdup(choices->str);
        g_auto(GStrv) names = g_strsplit(choices->str, "\n", -1);
        gtk_combo_box_text_remove_all(chooser);
        for (char **name = names; *name != NULL; name++)
            gtk_combo_box_text_append_text(chooser, *name);
    }
    gtk_widget_set_visible(GTK_WIDGET(chooser), report != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(chooser),
                             self->recording != NULL || self->controller.status->fatal == NULL);
    if (report != NULL)
        gtk_combo_box_set_active(GTK_COMBO_BOX(chooser), self->recording != NULL
                                                             ? (int)self->position
                                                             : self->controller.device);
}

static void update_bars(GczWindow *self)
{
    const GczController *controller = &self->controller;
    const GczView *status = controller->status;
    if (self->recording != NULL) {
        g_autofree char *text = gcz_report_describe_recording(self->recording, self->position);
        gcz_label_set(GCZ_WIDGET(self, "recording"), text);
    }
    gtk_widget_set_visible(GCZ_WIDGET(self, "recording_bar"), self->recording != NULL);

    gboolean lost = status->gpus != NULL && status->fatal != NULL;
    if (lost || controller->stuck) {
        g_autofree char *text =
            gcz_translate(lost ? status->fatal->message
                               : N_("The NVIDIA driver has stopped answering. Look for “Xid” in "
                                    "the kernel log, and "
                                    "restart the computer if nvidia-smi hangs too."));
        gcz_label_set(GCZ_WIDGET(self, "fatal"), text);
    }
    gtk_widget_set_visible(GCZ_WIDGET(self, "fatal_bar"), lost || controller->stuck);

    gboolean declined = controller->declined != NULL;
    if (declined) {
        g_autofree char *why = gcz_translate(controller->declined->message);
        g_autofree char *text = g_strjoin(" ", why, _("Nothing is being measured."), NULL);
        gcz_label_set(GCZ_WIDGET(self, "declined"), text);
    }
    gtk_widget_set_visible(GCZ_WIDGET(self, "declined_bar"), declined);

    gboolean measuring = controller->task >= GCZ_TASK_ONCE;
    const char *activity = status->progress.activity;
    gtk_widget_set_visible(GCZ_WIDGET(self, "progress_box"), measuring);
    if (measuring) {
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(GCZ_WIDGET(self, "progress")),
                                      status->job == controller->job ? status->progress.fraction
                                                                     : 0);
        gcz_label_set(GCZ_WIDGET(self, "activity"), activity != NULL ? _(activity) : _("Starting"));
    }
    gcz_label_set(GCZ_WIDGET(self, "notice"),
                  status->progress.notice != NULL ? _(status->progress.notice) : "");
    gtk_widget_set_visible(GCZ_WIDGET(self, "notice_bar"), status->progress.notice != NULL);
}

static gboolean matches_search(const GczLine *line, gconstpointer search)
{
    g_autofree char *shown = gcz_display_value(line->value);
    g_autofree char *all = g_strjoin(" ", line->label, line->id, shown, line->help, NULL);
    g_autofree char *folded = g_utf8_casefold(all, -1);
    return strstr(folded, search) != NULL;
}

/* Folded, and empty unless the user is searching. Caller frees. */
static char *search_text(const GczWindow *self)
{
    return g_strstrip(
        g_utf8_casefold(gtk_entry_get_text(GTK_ENTRY(GCZ_WIDGET(self, "search"))), -1));
}

static void update_page(GczWindow *self)
{
    const GczDevice *device = gcz_window_device(self);
    const GczView *status = self->controller.status;
    g_autofree char *search = search_text(self);
    gtk_widget_set_sensitive(GCZ_WIDGET(self, "switcher"), gcz_window_report(self) != NULL);
    gtk_widget_set_visible(GCZ_WIDGET(self, "explanation_box"),
                           device != NULL && (*search != '\0' || !self->shows_curves ||
                                              gcz_window_page(self) != GCZ_PAGE_PERFORMANCE));
    if (device == NULL) {
        gboolean broken =
            status->fatal != NULL && (status->gpus != NULL || status->diagnosis != NULL);
        gtk_stack_set_visible_child_name(stack(self, "views"), broken ? "problem" : "starting");
        if (broken)
            gcz_problem_page_update(self);
        return;
    }

    /* The latest sensors are no part of the worker's report. */
    g_autoptr(GczReport) merged = NULL;
    if (self->recording == NULL && (*search != '\0' || gcz_window_page(self) == GCZ_PAGE_SENSORS)) {
        merged = gcz_controller_report(&self->controller, FALSE);
        device = gcz_report_device(merged, 0);
    }
    g_auto(GczOutline) outline =
        gcz_outline(gcz_window_report(self), device, self->recording == NULL);
    gtk_stack_set_visible_child_name(stack(self, "views"), *search != '\0' ? "found" : "pages");
    if (*search == '\0') {
        pages[gcz_window_page(self)].update(self, &outline);
        return;
    }
    gcz_rows_view_update(self->found_rows, &outline, matches_search, search);
    gtk_widget_set_visible(GCZ_WIDGET(self, "nothing_found"),
                           gcz_rows_view_is_empty(self->found_rows));
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    GczWindow *self = data;
    gboolean was_starved =
        g_get_monotonic_time() - self->frame_asked > NO_FRAME_SECONDS * G_USEC_PER_SEC;
    self->frame_asked = 0;
    if (was_starved)
        gcz_window_refresh(self);
    return G_SOURCE_REMOVE;
}

static gboolean is_seen(GczWindow *self)
{
    gint64 now = g_get_monotonic_time();
    if (self->frame_asked == 0) {
        self->frame_asked = now;
        gtk_widget_add_tick_callback(GTK_WIDGET(self->window), on_frame, self, NULL);
    }
    return !self->hidden && now - self->frame_asked <= NO_FRAME_SECONDS * G_USEC_PER_SEC;
}

void gcz_window_refresh(GczWindow *self)
{
    if (self->updating || g_cancellable_is_cancelled(self->closing))
        return;
    self->updating = TRUE;
    GczController *controller = &self->controller;
    g_autofree char *search = search_text(self);
    gboolean seen = is_seen(self);
    gboolean own_page = seen && self->recording == NULL && *search == '\0';
    controller->shows_rates =
        own_page && gcz_window_page(self) == GCZ_PAGE_PERFORMANCE && !self->shows_curves;
    controller->shows_sensors = own_page && gcz_window_page(self) == GCZ_PAGE_SENSORS;
    gcz_controller_update(controller);

    update_chooser(self);
    update_bars(self);
    if (seen)
        update_page(self);
    gcz_actions_update(self);
    self->updating = FALSE;
}

/* Once, when the driver has answered. A remembered GPU that is gone is no error. */
static void choose_first_device(GczWindow *self)
{
    const GPtrArray *gpus = self->controller.status->gpus;
    g_autofree char *wanted = g_steal_pointer(&self->wanted_device);
    g_autoptr(GError) error = NULL;
    GczGpuSet chosen = 0;
    if (!gcz_app_choose_gpus(gpus, *wanted != '\0' ? wanted : self->settings.gpu, &chosen, &error))
        chosen = GCZ_GPU(0);
    if (error != NULL && *wanted != '\0')
        gcz_window_say(self, GTK_MESSAGE_WARNING, error->message);
    gcz_controller_choose_device(&self->controller, __builtin_ctzll(chosen));
}

void gcz_window_on_news(gpointer data)
{
    GczWindow *self = data;
    if (self->controller.status->gpus != NULL && self->wanted_device != NULL)
        choose_first_device(self);
    g_autoptr(GError) problem = g_steal_pointer(&self->controller.problem);
    if (problem != NULL)
        gcz_window_say(self, GTK_MESSAGE_ERROR, problem->message);
    gcz_window_refresh(self);
}

static void on_chooser_changed(GtkComboBox *chooser, GczWindow *self)
{
    int active = gtk_combo_box_get_active(chooser);
    if (self->updating || active < 0)
        return;
    if (self->recording != NULL)
        self->position = (guint)active;
    else
        gcz_controller_choose_device(&self->controller, active);
    self->shows_curves &= self->recording != NULL;
    gcz_window_reset_rows(self);
}

static void on_page_changed(GczWindow *self)
{
    if (g_cancellable_is_cancelled(self->closing))
        return;
    GczController *controller = &self->controller;
    gcz_label_show_markup(GCZ_WIDGET(self, "explanation"),
                          _("Point at a row, or reach it with Tab, to learn what it means."));
    g_object_set_data(G_OBJECT(GCZ_WIDGET(self, "explanation")), "row", NULL);
    gtk_search_bar_set_search_mode(GTK_SEARCH_BAR(GCZ_WIDGET(self, "search_bar")), FALSE);
    /* Memory use and the link change, so they are read again for whoever comes to look. */
    if (gcz_window_page(self) == GCZ_PAGE_MEMORY && self->recording == NULL && !controller->heavy &&
        controller->task == GCZ_TASK_NONE && gcz_controller_can_measure(controller))
        gcz_controller_start_task(controller, GCZ_TASK_DESCRIBE, NULL);
    gcz_window_refresh(self);
}

static gboolean on_window_event(GtkWidget *window, GdkEvent *event, GczWindow *self)
{
    if (event->type == GDK_WINDOW_STATE) {
        GdkWindowState state = event->window_state.new_window_state;
        self->hidden = (state & (GDK_WINDOW_STATE_ICONIFIED | GDK_WINDOW_STATE_WITHDRAWN)) != 0;
        self->settings.maximized = (state & GDK_WINDOW_STATE_MAXIMIZED) != 0;
        gcz_window_refresh(self);
    } else if (event->type == GDK_MAP) {
        g_debug("window: on screen");
    }
    /* The search field's own Ctrl+V and the like come before the window's shortcuts. */
    return event->type == GDK_KEY_PRESS && GTK_IS_EDITABLE(gtk_window_get_focus(self->window)) &&
           gtk_window_propagate_key_event(self->window, &event->key);
}

static void remember(GczWindow *self)
{
    GczSettings *settings = &self->settings;
    const GPtrArray *gpus = self->controller.status->gpus;
    if (!settings->maximized)
        gtk_window_get_size(self->window, &settings->width, &settings->height);
    g_free(settings->page);
    settings->page = g_strdup(pages[gcz_window_page(self)].name);
    settings->interval = self->controller.interval;
    if (gpus != NULL) {
        g_free(settings->gpu);
        settings->gpu = g_strdup(((const GczGpu *)gpus->pdata[self->controller.device])->uuid);
    }
}

gboolean gcz_window_quit(GczWindow *self)
{
    remember(self);
    g_cancellable_cancel(self->closing);
    gtk_widget_hide(GTK_WIDGET(self->window));
    g_application_quit(g_application_get_default());
    return TRUE;
}

static void add_rows(GczWindow *self)
{
    GtkWidget *explanation = GCZ_WIDGET(self, "explanation");
    for (int page = 0; page < GCZ_N_PAGES; page++) {
        g_autofree char *name = g_strconcat(pages[page].name, "_rows", NULL);
        self->rows[page] = gcz_rows_view_new(GCZ_WIDGET(self, name), pages[page].first,
                                             pages[page].last, explanation);
    }
    self->condition_rows =
        gcz_rows_view_new(GCZ_WIDGET(self, "performance_rows"), GCZ_GROUP_CONDITIONS,
                          GCZ_GROUP_CONDITIONS, explanation);
    self->found_rows =
        gcz_rows_view_new(GCZ_WIDGET(self, "found_rows"), 0, GCZ_N_GROUPS - 1, explanation);
}

/* So that a row reached by keyboard scrolls into view. */
static void follow_focus(GczWindow *self)
{
    g_autoptr(GSList) objects = gtk_builder_get_objects(self->builder);
    for (const GSList *link = objects; link != NULL; link = link->next) {
        if (!GTK_IS_SCROLLED_WINDOW(link->data))
            continue;
        GtkWidget *viewport = gtk_bin_get_child(link->data);
        gtk_container_set_focus_vadjustment(GTK_CONTAINER(gtk_bin_get_child(GTK_BIN(viewport))),
                                            gtk_scrolled_window_get_vadjustment(link->data));
    }
}

/* GTK makes every tab 100 pixels wide, which would leave the GPU's name no room. */
static void fit_to_label(GtkWidget *tab, gpointer unused)
{
    gtk_box_set_homogeneous(GTK_BOX(gtk_widget_get_parent(tab)), FALSE);
    gtk_widget_set_size_request(gtk_bin_get_child(GTK_BIN(tab)), -1, -1);
}

void gcz_window_init(GczWindow *self, GtkApplication *application)
{
    self->builder = gtk_builder_new_from_resource("/org/gcudaz/GCudaZ/window.ui");
    self->window = GTK_WINDOW(GCZ_WIDGET(self, "window"));
    self->closing = g_cancellable_new();
    self->settings = gcz_settings_load();
    self->controller.interval = self->settings.interval;
    gcz_units_set_binary(self->settings.binary_units);
    gtk_window_set_application(self->window, application);
    if (self->settings.width > 0 && self->settings.height > 0)
        gtk_window_set_default_size(self->window, self->settings.width, self->settings.height);
    if (self->settings.maximized)
        gtk_window_maximize(self->window);

    GtkWidget *chooser = GCZ_WIDGET(self, "chooser");
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(chooser));
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 22, NULL);
    add_rows(self);
    gtk_container_foreach(GTK_CONTAINER(GCZ_WIDGET(self, "switcher")), fit_to_label, NULL);
    follow_focus(self);
    gcz_actions_install(self, application);
    gcz_sharing_accept_drops(self);
    gcz_window_show_page(self, page_named(self->settings.page));

    g_signal_connect(chooser, "changed", G_CALLBACK(on_chooser_changed), self);
    g_signal_connect_swapped(stack(self, "pages"), "notify::visible-child",
                             G_CALLBACK(on_page_changed), self);
    g_signal_connect_swapped(GCZ_WIDGET(self, "search"), "search-changed",
                             G_CALLBACK(gcz_window_refresh), self);
    g_signal_connect(GCZ_WIDGET(self, "message_bar"), "response", G_CALLBACK(gtk_widget_hide),
                     NULL);
    g_signal_connect(self->window, "event", G_CALLBACK(on_window_event), self);
    g_signal_connect_swapped(self->window, "delete-event", G_CALLBACK(gcz_window_quit), self);
    on_page_changed(self);
    gtk_window_present(self->window);
}

void gcz_window_clear(GczWindow *self)
{
    g_clear_pointer(&self->wanted_device, g_free);
    if (self->builder == NULL)
        return;
    g_cancellable_cancel(self->closing);
    gtk_widget_destroy(GTK_WIDGET(self->window));
    g_clear_object(&self->builder);
    g_clear_object(&self->closing);
    gcz_settings_save(&self->settings);
    g_clear_pointer(&self->recording, gcz_report_unref);
    g_clear_pointer(&self->baseline, gcz_entry_free);
    g_free(self->export_path);
    g_free(self->choices);
}
