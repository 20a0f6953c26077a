#include "gui/settings.h"

#include "app/start.h"
#include "config.h"

#include <gtk/gtk.h>

static GSettings *open_store(void)
{
    g_autofree char *folder = gcz_app_find_data("share/glib-2.0/schemas", "data");
    GSettingsSchemaSource *system = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchemaSource) own =
        g_settings_schema_source_new_from_directory(folder, system, FALSE, NULL);
    GSettingsSchemaSource *source = own != NULL ? own : system;
    g_autoptr(GSettingsSchema) schema =
        source != NULL ? g_settings_schema_source_lookup(source, GCZ_APP_ID, TRUE) : NULL;
    return schema != NULL ? g_settings_new_full(schema, NULL, NULL) : NULL;
}

GczSettings gcz_settings_load(void)
{
    GczSettings settings = {open_store(), .interval = 1};
    GSettings *store = settings.store;
    if (store == NULL)
        return settings;
    g_settings_get(store, "window-size", "(ii)", &settings.width, &settings.height);
    settings.maximized = g_settings_get_boolean(store, "window-maximized");
    settings.page = g_settings_get_string(store, "page");
    settings.gpu = g_settings_get_string(store, "gpu");
    settings.interval = g_settings_get_double(store, "interval");
    settings.binary_units = g_settings_get_boolean(store, "binary-units");
    return settings;
}

void gcz_settings_save(GczSettings *settings)
{
    g_autoptr(GSettings) store = g_steal_pointer(&settings->store);
    if (store != NULL) {
        g_settings_delay(store);
        g_settings_set(store, "window-size", "(ii)", settings->width, settings->height);
        g_settings_set_boolean(store, "window-maximized", settings->maximized);
        g_settings_set_string(store, "page", settings->page);
        g_settings_set_string(store, "gpu", settings->gpu);
        g_settings_set_double(store, "interval", settings->interval);
        g_settings_set_boolean(store, "binary-units", settings->binary_units);
        g_settings_apply(store);
        g_settings_sync();
    }
    g_clear_pointer(&settings->page, g_free);
    g_clear_pointer(&settings->gpu, g_free);
}

#define PORTAL                                                                                     \
    "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",                           \
        "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define COLOUR_SCHEME "color-scheme"

/* Takes `scheme`, which older portals wrap twice. */
static void apply_scheme(GVariant *scheme)
{
    enum {
        NO_PREFERENCE,
        DARK
    };
    g_autoptr(GVariant) outer = scheme;
    g_autoptr(GVariant) number = g_variant_is_of_type(outer, G_VARIANT_TYPE_VARIANT)
                                     ? g_variant_get_variant(outer)
                                     : g_variant_ref(outer);
    const char *property = "gtk-application-prefer-dark-theme";
    if (!g_variant_is_of_type(number, G_VARIANT_TYPE_UINT32) ||
        g_variant_get_uint32(number) == NO_PREFERENCE)
        gtk_settings_reset_property(gtk_settings_get_default(), property);
    else
        g_object_set(gtk_settings_get_default(), property, g_variant_get_uint32(number) == DARK,
                     NULL);
}

static void on_answer(GObject *bus, GAsyncResult *result, gpointer unused)
{
    g_autoptr(GVariant) answer =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    GVariant *scheme = NULL;
    if (answer != NULL) {
        g_variant_get(answer, "(v)", &scheme);
        apply_scheme(scheme);
    }
}

static void on_change(GDBusConnection *bus, const char *sender, const char *path,
                      const char *interface, const char *signal, GVariant *change, gpointer unused)
{
    const char *key = NULL;
    GVariant *scheme = NULL;
    if (!g_variant_is_of_type(change, G_VARIANT_TYPE("(ssv)")))
        return;
    g_variant_get_child(change, 1, "&s", &key);
    if (g_str_equal(key, COLOUR_SCHEME)) {
        g_variant_get_child(change, 2, "v", &scheme);
        apply_scheme(scheme);
    }
}

void gcz_follow_dark_preference(void)
{
    const char *const portal[] = {PORTAL};
    GDBusConnection *bus = g_application_get_dbus_connection(g_application_get_default());
    if (bus == NULL)
        return;
    g_dbus_connection_signal_subscribe(bus, portal[0], portal[2], "SettingChanged", portal[1],
                                       APPEARANCE, G_DBUS_SIGNAL_FLAGS_NONE, on_change, NULL, NULL);
    g_dbus_connection_call(bus, PORTAL, "Read", g_variant_new("(ss)", APPEARANCE, COLOUR_SCHEME),
                           G_VARIANT_TYPE("(v)"), G_DBUS_CALL_FLAGS_NONE, -1, NULL, on_answer,
                           NULL);
}
