/* Finds reports in CUDA-Z's layout by their labels alone, so that it does not matter what became of
 * the line breaks, the indentation or, in tables copied from a browser, the colons. */
#include "read/text.h"

#include "model/outline.h"
#include "platform/locale.h"
#include "read/legacy.h"
#include "read/limits.h"
#include "read/readers.h"

#include <glib/gi18n.h>

#define MAX_PEERS 32
/* More text than this between two rows is somebody's comment after the end of a report. */
#define LONGEST_GAP 160

/* Where the reader is. The first five are in the order of a report. */
typedef enum {
    OUTSIDE,
    HEADER,
    CORE,
    MEMORY,
    PERFORMANCE,
    PROSE, /* a section of ours without rows */
    INDEX,
    SHARES,
    NOTES,
    FURTHER, /* plus a GczGroup */
    N_SECTIONS = FURTHER + GCZ_N_GROUPS,
} Section;

typedef struct {
    GczCudazLine line; /* without an id for a heading */
    int section;       /* that a row is in, or that a heading opens */
} Label;

static struct {
    GArray *headings;
    GArray *rows[N_SECTIONS]; /* CUDA-Z's three sections share those of CORE */
} labels;

static void add_label(GArray *list, GczCudazLine line, int section)
{
    line.label = g_intern_string(line.label);
    line.id = g_intern_string(line.id);
    Label label = {line, section};
    g_array_append_val(list, label);
}

static void add_cudaz_labels(void)
{
    int section = HEADER;
    for (const GczCudazLine *line = gcz_cudaz_layout; line->label != NULL; line++) {
        section += line->style == GCZ_CUDAZ_HEADING;
        GArray *list = line->id == NULL ? labels.headings : labels.rows[MIN(section, CORE)];
        GczCudazLine old = *line;
        old.label = line->misspelt;
        add_label(list, *line, section);
        if (old.label != NULL)
            add_label(list, old, section);
    }
}

static void add_our_row(const GczRow *row, const char *id, const char *label)
{
    GczCudazLine line = {label, id, row->unit == GCZ_UNIT_NONE ? GCZ_CUDAZ_ANY : GCZ_CUDAZ_NUMBER};
    if (!gcz_cudaz_has_row(id))
        add_label(labels.rows[FURTHER + row->group], line, FURTHER + (int)row->group);
    if (row->unit >= GCZ_UNIT_BYTE_RATE && row->unit <= GCZ_UNIT_OP_RATE)
        add_label(labels.rows[SHARES], line, SHARES);
    add_label(labels.rows[NOTES], (GczCudazLine){id, id}, NOTES);
}

static gpointer collect_labels(gpointer unused)
{
    labels.headings = g_array_new(FALSE, FALSE, sizeof(Label));
    for (int section = 0; section < N_SECTIONS; section++)
        labels.rows[section] = g_array_new(FALSE, FALSE, sizeof(Label));
    add_cudaz_labels();
    const Label fixed[] = {
        {{GCZ_CUDAZ_TITLE}, HEADER},  {{GCZ_CUDAZ_FOOTER ":"}, OUTSIDE},
        {{GCZ_TEXT_CURVES}, PROSE},   {{GCZ_TEXT_INDEX ":"}, INDEX},
        {{GCZ_TEXT_FINDINGS}, PROSE}, {{GCZ_TEXT_VERDICT}, PROSE},
        {{GCZ_TEXT_SHARES}, SHARES},  {{GCZ_TEXT_NOTES}, NOTES},
    };
    g_array_append_vals(labels.headings, fixed, G_N_ELEMENTS(fixed));
    for (GczGroup group = 0; group < GCZ_N_GROUPS; group++) {
        g_autofree char *heading = gcz_text_heading(group);
        add_label(labels.headings, (GczCudazLine){heading}, FURTHER + (int)group);
    }
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++)
        add_our_row(row, row->id, row->label);
    g_auto(GczEnglish) english = gcz_english_begin();
    for (int peer = 0; peer < MAX_PEERS; peer++) {
        g_autofree char *id = g_strdup_printf("%s%d", gcz_peer_row.id, peer);
        g_autofree char *label = gcz_row_label(id);
        add_our_row(&gcz_peer_row, id, label);
    }
    return NULL;
}

typedef struct {
    const char *text, *end;
    GPtrArray *reports;
    gboolean has_whole_report; /* somewhere in the text */
    GczReport *report;         /* the one being read, or NULL */
    GczValues *values;         /* of its system and its device alike */
    int index;                 /* of its GPU */
    GczVerdict verdict;
    gboolean has_ending; /* the part where our notes would be */
    gboolean has_our_sections;
    int section;
    gboolean colons; /* its rows have had them */
} Reader;

typedef struct {
    const Label *label; /* NULL at the end of the text */
    const char *start, *end;
} Match;

/* Where `label` ends if it stands at `at` as whole words, with any white space between them. */
static const char *match_words(const char *at, const char *label)
{
    for (; *label != '\0'; label++) {
        if (*label != ' ' ? *at != *label : !g_ascii_isspace(*at))
            return NULL;
        at += *label == ' ' ? strspn(at, " \t\n") : 1;
    }
    return g_ascii_isalnum(at[-1]) && (g_ascii_isalnum(*at) || *at == '_') ? NULL : at;
}

static gboolean is_in_cudaz_rows(int section)
{
    return section >= CORE && section <= PERFORMANCE;
}

static gboolean needs_colon(const Reader *reader)
{
    return is_in_cudaz_rows(reader->section)
               ? reader->colons
               : reader->section != NOTES && reader->section != OUTSIDE;
}

/* Keeps the longest; of two alike ("Clock Rate"), the first that is not behind the reader. */
static void match_any(const Reader *reader, const GArray *list, const char *at, Match *best)
{
    for (guint i = 0; i < list->len; i++) {
        const Label *label = &g_array_index(list, Label, i);
        const char *end = *at == *label->line.label ? match_words(at, label->line.label) : NULL;
        if (end == NULL)
            continue;
        const char *colon = end + strspn(end, " \t");
        if (label->line.id != NULL && *colon != ':' && needs_colon(reader))
            continue;
        end = label->line.id != NULL && *colon == ':' ? colon + 1 : end;
        if (best->label == NULL || end > best->end ||
            (end == best->end && best->label->section < reader->section))
            *best = (Match){label, at, end};
    }
}

/* A table copied without its heading begins with the first two of CUDA-Z's rows. */
static gboolean begins_table(const Reader *reader, const char *at)
{
    const Label *first = &g_array_index(labels.rows[CORE], Label, 0);
    return *at == *first[0].line.label && match_words(at, first[0].line.label) != NULL &&
           g_strstr_len(at, MIN(reader->end - at, LONGEST_GAP), first[1].line.label) != NULL;
}

static Match find_label(const Reader *reader, const char *from, const char *limit)
{
    gboolean is_cudaz = reader->section == OUTSIDE || is_in_cudaz_rows(reader->section);
    for (const char *at = from; at < limit; at++) {
        if (!g_ascii_isalnum(*at) || (at > reader->text && g_ascii_isalnum(at[-1])))
            continue;
        Match best = {NULL};
        match_any(reader, labels.headings, at, &best);
        match_any(reader, labels.rows[is_cudaz ? CORE : reader->section], at, &best);
        if (best.label != NULL)
            return best;
    }
    return (Match){NULL, limit, limit};
}

/* The label that comes soon after a row's, if the row's value can be read. */
static gboolean look_ahead(const Reader *reader, const Match *row, Match *next)
{
    Reader inside = *reader;
    inside.section = row->label->section;
    inside.colons = row->end[-1] == ':';
    *next = find_label(&inside, row->end, row->end + MIN(reader->end - row->end, LONGEST_GAP));
    g_autoptr(GczValues) values = gcz_values_new();
    GczSpan span = {row->end, next->start, FALSE};
    return gcz_read_text_value(&row->label->line, &span, values, NULL);
}

/* Rows without a heading are told from somebody's words by what follows: a later row or heading.
 * A rate may also stand alone. */
static gboolean begins_excerpt(const Reader *reader, const Match *first)
{
    Match second;
    Match third;
    gboolean is_words = first->label->line.style == GCZ_CUDAZ_TEXT && first->end[-1] != ':';
    if (is_words)
        return FALSE;
    /* A damaged rate among others is refused, not skipped. */
    if (!look_ahead(reader, first, &second))
        return first->label->section == PERFORMANCE && second.label != NULL &&
               second.label->line.id != NULL && look_ahead(reader, &second, &third);
    if (second.label == NULL)
        return first->label->section == PERFORMANCE && reader->reports->len == 0 &&
               !reader->has_whole_report;
    if (second.label->line.id == NULL)
        return second.label->section >= MAX(first->label->section, MEMORY) &&
               second.label->section <= PERFORMANCE;
    return first->label->section == PERFORMANCE ||
           (second.label != first->label && look_ahead(reader, &second, &third));
}

static Match next_label(const Reader *reader, const char *from)
{
    Match match = find_label(reader, from, reader->end);
    while (reader->section == OUTSIDE && match.label != NULL && match.label->line.id != NULL &&
           !begins_table(reader, match.start) && !begins_excerpt(reader, &match))
        match = find_label(reader, match.end, reader->end);
    return match;
}

static void finish_report(Reader *reader)
{
    g_autoptr(GczReport) report = g_steal_pointer(&reader->report);
    g_autoptr(GczValues) values = g_steal_pointer(&reader->values);
    reader->section = OUTSIDE;
    reader->colons = FALSE;
    if (report == NULL)
        return;
    GczDevice *device = gcz_report_add_device(report, reader->index);
    device->stored_verdict = reader->verdict;
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        gcz_values_set(gcz_row_is_system(gcz_row_find(value->id)) ? report->system : device->values,
                       gcz_value_ref(value));
    }
    /* A title alone may be somebody's words, or a page's <title>. */
    if (device->values->list->len == 0)
        return;
    gcz_text_review(report, reader->has_ending, reader->has_our_sections);
    g_ptr_array_add(reader->reports, g_steal_pointer(&report));
}

static void enter(Reader *reader, int section, gboolean afresh)
{
    if (afresh || reader->report == NULL) {
        finish_report(reader);
        reader->report = gcz_report_new();
        reader->values = gcz_values_new();
        reader->index = GCZ_NO_INDEX;
        reader->verdict = GCZ_VERDICT_NONE;
        reader->has_ending = reader->has_our_sections = FALSE;
    }
    reader->section = section;
}

/* As ctime() writes it: "Sat Mar  2 14:05:09 2013". */
static void read_date(GczReport *report, const char *text)
{
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*[A-Z][a-z]{2}\\s+([A-Z][a-z]{2})\\s+(\\d\\d?)"
                                               "\\s+(\\d\\d:\\d\\d:\\d\\d)\\s+([2-9]\\d{3})",
                                               text, G_REGEX_RAW, 0);
    const char *month = g_strv_length(parts) > 4 ? strstr(months, parts[1]) : NULL;
    if (month == NULL)
        return;
    g_autofree char *iso =
        g_strdup_printf("%s-%02d-%02dT%s", parts[4], (int)(month - months) / 3 + 1,
                        (int)g_ascii_strtoll(parts[2], NULL, 10), parts[3]);
    g_autoptr(GTimeZone) any = g_time_zone_new_utc();
    g_autoptr(GDateTime) valid = g_date_time_new_from_iso8601(iso, any);
    if (valid != NULL)
        report->generated = g_steal_pointer(&iso);
}

static void read_index_and_verdict(Reader *reader, const char *text)
{
    char *rest = NULL;
    guint64 index = g_ascii_strtoull(text, &rest, 10);
    reader->index = rest != text && index <= G_MAXINT ? (int)index : GCZ_NO_INDEX;
    reader->verdict = gcz_legacy_verdict(rest + strspn(rest, " \t\n"));
}

static void read_heading(Reader *reader, const Match *match)
{
    int section = match->label->section;
    gboolean may_repeat = match->label->line.style == GCZ_CUDAZ_SUBHEADING;
    if (section == OUTSIDE) {
        reader->has_ending = TRUE;
        if (reader->report != NULL)
            read_date(reader->report, match->end);
        finish_report(reader);
    } else if (section > PERFORMANCE) {
        reader->section = reader->report != NULL ? section : OUTSIDE;
        reader->has_ending |= section <= NOTES;
        reader->has_our_sections |= section != PROSE;
        if (section == INDEX)
            read_index_and_verdict(reader, match->end);
    } else if (reader->section <= PERFORMANCE || !may_repeat) {
        enter(reader, section, section + may_repeat <= reader->section);
    }
}

static gsize ink_between(const char *from, const char *to)
{
    gsize count = 0;
    for (; from < to; from++)
        count += g_ascii_isalnum(*from) ? 1 : 0;
    return count;
}

/* Leaves `*at` where the search for the next label goes on. */
static gboolean read_row(Reader *reader, const Match *match, const char **at, GError **error)
{
    const Label *label = match->label;
    GczValue *known =
        reader->values != NULL ? (GczValue *)gcz_values_get(reader->values, label->line.id) : NULL;
    if (is_in_cudaz_rows(label->section)) {
        gboolean repeats = known != NULL || label->section < reader->section;
        if (repeats && !begins_table(reader, match->start)) {
            finish_report(reader);
            return TRUE;
        }
        enter(reader, label->section, repeats);
        reader->colons = match->end[-1] == ':';
    }

    Match next = next_label(reader, match->end);
    GczSpan span = {match->end, next.start, next.label == NULL};
    *at = next.start;
    if (label->section == SHARES || label->section == NOTES) {
        if (known != NULL)
            (label->section == SHARES ? gcz_read_text_share : gcz_read_text_note)(&span, known);
        return TRUE;
    }
    if (!gcz_read_text_value(&label->line, &span, reader->values, error))
        return FALSE;
    if (reader->section <= PERFORMANCE && ink_between(span.at, span.end) > LONGEST_GAP) {
        finish_report(reader);
        *at = span.at;
    }
    return TRUE;
}

gboolean gcz_read_text(const char *plain, GPtrArray *reports, GError **error)
{
    static GOnce collected = G_ONCE_INIT;
    g_once(&collected, collect_labels, NULL);

    Reader reader = {plain, plain + strlen(plain), reports,
                     strstr(plain, "Core Information") != NULL};
    gboolean readable = TRUE;
    for (const char *at = plain; readable && at < reader.end;) {
        Match match = next_label(&reader, at);
        at = match.end;
        if (match.label != NULL && match.label->line.id == NULL)
            read_heading(&reader, &match);
        else if (match.label != NULL)
            readable = read_row(&reader, &match, &at, error);
        if (reports->len > GCZ_MAX_REPORTS)
            break;
    }
    finish_report(&reader);
    if (!readable || !gcz_reports_within_limits(reports, error))
        return FALSE;
    gcz_text_join_gpus(reports);
    return TRUE;
}
