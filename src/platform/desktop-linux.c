#include "platform/desktop.h"

#define PORTAL                                                                                     \
    "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",                           \
        "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define COLOUR_SCHEME "color-scheme"

static void (*apply_wish)(GczFact dark);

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
    if (!g_variant_is_of_type(number, G_VARIANT_TYPE_UINT32) ||
        g_variant_get_uint32(number) == NO_PREFERENCE)
        apply_wish(GCZ_FACT_UNKNOWN);
    else
        apply_wish(g_variant_get_uint32(number) == DARK ? GCZ_FACT_YES : GCZ_FACT_NO);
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

void gcz_platform_follow_dark_mode(void (*apply)(GczFact dark))
{
    apply_wish = apply;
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
