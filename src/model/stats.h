/* Statistics that a stray sample does not move. */
#pragma once

#include <glib.h>

/* NAN for no samples. */
double gcz_median(const double *samples, gsize count);

/* The median absolute deviation, scaled to match a standard deviation, over the median. */
double gcz_spread(const double *samples, gsize count);
