/* Values in the registry, and the version numbers among them. */
#pragma once

#include "platform/handles-windows.h"

static inline DWORD gcz_registry_number(HKEY hive, const wchar_t *key, const wchar_t *name,
                                        DWORD otherwise)
{
    DWORD number = 0;
    DWORD size = sizeof number;
    return RegGetValueW(hive, key, name, RRF_RT_REG_DWORD, NULL, &number, &size) == ERROR_SUCCESS
               ? number
               : otherwise;
}

/* NULL if there is none. Caller frees. */
static inline char *gcz_registry_text(HKEY hive, const wchar_t *key, const wchar_t *name)
{
    wchar_t text[MAX_PATH];
    DWORD size = sizeof text;
    return RegGetValueW(hive, key, name, RRF_RT_REG_SZ, NULL, text, &size) == ERROR_SUCCESS
               ? gcz_narrow(text)
               : NULL;
}

/* NVIDIA's release is the last five digits of a version: 32.0.15.8097 is 580.97. Caller frees. */
static inline char *gcz_driver_release(guint third, guint fourth)
{
    return g_strdup_printf("%u.%02u", third % 10 * 100 + fourth / 100, fourth % 100);
}
