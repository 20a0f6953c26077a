/* What a file may hold. Each limit is far beyond any real report, and keeps the work that a file
 * can cause, in the window above all, short. */
#pragma once

#include "model/report.h"

/* A file with more is refused. */
#define GCZ_MAX_REPORT_BYTES (16 * GCZ_MIB)
#define GCZ_MAX_REPORTS 999
#define GCZ_MAX_GPUS_IN_FILE 4096
#define GCZ_MAX_GPUS_IN_REPORT 256
/* Of one GPU. */
#define GCZ_MAX_VALUES 1000
#define GCZ_MAX_FINDINGS 64
#define GCZ_MAX_CURVES 64
#define GCZ_MAX_STORED_SERIES 256
#define GCZ_MAX_POINTS 200000
#define GCZ_MAX_ID_BYTES 100

/* Longer text is cut, in characters. JSON written from the report has it whole. */
#define GCZ_LONGEST_NAME 100
#define GCZ_LONGEST_VALUE 300
#define GCZ_LONGEST_REASON 500
#define GCZ_LONGEST_PROSE 1500

/* Whether `count` is at most `most`. `what` is untranslated and has a %u for the latter. */
gboolean gcz_within_limit(gsize count, guint most, const char *what, GError **error);

/* Refuses a file with too many reports or GPUs so far. */
gboolean gcz_reports_within_limits(const GPtrArray *reports, GError **error);

/* Changes a report that is still the reader's own. */
void gcz_report_cap_text(GczReport *report);
