/* The lines of a log in the formats for machines. */
#pragma once

#include "model/value.h"

/* One reading of `watch` or of a sensor log, in columns `ids`. These need no GczEnglish. */
void gcz_log_csv_header(const char *const *ids, GString *out);
void gcz_log_csv_line(const char *const *ids, gint64 wall_time, int device, const GczValues *values,
                      GString *out);
void gcz_log_json_line(const char *const *ids, gint64 wall_time, int device,
                       const GczValues *values, GString *out);

/* ISO 8601 in local time, to the millisecond. Caller frees. */
char *gcz_log_time(gint64 wall_time);
