#include "cards/identity.h"

#include "cards/arch.h"

#include <math.h>

/* What the driver says. NAN, or 0 for the capability, where it does not. */
typedef struct {
    const char *name;
    int capability;
    double multiprocessors, memory, bus_width, bandwidth, clock_hz;
    double ecc, mig, vgpu, mps;
} Facts;

typedef gboolean (*Test)(const GczCard *card, const Facts *facts);

/* A bit for each of a model's variants. */
typedef guint32 Choice;

#define FOR_EACH(card, model, choice)                                                              \
    for (const GczCard *card = (model)->variants; card < (model)->variants + (model)->n_variants;  \
         card++)                                                                                   \
        if ((choice) >> (card - (model)->variants) & 1)

int gcz_values_capability(const GczValues *values)
{
    const char *text = gcz_values_text(values, GCZ_ID(core, compute_capability));
    double number = text != NULL ? g_ascii_strtod(text, NULL) : 0;
    return number >= 1 && number < 1000 ? (int)lround(10 * number) : 0;
}

static double positive(const GczValues *values, const char *id)
{
    double number = gcz_values_number(values, id);
    return number > 0 ? number : NAN;
}

double gcz_values_bandwidth(const GczValues *values)
{
    return gcz_memory_peak(positive(values, GCZ_ID(memory, clock)),
                           positive(values, GCZ_ID(memory, bus_width)));
}

static Facts read_facts(const GczValues *values)
{
    double memory = positive(values, GCZ_ID(memory, total));
    return (Facts){
        .name = gcz_values_text(values, GCZ_ID(core, name)),
        .capability = gcz_values_capability(values),
        .multiprocessors = positive(values, GCZ_ID(core, multiprocessors)),
        /* A 32-bit program can count no further. */
        .memory = memory == G_MAXUINT32 ? NAN : memory,
        .bus_width = positive(values, GCZ_ID(memory, bus_width)),
        .bandwidth = gcz_values_bandwidth(values),
        .clock_hz = positive(values, GCZ_ID(core, clock)),
        .ecc = gcz_values_number(values, GCZ_ID(memory, ecc)),
        .mig = gcz_values_number(values, GCZ_ID(core, mig)),
        .vgpu = gcz_values_number(values, GCZ_ID(core, vgpu)),
        .mps = gcz_values_number(values, GCZ_ID(core, mps)),
    };
}

/* The least that a genuine card reports. Large ones lose up to 9%. On small ones it matters more
 * that the firmware keeps about 400 MiB, and that ECC takes a sixteenth of GDDR. */
static double memory_floor(double sold, double ecc)
{
    return fmin(0.9 * sold, sold * (ecc == 0 ? 1 : 15.0 / 16) - 512.0 * GCZ_MIB);
}

static double memory_ceiling(double sold)
{
    return 1.02 * sold;
}

gboolean gcz_memory_is_sold_as(double reported, double sold)
{
    return reported >= memory_floor(sold, NAN) && reported <= memory_ceiling(sold);
}

/* Drivers count HBM's lines differently: 6016 or 6144, 7680 or 8192. */
static double bus_floor(double bits)
{
    return bits > 512 ? 0.93 * bits : bits;
}

static gboolean is_shared(const GczCard *card)
{
    return card->memory_type == GCZ_MEMORY_LPDDR;
}

static gboolean has_capability(const GczCard *card, const Facts *facts)
{
    return card->capability == facts->capability;
}

static gboolean has_memory(const GczCard *card, const Facts *facts)
{
    return gcz_memory_is_sold_as(facts->memory, card->memory);
}

static gboolean has_multiprocessors(const GczCard *card, const Facts *facts)
{
    return card->multiprocessors == facts->multiprocessors;
}

/* An integrated GPU's bus and memory clock are reported at random. */
static gboolean has_bus(const GczCard *card, const Facts *facts)
{
    return !is_shared(card) && facts->bus_width >= bus_floor(card->bus_width) &&
           bus_floor(facts->bus_width) <= card->bus_width;
}

static gboolean has_bandwidth(const GczCard *card, const Facts *facts)
{
    return !is_shared(card) && facts->bandwidth >= 0.97 * card->bandwidth.least &&
           facts->bandwidth <= 1.03 * card->bandwidth.most;
}

/* Case tells a desktop's "2070 SUPER" from a laptop's "2070 Super". */
static gboolean has_spelling(const GczCard *card, const Facts *facts)
{
    return strstr(facts->name, card->name) != NULL;
}

static gboolean has_clock(const GczCard *card, const Facts *facts)
{
    return fabs(facts->clock_hz / card->boost_hz.least - 1) < 0.005 ||
           fabs(facts->clock_hz / card->boost_hz.most - 1) < 0.005;
}

static gboolean reaches_clock(const GczCard *card, const Facts *facts)
{
    return facts->clock_hz >= card->boost_hz.least;
}

static Choice select_by(Test test, const GczModel *model, Choice choice, const Facts *facts)
{
    Choice passed = 0;
    FOR_EACH (card, model, choice)
        passed |= (Choice)test(card, facts) << (card - model->variants);
    return passed;
}

/* A test that none passes tells nothing. */
static Choice narrow(const Test *tests, const GczModel *model, Choice choice, const Facts *facts)
{
    for (; *tests != NULL; tests++) {
        Choice passed = select_by(*tests, model, choice, facts);
        choice = passed != 0 ? passed : choice;
    }
    return choice;
}

/* Unlike fmin(), unknown if either is. */
static double lesser(double a, double b)
{
    return isnan(a) || a < b ? a : b;
}

static void widen(GczSpan *span, double number)
{
    span->least = lesser(span->least, number);
    span->most = -lesser(-span->most, -number);
}

static GczMismatch compare(GczIdentity *self, const GczModel *model, Choice choice,
                           const Facts *facts)
{
    self->multiprocessors = self->memory = self->bus_width = (GczSpan){INFINITY, -INFINITY};
    double bandwidth = INFINITY;
    FOR_EACH (card, model, choice) {
        widen(&self->multiprocessors, card->multiprocessors);
        widen(&self->memory, card->memory);
        widen(&self->bus_width, card->bus_width);
        bandwidth = lesser(bandwidth, card->kind == GCZ_CARD_LAPTOP ? NAN : card->bandwidth.least);
    }

    GczMismatch found = 0;
    if (self->card->kind != GCZ_CARD_EMBEDDED) {
        found |= facts->multiprocessors < self->multiprocessors.least ? GCZ_DIFFERS_FEWER_SMS : 0;
        found |= facts->multiprocessors > self->multiprocessors.most ? GCZ_DIFFERS_MORE_SMS : 0;
    }
    if (is_shared(self->card))
        return found;
    if (facts->memory < memory_floor(self->memory.least, facts->ecc))
        found |= GCZ_DIFFERS_LESS_MEMORY;
    if (facts->memory > memory_ceiling(self->memory.most))
        found |= GCZ_DIFFERS_MORE_MEMORY;
    if (facts->bus_width < bus_floor(self->bus_width.least))
        found |= GCZ_DIFFERS_NARROWER_BUS;
    if (!(found & GCZ_DIFFERS_FALLS_SHORT) && facts->bandwidth < 0.88 * bandwidth)
        found |= GCZ_DIFFERS_SLOWER_MEMORY;
    return found;
}

static void take_least(GczIdentity *self, const GczModel *model, Choice choice, const Facts *facts)
{
    self->bandwidth = self->base_hz = self->boost_hz = self->watts = INFINITY;
    self->link_generation = self->lanes = INFINITY;
    FOR_EACH (card, model, choice) {
        gboolean is_laptop = card->kind == GCZ_CARD_LAPTOP;
        gboolean follows_driver = (is_laptop || isnan(card->bandwidth.least)) &&
                                  facts->bandwidth > 0 && self->partition != GCZ_PARTITION_MIG;
        self->bandwidth =
            lesser(self->bandwidth, follows_driver ? fmin(facts->bandwidth, card->bandwidth.most)
                                                   : card->bandwidth.least);
        self->most_bandwidth = fmax(self->most_bandwidth, card->bandwidth.most);
        self->base_hz = lesser(self->base_hz, card->base_hz);
        self->boost_hz = lesser(self->boost_hz, card->boost_hz.least);
        self->watts = lesser(self->watts, card->watts.least);
        self->link_generation = lesser(self->link_generation, card->link_generation);
        self->lanes = lesser(self->lanes, card->lanes);
        self->maybe_laptop |= is_laptop;
    }
}

/* 0 to 2. Of cards that have the same figures, a reader is likeliest to know the commonest. */
static int commonness(const GczCard *card)
{
    if (card->kind == GCZ_CARD_DESKTOP && g_str_has_prefix(card->name, "GeForce"))
        return 2;
    return card->kind == GCZ_CARD_SERVER;
}

/* The card of another model that has the GPU's processor and memory. A firmware that lies about
 * the name may change the clocks too, so those only choose among several. */
static const GczCard *find_lookalike(const GczModel *named, const Facts *facts)
{
    const GczCard *best = NULL;
    int best_score = -1;
    for (const GczCard *card = gcz_cards; card < gcz_cards + gcz_n_cards; card++) {
        if ((card >= named->variants && card < named->variants + named->n_variants) ||
            !has_capability(card, facts) || !has_multiprocessors(card, facts) ||
            (facts->memory > 0 && !has_memory(card, facts)) ||
            (facts->bus_width > 0 && !is_shared(card) && !has_bus(card, facts)))
            continue;
        int score = 8 * has_bandwidth(card, facts) + 4 * has_clock(card, facts) + commonness(card);
        if (score > best_score) {
            best = card;
            best_score = score;
        }
    }
    return best;
}

/* Cloud gaming hands out vGPUs of data-centre cards under these GeForce names. */
static gboolean may_be_cloud_gaming(const GczIdentity *self, const Facts *facts)
{
    static const char *const names[] = {"GeForce GTX 1060", "GeForce RTX 2080", "GeForce RTX 3050",
                                        "GeForce RTX 3060", NULL};
    if (!isnan(facts->vgpu) || !g_strv_contains(names, self->card->name) ||
        !(self->differences & GCZ_DIFFERS_MORE_SMS))
        return FALSE;
    for (const GczCard *card = gcz_cards; card < gcz_cards + gcz_n_cards; card++) {
        if (card->kind == GCZ_CARD_SERVER && has_capability(card, facts) &&
            has_multiprocessors(card, facts))
            return TRUE;
    }
    return FALSE;
}

static void weigh_shortfall(GczIdentity *self, const GczModel *model, const Facts *facts)
{
    const GczCard *lookalike = find_lookalike(model, facts);
    gboolean is_exact = lookalike != NULL && (isnan(facts->bandwidth) || is_shared(lookalike) ||
                                              has_bandwidth(lookalike, facts));
    /* Owners lower the memory clock, too. */
    if (!is_exact)
        self->differences &= ~GCZ_DIFFERS_SLOWER_MEMORY;
    GczMismatch lacks = self->differences & GCZ_DIFFERS_FALLS_SHORT;
    if (lacks == 0)
        return;

    /* From Volta on MPS can hide SMs and memory, and only recent drivers say that it is on. */
    gboolean may_be_mps = isnan(facts->mps) && self->card->capability >= 70 &&
                          (lacks & ~GCZ_DIFFERS_LESS_MEMORY) == GCZ_DIFFERS_FEWER_SMS;
    gboolean may_be_new_variant = lacks == GCZ_DIFFERS_NARROWER_BUS;
    self->lookalike = lookalike;
    self->is_false = is_exact || !(may_be_mps || may_be_new_variant);
}

GczIdentity gcz_identify(const GczValues *values)
{
    static const Test telling[] = {has_memory,    has_multiprocessors, has_bus,
                                   has_bandwidth, has_spelling,        NULL};
    /* Makers set their own clocks, so a clock suggests a variant without ruling any out. */
    static const Test suggestive[] = {has_clock, reaches_clock, NULL};

    Facts facts = read_facts(values);
    GczModel model = gcz_model_named(facts.name);
    GczIdentity unknown = {
        .partition = facts.mig > 0                           ? GCZ_PARTITION_MIG
                     : model.partition != GCZ_PARTITION_NONE ? model.partition
                     : facts.vgpu > 0                        ? GCZ_PARTITION_VGPU
                     : facts.mps > 0                         ? GCZ_PARTITION_MPS
                                                             : GCZ_PARTITION_NONE,
        .bandwidth = NAN,
        .base_hz = NAN,
        .boost_hz = NAN,
        .watts = NAN,
        .link_generation = NAN,
        .lanes = NAN,
        .most_bandwidth = NAN,
        .multiprocessors = {NAN, NAN},
        .memory = {NAN, NAN},
        .bus_width = {NAN, NAN},
    };
    if (model.variants == NULL)
        return unknown;

    GczIdentity self = unknown;
    Choice all = G_MAXUINT32 >> (32 - model.n_variants);
    Choice kin = facts.capability != 0 ? select_by(has_capability, &model, all, &facts) : all;
    Choice fitting = narrow(telling, &model, kin != 0 ? kin : all, &facts);
    self.card = model.variants + g_bit_nth_lsf(narrow(suggestive, &model, fitting, &facts), -1);
    self.differences = compare(&self, &model, kin != 0 ? kin : all, &facts);
    if (kin == 0)
        self.differences = (self.differences & ~GCZ_DIFFERS_SLOWER_MEMORY) | GCZ_DIFFERS_CAPABILITY;
    take_least(&self, &model, fitting, &facts);

    if (self.partition == GCZ_PARTITION_NONE && may_be_cloud_gaming(&self, &facts))
        self.partition = unknown.partition = GCZ_PARTITION_VGPU;
    if (self.partition == GCZ_PARTITION_NONE) {
        if (self.differences & GCZ_DIFFERS_FALLS_SHORT)
            weigh_shortfall(&self, &model, &facts);
        return self;
    }
    /* A partition's name need not be its card's. A vGPU takes turns on all of the SMs. */
    GczMismatch alien = GCZ_DIFFERS_CAPABILITY | GCZ_DIFFERS_MORE_SMS |
                        (self.partition == GCZ_PARTITION_VGPU ? GCZ_DIFFERS_FEWER_SMS : 0);
    return self.differences & alien ? unknown : self;
}
