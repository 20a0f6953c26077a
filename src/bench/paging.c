#include "bench/paging.h"

#include <glib/gi18n.h>
#include <math.h>

#define FASTEST_LINK 64e9 /* PCIe 5.0 x16 */
/* The cache serves a part of any buffer. */
#define CACHE_ALLOWANCE 1.25

const char gcz_paged_out_message[] =
    N_("Windows kept the data in the computer's memory instead of the card's, or the card's is no "
       "faster than PCIe. Close the programs that use the GPU, and try again.");

gboolean gcz_may_be_paged_out(const GczGpu *gpu, const GczValues *facts, double bytes_a_second,
                              guint ways)
{
    double link = gcz_values_number(facts, GCZ_ID(link, peak_bandwidth));
    double memory = gcz_values_number(facts, GCZ_ID(memory, peak_bandwidth));
    if (isnan(link))
        link = fmin(FASTEST_LINK, memory / 6);
    /* A card with slow memory on a wide link must still be able to pass. */
    return gpu->is_paged && bytes_a_second <= fmin(CACHE_ALLOWANCE * ways * link, memory / 2);
}

GczValue *gcz_unless_paged_out(const GczGpu *gpu, const GczValues *facts, GczValue *value)
{
    static const struct {
        const char *id;
        guint ways;
        double traffic; /* for each byte that the row counts */
    } rows[] = {
        {GCZ_ID(bandwidth, read), 1, 1},
        {GCZ_ID(bandwidth, write), 1, 1},
        {GCZ_ID(bandwidth, copy), 2, 1},
        {GCZ_ID(copy, d2d), 2, 2},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (!g_str_equal(value->id, rows[i].id) ||
            !gcz_may_be_paged_out(gpu, facts, value->number * rows[i].traffic, rows[i].ways))
            continue;
        GczValue *none =
            gcz_value_new(value->id, value->unit, GCZ_STATE_UNAVAILABLE, gcz_paged_out_message);
        none->tags = GCZ_TAG_PAGED_OUT;
        gcz_value_unref(value);
        return none;
    }
    return value;
}
