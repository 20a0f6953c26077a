/* Values as people read them, in their language. Results are plain text on one line; the caller
 * frees them. A NULL value reads as one that was not measured. */
#pragma once

#include "model/value.h"

/* Such as "66.3 TFLOP/s", "Yes" or "Not supported". */
char *gcz_display_value(const GczValue *value);

/* Such as "99%"; empty for NAN. */
char *gcz_display_share(double share);

/* The reason, the marks, the `expected` figure, the peak, the clock beside the rated one, and the
 * method; empty where there are none. Either number may be NAN. */
char *gcz_display_details(const GczValue *value, double expected, double rated_hz);
