#include "cards/expected.h"

#include "model/display.h"

#include <math.h>

/* Shares of the wire that pinned copies reach, in one direction and in both. */
#define LINK_SHARE 0.85
#define BOTH_WAYS_SHARE 0.75
/* Mixed reads and writes beside pure reads. */
#define COPY_SHARE 0.92
/* Hopper lowers its own clock under all tensor formats but FP64. */
#define HOPPER_TENSOR_CLOCK 0.92

/* Reads, as shares of the datasheet's bandwidth. */
typedef struct {
    double typical, least;
} Range;

static Range read_range(const GczCard *card, int capability, gboolean may_have_ecc)
{
    const Range with_ecc = {0.80, 0.68};
    switch (card != NULL ? card->memory_type : GCZ_MEMORY_UNKNOWN) {
    case GCZ_MEMORY_GDDR5:
        return may_have_ecc ? (Range){0.75, 0.60} : (Range){0.85, 0.70};
    case GCZ_MEMORY_GDDR5X:
        return (Range){0.77, may_have_ecc ? 0.60 : 0.66};
    case GCZ_MEMORY_GDDR6:
        return may_have_ecc ? with_ecc : (Range){0.90, 0.75};
    case GCZ_MEMORY_GDDR6X:
    case GCZ_MEMORY_GDDR7:
        return may_have_ecc ? with_ecc : (Range){0.93, 0.78};
    case GCZ_MEMORY_HBM2:
    case GCZ_MEMORY_HBM2E:
    case GCZ_MEMORY_HBM3:
    case GCZ_MEMORY_HBM3E:
        if (g_str_has_prefix(card->name, "GH200"))
            return (Range){0.90, 0.65};
        if (capability == 90)
            return (Range){0.96, 0.78};
        return capability < 80 ? (Range){0.82, 0.60} : (Range){capability < 90 ? 0.9 : 0.85, 0.70};
    default:
        return (Range){0.84, 0.62};
    }
}

static void expect_memory(GczExpected *self, const GczValues *values)
{
    const GczCard *card = self->identity.card;
    gboolean is_slice = self->identity.partition == GCZ_PARTITION_MIG;
    double rated = is_slice || isnan(self->identity.bandwidth)
                       ? gcz_values_number(values, GCZ_ID(memory, peak_bandwidth))
                       : self->identity.bandwidth;
    double ecc = gcz_values_number(values, GCZ_ID(memory, ecc));
    Range range = read_range(card, gcz_values_capability(values),
                             isnan(ecc) ? card == NULL || card->kind != GCZ_CARD_DESKTOP : ecc > 0);
    self->read_rate = rated > 0 ? range.typical * rated : NAN;
    /* No slice's rate has been published. */
    self->read_floor = (is_slice ? 0.6 : range.least) / range.typical;
}

static void expect_clock(GczExpected *self, const GczValues *values)
{
    const GczIdentity *identity = &self->identity;
    double driver = gcz_values_number(values, GCZ_ID(core, clock));
    self->clock_hz = isnan(identity->boost_hz) && driver > 0 ? driver : identity->boost_hz;
    /* A laptop's maker chooses within a range, and the driver tells which. */
    if (identity->card != NULL && identity->maybe_laptop && driver > self->clock_hz)
        self->clock_hz = fmin(driver, identity->card->boost_hz.most);

    GczCardKind kind = identity->card != NULL ? identity->card->kind : GCZ_CARD_WORKSTATION;
    self->burst_floor = self->is_laptop                               ? 0.70
                        : self->is_server || kind == GCZ_CARD_DESKTOP ? 0.82
                                                                      : 0.75;

    double base = identity->base_hz / self->clock_hz;
    /* Where the base is unknown, only large modules are taken to have power to spare. */
    if (isnan(base) && (self->is_laptop || identity->card == NULL || identity->watts < 400))
        base = 0.4;
    self->is_power_bound = base < 0.75;
    self->capped_floor =
        self->is_power_bound ? fmin(self->burst_floor, 0.95 * base) : self->burst_floor;
    self->heavy_floor = fmin(0.55, 0.75 * base);
}

GczExpected gcz_expected_of(const GczValues *values, const GczValues *system)
{
    const char *name = gcz_values_text(values, GCZ_ID(core, name));
    GczExpected self = {gcz_identify(values)};
    const GczCard *card = self.identity.card;
    int capability = gcz_values_capability(values);
    gboolean is_false = self.identity.is_false;
    self.arch = gcz_arch_lookup(is_false || (capability == 0 && card != NULL) ? card->capability
                                                                              : capability,
                                name != NULL ? name : "");
    /* Pascal and Turing gave desktop and laptop cards one name. */
    self.is_laptop =
        card != NULL && self.identity.maybe_laptop &&
        (card->kind == GCZ_CARD_LAPTOP || gcz_values_number(system, GCZ_ID(system, laptop)) != 0);
    self.is_server = card != NULL && card->kind == GCZ_CARD_SERVER;
    self.is_jetson = card != NULL && card->kind == GCZ_CARD_EMBEDDED;
    self.is_tried = capability == 90;

    double found = gcz_values_number(values, GCZ_ID(core, multiprocessors));
    gboolean is_whole =
        card != NULL && self.identity.partition == GCZ_PARTITION_NONE && !self.is_jetson;
    self.multiprocessors = is_whole ? fmax(found, self.identity.multiprocessors.least) : found;
    self.present = found > 0 ? found / self.multiprocessors : 1;
    expect_clock(&self, values);
    expect_memory(&self, values);
    return self;
}

static double arithmetic_rate(const GczExpected *self, const GczRow *row, const GczValue *value)
{
    gboolean is_tensor = row->rate >= GCZ_RATE_TENSOR_FP16_ACC16 && row->rate != GCZ_RATE_SHARED;
    /* A tensor row without a peak was measured by an instruction that cannot reach it. */
    if (row->rate == GCZ_RATE_NONE || (is_tensor && isnan(value->peak)))
        return NAN;
    gboolean slows = self->is_tried && is_tensor && row->rate != GCZ_RATE_TENSOR_FP64;
    return self->arch.rates[row->rate] * self->multiprocessors * self->clock_hz *
           (slows ? HOPPER_TENSOR_CLOCK : 1);
}

double gcz_expected_rate(const GczExpected *expected, const GczValue *value)
{
    const GczRow *row = gcz_value_is_trusted(value) ? gcz_row_find(value->id) : NULL;
    if (row == NULL || (value->marks & GCZ_MARK_DATASHEET))
        return NAN;
    /* The CPU limits pageable copies. */
    if (row == GCZ_ROW(copy, h2d_pageable) || row == GCZ_ROW(copy, d2h_pageable))
        return NAN;
    double rate = NAN;
    switch (row->bound) {
    case GCZ_BOUND_GPU:
        rate = arithmetic_rate(expected, row, value);
        break;
    case GCZ_BOUND_MEMORY:
        rate = expected->read_rate * (row == GCZ_ROW(bandwidth, copy) ? COPY_SHARE : 1);
        break;
    case GCZ_BOUND_HALF_MEMORY:
        rate = expected->read_rate * COPY_SHARE / 2;
        break;
    case GCZ_BOUND_LINK:
        rate = LINK_SHARE * value->peak;
        break;
    case GCZ_BOUND_BOTH_WAYS:
        rate = BOTH_WAYS_SHARE * value->peak;
        break;
    case GCZ_BOUND_HOST:
        break;
    }
    return rate > 0 ? rate : NAN;
}

double gcz_expected_share(const GczExpected *expected, const GczValue *value)
{
    return value != NULL ? value->number / gcz_expected_rate(expected, value) : NAN;
}

char *gcz_expected_details(const GczExpected *expected, const GczValue *value)
{
    return gcz_display_details(value, gcz_expected_rate(expected, value), expected->clock_hz);
}
