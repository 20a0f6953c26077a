/* One GPU as NVML shows it. The library, each symbol and each reading may be missing; every error
 * is one of gcz_nvml_check()'s and says which.
 *
 * Any thread but the main one may open a handle, and uses it alone. NVML runs only while a handle
 * is open, since it keeps a laptop's GPU awake. */
#pragma once

#include "driver/nvml-readings.h"

typedef struct GczNvml GczNvml;

/* `uuid` has no "GPU-" or "MIG-" prefix. Always succeeds: if NVML cannot be had, readings say why.
 * Without `has_link`, the placeholder link that NVML reports is withheld. */
GczNvml *gcz_nvml_open(const char *uuid, const char *pci_address, gboolean has_link);
void gcz_nvml_close(GczNvml *nvml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczNvml, gcz_nvml_close)

/* The reading in base units, or NAN with `error` set. A call can take milliseconds, so what is
 * fixed or unsupported is asked once, and readings that share a call cost one when read in a row.
 */
double gcz_nvml_read(GczNvml *nvml, GczReading reading, GError **error);

/* What gcz_nvml_read() last gave, without asking again; it reads if it never has. */
double gcz_nvml_last(GczNvml *nvml, GczReading reading);
double gcz_nvml_last_full(GczNvml *nvml, GczReading reading, GError **error);

/* NULL, with `error` set, where not known. Caller frees. */
char *gcz_nvml_driver_version(GczNvml *nvml, GError **error);
char *gcz_nvml_vbios_version(GczNvml *nvml, GError **error);

/* The compute or the graphics clients, as GczNvmlProcess; NULL where not known. Caller frees. */
GArray *gcz_nvml_programs(GczNvml *nvml, gboolean compute, GError **error);

/* The programs that have worked since a time in microseconds since 1970, as GczNvmlProcessLoad.
 * NULL where that is not known, or not sampled yet. Caller frees. */
GArray *gcz_nvml_program_loads(GczNvml *nvml, gint64 since);

/* The distinct Xids, as guint, that came after the first call; earlier ones cannot be had. NULL,
 * with `error` set, where they cannot be watched. The handle owns the result. */
const GArray *gcz_nvml_xids(GczNvml *nvml, GError **error);
