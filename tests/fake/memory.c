/* Device and pinned memory. A region holds a few fills that do not overlap, under single words. */
#include "state.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    gsize start, end;
    gboolean is_pattern;
    GczFill pattern;  /* whose first word is at `start` */
    const char *host; /* or it mirrors this host memory */
} Fill;

typedef struct {
    CUdeviceptr base; /* for pinned memory, the host's address too */
    gsize bytes;
    CUcontext owner;
    gboolean pinned;
    GArray *fills;
    GHashTable *words; /* offset to word */
} Region;

static GList *regions;
static guint64 pinned_bytes;

static Region *find_region(CUdeviceptr address)
{
    for (GList *link = regions; link != NULL; link = link->next) {
        Region *region = link->data;
        if (address >= region->base && address < region->base + region->bytes)
            return region;
    }
    return NULL;
}

static Region *region_holding(CUdeviceptr address, gsize bytes)
{
    Region *region = find_region(address);
    if (region == NULL || address + bytes > region->base + region->bytes)
        g_error("%zu bytes at 0x%llx lie outside every allocation", bytes, address);
    return region;
}

gsize fake_free_bytes(int gpu)
{
    gsize bytes = (gsize)fake_number(gpu, "free_mib") << 20;
    for (GList *link = regions; link != NULL; link = link->next) {
        const Region *region = link->data;
        bytes -= !region->pinned && region->owner->gpu == gpu ? MIN(bytes, region->bytes) : 0;
    }
    return bytes;
}

double fake_memory_rate(int gpu, CUdeviceptr address, gsize bytes)
{
    double rate = 1e9 * fake_number(gpu, "memory_gbs");
    double resident = fake_number(gpu, "resident_mib") * (1 << 20);
    if (isnan(resident))
        return rate;
    const Region *holder = region_holding(address, 1);
    double end = (double)(address - holder->base + bytes);
    for (GList *link = regions; link->data != holder; link = link->next) {
        const Region *region = link->data;
        end += !region->pinned && region->owner->gpu == gpu ? (double)region->bytes : 0;
    }
    double away = CLAMP((end - resident) / (double)bytes, 0, 1);
    return 1 / (away / (1e9 * fake_number(gpu, "link_gbs")) + (1 - away) / rate);
}

CUresult fake_allocate(CUcontext owner, gsize bytes, gboolean pinned, CUdeviceptr *address)
{
    /* Above anything that calloc gives out, and never used twice. */
    static CUdeviceptr next = 1ULL << 56;
    if (bytes == 0)
        return CUDA_ERROR_INVALID_VALUE;
    if (!pinned && bytes > fake_free_bytes(owner->gpu))
        return CUDA_ERROR_OUT_OF_MEMORY;
    if (pinned) {
        *address = (CUdeviceptr)calloc(1, bytes);
        pinned_bytes += bytes;
    } else {
        *address = next;
        next += (bytes + 8191) / 4096 * 4096;
        fake_stats.device_bytes += bytes;
    }
    fake_stats.most_device_bytes = MAX(fake_stats.most_device_bytes, fake_stats.device_bytes);
    fake_stats.most_pinned_bytes = MAX(fake_stats.most_pinned_bytes, pinned_bytes);
    Region *region = g_new(Region, 1);
    *region = (Region){*address,
                       bytes,
                       owner,
                       pinned,
                       g_array_new(FALSE, FALSE, sizeof(Fill)),
                       g_hash_table_new(NULL, NULL)};
    regions = g_list_append(regions, region);
    return CUDA_SUCCESS;
}

CUresult fake_free(CUdeviceptr address)
{
    Region *region = region_holding(address, 1);
    g_assert_cmpuint(region->base, ==, address);
    if (region->pinned)
        free(GSIZE_TO_POINTER(address));
    *(region->pinned ? &pinned_bytes : &fake_stats.device_bytes) -= region->bytes;
    regions = g_list_remove(regions, region);
    g_array_unref(region->fills);
    g_hash_table_unref(region->words);
    g_free(region);
    return CUDA_SUCCESS;
}

void fake_free_all(CUcontext owner)
{
    for (GList *link = regions; link != NULL;) {
        const Region *region = link->data;
        link = link->next;
        if (region->owner == owner)
            fake_free(region->base);
    }
}

static const Fill *fill_at(const Region *region, gsize offset)
{
    for (guint i = region->fills->len; i-- > 0;) {
        const Fill *fill = &g_array_index(region->fills, Fill, i);
        if (fill->start <= offset && offset < fill->end)
            return fill;
    }
    return NULL;
}

static guint32 word_of(const Fill *fill, gsize offset)
{
    guint32 word = 0;
    if (fill != NULL && fill->is_pattern)
        word = gcz_fill_word(&fill->pattern, (guint32)((offset - fill->start) / 4));
    else if (fill != NULL && fill->host != NULL)
        memcpy(&word, fill->host + (offset - fill->start), sizeof word);
    return word;
}

guint32 fake_read_word(CUdeviceptr address)
{
    const Region *region = region_holding(address, 4);
    gsize offset = address - region->base;
    gpointer word = NULL;
    if (g_hash_table_lookup_extended(region->words, GSIZE_TO_POINTER(offset), NULL, &word))
        return GPOINTER_TO_UINT(word);
    return word_of(fill_at(region, offset), offset);
}

void fake_write_word(CUdeviceptr address, guint32 word)
{
    Region *region = region_holding(address, 4);
    g_hash_table_insert(region->words, GSIZE_TO_POINTER(address - region->base),
                        GUINT_TO_POINTER(word));
}

static gboolean lies_under(gpointer offset, gpointer word, gpointer fill)
{
    return GPOINTER_TO_SIZE(offset) >= ((Fill *)fill)->start &&
           GPOINTER_TO_SIZE(offset) < ((Fill *)fill)->end;
}

/* The part of `fill` from `start` on. */
static Fill rest_of(Fill fill, gsize start)
{
    fill.pattern.first += (guint32)((start - fill.start) / 4) * fill.pattern.spacing;
    fill.host = fill.host != NULL ? fill.host + (start - fill.start) : NULL;
    fill.start = start;
    return fill;
}

static void add_fill(CUdeviceptr address, gsize bytes, Fill fill)
{
    Region *region = region_holding(address, bytes);
    fill.start = address - region->base;
    fill.end = fill.start + bytes;
    g_hash_table_foreach_remove(region->words, lies_under, &fill);
    for (guint i = region->fills->len; i-- > 0;) {
        Fill old = g_array_index(region->fills, Fill, i);
        if (old.end <= fill.start || old.start >= fill.end)
            continue;
        g_array_remove_index_fast(region->fills, i);
        Fill after = rest_of(old, fill.end);
        if (after.start < after.end)
            g_array_append_val(region->fills, after);
        old.end = fill.start;
        if (old.start < old.end)
            g_array_append_val(region->fills, old);
    }
    g_array_append_val(region->fills, fill);
}

void fake_fill_with(CUdeviceptr address, gsize bytes, GczFill pattern)
{
    add_fill(address, bytes, (Fill){.is_pattern = TRUE, .pattern = pattern});
}

void fake_fill(CUdeviceptr address, gsize bytes, guint32 seed, guint32 spacing)
{
    if (bytes == sizeof seed)
        fake_write_word(address, seed);
    else
        fake_fill_with(address, bytes, (GczFill){seed, spacing});
}

static GArray *words_in(CUdeviceptr address, gsize bytes)
{
    const Region *region = region_holding(address, bytes);
    GArray *words = g_array_new(FALSE, FALSE, sizeof(FakeWord));
    GHashTableIter iterator;
    gpointer offset = NULL;
    gpointer value = NULL;
    g_hash_table_iter_init(&iterator, region->words);
    while (g_hash_table_iter_next(&iterator, &offset, &value)) {
        FakeWord word = {GPOINTER_TO_SIZE(offset) - (address - region->base),
                         GPOINTER_TO_UINT(value)};
        if (word.offset < bytes)
            g_array_append_val(words, word);
    }
    return words;
}

/* The pattern that the range holds, as a fill that starts with it; otherwise a fill of nothing. */
static Fill pattern_in(CUdeviceptr address, gsize bytes)
{
    const Region *region = region_holding(address, bytes);
    gsize start = address - region->base;
    const Fill *fill = fill_at(region, start);
    if (fill == NULL || !fill->is_pattern)
        return (Fill){0};
    Fill whole = rest_of(*fill, start);
    while (fill->end < start + bytes) {
        Fill wanted = rest_of(whole, fill->end);
        fill = fill_at(region, fill->end);
        if (fill == NULL || !fill->is_pattern ||
            memcmp(&fill->pattern, &wanted.pattern, sizeof wanted.pattern) != 0)
            return (Fill){0};
    }
    return whole;
}

GArray *fake_differences(CUdeviceptr address, gsize bytes, GczFill pattern)
{
    Fill fill = pattern_in(address, bytes);
    if (!fill.is_pattern || memcmp(&fill.pattern, &pattern, sizeof pattern) != 0)
        return NULL;
    GArray *words = words_in(address, bytes);
    for (guint i = words->len; i-- > 0;) {
        FakeWord *word = &g_array_index(words, FakeWord, i);
        word->word ^= gcz_fill_word(&pattern, (guint32)(word->offset / 4));
        if (word->word == 0)
            g_array_remove_index_fast(words, i);
    }
    return words;
}

void fake_copy(CUdeviceptr to, CUdeviceptr from, gsize bytes)
{
    g_autoptr(GArray) words = words_in(from, bytes);
    add_fill(to, bytes, pattern_in(from, bytes));
    for (guint i = 0; i < words->len; i++)
        fake_write_word(to + g_array_index(words, FakeWord, i).offset,
                        g_array_index(words, FakeWord, i).word);
}

void fake_copy_to_device(CUdeviceptr to, const void *from, gsize bytes)
{
    Region *pinned = find_region((CUdeviceptr)from);
    /* A pattern that a copy left in pinned memory makes one trip back. */
    if (pinned != NULL && pattern_in((CUdeviceptr)from, bytes).pattern.spacing != 0) {
        fake_copy(to, (CUdeviceptr)from, bytes);
        g_array_set_size(pinned->fills, 0);
    } else {
        add_fill(to, bytes, (Fill){.host = from});
    }
}

void fake_copy_to_host(void *to, CUdeviceptr from, gsize bytes)
{
    g_autoptr(GArray) words = words_in(from, bytes);
    for (guint i = 0; i < words->len; i++)
        memcpy((char *)to + g_array_index(words, FakeWord, i).offset,
               &g_array_index(words, FakeWord, i).word, 4);
    /* Only a whole pattern travels; with words on top of it, the host will look at those. */
    if (find_region((CUdeviceptr)to) != NULL)
        add_fill((CUdeviceptr)to, bytes, words->len == 0 ? pattern_in(from, bytes) : (Fill){0});
}

gboolean fake_is_pinned(const void *host)
{
    return find_region((CUdeviceptr)host) != NULL;
}
