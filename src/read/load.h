/* Reading stored reports. Errors name the file and are translated. Any thread. */
#pragma once

#include "model/report.h"

/* These return an array that owns one or more GczReports. */

/* Finds every report in `bytes`: our JSON, text or HTML in CUDA-Z's layout, or the output of
 * deviceQuery or bandwidthTest, with anything around it. Fails with GCZ_ERROR_BAD_REPORT. */
GPtrArray *gcz_reports_parse(const char *bytes, gsize size, GError **error);

/* "-" is standard input, "reference:h100" a report that ships with the program, and "model:4090"
 * a model's datasheet. */
GPtrArray *gcz_reports_load(const char *path, GError **error);

#define GCZ_MODEL_PREFIX "model:"
#define GCZ_REFERENCE_PREFIX "reference:"
#define GCZ_SAMPLE GCZ_REFERENCE_PREFIX "h100"

/* The names of those, in order. Caller frees. */
GStrv gcz_reference_names(void);
