/* Readings written as they come: a table, CSV or JSON Lines. One thread at a time. */
#pragma once

#include "write/format.h"

typedef struct GczLog GczLog;

gboolean gcz_log_has_format(const GczFormat *format);

/* A NULL `path` is standard output. A file is added to, so that no earlier log is lost; CSV or JSON
 * that is not such a log is refused. The strings of `ids` must outlive the log. */
GczLog *gcz_log_open(const char *path, const GczFormat *format, const char *const *ids,
                     GError **error);

/* A line is written whole or not at all. Errors are in G_FILE_ERROR. */
gboolean gcz_log_write(GczLog *log, gint64 wall_time, int device, const GczValues *values,
                       GError **error);

void gcz_log_close(GczLog *log);
