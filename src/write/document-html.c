/* One file, with no script and nothing remote. */
#include "write/document.h"

#include "gcz-resources.h"

#include <glib/gi18n.h>
#include <math.h>

/* Every string among the arguments is escaped. */
static void G_GNUC_PRINTF(2, 3) put(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

static void put_bars(const GczTableRow *row, GString *out)
{
    g_string_append(out, "<td class=\"bars\">");
    for (gsize i = 0; i < G_N_ELEMENTS(row->bars); i++) {
        if (!isnan(row->bars[i]))
            put(out, "<div class=\"bar bar%d\"><i style=\"width:%.0f%%\"></i></div>", (int)i,
                100 * CLAMP(row->bars[i], 0, 1));
    }
    g_string_append(out, "</td>");
}

static void put_row(const GczBlock *table, const GczTableRow *row, GString *out)
{
    if (row->help != NULL)
        put(out, "<tr title=\"%s\">", row->help);
    else
        g_string_append(out, "<tr>");
    put(out, "<th scope=\"row\">%s</th>", row->cells[0]);
    for (char **cell = row->cells + 1; *cell != NULL; cell++)
        put(out, "<td>%s</td>", *cell);
    if (table->has_bars)
        put_bars(row, out);
    g_string_append(out, "</tr>\n");
    if (row->details != NULL && *row->details != '\0')
        put(out, "<tr class=\"details\"><td colspan=\"%u\">%s</td></tr>\n",
            g_strv_length(row->cells) + (table->has_bars ? 1 : 0), row->details);
}

static void put_table(const GczBlock *table, GString *out)
{
    gboolean wide = g_strv_length(table->columns) > 2;
    put(out, "<section class=\"%s\">", wide ? "wide" : "narrow");
    if (table->title != NULL)
        put(out, "<h3>%s</h3>", table->title);
    g_string_append(out, "<table>\n");
    if (wide) {
        g_string_append(out, "<thead><tr>");
        for (char **column = table->columns; *column != NULL; column++)
            put(out, "<th scope=\"col\">%s</th>", *column);
        g_string_append(out, table->has_bars ? "<td></td></tr></thead>\n" : "</tr></thead>\n");
    }
    for (guint i = 0; i < table->rows->len; i++)
        put_row(table, table->rows->pdata[i], out);
    g_string_append(out, "</table></section>\n");
}

static void put_facts(const GczBlock *facts, GString *out)
{
    g_string_append(out, "<dl>");
    for (guint i = 0; i < facts->rows->len; i++) {
        const GczTableRow *row = facts->rows->pdata[i];
        put(out, "<div><dt>%s</dt><dd>%s</dd></div>", row->cells[0], row->cells[1]);
    }
    g_string_append(out, "</dl>\n");
}

/* Twice, since a wide chart scaled down to a phone could not be read. */
static void put_chart(const GczBlock *block, GString *out)
{
    double height = block->chart->is_history || block->chart->is_map ? 140 : 300;
    g_autofree char *wide = gcz_chart_to_svg(block->chart, (GczPoint){760, height});
    g_autofree char *narrow = gcz_chart_to_svg(block->chart, (GczPoint){400, height});
    g_string_append(out, "<figure>");
    if (block->title != NULL)
        put(out, "<h3>%s</h3><p class=\"aside\">%s</p>", block->title, block->text);
    g_string_append_printf(
        out, "<div class=\"desk\">%s</div><div class=\"phone\">%s</div></figure>\n", wide, narrow);
}

static void put_block(const GczBlock *block, GString *out)
{
    switch (block->kind) {
    case GCZ_BLOCK_TITLE:
        put(out, "<h1>%s</h1>\n", block->title);
        break;
    case GCZ_BLOCK_HEADING:
        put(out, "<h2>%s</h2>\n", block->title);
        break;
    case GCZ_BLOCK_PARAGRAPH:
        put(out, "<p class=\"lead\">%s</p>\n", block->text);
        break;
    case GCZ_BLOCK_ASIDE:
        put(out, "<p class=\"aside\">%s</p>\n", block->text);
        break;
    case GCZ_BLOCK_FACTS:
        put_facts(block, out);
        break;
    case GCZ_BLOCK_FINDING:
        put(out, "<p class=\"finding %s\"><b>%s: %s.</b> %s</p>\n", block->style, block->label,
            block->title, block->text);
        break;
    case GCZ_BLOCK_VERDICT:
        put(out, "<p class=\"verdict %s\"><strong>%s</strong> <span>", block->style, block->label);
        if (block->title != NULL)
            put(out, "<b>%s.</b> ", block->title);
        put(out, "%s</span></p>\n", block->text);
        break;
    case GCZ_BLOCK_TABLE:
        put_table(block, out);
        break;
    case GCZ_BLOCK_CHART:
        put_chart(block, out);
        break;
    }
}

/* With JSON's own escapes for what HTML would read, so that it stays valid as both. */
static void put_json(const char *json, GString *out)
{
    g_string_append(out, "<template id=\"gcudaz-report\">\n");
    for (const char *at = json; *at != '\0'; at++) {
        if (strchr("<>&", *at) != NULL)
            g_string_append_printf(out, "\\u%04x", (guint)*at);
        else
            g_string_append_c(out, *at);
    }
    g_string_append(out, "</template>\n");
}

void gcz_document_to_html(const GPtrArray *document, GString *out)
{
    gcz_document_to_html_with(document, NULL, out);
}

void gcz_document_to_html_with(const GPtrArray *document, const char *json, GString *out)
{
    g_autoptr(GBytes) style =
        g_resource_lookup_data(gcz_get_resource(), "/org/gcudaz/GCudaZ/report.css", 0, NULL);
    const GczBlock *first = document->pdata[0];
    /* Translators: the tag of your language, as HTML's lang attribute takes it. */
    const char *language = C_("language tag", "en");
    put(out,
        "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>%s – gcudaz</title>\n",
        language, first->title);
    g_string_append_printf(out, "<style>\n%s</style>\n</head>\n<body>\n<main>\n",
                           (const char *)g_bytes_get_data(style, NULL));
    for (guint i = 0; i < document->len; i++)
        put_block(document->pdata[i], out);
    g_string_append(out, "</main>\n");
    if (json != NULL)
        put_json(json, out);
    g_string_append(out, "</body>\n</html>\n");
}
