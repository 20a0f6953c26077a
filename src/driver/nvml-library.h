/* NVML's entry points, loaded at run time, and what its results mean. Any thread. */
#pragma once

#include "driver/nvml-abi.h"

#include <glib.h>

/* Beside NVML's own results. */
enum {
    GCZ_NVML_NOT_INSTALLED = -1,
    GCZ_NVML_NO_LINK = -2,
    GCZ_NVML_IMPLAUSIBLE = -3,
};

typedef struct {
#define GCZ_MEMBER(name, parameters) int(*name) parameters; // NOLINT(bugprone-macro-parentheses)
    GCZ_NVML_SYMBOLS(GCZ_MEMBER)
#undef GCZ_MEMBER
} GczNvmlSymbols;

/* Filled by gcz_nvml_load(). Any of them may be missing. */
extern GczNvmlSymbols gcz_nvml;

/* Whether the library is installed. Only the first call loads it. */
gboolean gcz_nvml_load(void);

/* Calls nvml<name>, and gives its result. */
#define GCZ_NVML(name, ...)                                                                        \
    (gcz_nvml.name != NULL ? gcz_nvml.name(__VA_ARGS__) : GCZ_NVML_FUNCTION_NOT_FOUND)

/* Turns a result into GCZ_ERROR_LOST for a GPU that is gone, or else GCZ_ERROR_UNAVAILABLE. */
gboolean gcz_nvml_check(int result, GError **error);
