/* Groups of the rows on screen, in two columns. */
#pragma once

#include "gui/state.h"

G_DECLARE_FINAL_TYPE(GczRowsView, gcz_rows_view, GCZ, ROWS_VIEW, GtkBox)

typedef gboolean GczLineFilter(const GczUiState *state, GczGroup group, const GczLine *line);

/* Shows those rows of `page`, or of all with GCZ_N_PAGES, that pass `filter`, which may be NULL.
 * Changes only what differs from the last time. Returns how many there are. */
guint gcz_rows_view_show(GczRowsView *self, const GczUiState *state, GczPage page,
                         GczLineFilter *filter);
