/* The one window: a header bar, and the parts of gui/pages.h put together. */
#pragma once

#include "gui/state.h"

/* Shown at once. The state must outlive it. */
GtkWidget *gcz_window_new(GtkApplication *application, GczUiState *state);
