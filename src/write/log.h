/* The one way to keep a log: a table, CSV or JSON Lines, written as the readings come. Errors are
 * as for write/file.h. One thread at a time; several logs, in any processes, may share a file. */
#pragma once

#include "write/format.h"

typedef struct GczLog GczLog;

gboolean gcz_log_has_format(const GczFormat *format);

/* A NULL `path` is standard output. A file is added to, so that no earlier log is lost; one that
 * these lines would ruin is refused. `ids` ends with NULL, and is copied. */
GczLog *gcz_log_open(const char *path, const GczFormat *format, const char *const *ids,
                     GError **error);

/* A line is written whole or not at all, after a header if the file is new, emptied or rotated.
 * G_FILE_ERROR_PIPE means that the reader has left, which ends the log but is no failure. */
gboolean gcz_log_write(GczLog *log, gint64 wall_time, int device, const GczValues *values,
                       GError **error);

void gcz_log_close(GczLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczLog, gcz_log_close)
