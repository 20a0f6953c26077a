/* The table of export formats. Any thread. */
#pragma once

#include "judge/comparison.h"

typedef struct {
    const char *name;
    const char *label; /* untranslated */
    const char *extension;
    const char *other_extension; /* or NULL */
    gboolean english;            /* the same in every language and locale */
    /* A format writes reports and comparisons itself, or else from their documents. */
    void (*write_report)(const GczReport *report, GString *out);
    void (*write_comparison)(const GczComparison *comparison, GString *out);
    void (*write_document)(const GPtrArray *document, GString *out);
} GczFormat;

typedef enum {
    GCZ_FORMAT_TEXT,
    GCZ_FORMAT_HTML,
    GCZ_FORMAT_JSON,
    GCZ_FORMAT_CSV,
    GCZ_FORMAT_MARKDOWN,
    GCZ_FORMAT_PROMETHEUS,
    GCZ_FORMAT_SUMMARY,
    GCZ_N_FORMATS,
} GczFormatId;

extern const GczFormat gcz_formats[GCZ_N_FORMATS];

/* NULL if there is none. */
const GczFormat *gcz_format_named(const char *name);
const GczFormat *gcz_format_of_file(const char *path);

/* "text (.txt), html (.html), ...". Caller frees. */
char *gcz_formats_describe(void);

/* Caller frees. */
char *gcz_format_report(const GczFormat *format, const GczReport *report);
char *gcz_format_comparison(const GczFormat *format, const GczComparison *comparison);
