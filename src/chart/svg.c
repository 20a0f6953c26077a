/* Charts as SVG with real text, which a page's style sheet colours. */
#include "chart/chart.h"

#include <math.h>

#define FONT_SIZE 12

typedef struct {
    GczCanvas canvas;
    GString *out;
} Svg;

static GString *out_of(GczCanvas *canvas)
{
    return ((Svg *)canvas)->out;
}

static void stroke(GczCanvas *canvas, GczInk ink, const GczPoint *points, guint count)
{
    GString *out = out_of(canvas);
    g_string_append_printf(out, "<polyline class=\"ink%d\"", ink);
    gboolean is_line = ink >= GCZ_INK_LINE && ink < GCZ_INK_LINE + GCZ_MAX_LINES;
    const double *dashes = is_line ? gcz_line_dashes[ink - GCZ_INK_LINE] : NULL;
    if (dashes != NULL)
        g_string_append_printf(out, " stroke-width=\"2\" stroke-dasharray=\"%.0f %.0f\"", dashes[0],
                               dashes[1]);
    g_string_append(out, " points=\"");
    for (guint i = 0; i < count; i++) {
        char x[G_ASCII_DTOSTR_BUF_SIZE];
        char y[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(out, "%s%s,%s", i > 0 ? " " : "",
                               g_ascii_formatd(x, sizeof x, "%.1f", points[i].x),
                               g_ascii_formatd(y, sizeof y, "%.1f", points[i].y));
    }
    g_string_append(out, "\"/>");
}

static void fill(GczCanvas *canvas, GczInk ink, GczPoint corner, GczPoint size)
{
    g_string_append_printf(out_of(canvas),
                           "<path class=\"ink%d\" d=\"M%.0f %.0fh%.0fv%.0fh-%.0fz\"/>", ink,
                           corner.x, corner.y, size.x, size.y, size.x);
}

static void text(GczCanvas *canvas, GczInk ink, GczPoint at, double align, const char *words)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    g_autofree char *element = g_markup_printf_escaped(
        "<text class=\"ink%d\" x=\"%.0f\" y=\"%.0f\" text-anchor=\"%s\">%s</text>", ink, at.x,
        at.y + FONT_SIZE / 3.0, anchors[lround(2 * align)], words);
    g_string_append(out_of(canvas), element);
}

/* The reader's font is not known, so this errs on the wide side. */
static double text_width(GczCanvas *canvas, const char *words)
{
    double width = 0;
    for (const char *at = words; *at != '\0'; at = g_utf8_next_char(at))
        width += g_unichar_iswide(g_utf8_get_char(at)) ? FONT_SIZE : 0.58 * FONT_SIZE;
    return width;
}

char *gcz_chart_to_svg(const GczChart *chart, GczPoint size)
{
    Svg svg = {{stroke, fill, text, text_width, FONT_SIZE + 4}, g_string_new(NULL)};
    g_autofree char *description = gcz_chart_describe(chart);
    g_autofree char *opening = g_markup_printf_escaped(
        "<svg viewBox=\"0 0 %.0f %.0f\" font-size=\"%d\" role=\"img\" aria-label=\"%s\">", size.x,
        size.y, FONT_SIZE, description);
    g_string_append(svg.out, opening);
    gcz_chart_paint(chart, &svg.canvas, size, NAN);
    g_string_append(svg.out, "</svg>");
    return g_string_free(svg.out, FALSE);
}
