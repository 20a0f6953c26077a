/* Which card a GPU is, and whether it is what its name says. Pure functions; any thread. */
#pragma once

#include "cards/catalogue.h"
#include "model/value.h"

/* Where a GPU differs from every variant of its name. */
typedef enum {
    GCZ_DIFFERS_CAPABILITY = 1 << 0,
    GCZ_DIFFERS_FEWER_SMS = 1 << 1,
    GCZ_DIFFERS_LESS_MEMORY = 1 << 2,
    GCZ_DIFFERS_NARROWER_BUS = 1 << 3,
    GCZ_DIFFERS_SLOWER_MEMORY = 1 << 4, /* only where that makes it exactly another model */
    GCZ_DIFFERS_MORE_SMS = 1 << 5,
    GCZ_DIFFERS_MORE_MEMORY = 1 << 6,
} GczMismatch;

/* Those that make it less than, or other than, its name. */
#define GCZ_DIFFERS_FALLS_SHORT (GCZ_DIFFERS_MORE_SMS - 1)

/* In base units; NAN where unknown. */
typedef struct {
    /* The variant of its name that fits best, even if the name is false. For a partition, the whole
     * card. NULL for an unknown model. */
    const GczCard *card;
    GczPartition partition;

    /* The least among the variants that fit equally well, so that doubt never raises an alarm.
     * A laptop's maker chooses the memory clock, so its bandwidth follows the driver's figures. */
    double bandwidth, base_hz, boost_hz, watts, link_generation, lanes;
    double most_bandwidth;
    gboolean maybe_laptop;

    /* Over all variants of the name. */
    GczSpan multiprocessors, memory, bus_width;

    GczMismatch differences;
    const GczCard *lookalike; /* another model that has its figures, if it falls short */
    /* It falls short, and nothing innocent explains that. Never true of a partition. */
    gboolean is_false;
} GczIdentity;

/* From a device's values, of which any may be missing. */
GczIdentity gcz_identify(const GczValues *values);

/* Major * 10 + minor, or 0 if the values do not say. */
int gcz_values_capability(const GczValues *values);

/* What the memory clock and the bus in `values` give, or NAN. Wrong for an integrated GPU. */
double gcz_values_bandwidth(const GczValues *values);

/* Whether a driver would report that many bytes for a card that is sold with `sold`. */
gboolean gcz_memory_is_sold_as(double reported, double sold);
