/* The driver's libraries, and this program's own file. Any thread; strings are the caller's. */
#pragma once

#include <gmodule.h>

/* Opens one for the life of the process. NULL if it is not installed; `problem` then has the
 * loader's message. */
GModule *gcz_platform_open_library(const char *name, char **problem);

/* The file that holds `symbol`, with links resolved, or NULL. */
char *gcz_platform_library_of(const void *symbol);

/* Whether the file is in a folder where the system, NVIDIA or container runtimes put one. */
gboolean gcz_platform_is_system_library(const char *path);

/* The driver release that the file belongs to, such as "580.178.04", or NULL. */
char *gcz_platform_library_release(const char *path);

/* NULL if it is not known. */
char *gcz_platform_executable(void);
