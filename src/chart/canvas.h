/* What a chart is drawn on: Cairo in the window, SVG in HTML reports. Each gives the inks the
 * colours of its own theme. Coordinates are pixels from the top left. */
#pragma once

#include "model/curve.h"

#define GCZ_MAX_LINES 4

typedef enum {
    GCZ_INK_TEXT,
    GCZ_INK_DIM,
    GCZ_INK_GRID,
    GCZ_INK_PAPER,
    GCZ_INK_LINE, /* and the GCZ_MAX_LINES - 1 after it, each with its own dashes too */
    GCZ_INK_PASSED = GCZ_INK_LINE + GCZ_MAX_LINES,
    GCZ_INK_WRONG,
} GczInk;

typedef struct GczCanvas GczCanvas;

struct GczCanvas {
    void (*stroke)(GczCanvas *canvas, GczInk ink, const GczPoint *points, guint count);
    void (*fill)(GczCanvas *canvas, GczInk ink, GczPoint corner, GczPoint size);
    /* `at.y` is the middle of the line; `align` runs from 0 (left) to 1 (right). */
    void (*text)(GczCanvas *canvas, GczInk ink, GczPoint at, double align, const char *text);
    double (*text_width)(GczCanvas *canvas, const char *text);
    double line_height;
};

/* Lengths of dash and gap; {0, 0} for a solid line. */
extern const double gcz_line_dashes[GCZ_MAX_LINES][2];
