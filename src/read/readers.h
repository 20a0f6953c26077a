/* The readers behind gcz_reports_parse(). `text` is valid UTF-8; each adds to `reports`. */
#pragma once

#include "model/error.h"
#include "model/report.h"

gboolean gcz_read_json(const char *text, GPtrArray *reports, GError **error);

/* `text` without what browsers, forums and mail add to it: tags, entities, quote marks and odd
 * white space. Caller frees. */
char *gcz_text_unwrap(const char *text);

/* These take such text: CUDA-Z's layout, and the output of deviceQuery and bandwidthTest. */
gboolean gcz_read_text(const char *plain, GPtrArray *reports, GError **error);
gboolean gcz_read_samples(const char *plain, GPtrArray *reports, GError **error);

/* Fails for a value that is there as `found`, at the end of the text if it `is_cut`. */
gboolean gcz_refuse_value(const char *label, const char *found, gboolean is_cut, GError **error);

/* Fails, with the cause, if `text` is output of ours that none of them can read. */
gboolean gcz_refuse_other_output(const char *text, GError **error);

/* Sets a GCZ_ERROR_BAD_REPORT and returns FALSE. The message is cleaned for display. */
#define gcz_bad_report(error, ...) gcz_fail_with(error, GCZ_ERROR_BAD_REPORT, __VA_ARGS__)
