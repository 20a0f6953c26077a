#include "driver/library.h"

GModule *gcz_library_open(const char *name, char **problem)
{
    GModule *library = g_module_open(name, G_MODULE_BIND_LOCAL);
    if (library != NULL)
        return library;
    *problem = g_strdup(g_module_error());

    /* WSL2 keeps the driver in a folder that the loader is not always told about. */
    g_autofree char *wsl_path = g_build_filename("/usr/lib/wsl/lib", name, NULL);
    return g_module_open(wsl_path, G_MODULE_BIND_LOCAL);
}
