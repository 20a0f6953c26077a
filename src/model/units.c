#include "model/units.h"

#include <math.h>

typedef struct {
    const char *name;
    const char *symbol;
    double first_scale;            /* of the first prefix */
    double step;                   /* from one prefix to the next */
    const char *const prefixes[7]; /* ends with NULL */
} UnitStyle;

#define DECIMAL                                                                                    \
    1, 1000,                                                                                       \
    {                                                                                              \
        "", "k", "M", "G", "T", "P"                                                                \
    }
#define BINARY                                                                                     \
    1, 1024,                                                                                       \
    {                                                                                              \
        "", "Ki", "Mi", "Gi", "Ti", "Pi"                                                           \
    }
#define FIXED(scale)                                                                               \
    scale, 1,                                                                                      \
    {                                                                                              \
        ""                                                                                         \
    }

static const UnitStyle styles[GCZ_N_UNITS] = {
    [GCZ_UNIT_NONE] = {"", "", FIXED(1)},
    [GCZ_UNIT_BYTES] = {"B", "B", BINARY},
    [GCZ_UNIT_BITS] = {"bit", "bit", FIXED(1)},
    [GCZ_UNIT_HERTZ] = {"Hz", "MHz", FIXED(1e6)},
    [GCZ_UNIT_BYTE_RATE] = {"B/s", "B/s", DECIMAL},
    [GCZ_UNIT_FLOP_RATE] = {"flop/s", "FLOP/s", 1, 1000, {"", "k", "M", "G", "T"}},
    [GCZ_UNIT_OP_RATE] = {"op/s", "OP/s", 1, 1000, {"", "k", "M", "G", "T"}},
    [GCZ_UNIT_SECONDS] = {"s", "s", 1e-9, 1000, {"n", "µ", "m", ""}},
    [GCZ_UNIT_CELSIUS] = {"degC", "°C", FIXED(1)},
    [GCZ_UNIT_WATTS] = {"W", "W", FIXED(1)},
    [GCZ_UNIT_FRACTION] = {"fraction", "%", FIXED(0.01)},
    [GCZ_UNIT_FLOP_PER_BYTE] = {"flop/B", "FLOP/B", FIXED(1)},
    [GCZ_UNIT_FLOP_PER_JOULE] = {"flop/J", "FLOP/J", DECIMAL},
};

static const UnitStyle binary_rate = {"B/s", "B/s", BINARY};
static gint binary_rates;

const char *gcz_unit_name(GczUnit unit)
{
    return styles[unit].name;
}

void gcz_units_set_binary(gboolean binary)
{
    g_atomic_int_set(&binary_rates, binary);
}

static const UnitStyle *style_of(GczUnit unit)
{
    return unit == GCZ_UNIT_BYTE_RATE && g_atomic_int_get(&binary_rates) ? &binary_rate
                                                                         : &styles[unit];
}

static int prefix_of(const UnitStyle *style, double number)
{
    int prefix = 0;
    double size = fabs(number) / style->first_scale;
    /* What would round up to a whole step moves on too. */
    while (style->prefixes[prefix + 1] != NULL && (size >= style->step - 0.5 || size == 0)) {
        if (size == 0 && style->prefixes[prefix][0] == '\0')
            break;
        size /= style->step;
        prefix++;
    }
    return prefix;
}

double gcz_unit_scale(double number, GczUnit unit)
{
    const UnitStyle *style = style_of(unit);
    return style->first_scale * pow(style->step, prefix_of(style, number));
}

/* Decimals that give `number` its `digits`, once rounded to them. */
static int decimals_for(double number, int digits)
{
    if (number == 0 || !isfinite(number))
        return 0;
    double rounded_up = fabs(number) * (1 + 0.5 * pow(10, -digits));
    return CLAMP(digits - 1 - (int)floor(log10(rounded_up)), 0, 9);
}

char *gcz_format_number(double number, GczUnit unit, int digits)
{
    const UnitStyle *style = style_of(unit);
    double shown = number / gcz_unit_scale(number, unit);
    int decimals = decimals_for(shown, digits == GCZ_EXACT_DIGITS ? 4 : digits);
    if (digits == GCZ_EXACT_DIGITS) {
        while (decimals > 0 && fmod(round(shown * pow(10, decimals)), 10) == 0)
            decimals--;
    }
    gboolean spaced = unit != GCZ_UNIT_NONE && unit != GCZ_UNIT_FRACTION;
    return g_strdup_printf("%.*f%s%s%s", decimals, shown, spaced ? " " : "",
                           style->prefixes[prefix_of(style, number)], style->symbol);
}
