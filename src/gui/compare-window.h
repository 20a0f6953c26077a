/* A comparison's document, in a window of its own. */
#pragma once

#include "judge/comparison.h"

#include <gtk/gtk.h>

/* Takes `comparison`. */
void gcz_compare_window_show(GtkWindow *parent, GczComparison *comparison);
