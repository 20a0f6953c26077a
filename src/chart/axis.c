#include "chart/axis.h"

#include <math.h>

static void add_tick(GczAxis *axis, double tick)
{
    if (axis->n_ticks < GCZ_MAX_TICKS)
        axis->ticks[axis->n_ticks++] = tick;
}

static double whole_room(double room)
{
    return CLAMP(floor(room), 1, GCZ_MAX_TICKS - 2);
}

GczAxis gcz_axis_linear(double least, double most, GczUnit unit, double room)
{
    double top = most > 0 ? most : gcz_unit_scale(0, unit);
    /* A range narrower than this would make noise look like change. */
    double bottom = fmax(0, fmin(least, 0.9 * top));
    if (unit == GCZ_UNIT_FRACTION) {
        top = fmax(top, 1);
        bottom = 0;
    }
    double scale = gcz_unit_scale(top, unit);
    double rough = (top - bottom) / scale / whole_room(room);
    double decade = pow(10, floor(log10(rough)));
    static const double steps[] = {1, 2, 5, 10, 20, 50, 100};
    GczAxis axis = {0};
    double step = 0;
    for (gsize which = 0; which < G_N_ELEMENTS(steps); which++) {
        step = steps[which] * decade * scale;
        axis = (GczAxis){step * floor(bottom / step + 1e-9), step * ceil(top / step - 1e-9)};
        if ((axis.high - axis.low) / step < fmax(2, whole_room(room)) + 0.5)
            break;
    }
    for (int i = 0; i < GCZ_MAX_TICKS && axis.low + i * step <= axis.high + step / 2; i++)
        add_tick(&axis, axis.low + i * step);
    return axis;
}

/* Ticks at powers of `base` whose exponents are multiples of a stride. */
static void add_powers(GczAxis *axis, double base, double room)
{
    int first = (int)ceil(log(axis->low) / log(base) - 1e-9);
    int last = (int)floor(log(axis->high) / log(base) + 1e-9);
    int stride = MAX(1, (int)ceil((last - first) / whole_room(room)));
    for (int exponent = first; exponent <= last; exponent++) {
        if (exponent % stride == 0)
            add_tick(axis, pow(base, exponent));
    }
}

/* Keeps the logarithms of numbers from a file finite. */
static double tame(double number)
{
    return isnan(number) ? 1 : CLAMP(number, 1e-30, 1e30);
}

GczAxis gcz_axis_decades(double least, double most, double room)
{
    GczAxis axis = {pow(10, floor(log10(tame(least)))), pow(10, floor(log10(tame(most))) + 1),
                    TRUE};
    add_powers(&axis, 10, room);
    return axis;
}

GczAxis gcz_axis_octaves(double least, double most, double room)
{
    GczAxis axis = {tame(least), fmax(tame(most), 2 * tame(least)), TRUE};
    add_powers(&axis, 2, room);
    return axis;
}

GczAxis gcz_axis_history(double seconds, double room)
{
    static const int steps[] = {10, 15, 30, 60, 120, 300};
    GczAxis axis = {-60 * CLAMP(ceil(seconds / 60), 1, 10), 0, FALSE};
    gsize which = 0;
    while (which + 1 < G_N_ELEMENTS(steps) && -axis.low / steps[which] > whole_room(room))
        which++;
    for (int ago = 0; ago <= -axis.low; ago += steps[which])
        add_tick(&axis, -ago);
    return axis;
}

GczAxis gcz_axis_elapsed(double seconds, double room)
{
    static const double steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600};
    GczAxis axis = {0, fmax(1, tame(seconds)), FALSE};
    double step = steps[0];
    for (gsize next = 1; axis.high / step > whole_room(room); next++)
        step = next < G_N_ELEMENTS(steps) ? steps[next] : 2 * step;
    for (int i = 0; i * step <= axis.high; i++)
        add_tick(&axis, i * step);
    return axis;
}

double gcz_axis_place(const GczAxis *axis, double number)
{
    double place = axis->logarithmic ? log(tame(number) / axis->low) / log(axis->high / axis->low)
                                     : (number - axis->low) / (axis->high - axis->low);
    return isnan(place) ? 0 : CLAMP(place, 0, 1);
}
