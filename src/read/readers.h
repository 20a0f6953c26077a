/* The readers behind gcz_reports_parse(). `text` is valid UTF-8; each adds to `reports`. */
#pragma once

#include "model/error.h"
#include "model/report.h"

gboolean gcz_read_json(const char *text, GPtrArray *reports, GError **error);
gboolean gcz_read_text(const char *text, GPtrArray *reports, GError **error);

/* Fails, with the cause, if `text` is output of ours that neither of them can read. */
gboolean gcz_refuse_other_output(const char *text, GError **error);

/* Sets a GCZ_ERROR_BAD_REPORT and returns FALSE. The message is cleaned for display. */
#define gcz_bad_report(error, ...) gcz_fail_with(error, GCZ_ERROR_BAD_REPORT, __VA_ARGS__)
