/* A conclusion drawn from a report: the evidence, the likely cause and what to try. */
#pragma once

#include <glib.h>

typedef enum {
    GCZ_SEVERITY_NOTE, /* normal, though it may surprise */
    GCZ_SEVERITY_WARNING,
    GCZ_SEVERITY_FAULT,
    GCZ_N_SEVERITIES,
} GczSeverity;

typedef struct {
    char *id;
    GczSeverity severity;
    char *title;
    char *text;
    gboolean is_gap;    /* a note on why something could not be judged */
    gboolean is_stored; /* read from a file, and not found again */
} GczFinding;

/* An empty array that owns its GczFindings. */
GPtrArray *gcz_findings_new(void);

GczFinding *gcz_findings_add(GPtrArray *findings, const char *id, GczSeverity severity,
                             const char *title, const char *text);

/* The spelling in stored reports, and the translated word for it. */
const char *gcz_severity_name(GczSeverity severity);
const char *gcz_severity_label(GczSeverity severity);

/* That word, or the one for a stored finding. */
const char *gcz_finding_label(const GczFinding *finding);
