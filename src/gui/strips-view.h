/* Readings over time: a strip for each unit on one time axis, with figures beside each line. */
#pragma once

#include "gui/state.h"

G_DECLARE_FINAL_TYPE(GczStripsView, gcz_strips_view, GCZ, STRIPS_VIEW, GtkGrid)

typedef enum {
    GCZ_FIGURE_NOW = 1 << 0,
    GCZ_FIGURE_LEAST = 1 << 1,
    GCZ_FIGURE_MOST = 1 << 2,
} GczFigures;

/* Hides the view if `curve` is NULL or empty. `height` is that of a strip, in pixels. */
void gcz_strips_view_show(GczStripsView *self, const GczUiState *state, const GczCurve *curve,
                          GczFigures figures, int height);
