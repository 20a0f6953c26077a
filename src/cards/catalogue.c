#include "cards/catalogue.h"

#include <glib/gi18n.h>
#include <math.h>

const GczCard gcz_cards[] = {
#include "src/cards/cards-table.h"
};

const gsize gcz_n_cards = G_N_ELEMENTS(gcz_cards);

static gboolean is_in_word(char c)
{
    return g_ascii_isalnum(c) || (guchar)c >= 0x80;
}

/* The length of the word at `word` if drivers and people write it or not as they please; else 0. */
static gsize padding_at(const char *word)
{
    static const char padding[][11] = {"nvidia", "geforce", "tesla",  "grid",
                                       "gpu",    "with",    "design", "generation"};
    for (gsize i = 0; i < G_N_ELEMENTS(padding); i++) {
        if ((word[0] | 0x20) != padding[i][0])
            continue;
        gsize length = strlen(padding[i]);
        if (g_ascii_strncasecmp(word, padding[i], length) == 0 && !is_in_word(word[length]))
            return length;
    }
    return 0;
}

/* The first character that matters at or after `at`, which points into `name`. */
static const char *skip_padding(const char *name, const char *at)
{
    while (*at != '\0') {
        gboolean begins_word = at == name || !is_in_word(at[-1]);
        gsize length = !is_in_word(*at) ? 1 : begins_word ? padding_at(at) : 0;
        if (length == 0)
            break;
        at += length;
    }
    return at;
}

static gboolean is_same_name(const char *a, const char *b)
{
    for (const char *in_a = a, *in_b = b;; in_a++, in_b++) {
        in_a = skip_padding(a, in_a);
        in_b = skip_padding(b, in_b);
        if (g_ascii_tolower(*in_a) != g_ascii_tolower(*in_b))
            return FALSE;
        if (*in_a == '\0')
            return TRUE;
    }
}

static GczModel find(const char *name)
{
    GczModel model = {0};
    const char *start = skip_padding(name, name);
    for (gsize i = 0; i < gcz_n_cards; i++) {
        if (is_same_name(gcz_cards[i].name, start))
            model.variants = &gcz_cards[i - model.n_variants++];
        else if (model.variants != NULL)
            break;
    }
    return model;
}

GczModel gcz_model_named(const char *name)
{
    GczModel model = find(name != NULL ? name : "");
    if (name == NULL || model.variants != NULL)
        return model;

    /* "A100 80GB PCIe MIG 1g.10gb"; then "GRID T4-1Q", "A10-24Q", "L40-12" and "A30-2-12CME". */
    g_autofree char *whole = g_strchomp(g_strdup(name));
    char *slice = strstr(whole, " MIG ");
    if (slice != NULL)
        *slice = '\0';
    g_auto(GStrv) around = g_regex_split_simple("(?:-\\d)?-(?:\\d{1,2}|\\d+[ABCQ]\\d?(?:ME|Gfx)?)$",
                                                whole, G_REGEX_RAW, 0);
    gboolean is_profile = g_strv_length(around) > 1 || g_str_has_prefix(whole, "GRID ");
    if (slice == NULL && !is_profile)
        return model;
    model = find(around[0] != NULL ? around[0] : "");
    model.partition = slice != NULL ? GCZ_PARTITION_MIG : GCZ_PARTITION_VGPU;
    return model;
}

/* The length of the words that both names begin with. */
static gsize shared_beginning(const char *a, const char *b)
{
    gsize shared = 0;
    for (gsize i = 0; a[i] != '\0' && a[i] == b[i]; i++) {
        if (!is_in_word(a[i + 1]) && !is_in_word(b[i + 1]))
            shared = i + 1;
    }
    return shared;
}

GczCap gcz_model_caps(const char *name, int capability)
{
    GczModel model = gcz_model_named(name);
    for (guint i = 0; i < model.n_variants; i++) {
        if (model.variants[i].capability == capability)
            return model.variants[i].caps;
    }
    const char *product = g_str_has_prefix(name, "NVIDIA ") ? name + strlen("NVIDIA ") : name;
    GczCap caps = 0;
    gsize longest = 0;
    for (const GczCard *card = gcz_cards; card < gcz_cards + gcz_n_cards; card++) {
        gsize shared = card->capability == capability ? shared_beginning(card->name, product) : 0;
        if (shared > longest) {
            longest = shared;
            caps = card->caps;
        }
    }
    return caps;
}

char *gcz_capability_text(int capability)
{
    return g_strdup_printf("%d.%d", capability / 10, capability % 10);
}

char *gcz_card_title(const GczCard *card)
{
    return card->note[0] != '\0' ? g_strdup_printf("%s (%s)", card->name, card->note)
                                 : g_strdup(card->name);
}

const char *gcz_card_kind_name(GczCardKind kind)
{
    static const char *const names[] = {
        [GCZ_CARD_DESKTOP] = N_("Desktop"),         [GCZ_CARD_LAPTOP] = N_("Laptop"),
        [GCZ_CARD_WORKSTATION] = N_("Workstation"), [GCZ_CARD_SERVER] = N_("Server"),
        [GCZ_CARD_MINING] = N_("Mining"),           [GCZ_CARD_EMBEDDED] = N_("Embedded"),
    };
    return names[kind];
}

const char *gcz_memory_type_name(GczMemoryType type)
{
    static const char *const names[GCZ_N_MEMORY_TYPES] = {
        [GCZ_MEMORY_DDR3] = "DDR3",     [GCZ_MEMORY_DDR4] = "DDR4",
        [GCZ_MEMORY_LPDDR] = "LPDDR",   [GCZ_MEMORY_GDDR5] = "GDDR5",
        [GCZ_MEMORY_GDDR5X] = "GDDR5X", [GCZ_MEMORY_GDDR6] = "GDDR6",
        [GCZ_MEMORY_GDDR6X] = "GDDR6X", [GCZ_MEMORY_GDDR7] = "GDDR7",
        [GCZ_MEMORY_HBM2] = "HBM2",     [GCZ_MEMORY_HBM2E] = "HBM2e",
        [GCZ_MEMORY_HBM3] = "HBM3",     [GCZ_MEMORY_HBM3E] = "HBM3e",
    };
    return names[type];
}
