#include "chart/chart.h"

#include "chart/axis.h"
#include "chart/map.h"
#include "model/text.h"

#include <math.h>

#define GAP 6.0
#define SWATCH 22.0

const double gcz_line_dashes[GCZ_MAX_LINES][2] = {{0, 0}, {7, 4}, {2, 4}, {12, 4}};

typedef struct {
    const GczChart *chart;
    GczCanvas *canvas;
    double left, right, top, bottom; /* of the plot */
    GczAxis x, y;
} Frame;

void gcz_chart_free(GczChart *chart)
{
    gcz_curve_unref(chart->curve);
    g_free(chart);
}

char *gcz_chart_format_x(const GczChart *chart, double x)
{
    if (!chart->is_history)
        return gcz_format_number(x, chart->curve->x_unit, GCZ_EXACT_DIGITS);
    double seconds = fabs(round(x));
    return g_strdup_printf("%s%.0f:%02.0f", round(x) < 0 ? "−" : "", floor(seconds / 60),
                           fmod(seconds, 60));
}

static GczPoint place(const Frame *frame, GczPoint point)
{
    return (GczPoint){
        frame->left + (frame->right - frame->left) * gcz_axis_place(&frame->x, point.x),
        frame->bottom - (frame->bottom - frame->top) * gcz_axis_place(&frame->y, point.y)};
}

static void stroke_between(GczCanvas *canvas, GczInk ink, GczPoint from, GczPoint to)
{
    canvas->stroke(canvas, ink, (GczPoint[]){from, to}, 2);
}

/* Draws a sample of line `which` and `text` after it; returns their width. */
static double paint_key(GczCanvas *canvas, guint which, GczPoint at, const char *text)
{
    stroke_between(canvas, GCZ_INK_LINE + which, at, (GczPoint){at.x + SWATCH, at.y});
    canvas->text(canvas, GCZ_INK_TEXT, (GczPoint){at.x + SWATCH + GAP, at.y}, 0, text);
    return SWATCH + GAP + canvas->text_width(canvas, text);
}

/* Returns its height. */
static double paint_legend(const Frame *frame)
{
    GczCanvas *canvas = frame->canvas;
    GczPoint at = {frame->left, canvas->line_height / 2};
    for (guint i = 0; i < frame->chart->n_lines; i++) {
        const char *label = frame->chart->lines[i].label;
        if (i > 0 && at.x + SWATCH + GAP + canvas->text_width(canvas, label) > frame->right)
            at = (GczPoint){frame->left, at.y + canvas->line_height};
        at.x += paint_key(canvas, i, at, label) + 3 * GAP;
    }
    return at.y + canvas->line_height / 2 + GAP;
}

static void choose_axes(Frame *frame)
{
    const GczChart *chart = frame->chart;
    GczPoint least = {NAN, NAN};
    GczPoint most = {NAN, NAN};
    /* Every chart of one history gets the same time axis. */
    for (guint i = 0; i < chart->curve->series->len; i++) {
        const GczSeries *series = chart->curve->series->pdata[i];
        for (guint p = 0; p < series->points->len; p++) {
            least.x = fmin(least.x, gcz_series_point(series, p).x);
            most.x = fmax(most.x, gcz_series_point(series, p).x);
        }
    }
    for (guint i = 0; i < chart->n_lines; i++) {
        double low = NAN;
        double high = NAN;
        gcz_series_range(chart->lines[i].series, &low, &high);
        least.y = fmin(least.y, low);
        most.y = fmax(most.y, high);
    }
    double line_height = frame->canvas->line_height;
    double x_room = (frame->right - frame->left) / (5.5 * line_height);
    double y_room = fmin(8, (frame->bottom - frame->top) / (1.6 * line_height));
    frame->x = chart->from_start   ? gcz_axis_elapsed(most.x, x_room)
               : chart->is_history ? gcz_axis_history(isnan(least.x) ? 0 : -least.x, x_room)
                                   : gcz_axis_octaves(least.x, most.x, x_room);
    frame->y = chart->log_y ? gcz_axis_decades(least.y, most.y, y_room)
                            : gcz_axis_linear(chart->is_history ? least.y : 0, most.y,
                                              chart->lines[0].series->unit, y_room);
}

static void paint_axes(const Frame *frame)
{
    const GczChart *chart = frame->chart;
    GczCanvas *canvas = frame->canvas;
    gboolean crowded =
        frame->bottom - frame->top < 1.4 * canvas->line_height * (frame->y.n_ticks - 1);
    for (guint i = 0; i < frame->y.n_ticks; i++) {
        double tick = frame->y.ticks[i];
        double y = floor(place(frame, (GczPoint){0, tick}).y) + 0.5;
        g_autofree char *label =
            tick == 0 ? g_strdup("0")
                      : gcz_format_number(tick, chart->lines[0].series->unit, GCZ_EXACT_DIGITS);
        stroke_between(canvas, GCZ_INK_GRID, (GczPoint){frame->left, y},
                       (GczPoint){frame->right, y});
        if (!crowded || i == 0 || i + 1 == frame->y.n_ticks)
            canvas->text(canvas, GCZ_INK_DIM, (GczPoint){frame->left - GAP, y}, 1, label);
    }
    double below = frame->bottom + GAP / 2 + canvas->line_height / 2;
    for (guint i = 0; i < frame->x.n_ticks; i++) {
        double x = floor(place(frame, (GczPoint){frame->x.ticks[i], 0}).x) + 0.5;
        stroke_between(canvas, GCZ_INK_GRID, (GczPoint){x, frame->top},
                       (GczPoint){x, frame->bottom});
        g_autofree char *label = gcz_chart_format_x(chart, frame->x.ticks[i]);
        /* In the corner, a centred label would touch that of the other axis. */
        if (!chart->bare)
            canvas->text(canvas, GCZ_INK_DIM, (GczPoint){x, below}, x < frame->left + GAP ? 0 : 0.5,
                         label);
    }
    if (chart->x_label != NULL)
        canvas->text(canvas, GCZ_INK_DIM,
                     (GczPoint){(frame->left + frame->right) / 2, below + canvas->line_height + 2},
                     0.5, chart->x_label);
}

static void paint_line(const Frame *frame, guint which)
{
    const GczSeries *series = frame->chart->lines[which].series;
    g_autofree GczPoint *run = g_new(GczPoint, series->points->len + 1);
    guint count = 0;
    for (guint i = 0; i <= series->points->len; i++) {
        if (i < series->points->len && !isnan(gcz_series_point(series, i).y)) {
            GczPoint point = place(frame, gcz_series_point(series, i));
            /* Most sensors are flat most of the time, and each point costs a join. */
            count -= count >= 2 && run[count - 1].y == point.y && run[count - 2].y == point.y;
            run[count++] = point;
            continue;
        }
        if (count == 1)
            run[count++] = (GczPoint){run[0].x - 2, run[0].y};
        if (count > 0)
            frame->canvas->stroke(frame->canvas, GCZ_INK_LINE + which, run, count);
        count = 0;
    }
}

/* The x of the point that is drawn nearest to `pixel`, or NAN. */
static double nearest_x(const Frame *frame, double pixel)
{
    double best = NAN;
    double distance = INFINITY;
    for (guint i = 0; i < frame->chart->n_lines; i++) {
        const GczSeries *series = frame->chart->lines[i].series;
        for (guint p = 0; p < series->points->len; p++) {
            GczPoint point = gcz_series_point(series, p);
            if (!isnan(point.y) && fabs(place(frame, point).x - pixel) < distance) {
                distance = fabs(place(frame, point).x - pixel);
                best = point.x;
            }
        }
    }
    return best;
}

static void paint_readout(const Frame *frame, double x)
{
    const GczChart *chart = frame->chart;
    GczCanvas *canvas = frame->canvas;
    double pixel = floor(place(frame, (GczPoint){x, 0}).x) + 0.5;
    stroke_between(canvas, GCZ_INK_DIM, (GczPoint){pixel, frame->top},
                   (GczPoint){pixel, frame->bottom});

    g_autofree char *heading = gcz_chart_format_x(chart, x);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    double width = canvas->text_width(canvas, heading);
    for (guint i = 0; i < chart->n_lines; i++) {
        const GczSeries *series = chart->lines[i].series;
        double y = gcz_series_at(series, x);
        g_ptr_array_add(texts, isnan(y) ? g_strdup("–") : gcz_format_number(y, series->unit, 3));
        width = fmax(width, SWATCH + GAP + canvas->text_width(canvas, texts->pdata[i]));
        GczPoint dot = place(frame, (GczPoint){x, y});
        if (!isnan(y))
            canvas->fill(canvas, GCZ_INK_LINE + i, (GczPoint){dot.x - 3, dot.y - 3},
                         (GczPoint){6, 6});
    }

    GczPoint size = {width + 2 * GAP, (chart->n_lines + 1) * canvas->line_height + GAP};
    gboolean fits_right = pixel + 2 * GAP + size.x < frame->right;
    GczPoint corner = {floor(fits_right ? pixel + 2 * GAP : pixel - 2 * GAP - size.x),
                       floor(fmax(1, fmin(frame->top + GAP, frame->bottom - size.y)))};
    canvas->fill(canvas, GCZ_INK_DIM, (GczPoint){corner.x - 1, corner.y - 1},
                 (GczPoint){size.x + 2, size.y + 2});
    canvas->fill(canvas, GCZ_INK_PAPER, corner, size);
    GczPoint at = {corner.x + GAP, corner.y + (GAP + canvas->line_height) / 2};
    canvas->text(canvas, GCZ_INK_TEXT, at, 0, heading);
    for (guint i = 0; i < chart->n_lines; i++) {
        at.y += canvas->line_height;
        paint_key(canvas, i, at, texts->pdata[i]);
    }
}

void gcz_chart_paint(const GczChart *chart, GczCanvas *canvas, GczPoint size, double pointer_x)
{
    if (chart->is_map) {
        gcz_map_paint(chart, canvas, size);
        return;
    }
    double line_height = canvas->line_height;
    Frame frame = {chart, canvas, canvas->text_width(canvas, "1000 TFLOP/s") + 2 * GAP,
                   size.x - (chart->is_history ? 1.3 : 2.6) * line_height, line_height / 2 + 1};
    if (chart->legend)
        frame.top += paint_legend(&frame);
    frame.bottom = size.y - (chart->bare ? line_height / 2 + 1 : line_height + GAP) -
                   (chart->x_label != NULL ? line_height + 2 : 0);
    if (frame.right <= frame.left || frame.bottom <= frame.top)
        return;

    choose_axes(&frame);
    paint_axes(&frame);
    for (guint i = chart->n_lines; i > 0; i--)
        paint_line(&frame, i - 1);
    double x = isnan(pointer_x) ? NAN : nearest_x(&frame, pointer_x);
    if (!isnan(x))
        paint_readout(&frame, x);
}

static void describe_line(const GczChart *chart, const GczChartLine *line, GString *text)
{
    const GczSeries *series = line->series;
    double least = NAN;
    double most = NAN;
    gcz_text_append_item(text, " ", line->label);
    g_string_append(text, ":");
    if (chart->is_history && gcz_series_range(series, &least, &most)) {
        g_autofree char *from = gcz_format_number(least, series->unit, 3);
        g_autofree char *to = gcz_format_number(most, series->unit, 3);
        g_string_append_printf(text, " %s – %s.", from, to);
        return;
    }
    for (guint p = 0; p < series->points->len; p++) {
        g_autofree char *x = gcz_chart_format_x(chart, gcz_series_point(series, p).x);
        g_autofree char *y = gcz_format_number(gcz_series_point(series, p).y, series->unit, 3);
        g_string_append_printf(text, " %s → %s%c", x, y, p + 1 < series->points->len ? ';' : '.');
    }
}

char *gcz_chart_describe(const GczChart *chart)
{
    if (chart->is_map)
        return gcz_map_describe(chart);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < chart->n_lines; i++)
        describe_line(chart, &chart->lines[i], text);
    return g_string_free(text, FALSE);
}
