/* A page for people, made of plain text. Reports and comparisons each build one; HTML, Markdown
 * and plain text each write one, and do their own escaping. Any thread. */
#pragma once

#include "chart/chart.h"
#include "model/finding.h"

typedef enum {
    GCZ_BLOCK_TITLE,
    GCZ_BLOCK_HEADING,
    GCZ_BLOCK_PARAGRAPH,
    GCZ_BLOCK_ASIDE,   /* small print */
    GCZ_BLOCK_FACTS,   /* a table of label and value, shown large */
    GCZ_BLOCK_FINDING, /* `label`, `style`, `title` and `text` */
    GCZ_BLOCK_VERDICT, /* likewise, but `title`, the GPU's name, may be NULL */
    GCZ_BLOCK_TABLE,   /* `title`, which may be NULL, `columns` and `rows` */
    GCZ_BLOCK_CHART,   /* `title`, which may be NULL, `text` and `chart` */
} GczBlockKind;

typedef struct {
    GStrv cells;
    char *help;     /* what the row is, or NULL */
    char *details;  /* how its value came about, or NULL */
    double bars[2]; /* 0 to 1, or NAN */
} GczTableRow;

typedef struct {
    GczBlockKind kind;
    char *title;
    char *text;
    const char *label; /* static */
    const char *style; /* static: the stored name of a severity or a verdict */
    GStrv columns;
    GPtrArray *rows; /* of GczTableRow */
    gboolean has_bars;
    GczChart *chart;
} GczBlock;

/* An array that owns its GczBlocks. */
GPtrArray *gcz_document_new(void);

/* These copy their strings; the document owns what they return. */
GczBlock *gcz_document_add(GPtrArray *document, GczBlockKind kind, const char *title,
                           const char *text);
GczBlock *gcz_document_add_finding(GPtrArray *document, GczSeverity severity, const char *title,
                                   const char *text);
GczBlock *gcz_document_add_table(GPtrArray *document, const char *title,
                                 const char *const *columns);
GczTableRow *gcz_table_add_row(GczBlock *table, const char *const *cells);

#define GCZ_CELLS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The points of a chart block as a table, for formats without pictures; a history gives its
 * ranges. It is added to `document`. */
GczBlock *gcz_document_add_points(GPtrArray *document, const GczBlock *block);

void gcz_document_to_html(const GPtrArray *document, GString *out);
/* Likewise, carrying `json`, unless it is NULL, unseen. */
void gcz_document_to_html_with(const GPtrArray *document, const char *json, GString *out);
void gcz_document_to_markdown(const GPtrArray *document, GString *out);
void gcz_document_to_plain(const GPtrArray *document, GString *out);
