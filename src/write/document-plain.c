/* Text for a terminal: aligned tables and wrapped paragraphs. */
#include "write/document.h"

#include "model/text.h"

#define MAX_COLUMNS 8

static void put_heading(GString *out, const char *title, char underline)
{
    g_autofree char *rule = g_strnfill(gcz_text_columns(title), underline);
    g_string_append_printf(out, "%s\n%s\n", title, rule);
}

static void put_cells(GString *out, char *const *cells, const gsize *widths, const char *details)
{
    for (guint i = 0; cells[i] != NULL; i++) {
        int padding = (int)(widths[i] - gcz_text_columns(cells[i]));
        g_string_append_printf(out, "  %*s%s%*s", i > 0 ? padding : 0, "", cells[i],
                               i > 0 ? 0 : padding, "");
    }
    if (details != NULL && *details != '\0')
        g_string_append_printf(out, "  %s", details);
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void widen(gsize *widths, char *const *cells)
{
    for (guint i = 0; cells != NULL && cells[i] != NULL; i++) {
        g_assert(i < MAX_COLUMNS);
        widths[i] = MAX(widths[i], gcz_text_columns(cells[i]));
    }
}

static void put_table(const GczBlock *table, GString *out)
{
    gsize widths[MAX_COLUMNS] = {0};
    gboolean headed = table->columns != NULL && *table->columns[1] != '\0';
    widen(widths, headed ? table->columns : NULL);
    for (guint i = 0; i < table->rows->len; i++)
        widen(widths, ((const GczTableRow *)table->rows->pdata[i])->cells);
    if (table->title != NULL)
        g_string_append_printf(out, "%s\n", table->title);
    if (headed)
        put_cells(out, table->columns, widths, NULL);
    for (guint i = 0; i < table->rows->len; i++) {
        const GczTableRow *row = table->rows->pdata[i];
        put_cells(out, row->cells, widths, row->details);
    }
}

static void put_verdict(const GczBlock *block, GString *out)
{
    g_autofree char *line =
        g_strdup_printf("%s%s%s. %s", block->title != NULL ? block->title : "",
                        block->title != NULL ? ": " : "", block->label, block->text);
    gcz_text_append_wrapped(out, "", line);
}

static void put_block(const GczBlock *block, GString *out)
{
    g_autoptr(GPtrArray) scratch = gcz_document_new();
    switch (block->kind) {
    case GCZ_BLOCK_TITLE:
    case GCZ_BLOCK_HEADING:
        put_heading(out, block->title, block->kind == GCZ_BLOCK_TITLE ? '=' : '-');
        break;
    case GCZ_BLOCK_FINDING:
        g_string_append_printf(out, "%s: %s.\n", block->label, block->title);
        gcz_text_append_wrapped(out, "  ", block->text);
        break;
    case GCZ_BLOCK_VERDICT:
        put_verdict(block, out);
        break;
    case GCZ_BLOCK_PARAGRAPH:
    case GCZ_BLOCK_ASIDE:
        gcz_text_append_wrapped(out, "", block->text);
        break;
    case GCZ_BLOCK_FACTS:
    case GCZ_BLOCK_TABLE:
        put_table(block, out);
        break;
    case GCZ_BLOCK_CHART:
        put_table(gcz_document_add_points(scratch, block), out);
        if (block->title != NULL && !block->chart->is_history && !block->chart->is_map)
            gcz_text_append_wrapped(out, "  ", block->text);
        break;
    }
}

void gcz_document_to_plain(const GPtrArray *document, GString *out)
{
    for (guint i = 0; i < document->len; i++) {
        if (i > 0)
            g_string_append_c(out, '\n');
        put_block(document->pdata[i], out);
    }
}
