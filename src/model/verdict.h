/* What a GPU is found to be, and the words for it. */
#pragma once

#include <glib.h>

/* From the best to the worst. */
typedef enum {
    GCZ_VERDICT_NONE, /* none was given */
    GCZ_VERDICT_NORMAL,
    GCZ_VERDICT_UNJUDGED,
    GCZ_VERDICT_WARNING,
    GCZ_VERDICT_FAULT,
    GCZ_N_VERDICTS,
} GczVerdict;

/* The spelling in stored reports; NULL for none. */
const char *gcz_verdict_name(GczVerdict verdict);
/* GCZ_VERDICT_NONE if `name`, which may be NULL, is no such spelling. */
GczVerdict gcz_verdict_named(const char *name);

/* Untranslated: of a GPU ("Faulty"), and of a health check ("Fail"). */
const char *gcz_verdict_label(GczVerdict verdict);
const char *gcz_verdict_check_label(GczVerdict verdict);
