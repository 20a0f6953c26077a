/* What a healthy card of a GPU's model reaches. docs/results.md gives the evidence for each figure.
 * Pure functions; any thread. */
#pragma once

#include "cards/arch.h"
#include "cards/identity.h"

/* In base units; NAN where unknown. For a model that the catalogue lacks, the driver's own rated
 * figures stand in. */
typedef struct {
    GczIdentity identity;
    GczArch arch;
    gboolean is_laptop;
    gboolean is_server;
    gboolean is_jetson;
    gboolean is_tried;       /* our kernels are known to reach this architecture's peaks */
    gboolean is_power_bound; /* built to run far below its rated clock at its power limit */

    double multiprocessors; /* that it should have */
    double present;         /* the share of those that it has */
    double clock_hz;        /* rated */
    double read_rate;       /* typical of device memory */

    /* The least that a healthy card reaches, as shares of the above. */
    double burst_floor;
    double capped_floor; /* in a burst, but at the power limit */
    double heavy_floor;  /* of the clock, under tensor or continuous load */
    double read_floor;
} GczExpected;

/* From the values of a device and of its system. */
GczExpected gcz_expected_of(const GczValues *values, const GczValues *system);

/* The figure that the model should reach in the row of `value`, and `value` over it; NAN if there
 * is none, or if `value` is NULL or not trusted. */
double gcz_expected_rate(const GczExpected *expected, const GczValue *value);
double gcz_expected_share(const GczExpected *expected, const GczValue *value);

/* gcz_display_details(), with that figure and the rated clock. Caller frees. */
char *gcz_expected_details(const GczExpected *expected, const GczValue *value);
