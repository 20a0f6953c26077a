/* Measurements along an axis: a benchmark against size, or sensors against time.
 * Like a value, a curve never changes once it is shared. */
#pragma once

#include "model/units.h"

typedef struct {
    double x;
    double y; /* NAN breaks the line */
} GczPoint;

typedef struct {
    char *id;
    GczUnit unit;
    GArray *points; /* of GczPoint, by rising x */
} GczSeries;

typedef struct {
    char *id;
    GczUnit x_unit;
    GPtrArray *series; /* of GczSeries */
    char *reason;      /* why it is missing or cut short, or NULL */
    gboolean failed;   /* that reason is a fault */
} GczCurve;

GczCurve *gcz_curve_new(const char *id, GczUnit x_unit);
/* A curve of its own, with the same series. */
GczCurve *gcz_curve_copy(const GczCurve *curve);
GczCurve *gcz_curve_ref(const GczCurve *curve);
void gcz_curve_unref(GczCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GczCurve, gcz_curve_unref)

/* The curve owns the result. */
GczSeries *gcz_curve_add_series(GczCurve *curve, const char *id, GczUnit unit);
const GczSeries *gcz_curve_find_series(const GczCurve *curve, const char *id);

void gcz_series_append(GczSeries *series, double x, double y);

/* The y at exactly `x`, or NAN. */
double gcz_series_at(const GczSeries *series, double x);

/* The least and the greatest y; FALSE if there is none. */
gboolean gcz_series_range(const GczSeries *series, double *least, double *most);

#define gcz_series_point(series, i) g_array_index((series)->points, GczPoint, i)
