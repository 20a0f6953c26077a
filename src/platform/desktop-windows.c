#include "platform/desktop.h"

#include "platform/registry-windows.h"

#define THEMES_KEY L"Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize"

static void (*apply_wish)(GczFact dark);

static gboolean read_wish(gpointer unused)
{
    gboolean light = gcz_registry_number(HKEY_CURRENT_USER, THEMES_KEY, L"AppsUseLightTheme", 1);
    apply_wish(light ? GCZ_FACT_NO : GCZ_FACT_YES);
    return G_SOURCE_REMOVE;
}

static gpointer watch(gpointer key)
{
    while (RegNotifyChangeKeyValue(key, FALSE, REG_NOTIFY_CHANGE_LAST_SET, NULL, FALSE) ==
           ERROR_SUCCESS)
        g_idle_add(read_wish, NULL);
    RegCloseKey(key);
    return NULL;
}

void gcz_platform_follow_dark_mode(void (*apply)(GczFact dark))
{
    apply_wish = apply;
    read_wish(NULL);
    HKEY key = NULL;
    if (RegOpenKeyExW(HKEY_CURRENT_USER, THEMES_KEY, 0, KEY_NOTIFY, &key) == ERROR_SUCCESS)
        g_thread_unref(g_thread_new("dark mode", watch, key));
}
