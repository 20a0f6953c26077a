#include "write/document.h"

#include <glib/gi18n.h>
#include <math.h>

static void free_row(gpointer data)
{
    GczTableRow *row = data;
    g_strfreev(row->cells);
    g_free(row->help);
    g_free(row->details);
    g_free(row);
}

static void free_block(gpointer data)
{
    GczBlock *block = data;
    g_free(block->title);
    g_free(block->text);
    g_strfreev(block->columns);
    g_ptr_array_unref(block->rows);
    g_clear_pointer(&block->chart, gcz_chart_free);
    g_free(block);
}

GPtrArray *gcz_document_new(void)
{
    return g_ptr_array_new_with_free_func(free_block);
}

GczBlock *gcz_document_add(GPtrArray *document, GczBlockKind kind, const char *title,
                           const char *text)
{
    GczBlock *block = g_new(GczBlock, 1);
    *block = (GczBlock){kind, g_strdup(title), g_strdup(text),
                        .rows = g_ptr_array_new_with_free_func(free_row)};
    g_ptr_array_add(document, block);
    return block;
}

GczBlock *gcz_document_add_finding(GPtrArray *document, GczSeverity severity, const char *title,
                                   const char *text)
{
    GczBlock *block = gcz_document_add(document, GCZ_BLOCK_FINDING, title, text);
    block->style = gcz_severity_name(severity);
    block->label = gcz_severity_label(severity);
    return block;
}

GczBlock *gcz_document_add_table(GPtrArray *document, const char *title, const char *const *columns)
{
    GczBlock *table = gcz_document_add(document, GCZ_BLOCK_TABLE, title, NULL);
    table->columns = g_strdupv((char **)columns);
    return table;
}

GczTableRow *gcz_table_add_row(GczBlock *table, const char *const *cells)
{
    GczTableRow *row = g_new(GczTableRow, 1);
    *row = (GczTableRow){g_strdupv((char **)cells), .bars = {NAN, NAN}};
    g_ptr_array_add(table->rows, row);
    return row;
}

static char *format_y(double y, GczUnit unit)
{
    return isnan(y) ? g_strdup("") : gcz_format_number(y, unit, 3);
}

static GczBlock *add_ranges(GPtrArray *document, const GczBlock *block)
{
    GczBlock *table =
        gcz_document_add_table(document, block->title, GCZ_CELLS("", _("Minimum"), _("Maximum")));
    for (guint i = 0; i < block->chart->n_lines; i++) {
        const GczChartLine *line = &block->chart->lines[i];
        double least = NAN;
        double most = NAN;
        gcz_series_range(line->series, &least, &most);
        g_autofree char *from = format_y(least, line->series->unit);
        g_autofree char *to = format_y(most, line->series->unit);
        gcz_table_add_row(table, GCZ_CELLS(line->label, from, to));
    }
    return table;
}

GczBlock *gcz_document_add_points(GPtrArray *document, const GczBlock *block)
{
    const GczChart *chart = block->chart;
    if (chart->is_map) {
        g_autofree char *description = gcz_chart_describe(chart);
        GczBlock *table = gcz_document_add_table(document, block->title, GCZ_CELLS(""));
        gcz_table_add_row(table, GCZ_CELLS(description));
        return table;
    }
    if (chart->is_history)
        return add_ranges(document, block);

    const char *columns[GCZ_MAX_LINES + 2] = {chart->x_label != NULL ? chart->x_label : "x"};
    const GczSeries *longest = chart->lines[0].series;
    for (guint i = 0; i < chart->n_lines; i++) {
        columns[i + 1] = chart->lines[i].label;
        if (chart->lines[i].series->points->len > longest->points->len)
            longest = chart->lines[i].series;
    }
    GczBlock *table = gcz_document_add_table(document, block->title, columns);
    for (guint p = 0; p < longest->points->len; p++) {
        double x = gcz_series_point(longest, p).x;
        g_auto(GStrv) cells = g_new0(char *, chart->n_lines + 2);
        cells[0] = gcz_chart_format_x(chart, x);
        for (guint i = 0; i < chart->n_lines; i++)
            cells[i + 1] = format_y(gcz_series_at(chart->lines[i].series, x), longest->unit);
        gcz_table_add_row(table, (const char *const *)cells);
    }
    return table;
}
