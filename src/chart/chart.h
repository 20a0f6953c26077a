/* Line charts of curves and of sensor history, and the health check's maps. Any thread. */
#pragma once

#include "chart/canvas.h"

typedef struct {
    const char *label; /* translated */
    const GczSeries *series;
} GczChartLine;

typedef struct {
    GczCurve *curve; /* which owns the series */
    GczChartLine lines[GCZ_MAX_LINES];
    guint n_lines;
    const char *x_label; /* translated, or NULL */
    gboolean is_history; /* x is seconds, before now unless `from_start`; otherwise logarithmic */
    gboolean from_start;
    gboolean is_map; /* cells, which fit any size, in place of lines and axes */
    gboolean log_y;
    gboolean bare; /* no labels under it, for all but the last of a stack */
    gboolean legend;
} GczChart;

void gcz_chart_free(GczChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczChart, gcz_chart_free)

/* Shows the values nearest to `pointer_x`, unless that is NAN. */
void gcz_chart_paint(const GczChart *chart, GczCanvas *canvas, GczPoint size, double pointer_x);

/* Every point in words, for those who cannot see the chart; for history, the range. Caller frees.
 */
char *gcz_chart_describe(const GczChart *chart);

/* An <svg> element whose inks are the classes ink0, ink1 and so on. Caller frees. */
char *gcz_chart_to_svg(const GczChart *chart, GczPoint size);

/* A position on the x axis as people read it. Caller frees. */
char *gcz_chart_format_x(const GczChart *chart, double x);
