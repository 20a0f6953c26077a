/* Values as CUDA-Z and we write them in text. */
#include "read/text.h"

#include "model/error.h"
#include "model/json-keys.h"
#include "read/readers.h"

#include <glib/gi18n.h>
#include <math.h>

#define LONGEST_WORD 64
#define LONGEST_BRACKET 256
#define LONGEST_TEXT 1000

static void skip_space(GczSpan *span)
{
    while (span->at < span->end && g_ascii_isspace(*span->at))
        span->at++;
}

/* The next word, without the punctuation that a sentence around the report may have put after it.
 */
static char *take_word(GczSpan *span)
{
    skip_space(span);
    const char *start = span->at;
    while (span->at < span->end && !g_ascii_isspace(*span->at) && span->at - start < LONGEST_WORD)
        span->at++;
    char *word = g_strndup(start, (gsize)(span->at - start));
    for (gsize length = strlen(word); length > 1;) {
        gsize mark =
            g_str_has_suffix(word, "”") ? strlen("”") : strchr(".,;\"", word[length - 1]) != NULL;
        if (mark == 0)
            break;
        length -= mark;
        word[length] = '\0';
    }
    return word;
}

static gboolean take(GczSpan *span, const char *wanted)
{
    GczSpan rest = *span;
    g_autofree char *word = take_word(&rest);
    if (!g_str_equal(word, wanted))
        return FALSE;
    *span = rest;
    return TRUE;
}

static double number_in(const char *word, const char *suffix)
{
    char *rest = NULL;
    double number = g_ascii_strtod(word, &rest);
    gboolean decimal = g_ascii_isdigit(*word) && strpbrk(word, "xX") == NULL;
    return decimal && isfinite(number) && g_str_equal(rest, suffix) ? number : NAN;
}

static double take_number(GczSpan *span)
{
    g_autofree char *word = take_word(span);
    return number_in(word, "");
}

static double take_quantity(GczSpan *span, GczUnit unit)
{
    double number = take_number(span);
    if (unit == GCZ_UNIT_NONE)
        return number;
    g_autofree char *symbol = take_word(span);
    number *= gcz_cudaz_scale(symbol, unit);
    if (!isfinite(number))
        return NAN;
    return unit == GCZ_UNIT_BYTES || unit == GCZ_UNIT_HERTZ ? round(number) : number;
}

/* Runs to the end of the line, and on over lines that mail has wrapped. */
static char *take_text(GczSpan *span)
{
    GString *text = g_string_new(NULL);
    skip_space(span);
    while (span->at < span->end && text->len < LONGEST_TEXT) {
        const char *newline = memchr(span->at, '\n', (gsize)(span->end - span->at));
        const char *line_end = newline != NULL ? newline : span->end;
        g_autofree char *line =
            g_strstrip(g_strndup(span->at, MIN((gsize)(line_end - span->at), LONGEST_TEXT)));
        if (text->len > 0 &&
            (span->is_last || !g_ascii_isalnum(*line) || strchr(line, ':') != NULL))
            break;
        g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", line);
        span->at = newline != NULL ? newline + 1 : span->end;
    }
    return g_string_free(text, FALSE);
}

/* What stands in brackets next, or NULL. */
static char *take_bracketed(GczSpan *span)
{
    GczSpan rest = *span;
    skip_space(&rest);
    gsize room = MIN((gsize)(rest.end - rest.at), LONGEST_BRACKET);
    const char *close = room > 0 && *rest.at == '(' ? memchr(rest.at, ')', room) : NULL;
    if (close == NULL)
        return NULL;
    span->at = close + 1;
    return g_strdelimit(g_strndup(rest.at + 1, (gsize)(close - rest.at - 1)), "\n\t", ' ');
}

static GczValue *take_missing(const GczRow *row, GczSpan *span)
{
    GczSpan rest = *span;
    /* Blogs turn two hyphens into a dash. */
    if (take(span, "--") || take(span, "–") || take(span, "—"))
        return gcz_value_new(row->id, row->unit, GCZ_STATE_NOT_RUN, NULL);
    if (take(span, "Unknown"))
        return gcz_value_new(row->id, row->unit, GCZ_STATE_UNAVAILABLE, NULL);
    if (!take(&rest, "Not") || !take(&rest, "Supported"))
        return NULL;
    *span = rest;
    return gcz_value_new(row->id, row->unit, GCZ_STATE_UNSUPPORTED, NULL);
}

static GczValue *number_or_null(const GczRow *row, double number)
{
    return isnan(number) ? NULL : gcz_value_new_number(row, number);
}

/* Takes `text`. NULL unless it matches `pattern`. */
static GczValue *text_like(const GczRow *row, char *text, const char *pattern)
{
    g_autofree char *owned = text;
    return g_regex_match_simple(pattern, owned, G_REGEX_RAW, 0) ? gcz_value_new_text(row, owned)
                                                                : NULL;
}

static GczValue *take_flag(const GczRow *row, GczSpan *span)
{
    gboolean yes = take(span, "Yes");
    return yes || take(span, "No") ? gcz_value_new_boolean(row, yes) : NULL;
}

/* `count` may be 0 for any number of them. */
static GczValue *take_sizes(const GczRow *row, GczSpan *span, guint count)
{
    g_autoptr(GczValue) value = gcz_value_new_number(row, NAN);
    value->kind = GCZ_KIND_SIZES;
    do {
        value->sizes[value->n_sizes] = take_number(span);
        if (isnan(value->sizes[value->n_sizes++]))
            return NULL;
    } while (value->n_sizes < GCZ_MAX_SIZES && (take(span, "x") || take(span, "×")));
    return count == 0 || value->n_sizes == count ? g_steal_pointer(&value) : NULL;
}

/* Whether more words of the same value follow, as opposed to a row that we do not know. */
static gboolean goes_on(GczSpan rest)
{
    gsize length = MIN((gsize)(rest.end - rest.at), LONGEST_TEXT);
    g_autofree char *words = g_strndup(rest.at, length);
    return !rest.is_last &&
           g_regex_match_simple("^[ \t]++\\w[^:\n]*+(?:\n|$)", words, G_REGEX_RAW, 0);
}

/* Without a unit, a number is a count: "9.0" is the name of a version. */
static GczValue *take_any(const GczRow *row, GczSpan *span)
{
    GczSpan rest = *span;
    g_autoptr(GczValue) value = take_flag(row, &rest);
    if (value == NULL)
        value = take_sizes(row, &rest, 0);
    g_autofree char *taken = g_strndup(span->at, (gsize)(rest.at - span->at));
    if (value == NULL || goes_on(rest) ||
        g_regex_match_simple("\\d\\.\\d++$", taken, G_REGEX_RAW, 0))
        return text_like(row, take_text(span), ".");
    *span = rest;
    return value->n_sizes == 1 ? gcz_value_new_number(row, value->sizes[0])
                               : g_steal_pointer(&value);
}

static GczValue *take_pci_address(const GczRow *row, GczSpan *span)
{
    g_autofree char *word = take_word(span);
    if (!g_regex_match_simple("^\\d{1,6}:\\d{1,3}:\\d{1,3}$", word, G_REGEX_RAW, 0))
        return NULL;
    g_auto(GStrv) parts = g_strsplit(word, ":", 3);
    g_autofree char *address = g_strdup_printf(
        "%04x:%02x:%02x.0", (guint)g_ascii_strtoull(parts[0], NULL, 10),
        (guint)g_ascii_strtoull(parts[1], NULL, 10), (guint)g_ascii_strtoull(parts[2], NULL, 10));
    return gcz_value_new_text(row, address);
}

/* Before 0.11 the count is missing, and the words give it up to two. */
static GczValue *take_engines(const GczRow *row, GczSpan *span)
{
    GczSpan rest = *span;
    double count = take_number(&rest);
    if (!isnan(count))
        *span = rest;
    double implied = NAN;
    if (take(span, "No"))
        implied = 0;
    else if (take(span, "Yes"))
        implied = take(span, "Bidirectional") ? 2 : (take(span, "Unidirectional") ? 1 : NAN);
    return number_or_null(row, isnan(count) || isnan(implied) ? implied : count);
}

static GczValue *take_program(const GczRow *row, GczSpan *span)
{
    g_autofree char *line = take_text(span);
    g_auto(GStrv) parts = g_regex_split_simple(" (?:Built |http|<)", line, G_REGEX_RAW, 0);
    if (parts[0] == NULL)
        return NULL;
    if (!g_str_has_prefix(line, "gcudaz"))
        return text_like(
            row, g_strconcat(g_ascii_isdigit(*line) ? GCZ_CUDAZ " " : "", parts[0], NULL), ".");
    if (g_str_has_suffix(parts[0], " 64 bit"))
        parts[0][strlen(parts[0]) - strlen(" 64 bit")] = '\0';
    return gcz_value_new_text(row, parts[0]);
}

static GczValue *take_count_of_processors(const GczRow *row, GczSpan *span)
{
    g_autofree char *word = take_word(span);
    /* For an architecture that it does not know, 0.11 writes the character with that number. */
    if (!g_ascii_isdigit(*word) && strlen(word) <= strlen("\ufffd") && !span->is_last)
        return gcz_value_new(row->id, row->unit, GCZ_STATE_UNAVAILABLE,
                             N_("This version of CUDA-Z is known to get this value wrong."));
    return number_or_null(row, number_in(word, ""));
}

static GczValue *take_measure(const GczRow *row, GczSpan *span)
{
    GczSpan rest = *span;
    double quantity = take_quantity(&rest, row->unit);
    /* 0.5 gave this one size without its unit. */
    if (isnan(quantity) && !span->is_last &&
        g_str_equal(row->id, GCZ_ID(memory, texture_alignment))) {
        quantity = take_number(span);
        skip_space(span);
        return span->at == span->end ? number_or_null(row, quantity) : NULL;
    }
    *span = rest;
    return number_or_null(row, quantity);
}

static GczValue *take_value(const GczCudazLine *line, const GczRow *row, GczSpan *span)
{
    switch (line->style) {
    case GCZ_CUDAZ_TEXT:
        return text_like(row, take_text(span), ".");
    case GCZ_CUDAZ_FLAG:
        return take_flag(row, span);
    case GCZ_CUDAZ_SIZES_1:
    case GCZ_CUDAZ_SIZES_2:
    case GCZ_CUDAZ_SIZES_3:
        return take_sizes(row, span, line->style - GCZ_CUDAZ_SIZES_1 + 1);
    case GCZ_CUDAZ_ANY:
        return take_any(row, span);
    case GCZ_CUDAZ_PROGRAM:
        return take_program(row, span);
    case GCZ_CUDAZ_DRIVER_DLL:
    case GCZ_CUDAZ_CAPABILITY:
        return text_like(row, take_word(span), "^\\d{1,4}\\.\\d{1,3}$");
    case GCZ_CUDAZ_PCI:
        return take_pci_address(row, span);
    case GCZ_CUDAZ_PROCESSORS:
        return take_count_of_processors(row, span);
    case GCZ_CUDAZ_ENGINES:
        return take_engines(row, span);
    case GCZ_CUDAZ_CACHE:
        return take(span, "No") ? gcz_value_new_number(row, 0) : take_measure(row, span);
    default:
        return take_measure(row, span);
    }
}

static void read_bracketed(const GczCudazLine *line, GczSpan *span, GczValues *values)
{
    g_autofree char *inside = take_bracketed(span);
    if (inside == NULL || line->bracketed == NULL)
        return;
    const GczRow *row = gcz_row_find(line->bracketed);
    GczValue *value = line->style == GCZ_CUDAZ_PROCESSORS
                          ? number_or_null(row, number_in(inside, " Cores"))
                          : gcz_value_new_text(row, inside);
    if (value != NULL)
        gcz_values_set(values, value);
}

/* A unit or a known word shows that a value is whole. Without one, only what follows it can. */
static gboolean may_be_cut(const GczCudazLine *line, const GczValue *value, GczSpan rest)
{
    gboolean proves_itself = value->state != GCZ_STATE_OK || value->kind == GCZ_KIND_BOOLEAN ||
                             value->unit != GCZ_UNIT_NONE || line->style == GCZ_CUDAZ_ENGINES;
    skip_space(&rest);
    gboolean open_bracket = rest.at < rest.end && *rest.at == '(' && line->bracketed != NULL;
    gboolean ends_line =
        value->kind == GCZ_KIND_SIZES && line->style != GCZ_CUDAZ_ANY && rest.end[-1] == '\n';
    return rest.is_last && (open_bracket || (rest.at == rest.end && !proves_itself && !ends_line));
}

gboolean gcz_read_text_value(const GczCudazLine *line, GczSpan *span, GczValues *values,
                             GError **error)
{
    GczRow row = *gcz_row_find(line->id);
    row.id = line->id;
    GczSpan whole = *span;
    g_autoptr(GczValue) value = take_missing(&row, span);
    if (value == NULL)
        value = take_value(line, &row, span);
    if (value != NULL)
        read_bracketed(line, span, values);
    if (value != NULL && !may_be_cut(line, value, *span)) {
        gcz_values_set(values, g_steal_pointer(&value));
        return TRUE;
    }

    g_autofree char *found = take_text(&whole);
    skip_space(&whole);
    return gcz_refuse_value(line->label, found, whole.is_last && whole.at == whole.end, error);
}

gboolean gcz_refuse_value(const char *label, const char *found, gboolean is_cut, GError **error)
{
    return gcz_bad_report(error,
                          is_cut ? _("It is cut short in the value of “%s”: “%.60s”.")
                                 : _("The value of “%s” cannot be read: “%.60s”."),
                          label, found);
}

void gcz_read_text_share(GczSpan *span, GczValue *value)
{
    g_free(take_word(span));
    if (take(span, "of"))
        value->peak = take_quantity(span, value->unit);
    if (take(span, "at"))
        value->clock_hz = take_quantity(span, GCZ_UNIT_HERTZ);
    value->marks |= take(span, "sustained") ? GCZ_MARK_SUSTAINED : 0;
    value->marks |= take(span, "disturbed") ? GCZ_MARK_DISTURBED : 0;
}

void gcz_read_text_note(GczSpan *span, GczValue *value)
{
    g_autofree char *inside = take_bracketed(span);
    g_auto(GStrv) words = g_strsplit_set(inside != NULL ? inside : "", ", ", -1);
    GczState state = gcz_state_named(words[0]);
    if (state == GCZ_N_STATES)
        return;
    if (value->state != GCZ_STATE_OK && state != GCZ_STATE_OK)
        value->state = state;
    for (char **word = words + 1; *word != NULL; word++) {
        value->tags |= gcz_tag_named(*word);
        for (const GczJsonKey *mark = gcz_json_marks; mark->key != NULL; mark++)
            value->marks |= g_str_equal(mark->key, *word) ? mark->offset : 0;
    }
    if (!take(span, "-") && !take(span, "–") && !take(span, "—"))
        return;
    g_autofree char *reason = take_text(span);
    g_free(value->reason);
    value->reason = g_utf8_make_valid(reason, -1);
}
