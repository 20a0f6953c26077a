#include "cards/model-rows.h"

#include "cards/identity.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOWEST N_("Cards of this name differ in it. This is the lowest.")

static void set_unknown(GczValues *values, const GczRow *row, const char *reason)
{
    gcz_values_set(values, gcz_value_new(row->id, row->unit, GCZ_STATE_UNAVAILABLE, reason));
}

static void set_all_unknown(GczValues *values, const char *reason)
{
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        if (row->group == GCZ_GROUP_MODEL)
            set_unknown(values, row, reason);
    }
}

static void set_with_caveat(GczValues *values, GczValue *value, const char *caveat)
{
    value->reason = g_strdup(caveat);
    gcz_values_set(values, value);
}

static void set_number(GczValues *values, const GczRow *row, double number, const char *caveat)
{
    if (!isnan(number))
        set_with_caveat(values, gcz_value_new_number(row, number), caveat);
}

static void set_span(GczValues *values, const GczRow *row, GczSpan span)
{
    set_number(values, row, span.least, span.least < span.most ? LOWEST : NULL);
}

static void set_text(GczValues *values, const GczRow *row, const char *text)
{
    if (text != NULL)
        gcz_values_set(values, gcz_value_new_text(row, text));
}

static char *describe_caps(GczCap caps)
{
    static const struct {
        GczCap caps;
        const char *words;
    } names[] = {
        {GCZ_CAP_NO_TENSOR, N_("No tensor cores")},
        {GCZ_CAP_HALF_SUMS, N_("Tensor cores at 1/2 with FP32 sums")},
        {GCZ_CAP_QUARTER_TENSOR, N_("Tensor cores at 1/4")},
        {GCZ_CAP_SUMS_UNKNOWN | GCZ_CAP_NARROW_UNKNOWN, N_("Some tensor rates unknown")},
        {GCZ_CAP_FP64_EIGHTH, N_("FP64 at 1/8")},
        {GCZ_CAP_FP64_UNKNOWN, N_("FP64 rate unknown")},
        {GCZ_CAP_SLOW_FMA, N_("FP32 multiply-add at 1/32")},
        {GCZ_CAP_SLOW_FMA | GCZ_CAP_ALL_UNKNOWN, N_("Unpublished limits for mining")},
    };
    GString *text = g_string_new(caps == 0 ? N_("None") : NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (caps & names[i].caps)
            gcz_text_append_item(text, ", ", names[i].words);
    }
    return g_string_free(text, FALSE);
}

void gcz_card_set_rows(const GczCard *card, GczValues *values)
{
    g_autofree char *title = gcz_card_title(card);
    g_autofree char *capability = gcz_capability_text(card->capability);
    g_autofree char *caps = describe_caps(card->caps);
    set_all_unknown(values, N_("The catalogue does not have this figure."));
    set_text(values, GCZ_ROW(model, name), title);
    set_text(values, GCZ_ROW(model, kind), gcz_card_kind_name(card->kind));
    set_text(values, GCZ_ROW(model, chip), card->chip);
    set_number(values, GCZ_ROW(model, year), card->year, NULL);
    set_text(values, GCZ_ROW(model, compute_capability), capability);
    set_number(values, GCZ_ROW(model, multiprocessors), card->multiprocessors, NULL);
    set_number(values, GCZ_ROW(model, memory), card->memory, NULL);
    set_text(values, GCZ_ROW(model, memory_type), gcz_memory_type_name(card->memory_type));
    set_number(values, GCZ_ROW(model, bus_width), card->bus_width, NULL);
    set_span(values, GCZ_ROW(model, bandwidth), card->bandwidth);
    set_number(values, GCZ_ROW(model, base_clock), card->base_hz, NULL);
    set_span(values, GCZ_ROW(model, boost_clock), card->boost_hz);
    set_span(values, GCZ_ROW(model, power), card->watts);
    set_number(values, GCZ_ROW(model, link_generation), card->link_generation, NULL);
    set_number(values, GCZ_ROW(model, lanes), card->lanes, NULL);
    set_text(values, GCZ_ROW(model, caps), caps);
}

static void set_rows(const GczIdentity *identity, GczValues *values)
{
    const GczCard *card = identity->card;
    if (card == NULL) {
        set_all_unknown(values, N_("This model is not in the catalogue."));
        return;
    }
    gcz_card_set_rows(card, values);

    /* Of the memory speeds that the model is sold with, the driver tells which this one has. */
    double bandwidth = gcz_values_bandwidth(values);
    if (card->memory_type != GCZ_MEMORY_LPDDR && bandwidth > 1.01 * card->bandwidth.least &&
        card->bandwidth.least < card->bandwidth.most)
        set_number(values, GCZ_ROW(model, bandwidth), fmin(bandwidth, card->bandwidth.most), NULL);
    if (identity->partition != GCZ_PARTITION_NONE) {
        g_autofree char *title = gcz_card_title(card);
        set_with_caveat(values, gcz_value_new_text(GCZ_ROW(model, name), title),
                        N_("The figures are the whole card's, of which this GPU may be a part."));
    }
}

void gcz_model_set_rows(GczValues *values)
{
    GczIdentity identity = gcz_identify(values);
    set_rows(&identity, values);
}

void gcz_model_complete(GczValues *values)
{
    GczIdentity identity = gcz_identify(values);
    set_rows(&identity, values);
    if (identity.card != NULL && identity.card->memory_type == GCZ_MEMORY_LPDDR &&
        !(identity.differences & GCZ_DIFFERS_CAPABILITY))
        set_number(values, GCZ_ROW(memory, peak_bandwidth), identity.most_bandwidth,
                   N_("From the catalogue, since an integrated GPU does not report it."));
}
