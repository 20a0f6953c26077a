#include "gui/settings.h"

#include "app/start.h"
#include "config.h"
#include "platform/desktop.h"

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

static void apply_dark_mode(GczFact dark)
{
    const char *property = "gtk-application-prefer-dark-theme";
    if (dark == GCZ_FACT_UNKNOWN)
        gtk_settings_reset_property(gtk_settings_get_default(), property);
    else
        g_object_set(gtk_settings_get_default(), property, dark == GCZ_FACT_YES, NULL);
}

void gcz_follow_dark_preference(void)
{
    gcz_platform_follow_dark_mode(apply_dark_mode);
}
