#include "platform/libraries.h"

#include "platform/handles-windows.h"
#include "platform/registry-windows.h"

#define LONGEST_PATH 32768

static char *system_folder(void)
{
    wchar_t folder[MAX_PATH] = {0};
    GetSystemDirectoryW(folder, G_N_ELEMENTS(folder));
    return gcz_narrow(folder);
}

/* By their full names alone: a search would also take a file in the current folder or on PATH. */
GModule *gcz_platform_open_library(const char *name, char **problem)
{
    g_autofree char *folder = system_folder();
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GModule *library = g_module_open(path, G_MODULE_BIND_LOCAL);
    if (library != NULL)
        return library;
    *problem = g_strdup(g_module_error());

    /* Where drivers before DCH keep NVML. */
    g_autofree char *programs = gcz_registry_text(
        HKEY_LOCAL_MACHINE, L"SOFTWARE\\Microsoft\\Windows\\CurrentVersion", L"ProgramFilesDir");
    g_autofree char *older = g_build_filename(programs, "NVIDIA Corporation", "NVSMI", name, NULL);
    return programs != NULL ? g_module_open(older, G_MODULE_BIND_LOCAL) : NULL;
}

static char *file_of(HMODULE module)
{
    g_autofree wchar_t *path = g_new0(wchar_t, LONGEST_PATH);
    return GetModuleFileNameW(module, path, LONGEST_PATH) > 0 ? gcz_narrow(path) : NULL;
}

char *gcz_platform_library_of(const void *symbol)
{
    HMODULE module = NULL;
    return symbol != NULL && GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                                    GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                                                symbol, &module)
               ? file_of(module)
               : NULL;
}

gboolean gcz_platform_is_system_library(const char *path)
{
    g_autofree char *folder = system_folder();
    return g_ascii_strncasecmp(path, folder, strlen(folder)) == 0;
}

char *gcz_platform_library_release(const char *path)
{
    g_autofree wchar_t *name = gcz_wide(path);
    DWORD size = GetFileVersionInfoSizeW(name, NULL);
    g_autofree void *resource = g_malloc(size);
    VS_FIXEDFILEINFO *about = NULL;
    UINT length = 0;
    if (size == 0 || !GetFileVersionInfoW(name, 0, size, resource) ||
        !VerQueryValueW(resource, L"\\", (void **)&about, &length) || length < sizeof *about)
        return NULL;
    return gcz_driver_release(HIWORD(about->dwFileVersionLS), LOWORD(about->dwFileVersionLS));
}

char *gcz_platform_executable(void)
{
    return file_of(NULL);
}
