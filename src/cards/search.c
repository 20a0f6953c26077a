#include "cards/search.h"

#include "cards/arch.h"
#include "cards/identity.h"
#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_GPUS 1024
#define MOST_CANDIDATES 20

/* People add these or leave them out, and mean the same card. */
#define BRANDS "nvidia geforce tesla gpu "

/* A name may have these without being another model: H100 PCIe is an H100. So may it a size. */
#define DETAILS                                                                                    \
    BRANDS "quadro grid rtx gtx gt tegra with design generation edition collectors pascal "        \
           "blackwell workstation server pcie sxm nvl dgxs fhhl ac lc active hbm3 hbm3e 3e "

typedef struct {
    GRegex *size, *joint, *laptop, *gap;
} Spelling;

static gpointer compile_spelling(gpointer unused)
{
    static Spelling spelling;
    spelling.size = g_regex_new("\\b(\\d+) ?g(?:i?b)?\\b", G_REGEX_RAW, 0, NULL);
    spelling.joint = g_regex_new(
        "\\b(?:rtx|gtx|gt)(?=a?\\d|pro)|pro(?=\\d)|\\d{3}(?=ti|super|d\\b)|ti(?=super)|max(?=q)",
        G_REGEX_RAW, 0, NULL);
    spelling.laptop = g_regex_new("\\b(?:mobile|notebook)\\b", G_REGEX_RAW, 0, NULL);
    spelling.gap = g_regex_new("[^a-z0-9\\x80-\\xff]+", G_REGEX_RAW, 0, NULL);
    return &spelling;
}

/* In one spelling: "RTX4070Ti 12 GB" has the words rtx, 4070, ti and 12gb. */
static GStrv split_words(const char *text)
{
    static GOnce once = G_ONCE_INIT;
    const Spelling *spelling = g_once(&once, compile_spelling, NULL);
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_autofree char *sized = g_regex_replace(spelling->size, lower, -1, 0, "\\1gb", 0, NULL);
    g_autofree char *parted = g_regex_replace(spelling->joint, sized, -1, 0, "\\0 ", 0, NULL);
    g_autofree char *named = g_regex_replace(spelling->laptop, parted, -1, 0, "laptop", 0, NULL);
    g_autofree char *spaced = g_regex_replace(spelling->gap, named, -1, 0, " ", 0, NULL);
    return g_strsplit(g_strstrip(spaced), " ", -1);
}

/* "sxm" stands for "sxm5" too, but "a10" does not for "a100". */
static gboolean stands_for(const char *word, const char *other)
{
    return strcmp(word, other) == 0 || (strcmp(word, "sxm") == 0 && g_str_has_prefix(other, word));
}

static gboolean is_among(const char *word, const char *list)
{
    g_auto(GStrv) listed = g_strsplit(list, " ", -1);
    for (GStrv each = listed; *each != NULL; each++) {
        if (stands_for(*each, word))
            return TRUE;
    }
    return FALSE;
}

static double size_of(const char *word)
{
    char *unit = NULL;
    double number = (double)g_ascii_strtoull(word, &unit, 10);
    return unit != word && strcmp(unit, "gb") == 0 ? number * GCZ_GIB : NAN;
}

/* Whether each of `wanted` is among the words of `text`, or is the size of `memory`. */
static gboolean has_all(const char *text, double memory, GStrv wanted, gboolean by_beginning)
{
    g_auto(GStrv) words = split_words(text);
    for (; *wanted != NULL; wanted++) {
        gboolean found = FALSE;
        for (GStrv word = words; *word != NULL && !found; word++)
            found = by_beginning ? g_str_has_prefix(*word, *wanted) : stands_for(*wanted, *word);
        if (!found && !gcz_memory_is_sold_as(memory, size_of(*wanted)))
            return FALSE;
    }
    return TRUE;
}

/* Everything that may be said of a GPU with this name. `card` may be NULL. */
static char *describe(const char *name, const GczCard *card)
{
    if (card == NULL)
        return g_strconcat(BRANDS, name, NULL);
    const char *type = gcz_memory_type_name(card->memory_type);
    const char *architecture = gcz_arch_lookup(card->capability, "").name;
    return g_strjoin(" ", BRANDS, name, card->note, card->chip, gcz_card_kind_name(card->kind),
                     type != NULL ? type : "", architecture, NULL);
}

/* Whether `wanted` says nothing false of the GPU, and all that sets its name apart. */
static gboolean is_meant(GStrv wanted, const char *name, const GczCard *card, double memory)
{
    g_autofree char *description = describe(name, card);
    if (!has_all(description, memory, wanted, FALSE))
        return FALSE;
    g_auto(GStrv) words = split_words(name);
    for (GStrv word = words; *word != NULL; word++) {
        if (!g_strv_contains((const char *const *)wanted, *word) && !is_among(*word, DETAILS) &&
            isnan(size_of(*word)))
            return FALSE;
    }
    return words[0] != NULL;
}

static gpointer no_such_model(GError **error, GczErrorCode code, const char *words)
{
    gcz_fail_with(error, code,
                  _("The catalogue has no model “%s”. “gcudaz-cli models” lists them."), words);
    return NULL;
}

GPtrArray *gcz_cards_search(const char *words, GError **error)
{
    g_auto(GStrv) wanted = split_words(words);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (int by_beginning = FALSE; by_beginning <= TRUE && found->len == 0; by_beginning++) {
        for (const GczCard *card = gcz_cards; card < gcz_cards + gcz_n_cards; card++) {
            g_autofree char *description = wanted[0] != NULL ? describe(card->name, card) : NULL;
            if (description == NULL || has_all(description, card->memory, wanted, by_beginning))
                g_ptr_array_add(found, (gpointer)card);
        }
    }
    return found->len > 0 ? g_steal_pointer(&found) : no_such_model(error, GCZ_ERROR_FAILED, words);
}

/* With what tells it from the other variants of its name. */
static char *full_name(const GczCard *card)
{
    GczModel model = gcz_model_named(card->name);
    gboolean by_kind = FALSE;
    gboolean by_size = FALSE;
    gboolean by_type = FALSE;
    gboolean by_count = FALSE;
    for (const GczCard *other = model.variants; other < model.variants + model.n_variants;
         other++) {
        if (other == card || strcmp(other->note, card->note) != 0)
            continue;
        if ((other->kind == GCZ_CARD_LAPTOP) != (card->kind == GCZ_CARD_LAPTOP))
            by_kind = card->kind == GCZ_CARD_LAPTOP;
        else if (islessgreater(other->memory, card->memory))
            by_size = TRUE;
        else if (other->memory_type != card->memory_type)
            by_type = TRUE;
        else if (islessgreater(other->multiprocessors, card->multiprocessors))
            by_count = TRUE;
    }
    g_autofree char *title = gcz_card_title(card);
    GString *name = g_string_new(title);
    if (by_kind)
        g_string_append(name, " Laptop");
    if (by_size)
        g_string_append_printf(name, " %.0fGB", card->memory / GCZ_GIB);
    if (by_type && gcz_memory_type_name(card->memory_type) != NULL)
        gcz_text_append_item(name, " ", gcz_memory_type_name(card->memory_type));
    if (by_count)
        g_string_append_printf(name, " %.0f SMs", card->multiprocessors);
    return g_string_free(name, FALSE);
}

static gpointer list_candidates(const GPtrArray *cards, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    /* Drivers have given some cards two names, which differ only in a size. */
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cards->len && g_hash_table_size(listed) <= MOST_CANDIDATES; i++) {
        char *name = full_name(cards->pdata[i]);
        if (g_hash_table_add(listed, name))
            gcz_text_append_item(list, "; ",
                                 g_hash_table_size(listed) <= MOST_CANDIDATES ? name : "…");
    }
    gcz_fail_with(error, GCZ_ERROR_USAGE, _("Name one of these models: %s."), list->str);
    return NULL;
}

const GczCard *gcz_cards_choose(const char *words, GError **error)
{
    g_auto(GStrv) wanted = split_words(words);
    g_autoptr(GPtrArray) meant = g_ptr_array_new();
    for (const GczCard *card = gcz_cards; card < gcz_cards + gcz_n_cards; card++) {
        g_autofree char *name = full_name(card);
        if (g_ascii_strcasecmp(name, words) == 0)
            return card;
        if (is_meant(wanted, card->name, card, card->memory))
            g_ptr_array_add(meant, (gpointer)card);
    }
    /* The driver's own name of a model settles it, unless as little is known as of a bare H100. */
    GczModel named = gcz_model_named(words);
    if (named.n_variants == 1 && !isnan(named.variants->bandwidth.least) &&
        g_ptr_array_find(meant, named.variants, NULL))
        return named.variants;
    if (meant->len > 0)
        return meant->len == 1 ? meant->pdata[0] : list_candidates(meant, error);
    g_autoptr(GPtrArray) similar = wanted[0] != NULL ? gcz_cards_search(words, NULL) : NULL;
    return similar != NULL ? list_candidates(similar, error)
                           : no_such_model(error, GCZ_ERROR_USAGE, words);
}

gboolean gcz_expectation_parse(GczExpectation *expectation, const char *text, GError **error)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^\\s*([-+]?\\d+)\\s*(?:[xX*]|×)\\s*", text, G_REGEX_RAW, 0);
    gboolean is_counted = g_strv_length(parts) > 1;
    gint64 count = is_counted ? g_ascii_strtoll(parts[1], NULL, 10) : 1;
    const char *rest = !is_counted ? text : parts[2] != NULL ? parts[2] : "";
    g_auto(GStrv) words = split_words(rest);
    if (count < 1 || count > MOST_GPUS || words[0] == NULL)
        return gcz_fail_with(error, GCZ_ERROR_USAGE,
                             _("“%s” is not a model, or a count and a model, such as 8xH100."),
                             text);
    *expectation = (GczExpectation){(guint)count, text + strlen(text) - strlen(rest)};
    return TRUE;
}

/* NULL if the GPU is as good as its name; otherwise what it is, with %s for the name. */
static const char *find_flaw(const GczIdentity *identity, const char *name)
{
    if (gcz_model_named(name).partition != GCZ_PARTITION_NONE)
        return NULL;
    if (identity->partition == GCZ_PARTITION_MIG)
        return _("%s (a MIG slice)");
    if (identity->partition == GCZ_PARTITION_VGPU)
        return _("%s (a virtual GPU)");
    gboolean lacks = (identity->differences & GCZ_DIFFERS_FALLS_SHORT) ||
                     (identity->card == NULL && gcz_model_named(name).variants != NULL);
    return lacks ? _("%s (with less than that model has)") : NULL;
}

/* "7 × A, 1 × B", from the sorted labels of the GPUs. */
static char *tally(const GPtrArray *labels)
{
    GString *list = g_string_new(NULL);
    for (guint first = 0, end = 1; first < labels->len; end++) {
        if (end < labels->len && strcmp(labels->pdata[first], labels->pdata[end]) == 0)
            continue;
        g_autofree char *item =
            g_strdup_printf("%u × %s", end - first, (char *)labels->pdata[first]);
        gcz_text_append_item(list, ", ", item);
        first = end;
    }
    return g_string_free(list, FALSE);
}

static int by_text(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

gboolean gcz_expectation_check(const GczExpectation *expectation, const GczReport *report,
                               GError **error)
{
    g_auto(GStrv) wanted = split_words(expectation->model);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    guint count = 0;
    for (guint i = 0; i < report->devices->len; i++) {
        const GczDevice *device = gcz_report_device(report, i);
        GczIdentity identity = gcz_identify(device->values);
        g_autofree char *name = gcz_device_name(device);
        const char *flaw = find_flaw(&identity, name);
        count += flaw == NULL && is_meant(wanted, name, identity.card,
                                          gcz_values_number(device->values, GCZ_ID(memory, total)));
        g_ptr_array_add(labels, g_strdup_printf(flaw != NULL ? flaw : "%s", name));
    }
    if (count >= expectation->count)
        return TRUE;
    g_ptr_array_sort(labels, by_text);
    g_autofree char *found = tally(labels);
    return gcz_fail_with(error, GCZ_ERROR_FAILED, _("Expected %u × %s, but found %s."),
                         expectation->count, expectation->model, labels->len > 0 ? found : "0");
}
