/* Opens one of the driver's libraries, for the life of the process. */
#pragma once

#include <gmodule.h>

/* NULL if it is not installed; `problem` then has the loader's message, which the caller frees. */
GModule *gcz_library_open(const char *name, char **problem);
