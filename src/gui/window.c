#include "gui/window.h"

#include "gui/actions.h"
#include "gui/leave.h"
#include "gui/menus.h"
#include "gui/open.h"
#include "gui/pages.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>

/* A window that gets no frame for this long is not being shown, which is all that Wayland tells. */
#define NO_FRAME_TIME (3 * G_TIME_SPAN_SECOND)

G_DECLARE_FINAL_TYPE(GczWindow, gcz_window, GCZ, WINDOW, GtkApplicationWindow)

struct _GczWindow {
    GtkApplicationWindow parent;
    GtkWidget *chooser, *switcher, *menu_button, *export_button, *search_bar, *search;
    GtkWidget *explanation_box, *explanation;
    GtkContainer *top, *bottom;
    GtkStack *views, *pages;

    GczUiState *state;
    guint listed_source, n_listed; /* what the chooser was filled from */
    gboolean hidden;
    gint64 frame_asked;
};

G_DEFINE_TYPE(GczWindow, gcz_window, GTK_TYPE_APPLICATION_WINDOW)

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    GczWindow *self = GCZ_WINDOW(widget);
    self->frame_asked = 0;
    if (!self->state->seen)
        gcz_ui_update(self->state);
    return G_SOURCE_REMOVE;
}

static gboolean is_seen(GczWindow *self)
{
    gint64 now = g_get_monotonic_time();
    if (self->frame_asked == 0 && !self->hidden) {
        self->frame_asked = now;
        gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL);
    }
    return !self->hidden && now - self->frame_asked <= NO_FRAME_TIME;
}

static void update_chooser(GczWindow *self, const GczUiState *state)
{
    GtkComboBoxText *chooser = GTK_COMBO_BOX_TEXT(self->chooser);
    gtk_widget_set_visible(self->chooser, state->n_devices > 0);
    if (self->listed_source != state->source || self->n_listed != state->n_devices) {
        self->listed_source = state->source;
        self->n_listed = state->n_devices;
        gtk_combo_box_text_remove_all(chooser);
        for (guint i = 0; i < state->n_devices; i++) {
            const char *brand = "NVIDIA ";
            g_autofree char *name = gcz_ui_device_name(state, i);
            g_autofree char *choice =
                g_strdup_printf("%d: %s", gcz_verdicts_at(state->verdicts, i)->device->index,
                                g_str_has_prefix(name, brand) ? name + strlen(brand) : name);
            gtk_combo_box_text_append_text(chooser, choice);
        }
    }
    if (state->n_devices > 0)
        gtk_combo_box_set_active(GTK_COMBO_BOX(chooser), (int)state->position);
}

static const char *view_of(const GczUiState *state)
{
    if (state->device == NULL)
        return gcz_ui_problem(state) != NULL ? "problem" : "starting";
    return *state->search != '\0' ? "found" : "pages";
}

static void update(GczWindow *self, GczUiState *state)
{
    gboolean shown = state->device != NULL;
    gboolean has_rows =
        *state->search != '\0' || state->page != GCZ_PAGE_PERFORMANCE || !state->shows_curves;
    state->seen = is_seen(self);
    update_chooser(self, state);
    gtk_search_bar_set_search_mode(GTK_SEARCH_BAR(self->search_bar), state->searching);
    /* The field has the focus already, and a key may come before the frame that shows it. */
    if (state->searching)
        gtk_widget_realize(self->search);
    gtk_stack_set_visible_child_name(self->pages, gcz_page_name(state->page));
    gtk_stack_set_visible_child_name(self->views, view_of(state));
    gtk_widget_set_sensitive(self->switcher, state->n_devices > 0);
    gtk_widget_set_sensitive(self->export_button, shown);
    gtk_widget_set_visible(self->explanation_box, shown && has_rows);
}

static void on_chooser_changed(GczWindow *self)
{
    int active = gtk_combo_box_get_active(GTK_COMBO_BOX(self->chooser));
    if (active >= 0)
        gcz_ui_show_device(self->state, (guint)active);
}

static void on_page_changed(GczWindow *self)
{
    const char *name = gtk_stack_get_visible_child_name(self->pages);
    gcz_label_show_markup(self->explanation,
                          _("Point at a row, or reach it with Tab, to learn what it means."));
    if (!gtk_widget_in_destruction(GTK_WIDGET(self)) && gcz_page_named(name) != self->state->page)
        gcz_ui_show_page(self->state, gcz_page_named(name));
}

/* Also when Escape has closed the bar. */
static void on_search_changed(GczWindow *self)
{
    GczUiState *state = self->state;
    g_free(state->search);
    state->search = g_strstrip(g_utf8_casefold(gtk_entry_get_text(GTK_ENTRY(self->search)), -1));
    state->searching = gtk_search_bar_get_search_mode(GTK_SEARCH_BAR(self->search_bar));
    gcz_ui_update(state);
}

static gboolean on_event(GczWindow *self, GdkEvent *event)
{
    GtkWindow *window = GTK_WINDOW(self);
    GczSettings *settings = &self->state->settings;
    switch (event->type) {
    case GDK_WINDOW_STATE:
        self->hidden = (event->window_state.new_window_state &
                        (GDK_WINDOW_STATE_ICONIFIED | GDK_WINDOW_STATE_WITHDRAWN)) != 0;
        settings->maximized =
            (event->window_state.new_window_state & GDK_WINDOW_STATE_MAXIMIZED) != 0;
        gcz_ui_update(self->state);
        return GDK_EVENT_PROPAGATE;
    case GDK_MAP:
        g_debug("window: on screen");
        return GDK_EVENT_PROPAGATE;
    case GDK_DELETE:
        gcz_leave(self->state, FALSE);
        return GDK_EVENT_STOP;
    case GDK_KEY_PRESS:
        /* The search field's own Ctrl+V and the like come before the window's shortcuts. */
        return GTK_IS_EDITABLE(gtk_window_get_focus(window)) &&
               gtk_window_propagate_key_event(window, &event->key);
    default:
        return GDK_EVENT_PROPAGATE;
    }
}

static void on_resized(GczWindow *self)
{
    GczSettings *settings = &self->state->settings;
    if (!gtk_window_is_maximized(GTK_WINDOW(self)))
        gtk_window_get_size(GTK_WINDOW(self), &settings->width, &settings->height);
}

static void on_explain(GSimpleAction *action, GVariant *markup, gpointer label)
{
    gcz_label_show_markup(label, g_variant_get_string(markup, NULL));
}

static void on_menu(GSimpleAction *action, GVariant *unused, gpointer button)
{
    if (gtk_widget_is_sensitive(button))
        gtk_button_clicked(button);
}

/* Those that concern the window's own widgets rather than the state. */
static void add_own_actions(GczWindow *self)
{
    GActionMap *map = G_ACTION_MAP(self);
    g_action_map_add_action_entries(map, &(GActionEntry){"explain", on_explain, "s"}, 1,
                                    self->explanation);
    g_action_map_add_action_entries(map, &(GActionEntry){"main-menu", on_menu}, 1,
                                    self->menu_button);
    g_action_map_add_action_entries(map, &(GActionEntry){"export-menu", on_menu}, 1,
                                    self->export_button);
}

/* GTK makes every tab 100 pixels wide, which would leave the GPU's name no room. */
static void fit_to_label(GtkWidget *tab, gpointer unused)
{
    gtk_box_set_homogeneous(GTK_BOX(gtk_widget_get_parent(tab)), FALSE);
    gtk_widget_set_size_request(gtk_bin_get_child(GTK_BIN(tab)), -1, -1);
}

static void add_parts(GczWindow *self, GczUiState *state)
{
    static GtkWidget *(*const new_page[GCZ_N_PAGES])(GczUiState *) = {
        [GCZ_PAGE_CORE] = gcz_core_page_new,
        [GCZ_PAGE_MEMORY] = gcz_memory_page_new,
        [GCZ_PAGE_PERFORMANCE] = gcz_performance_page_new,
        [GCZ_PAGE_SENSORS] = gcz_sensors_page_new,
        [GCZ_PAGE_HEALTH] = gcz_health_page_new,
    };
    for (GczPage page = 0; page < GCZ_N_PAGES; page++)
        gtk_stack_add_titled(self->pages, new_page[page](state), gcz_page_name(page),
                             _(gcz_page_title(page)));
    gtk_stack_add_named(self->views, gcz_search_page_new(state), "found");
    gtk_stack_add_named(self->views, gcz_problem_page_new(state), "problem");
    gtk_container_add(self->top, gcz_verdict_bar_new(state));
    gtk_container_add(self->top, gcz_notices_new(state));
    gtk_container_add(self->bottom, gcz_activity_bar_new(state));
    /* The templates leave it to the first update to hide what does not apply. */
    gtk_widget_show_all(gtk_bin_get_child(GTK_BIN(self)));
    gtk_widget_show_all(gtk_window_get_titlebar(GTK_WINDOW(self)));
    gtk_container_foreach(GTK_CONTAINER(self->switcher), fit_to_label, NULL);
}

/* Only once the parts are there, since adding them looks like the user's doing. */
static void listen(GczWindow *self)
{
    const struct {
        gpointer object;
        const char *signal;
        GCallback handler;
    } signals[] = {
        {self->chooser, "changed", G_CALLBACK(on_chooser_changed)},
        {self->pages, "notify::visible-child", G_CALLBACK(on_page_changed)},
        {self->search, "search-changed", G_CALLBACK(on_search_changed)},
        {self->search_bar, "notify::search-mode-enabled", G_CALLBACK(on_search_changed)},
        {self, "event", G_CALLBACK(on_event)},
        {self, "size-allocate", G_CALLBACK(on_resized)},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_connect_swapped(signals[i].object, signals[i].signal, signals[i].handler, self);
}

static void gcz_window_class_init(GczWindowClass *class)
{
    GCZ_TEMPLATE(class, "window");
    GCZ_CHILD(class, GczWindow, chooser);
    GCZ_CHILD(class, GczWindow, switcher);
    GCZ_CHILD(class, GczWindow, menu_button);
    GCZ_CHILD(class, GczWindow, export_button);
    GCZ_CHILD(class, GczWindow, search_bar);
    GCZ_CHILD(class, GczWindow, search);
    GCZ_CHILD(class, GczWindow, explanation_box);
    GCZ_CHILD(class, GczWindow, explanation);
    GCZ_CHILD(class, GczWindow, top);
    GCZ_CHILD(class, GczWindow, bottom);
    GCZ_CHILD(class, GczWindow, views);
    GCZ_CHILD(class, GczWindow, pages);
}

static void gcz_window_init(GczWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(self->chooser));
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 22, NULL);
    gcz_menus_attach(GTK_MENU_BUTTON(self->menu_button), GTK_MENU_BUTTON(self->export_button));
    gcz_scroll_to_focus(GTK_WINDOW(self));
    add_own_actions(self);
}

GtkWidget *gcz_window_new(GtkApplication *application, GczUiState *state)
{
    GczWindow *self = g_object_new(gcz_window_get_type(), "application", application, NULL);
    self->state = state;
    if (state->settings.width > 0 && state->settings.height > 0)
        gtk_window_set_default_size(GTK_WINDOW(self), state->settings.width,
                                    state->settings.height);
    if (state->settings.maximized)
        gtk_window_maximize(GTK_WINDOW(self));
    gcz_ui_follow(state, self, G_CALLBACK(update));
    gcz_actions_install(state, GTK_APPLICATION_WINDOW(self));
    gcz_open_drops(state, GTK_WIDGET(self));
    add_parts(self, state);
    gcz_ui_update(state);
    on_page_changed(self);
    listen(self);
    gtk_window_present(GTK_WINDOW(self));
    return GTK_WIDGET(self);
}
