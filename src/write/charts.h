/* The charts and words that a report's curves are shown with. Any thread; the caller frees. */
#pragma once

#include "chart/chart.h"
#include "model/report.h"

/* An array that owns its GczCharts: one for a benchmark's curve or a map, one for each unit of a
 * history or a timeline. */
GPtrArray *gcz_curve_charts(const GczCurve *curve);

char *gcz_curve_title(const GczCurve *curve);

/* How to read the curve, what it shows for this device, and why it is cut short if it is. */
char *gcz_curve_caption(const GczCurve *curve, const GczDevice *device);

/* Adds the curve's charts, or why it has none. */
void gcz_document_add_curve(GPtrArray *document, const GczCurve *curve, const GczDevice *device);

/* Adds all but the health check's curves, under `heading` unless that is NULL or there are none. */
void gcz_document_add_curves(GPtrArray *document, const GczDevice *device, const char *heading);
