/* The catalogue: that its table is consistent, that it agrees with real drivers, and how people's
 * words choose from it. */
#include "cards/arch.h"
#include "cards/identity.h"
#include "cards/model-rows.h"
#include "cards/search.h"
#include "model/error.h"

#include <math.h>

#define FOR_EACH_CARD(card)                                                                        \
    for (const GczCard *card = gcz_cards; card < gcz_cards + gcz_n_cards; card++)

/* Names each card that fails, and goes on to the others. */
#define CHECK(name, claim) check(name, claim, #claim)

static void check(const char *name, gboolean holds, const char *claim)
{
    if (!holds) {
        g_test_message("%s: %s", name, claim);
        g_test_fail();
    }
}

#define GIB(count) ((count) * (double)GCZ_GIB)

typedef struct {
    const char *name, *capability;
    double multiprocessors, memory, bus_width, memory_mhz; /* 0 if not reported */
} Listing;

static void describe(GczValues *values, const Listing *listing)
{
    const struct {
        const GczRow *row;
        double number;
    } figures[] = {
        {GCZ_ROW(core, multiprocessors), listing->multiprocessors},
        {GCZ_ROW(memory, total), listing->memory},
        {GCZ_ROW(memory, bus_width), listing->bus_width},
        {GCZ_ROW(memory, clock), 1e6 * listing->memory_mhz},
    };
    gcz_values_set(values, gcz_value_new_text(GCZ_ROW(core, name), listing->name));
    gcz_values_set(values,
                   gcz_value_new_text(GCZ_ROW(core, compute_capability), listing->capability));
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
        if (figures[i].number > 0)
            gcz_values_set(values, gcz_value_new_number(figures[i].row, figures[i].number));
    }
}

/* `flag`, which may be NULL, is a row that the driver answers with `answer`. */
static GczIdentity identify_with(Listing listing, const GczRow *flag, gboolean answer)
{
    g_autoptr(GczValues) values = gcz_values_new();
    describe(values, &listing);
    if (flag != NULL)
        gcz_values_set(values, gcz_value_new_boolean(flag, answer));
    return gcz_identify(values);
}

#define LISTING(...) ((Listing){__VA_ARGS__})
#define IDENTIFY(...) identify_with(LISTING(__VA_ARGS__), NULL, FALSE)

static gboolean is_within(double number, double least, double most)
{
    return isnan(number) || (number >= least && number <= most);
}

static gboolean span_is_within(GczSpan span, double least, double most)
{
    return is_within(span.least, least, most) && is_within(span.most, span.least, most);
}

static void test_variants_stand_together(void)
{
    guint models = 0;
    FOR_EACH_CARD (card) {
        GczModel model = gcz_model_named(card->name);
        CHECK(card->name, card >= model.variants && card < model.variants + model.n_variants);
        CHECK(card->name, model.n_variants <= 32 && model.partition == GCZ_PARTITION_NONE);
        for (const GczCard *other = model.variants; other < card; other++)
            CHECK(card->name, other->kind != card->kind || other->memory != card->memory ||
                                  other->capability != card->capability ||
                                  other->multiprocessors != card->multiprocessors ||
                                  other->memory_type != card->memory_type ||
                                  !g_str_equal(other->note, card->note));
        models += card == model.variants && card->capability >= 50;
    }
    g_assert_cmpuint(models, >=, 330);
}

static void test_chips_suit_their_generation(void)
{
    static const struct {
        const char *chip;
        int first, last, year; /* capabilities, and when the first came out */
    } families[] = {
        {"GK", 30, 37, 2012}, {"GM", 50, 53, 2014}, {"GP", 60, 62, 2016},
        {"GV", 70, 72, 2017}, {"TU", 75, 75, 2018}, {"GA", 80, 87, 2020},
        {"AD", 89, 89, 2022}, {"GH", 90, 90, 2022}, {"GB", 100, 121, 2024},
    };
    FOR_EACH_CARD (card) {
        gboolean suits = FALSE;
        for (gsize i = 0; i < G_N_ELEMENTS(families); i++)
            suits |= g_str_has_prefix(card->chip, families[i].chip) &&
                     is_within(card->capability, families[i].first, families[i].last) &&
                     is_within(card->year, families[i].year, families[i].year + 5);
        CHECK(card->name, suits);
        CHECK(card->name, gcz_arch_lookup(card->capability, card->name).name != NULL);
        gboolean lacks_tensor = strstr(card->chip, "TU11") != NULL;
        CHECK(card->name, lacks_tensor == !!(card->caps & GCZ_CAP_NO_TENSOR));
    }
}

static void test_bandwidth_suits_the_memory(void)
{
    static const GczSpan gigabits_a_line[GCZ_N_MEMORY_TYPES] = {
        [GCZ_MEMORY_UNKNOWN] = {1.6, 12}, [GCZ_MEMORY_DDR3] = {1.6, 2.1},
        [GCZ_MEMORY_DDR4] = {2, 2.2},     [GCZ_MEMORY_LPDDR] = {3.1, 8.6},
        [GCZ_MEMORY_GDDR5] = {4, 9},      [GCZ_MEMORY_GDDR5X] = {8, 11.5},
        [GCZ_MEMORY_GDDR6] = {10, 20},    [GCZ_MEMORY_GDDR6X] = {18.9, 23},
        [GCZ_MEMORY_GDDR7] = {18, 30},    [GCZ_MEMORY_HBM2] = {1.4, 2.5},
        [GCZ_MEMORY_HBM2E] = {2.4, 3.2},  [GCZ_MEMORY_HBM3] = {5.1, 5.3},
        [GCZ_MEMORY_HBM3E] = {6.2, 8},
    };
    FOR_EACH_CARD (card) {
        GczSpan rate = {8e-9 * card->bandwidth.least / card->bus_width,
                        8e-9 * card->bandwidth.most / card->bus_width};
        GczSpan usual = gigabits_a_line[card->memory_type];
        CHECK(card->name, span_is_within(rate, 0.999 * usual.least, 1.001 * usual.most));
        CHECK(card->name, isnan(card->bus_width) || fmod(card->bus_width, 32) == 0);
    }
}

static void test_figures_are_plausible(void)
{
    FOR_EACH_CARD (card) {
        CHECK(card->name, is_within(card->multiprocessors, 1, 192));
        CHECK(card->name, is_within(card->memory, GIB(1), GIB(288)));
        CHECK(card->name, is_within(card->base_hz, 400e6, 2500e6));
        CHECK(card->name, span_is_within(card->boost_hz, fmax(card->base_hz, 500e6), 2700e6));
        CHECK(card->name, span_is_within(card->watts, 5, 1400));
        CHECK(card->name, is_within(card->link_generation, 1, card->capability < 75 ? 3 : 6));
        CHECK(card->name, isnan(card->lanes) || fmod(16, card->lanes) == 0);
    }
}

static void test_every_variant_is_itself(void)
{
    FOR_EACH_CARD (card) {
        g_autofree char *capability = gcz_capability_text(card->capability);
        GczIdentity identity =
            IDENTIFY(card->name, capability, card->multiprocessors, 0.92 * card->memory,
                     card->bus_width, 4e-6 * card->bandwidth.least / card->bus_width);
        CHECK(card->name, identity.card != NULL && identity.differences == 0);
    }
}

/* Calls `try` with each real listing, and the model that it is or "-". */
static void for_each_listing(void (*try)(Listing listing, const char *model))
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data/listings.tsv", NULL),
                                      &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 50);
    for (GStrv line = lines; *line != NULL; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        if (**line != '#')
            try(LISTING(cells[0], cells[1], g_strtod(cells[2], NULL), g_strtod(cells[3], NULL),
                        g_strtod(cells[4], NULL), g_strtod(cells[5], NULL)),
                cells[6]);
    }
}

static void try_own_name(Listing listing, const char *model)
{
    GczIdentity identity = identify_with(listing, NULL, FALSE);
    CHECK(listing.name, g_str_equal(identity.card != NULL ? identity.card->name : "-", model));
    CHECK(listing.name, identity.partition != GCZ_PARTITION_NONE || identity.differences == 0);
}

static void test_real_cards_are_genuine(void)
{
    for_each_listing(try_own_name);
}

static gboolean is_greater(const GczModel *model, const Listing *listing)
{
    gboolean more_multiprocessors = listing->multiprocessors > 0;
    gboolean more_memory = listing->memory > 0;
    for (const GczCard *card = model->variants; card < model->variants + model->n_variants;
         card++) {
        more_multiprocessors &=
            card->multiprocessors > listing->multiprocessors && card->kind != GCZ_CARD_EMBEDDED;
        more_memory &=
            card->memory > 1.3 * listing->memory && card->memory_type != GCZ_MEMORY_LPDDR;
    }
    return more_multiprocessors || more_memory;
}

static void try_greater_names(Listing listing, const char *unused)
{
    g_autoptr(GczValues) values = gcz_values_new();
    describe(values, &listing);
    gcz_values_set(values, gcz_value_new_boolean(GCZ_ROW(core, mps), FALSE));
    gcz_values_set(values, gcz_value_new_boolean(GCZ_ROW(core, vgpu), FALSE));
    /* A sample of the names, since each look-up reads the whole table. */
    for (gsize i = g_str_hash(listing.name) % 7; i < gcz_n_cards; i += 7) {
        GczModel model = gcz_model_named(gcz_cards[i].name);
        gcz_values_set(values, gcz_value_new_text(GCZ_ROW(core, name), gcz_cards[i].name));
        g_autofree char *label = g_strconcat(listing.name, " as ", gcz_cards[i].name, NULL);
        CHECK(label, !is_greater(&model, &listing) || gcz_identify(values).is_false);
    }
}

static void test_greater_names_are_false(void)
{
    for_each_listing(try_greater_names);
}

static void test_what_a_fake_really_is(void)
{
    static const struct {
        Listing listing;
        const char *truth;
    } fakes[] = {
        {{"GeForce RTX 4090", "6.1", 6, GIB(4), 128, 3504}, "GeForce GTX 1050 Ti"},
        {{"GeForce RTX 4090", "8.9", 76, GIB(16), 256, 11201}, "GeForce RTX 4080"},
        {{"GeForce RTX 4090", "8.9", 114, GIB(24), 384, 10501}, "GeForce RTX 4090 D"},
        {{"GeForce RTX 3060", "8.6", 30, GIB(6), 192, 7001}, "GeForce RTX 3060 Laptop GPU"},
        {{"GeForce GTX 1660 SUPER", "7.5", 22, GIB(6), 192, 4001}, "GeForce GTX 1660"},
        {{"GeForce GTX 1080 Ti", "7.5", 40, GIB(8), 256, 7001}, "GeForce RTX 2070 SUPER"},
        {{"NVIDIA H200", "9.0", 132, GIB(79.2), 5120, 2619}, "H100 80GB HBM3"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(fakes); i++) {
        GczIdentity identity = identify_with(fakes[i].listing, NULL, FALSE);
        g_assert_true(identity.is_false);
        g_assert_cmpstr(identity.lookalike->name, ==, fakes[i].truth);
    }
}

static void test_parts_are_not_fakes(void)
{
    Listing t4 = {"Tesla T4", "7.5", 4, GIB(14.7), 256, 5001};
    g_assert_true(identify_with(t4, GCZ_ROW(core, mps), FALSE).is_false);
    g_assert_false(identify_with(t4, GCZ_ROW(core, mps), TRUE).is_false);
    g_assert_false(identify_with(t4, GCZ_ROW(core, mig), TRUE).is_false);
    g_assert_false(identify_with(t4, GCZ_ROW(core, vgpu), TRUE).is_false);
    /* An old driver cannot say whether MPS is on. */
    g_assert_false(identify_with(t4, NULL, FALSE).is_false);

    g_assert_cmpint(IDENTIFY("NVIDIA H100 80GB HBM3 MIG 1g.10gb", "9.0", 16, GIB(9.75)).partition,
                    ==, GCZ_PARTITION_MIG);
    g_assert_cmpstr(IDENTIFY("NVIDIA L40-12", "8.9", 142, GIB(12)).card->name, ==, "L40");
    g_assert_cmpstr(IDENTIFY("NVIDIA A10-24Q", "8.6", 72, GIB(24)).card->name, ==, "A10");

    Listing cloud = {"NVIDIA GeForce RTX 3060", "8.9", 142, GIB(12)};
    g_assert_cmpint(identify_with(cloud, NULL, FALSE).partition, ==, GCZ_PARTITION_VGPU);
    g_assert_true(identify_with(cloud, GCZ_ROW(core, vgpu), FALSE).is_false);
}

static void test_innocent_differences(void)
{
    g_assert_cmpint(IDENTIFY("GeForce RTX 2080 Ti", "7.5", 68, GIB(22), 352, 7000).differences, ==,
                    GCZ_DIFFERS_MORE_MEMORY);
    g_assert_cmpint(IDENTIFY("GeForce RTX 3090", "8.6", 82, GIB(24), 384, 5001).differences, ==, 0);
    g_assert_cmpint(IDENTIFY("GeForce GTX 1080", "6.1", 20, G_MAXUINT32).differences, ==, 0);
    g_assert_cmpint(IDENTIFY("NVIDIA B200", "10.0", 148, GIB(178), 8192).differences, ==, 0);
    g_assert_cmpint(IDENTIFY("Orin", "8.7", 2, GIB(7.4), 64, 612).differences, ==, 0);
    g_assert_null(IDENTIFY("NVIDIA Graphics Device", "8.0", 70, GIB(8)).card);
    g_assert_null(IDENTIFY("", "").card);
}

static void test_rows(void)
{
    g_autoptr(GczValues) values = gcz_values_new();
    describe(values, &LISTING("NVIDIA GeForce RTX 3060", "8.6", 28, GIB(7.8), 128, 7501));
    gcz_model_complete(values);
    g_assert_cmpfloat(gcz_values_number(values, GCZ_ID(model, memory)), ==, GIB(8));
    g_assert_cmpfloat(gcz_values_number(values, GCZ_ID(model, bandwidth)), ==, 240e9);
    g_assert_null(gcz_values_get(values, GCZ_ID(memory, peak_bandwidth)));

    describe(values, &LISTING("Orin", "8.7", 4, GIB(15.3), 256, 612));
    gcz_model_complete(values);
    g_assert_cmpstr(gcz_values_text(values, GCZ_ID(model, name)), ==, "Orin (Jetson NX)");
    g_assert_cmpfloat(gcz_values_number(values, GCZ_ID(memory, peak_bandwidth)), ==, 102e9);
    g_assert_cmpint(gcz_values_get(values, GCZ_ID(model, lanes))->state, ==, GCZ_STATE_UNAVAILABLE);
}

static void test_choice(void)
{
    static const char *const choices[][2] = {
        {"4090", "GeForce RTX 4090"},
        {"rtx4070ti", "GeForce RTX 4070 Ti"},
        {"NVIDIA H100 80GB HBM3", "H100 80GB HBM3"},
        {"h100 pcie", "H100 PCIe"},
        {"A10", "A10"},
        {"a100 sxm 80 GB", "A100-SXM4-80GB"},
        {"4090 mobile", "GeForce RTX 4090 Laptop GPU"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++)
        g_assert_cmpstr(gcz_cards_choose(choices[i][0], NULL)->name, ==, choices[i][1]);
    g_autoptr(GError) error = NULL;
    g_assert_null(gcz_cards_choose("H100", &error));
    g_assert_error(error, GCZ_ERROR, GCZ_ERROR_USAGE);
}

static gboolean meets(const char *expected, guint count, Listing listing)
{
    g_autoptr(GczReport) report = gcz_report_new();
    for (guint i = 0; i < count; i++)
        describe(gcz_report_add_device(report, (int)i)->values, &listing);
    GczExpectation expectation;
    g_assert_true(gcz_expectation_parse(&expectation, expected, NULL));
    return gcz_expectation_check(&expectation, report, NULL);
}

static void test_expectations(void)
{
    Listing h100 = {"NVIDIA H100 80GB HBM3", "9.0", 132, GIB(79.2)};
    g_assert_true(meets("8xH100", 8, h100));
    g_assert_true(meets("2 × h100 sxm 80GB", 2, h100));
    g_assert_false(meets("8xH100", 7, h100));
    g_assert_false(meets("H100 PCIe", 1, h100));
    g_assert_false(meets("H10", 1, h100));
    g_assert_false(meets("H100", 1, LISTING(h100.name, "9.0", 66, GIB(79.2))));
    g_assert_false(meets("H100", 1, LISTING("NVIDIA H100 80GB HBM3 MIG 1g.10gb", "9.0", 16)));
    g_assert_false(meets("H200", 1, LISTING("NVIDIA GH200 480GB", "9.0", 132)));
    g_assert_false(meets("RTX 4090", 1, LISTING("NVIDIA GeForce RTX 4090 D", "8.9", 114)));
    g_assert_false(meets("RTX 4090", 1, LISTING("NVIDIA GeForce RTX 4090 Laptop GPU", "8.9", 76)));
    g_assert_true(meets("X900", 1, LISTING("NVIDIA X900", "15.0", 300)));

    static const char *const wrong[] = {"", "8x", "0xH100", "-1xH100", "99999999999999999999xT4"};
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
        GczExpectation expectation;
        g_assert_false(gcz_expectation_parse(&expectation, wrong[i], NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cards/table/variants", test_variants_stand_together);
    g_test_add_func("/cards/table/chips", test_chips_suit_their_generation);
    g_test_add_func("/cards/table/bandwidth", test_bandwidth_suits_the_memory);
    g_test_add_func("/cards/table/figures", test_figures_are_plausible);
    g_test_add_func("/cards/identity/variants", test_every_variant_is_itself);
    g_test_add_func("/cards/identity/real", test_real_cards_are_genuine);
    g_test_add_func("/cards/identity/greater-names", test_greater_names_are_false);
    g_test_add_func("/cards/identity/fakes", test_what_a_fake_really_is);
    g_test_add_func("/cards/identity/parts", test_parts_are_not_fakes);
    g_test_add_func("/cards/identity/innocent", test_innocent_differences);
    g_test_add_func("/cards/rows", test_rows);
    g_test_add_func("/cards/choice", test_choice);
    g_test_add_func("/cards/expectations", test_expectations);
    return g_test_run();
}
