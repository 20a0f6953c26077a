/* Markdown with tables, as bug trackers and forums take it. */
#include "write/document.h"

static void put_text(GString *out, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        /* The last three would otherwise start a link or a mention. */
        if (strchr("\\`*_[]<>|#~&!$@", *at) != NULL || g_str_has_prefix(at, "://") ||
            (*at == '.' && at - text >= 3 && g_ascii_strncasecmp(at - 3, "www", 3) == 0))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void put_between(GString *out, const char *before, const char *text, const char *after)
{
    g_string_append(out, before);
    put_text(out, text);
    g_string_append(out, after);
}

static void put_cells(GString *out, char *const *cells)
{
    for (; *cells != NULL; cells++)
        put_between(out, "| ", *cells, " ");
}

static gboolean has_details(const GczBlock *table)
{
    for (guint i = 0; i < table->rows->len; i++) {
        const GczTableRow *row = table->rows->pdata[i];
        if (row->details != NULL && *row->details != '\0')
            return TRUE;
    }
    return FALSE;
}

static void put_table(const GczBlock *table, GString *out)
{
    gboolean details = has_details(table);
    if (table->title != NULL)
        put_between(out, "### ", table->title, "\n\n");
    put_cells(out, table->columns);
    g_string_append(out, details ? "| |\n" : "|\n");
    for (char **column = table->columns; *column != NULL; column++)
        g_string_append(out, column == table->columns ? "| :-- " : "| --: ");
    g_string_append(out, details ? "| :-- |\n" : "|\n");
    for (guint i = 0; i < table->rows->len; i++) {
        const GczTableRow *row = table->rows->pdata[i];
        put_cells(out, row->cells);
        if (details)
            put_between(out, "| ", row->details != NULL ? row->details : "", " ");
        g_string_append(out, "|\n");
    }
}

static void put_block(const GczBlock *block, GString *out)
{
    g_autoptr(GPtrArray) scratch = gcz_document_new();
    switch (block->kind) {
    case GCZ_BLOCK_TITLE:
    case GCZ_BLOCK_HEADING:
        put_between(out, block->kind == GCZ_BLOCK_TITLE ? "# " : "## ", block->title, "\n");
        break;
    case GCZ_BLOCK_PARAGRAPH:
    case GCZ_BLOCK_ASIDE:
        put_between(out, "", block->text, "\n");
        break;
    case GCZ_BLOCK_FACTS:
        for (guint i = 0; i < block->rows->len; i++) {
            const GczTableRow *row = block->rows->pdata[i];
            put_between(out, "- ", row->cells[0], ": ");
            put_between(out, "", row->cells[1], "\n");
        }
        break;
    case GCZ_BLOCK_FINDING:
        put_between(out, "**", block->label, ": ");
        put_between(out, "", block->title, ".** ");
        put_between(out, "", block->text, "\n");
        break;
    case GCZ_BLOCK_VERDICT:
        if (block->title != NULL)
            put_between(out, "- ", block->title, ": ");
        put_between(out, "**", block->label, ".** ");
        put_between(out, "", block->text, "\n");
        break;
    case GCZ_BLOCK_TABLE:
        put_table(block, out);
        break;
    case GCZ_BLOCK_CHART:
        put_table(gcz_document_add_points(scratch, block), out);
        if (block->title != NULL && !block->chart->is_history && !block->chart->is_map)
            put_between(out, "\n", block->text, "\n");
        break;
    }
}

void gcz_document_to_markdown(const GPtrArray *document, GString *out)
{
    for (guint i = 0; i < document->len; i++) {
        if (i > 0)
            g_string_append_c(out, '\n');
        put_block(document->pdata[i], out);
    }
}
