/* Units, and numbers as people read them. Every stored number is in its base unit. */
#pragma once

#include <glib.h>

#define GCZ_KIB ((gsize)1 << 10)
#define GCZ_MIB ((gsize)1 << 20)
#define GCZ_GIB ((gsize)1 << 30)

typedef enum {
    GCZ_UNIT_NONE,
    GCZ_UNIT_BYTES,
    GCZ_UNIT_BITS,
    GCZ_UNIT_HERTZ,
    GCZ_UNIT_BYTE_RATE,
    GCZ_UNIT_FLOP_RATE,
    GCZ_UNIT_OP_RATE,
    GCZ_UNIT_SECONDS,
    GCZ_UNIT_CELSIUS,
    GCZ_UNIT_WATTS,
    GCZ_UNIT_FRACTION,
    GCZ_UNIT_FLOP_PER_BYTE,
    GCZ_UNIT_FLOP_PER_JOULE,
    GCZ_N_UNITS,
} GczUnit;

/* The spelling in stored reports; empty for GCZ_UNIT_NONE. */
const char *gcz_unit_name(GczUnit unit);

/* Whether transfer rates are shown in GiB/s rather than GB/s. Set from the main thread. */
void gcz_units_set_binary(gboolean binary);

/* `number` with `digits` significant digits and the prefix that suits it, in the user's locale.
 * With GCZ_EXACT_DIGITS, trailing zeros are dropped. Caller frees. */
#define GCZ_EXACT_DIGITS 0
char *gcz_format_number(double number, GczUnit unit, int digits);

/* What `number` is divided by when it is shown, such as 1e9 for GB/s. */
double gcz_unit_scale(double number, GczUnit unit);
