#include "chart/map.h"

#include "model/check.h"

#include <glib/gi18n.h>
#include <math.h>

#define LARGEST_CELL 36.0
#define SMALLEST_CELL 3
#define GAP 2.0
/* More than any check makes; a file may claim any number. */
#define MOST_CELLS 1024

static guint count_cells(const GczChart *chart)
{
    return MIN(chart->lines[0].series->points->len, MOST_CELLS);
}

static gboolean is_of_sms(const GczChart *chart)
{
    return g_str_equal(chart->curve->id, GCZ_SM_MAP_ID);
}

/* The fewest columns that leave the rows room, for cells as large and as square as can be. */
static guint choose_columns(guint cells, GczPoint size)
{
    guint columns = MAX(1, (guint)(size.x / LARGEST_CELL));
    while (columns < cells && ceil((double)cells / columns) * size.x / columns > size.y)
        columns++;
    return columns;
}

/* A wrong cell is crossed, so that it does not differ by its colour alone. */
static void paint_cell(GczCanvas *canvas, GczPoint corner, GczPoint size, double passed,
                       gboolean wrong)
{
    double filled = round(size.y * CLAMP(passed, 0, 1));
    if (wrong || filled != size.y)
        canvas->fill(canvas, wrong ? GCZ_INK_WRONG : GCZ_INK_GRID, corner, size);
    if (!wrong) {
        if (filled > 0)
            canvas->fill(canvas, GCZ_INK_PASSED, (GczPoint){corner.x, corner.y + size.y - filled},
                         (GczPoint){size.x, filled});
        return;
    }
    double left = corner.x + size.x / 4;
    double right = left + size.x / 2;
    double top = corner.y + size.y / 4;
    double bottom = top + size.y / 2;
    canvas->stroke(canvas, GCZ_INK_PAPER, (GczPoint[]){{left, top}, {right, bottom}}, 2);
    canvas->stroke(canvas, GCZ_INK_PAPER, (GczPoint[]){{left, bottom}, {right, top}}, 2);
}

void gcz_map_paint(const GczChart *chart, GczCanvas *canvas, GczPoint size)
{
    guint cells = count_cells(chart);
    guint columns = choose_columns(cells, size);
    double pitch = size.x / columns;
    double row_pitch = floor(fmin(pitch, size.y));
    for (guint i = 0; i < cells && row_pitch >= SMALLEST_CELL; i++) {
        GczPoint cell = gcz_series_point(chart->lines[0].series, i);
        guint row = i / columns;
        double left = round(i % columns * pitch);
        double width = round((i % columns + 1) * pitch) - left;
        paint_cell(canvas, (GczPoint){left, row * row_pitch},
                   (GczPoint){width - GAP, row_pitch - GAP}, cell.y,
                   gcz_map_is_wrong_at(chart->curve, cell.x));
    }
}

char *gcz_map_describe(const GczChart *chart)
{
    guint cells = count_cells(chart);
    guint passed = 0;
    guint wrong = 0;
    for (guint i = 0; i < cells; i++) {
        GczPoint cell = gcz_series_point(chart->lines[0].series, i);
        gboolean is_wrong = gcz_map_is_wrong_at(chart->curve, cell.x);
        wrong += is_wrong;
        passed += !is_wrong && cell.y >= 1;
    }
    return is_of_sms(chart)
               ? g_strdup_printf(_("SMs: %u. Passed every test: %u. Gave wrong results: %u."),
                                 cells, passed, wrong)
               : g_strdup_printf(_("Stretches: %u. Passed every test: %u. Held wrong words: %u."),
                                 cells, passed, wrong);
}
