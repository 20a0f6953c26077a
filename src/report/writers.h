/* The formats that are not written from a document. Call them through format.h. */
#pragma once

#include "model/report.h"
#include "report/comparison.h"

#define GCZ_FORMAT_VERSION 1

void gcz_report_to_text(const GczReport *report, GString *out);
void gcz_report_to_json(const GczReport *report, GString *out);
void gcz_report_to_csv(const GczReport *report, GString *out);

void gcz_comparison_to_json(const GczComparison *comparison, GString *out);
void gcz_comparison_to_csv(const GczComparison *comparison, GString *out);

/* One reading of `watch` or of a sensor log, in columns `ids`. These need no GczEnglish. */
void gcz_log_csv_header(const char *const *ids, GString *out);
void gcz_log_csv_line(const char *const *ids, gint64 wall_time, int device, const GczValues *values,
                      GString *out);
void gcz_log_json_line(const char *const *ids, gint64 wall_time, int device,
                       const GczValues *values, GString *out);

/* ISO 8601 in local time, to the millisecond. Caller frees. */
char *gcz_log_time(gint64 wall_time);
