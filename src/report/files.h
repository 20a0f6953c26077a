/* Reports on disk. Errors name the file and are translated. Any thread. */
#pragma once

#include "model/report.h"

#define GCZ_MAX_REPORT_BYTES (16 * GCZ_MIB)

/* Finds a missing folder or permission ahead of a write, and touches nothing. */
gboolean gcz_file_can_write(const char *path, GError **error);

/* Replaces the file whole or leaves it as it was. */
gboolean gcz_file_write(const char *path, const char *text, GError **error);

/* The message for a file that could not be written. Caller frees. */
char *gcz_cannot_write(const char *path, const char *cause);

/* These return an array that owns one or more GczReports. */

/* Finds every report in `bytes`: our JSON, or text or HTML in CUDA-Z's layout, with anything around
 * it. Fails with GCZ_ERROR_BAD_REPORT. */
GPtrArray *gcz_reports_parse(const char *bytes, gsize size, GError **error);

/* "-" is standard input, and "reference:h100" a report that ships with the program. */
GPtrArray *gcz_reports_load(const char *path, GError **error);

/* Whether writing `output` would replace the file that is loaded as `path`, under whatever name. */
gboolean gcz_file_replaces(const char *output, const char *path);

#define GCZ_REFERENCE_PREFIX "reference:"
#define GCZ_SAMPLE GCZ_REFERENCE_PREFIX "h100"

/* The names of those, in order. Caller frees. */
GStrv gcz_reference_names(void);
