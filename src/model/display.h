/* Values as people read them, in their language. Results are plain text on one line; the caller
 * frees them. A NULL value reads as one that was not measured. */
#pragma once

#include "model/value.h"

/* Such as "66.3 TFLOP/s", "Yes" or "Not supported". */
char *gcz_display_value(const GczValue *value);

/* Such as "99%"; empty where the peak is not known. */
char *gcz_display_share(const GczValue *value);

/* The reason, the marks, the peak, the clock and the method; empty where there are none. */
char *gcz_display_details(const GczValue *value);
