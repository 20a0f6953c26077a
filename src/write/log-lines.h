/* The lines of a log in each format: one reading in columns `ids`. These need no GczEnglish. */
#pragma once

#include "model/value.h"

/* What a log in each format begins with. */
#define GCZ_LOG_TABLE_START "time     gpu"
#define GCZ_LOG_CSV_START "time,device,"
#define GCZ_LOG_JSON_START "{\"time\":"

void gcz_log_table_header(const char *const *ids, GString *out);
void gcz_log_table_line(const char *const *ids, gint64 wall_time, int device,
                        const GczValues *values, GString *out);
void gcz_log_csv_header(const char *const *ids, GString *out);
void gcz_log_csv_line(const char *const *ids, gint64 wall_time, int device, const GczValues *values,
                      GString *out);
void gcz_log_json_line(const char *const *ids, gint64 wall_time, int device,
                       const GczValues *values, GString *out);
