#include "model/stats.h"

#include <math.h>
#include <stdlib.h>

static int compare_numbers(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double gcz_median(const double *samples, gsize count)
{
    if (count == 0)
        return NAN;
    g_autofree double *sorted = g_memdup2(samples, count * sizeof *samples);
    qsort(sorted, count, sizeof *sorted, compare_numbers);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

double gcz_spread(const double *samples, gsize count)
{
    const double deviations_per_mad = 1.4826;
    double median = gcz_median(samples, count);
    g_autofree double *deviations = g_new(double, count);
    for (gsize i = 0; i < count; i++)
        deviations[i] = fabs(samples[i] - median);
    return deviations_per_mad * gcz_median(deviations, count) / fabs(median);
}
