#include "model/curve.h"

#include <math.h>

static void free_series(gpointer data)
{
    GczSeries *series = data;
    g_free(series->id);
    g_array_unref(series->points);
    g_free(series);
}

GczCurve *gcz_curve_new(const char *id, GczUnit x_unit)
{
    GczCurve *curve = g_atomic_rc_box_new0(GczCurve);
    curve->id = g_strdup(id);
    curve->x_unit = x_unit;
    curve->series = g_ptr_array_new_with_free_func(free_series);
    return curve;
}

GczCurve *gcz_curve_ref(const GczCurve *curve)
{
    return g_atomic_rc_box_acquire((GczCurve *)curve);
}

static void clear_curve(gpointer data)
{
    GczCurve *curve = data;
    g_free(curve->id);
    g_free(curve->reason);
    g_ptr_array_unref(curve->series);
}

void gcz_curve_unref(GczCurve *curve)
{
    g_atomic_rc_box_release_full(curve, clear_curve);
}

GczSeries *gcz_curve_add_series(GczCurve *curve, const char *id, GczUnit unit)
{
    GczSeries *series = g_new(GczSeries, 1);
    *series = (GczSeries){g_strdup(id), unit, g_array_new(FALSE, FALSE, sizeof(GczPoint))};
    g_ptr_array_add(curve->series, series);
    return series;
}

GczCurve *gcz_curve_copy(const GczCurve *curve)
{
    GczCurve *copy = gcz_curve_new(curve->id, curve->x_unit);
    copy->reason = g_strdup(curve->reason);
    copy->failed = curve->failed;
    for (guint i = 0; i < curve->series->len; i++) {
        const GczSeries *series = curve->series->pdata[i];
        g_array_append_vals(gcz_curve_add_series(copy, series->id, series->unit)->points,
                            series->points->data, series->points->len);
    }
    return copy;
}

const GczSeries *gcz_curve_find_series(const GczCurve *curve, const char *id)
{
    for (guint i = 0; i < curve->series->len; i++) {
        const GczSeries *series = curve->series->pdata[i];
        if (g_str_equal(series->id, id))
            return series;
    }
    return NULL;
}

void gcz_series_append(GczSeries *series, double x, double y)
{
    GczPoint point = {x, y};
    g_array_append_val(series->points, point);
}

gboolean gcz_series_range(const GczSeries *series, double *least, double *most)
{
    *least = *most = NAN;
    for (guint i = 0; i < series->points->len; i++) {
        *least = fmin(*least, gcz_series_point(series, i).y);
        *most = fmax(*most, gcz_series_point(series, i).y);
    }
    return !isnan(*most);
}

double gcz_series_at(const GczSeries *series, double x)
{
    for (guint i = 0; i < series->points->len; i++) {
        if (gcz_series_point(series, i).x == x)
            return gcz_series_point(series, i).y;
    }
    return NAN;
}
