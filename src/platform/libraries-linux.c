#include "platform/libraries.h"

#include <dlfcn.h>
#include <stdlib.h>

GModule *gcz_platform_open_library(const char *name, char **problem)
{
    GModule *library = g_module_open(name, G_MODULE_BIND_LOCAL);
    if (library != NULL)
        return library;
    *problem = g_strdup(g_module_error());

    /* WSL2 keeps the driver in a folder that the loader is not always told about. */
    g_autofree char *wsl_path = g_build_filename("/usr/lib/wsl/lib", name, NULL);
    return g_module_open(wsl_path, G_MODULE_BIND_LOCAL);
}

char *gcz_platform_library_of(const void *symbol)
{
    Dl_info library;
    return dladdr(symbol, &library) != 0 ? realpath(library.dli_fname, NULL) : NULL;
}

gboolean gcz_platform_is_system_library(const char *path)
{
    return g_regex_match_simple(
        "^((/usr(/local)?)?/lib(64)?|/(usr/local|opt)/(cuda[-.\\d]*|nvidia))"
        "(/(lib(64)?|[a-z0-9_]+-linux(-gnu)?|nvidia|current|tegra|wsl|compat|targets|stubs))*/[^/"
        "]+$",
        path, G_REGEX_RAW, 0);
}

char *gcz_platform_library_release(const char *path)
{
    const char *suffix = g_strrstr(path, ".so.");
    /* Under WSL2 and on Jetson the file is libcuda.so.1.1, which names no release. */
    gboolean names_release =
        suffix != NULL && g_regex_match_simple("^\\.so\\.\\d{3}[.\\d]*$", suffix, G_REGEX_RAW, 0);
    return names_release ? g_strdup(suffix + strlen(".so.")) : NULL;
}

char *gcz_platform_executable(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}
