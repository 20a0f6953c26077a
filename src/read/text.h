/* The stages of reading a report in CUDA-Z's layout. */
#pragma once

#include "model/cudaz-layout.h"
#include "model/report.h"

/* What stands between a label and the next one. Reading moves `at`. */
typedef struct {
    const char *at, *end;
    gboolean is_last; /* nothing follows, so the text may have been cut here */
} GczSpan;

/* Reads the value of `line` from the start of `span` into `values`. */
gboolean gcz_read_text_value(const GczCudazLine *line, GczSpan *span, GczValues *values,
                             GError **error);

/* These add to a value that was read before, from our own lines of shares and of notes. */
void gcz_read_text_share(GczSpan *span, GczValue *value);
void gcz_read_text_note(GczSpan *span, GczValue *value);

/* The index of a GPU whose text does not give one, until the next function does. */
#define GCZ_NO_INDEX (-1)

/* Text has a report for each GPU. Those of one run of ours become one report again. */
void gcz_text_join_gpus(GPtrArray *reports);

/* Corrects the spellings of the CUDA-Z that wrote `report`, if one did, and marks what that version
 * is known to get wrong. A report of ours without its ending has lost the notes on its gaps. An
 * excerpt that names no program is CUDA-Z's, unless it `has_our_sections`. */
void gcz_text_review(GczReport *report, gboolean has_ending, gboolean has_our_sections);
