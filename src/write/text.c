/* The text report: CUDA-Z 0.11's lines, then ours. One report for each GPU. */
#include "write/writers.h"

#include "judge/judge.h"
#include "model/cudaz-layout.h"
#include "model/display.h"
#include "model/error.h"
#include "model/json-keys.h"
#include "model/outline.h"
#include "model/text.h"
#include "write/charts.h"
#include "write/document.h"

#include <math.h>

static void put_heading(GString *out, const char *heading, char underline)
{
    g_autofree char *rule = g_strnfill(strlen(heading), underline);
    g_string_append_printf(out, "%s%s\n%s\n", underline == '-' ? "\n" : "", heading, rule);
}

static void put_value(GString *out, const char *id, const GczValue *value)
{
    const GczRow *row = gcz_row_find(id);
    if (value != NULL && value->state == GCZ_STATE_UNSUPPORTED) {
        g_string_append(out, "Not Supported");
    } else if (value == NULL || value->state != GCZ_STATE_OK) {
        g_string_append(out, row != NULL && row->group >= GCZ_GROUP_ARITHMETIC ? "--" : "Unknown");
    } else if (value->kind == GCZ_KIND_SIZES) {
        for (guint i = 0; i < value->n_sizes; i++)
            g_string_append_printf(out, "%s%.0f", i > 0 ? " x " : "", value->sizes[i]);
    } else {
        g_autofree char *text = value->kind == GCZ_KIND_NUMBER
                                    ? gcz_cudaz_number(value->number, value->unit)
                                    : gcz_display_value(value);
        g_string_append(out, text);
    }
}

static gboolean is_ok(const GczValue *value, GczKind kind)
{
    return value != NULL && value->state == GCZ_STATE_OK && value->kind == kind;
}

static void put_decimal_address(GString *out, const char *address)
{
    g_auto(GStrv) parts = g_strsplit_set(address, ":.", 4);
    for (guint i = 0; i < 3 && parts[i] != NULL; i++)
        g_string_append_printf(out, "%s%" G_GUINT64_FORMAT, i > 0 ? ":" : "",
                               g_ascii_strtoull(parts[i], NULL, 16));
}

static void put_cudaz_value(GString *out, const GczCudazLine *line, const GczValue *value)
{
    if (line->style == GCZ_CUDAZ_PCI && is_ok(value, GCZ_KIND_TEXT))
        put_decimal_address(out, value->text);
    else if (line->style == GCZ_CUDAZ_CACHE && is_ok(value, GCZ_KIND_NUMBER) && value->number == 0)
        g_string_append(out, "No");
    else
        put_value(out, line->id, value);

    if (line->style == GCZ_CUDAZ_ENGINES && is_ok(value, GCZ_KIND_NUMBER)) {
        const char *directions = value->number > 1 ? " Yes, Bidirectional" : " Yes, Unidirectional";
        g_string_append(out, value->number > 0 ? directions : " No");
    }
    if (line->style == GCZ_CUDAZ_PROGRAM && is_ok(value, GCZ_KIND_TEXT) &&
        g_str_has_prefix(value->text, "gcudaz"))
        g_string_append(out, " 64 bit");
}

static void put_cudaz_lines(GString *out, const GczReport *report, const GczDevice *device)
{
    const char *indent = "";
    for (const GczCudazLine *line = gcz_cudaz_layout; line->label != NULL; line++) {
        if (line->style == GCZ_CUDAZ_HEADING) {
            put_heading(out, line->label, '-');
            indent = "\t";
            continue;
        }
        if (line->style == GCZ_CUDAZ_SUBHEADING) {
            g_string_append_printf(out, "%s\n", line->label);
            continue;
        }
        g_string_append_printf(out, "%s%s: ", indent, line->label);
        const GczValue *value = gcz_report_value(report, device, line->id);
        /* Under CUDA-Z's name, two hyphens would say that a row failed. */
        if (value == NULL && gcz_report_is_from_cudaz(report))
            g_string_append(out, "Unknown");
        else
            put_cudaz_value(out, line, value);
        const GczValue *extra =
            line->bracketed != NULL ? gcz_report_value(report, device, line->bracketed) : NULL;
        if (extra != NULL && extra->state == GCZ_STATE_OK) {
            g_string_append(out, " (");
            put_value(out, line->bracketed, extra);
            g_string_append(out, line->style == GCZ_CUDAZ_PROCESSORS ? " Cores)" : ")");
        }
        g_string_append_c(out, '\n');
    }
}

static void put_further_row(GString *out, const GczLine *line)
{
    if (gcz_cudaz_has_row(line->id))
        return;
    g_string_append_printf(out, "\t%s: ", line->label);
    put_value(out, line->id, line->value);
    g_string_append_c(out, '\n');
}

/* Notes begin with the id, so that no label of CUDA-Z's occurs twice. Tags and marks follow the
 * state, so that the report is judged alike when it is read back. A share gives its own marks. */
static void put_note(GString *out, const GczLine *line)
{
    const GczValue *value = line->value;
    if (value->reason == NULL && (value->marks == 0 || !isnan(gcz_value_share(value))))
        return;
    g_autofree char *id = gcz_text_clean(line->id);
    g_string_append_printf(out, "\t%s (%s", id, gcz_state_name(value->state));
    for (const GczTagName *tag = gcz_tag_names; tag->name != NULL; tag++) {
        if (value->tags & tag->tag)
            g_string_append_printf(out, ", %s", tag->name);
    }
    for (const GczJsonKey *mark = gcz_json_marks; mark->key != NULL; mark++) {
        if (value->marks & mark->offset)
            g_string_append_printf(out, ", %s", mark->key);
    }
    g_autofree char *reason = gcz_translate(value->reason != NULL ? value->reason : "");
    g_string_append_printf(out, ")%s%s\n", *reason != '\0' ? " - " : "", reason);
}

static void put_share(GString *out, const GczLine *line)
{
    const GczValue *value = line->value;
    if (isnan(gcz_value_share(value)))
        return;
    g_autofree char *peak = gcz_cudaz_number(value->peak, value->unit);
    g_string_append_printf(out, "\t%s: %.1f%% of %s", line->label, 100 * gcz_value_share(value),
                           peak);
    if (value->clock_hz > 0)
        g_string_append_printf(out, " at %.0f MHz", value->clock_hz / 1e6);
    g_string_append(out, value->marks & GCZ_MARK_SUSTAINED ? ", sustained" : "");
    g_string_append(out, value->marks & GCZ_MARK_DISTURBED ? ", disturbed\n" : "\n");
}

/* Writes the heading only if `put` writes something for a line of groups `first` to `last`. */
static void put_section(GString *out, const char *heading, const GczOutline *outline,
                        GczGroup first, GczGroup last,
                        void (*put)(GString *out, const GczLine *line))
{
    gsize before = out->len;
    put_heading(out, heading, '-');
    gsize empty = out->len;
    for (GczGroup group = first; group <= last; group++) {
        for (guint i = 0; i < outline->groups[group]->len; i++)
            put(out, gcz_outline_line(outline, group, i));
    }
    if (out->len == empty)
        g_string_truncate(out, before);
}

static void put_curves(GString *out, const GczDevice *device)
{
    g_autoptr(GPtrArray) document = gcz_document_new();
    gcz_document_add_curves(document, device, NULL);
    if (document->len == 0)
        return;
    put_heading(out, GCZ_TEXT_CURVES, '-');
    gcz_document_to_plain(document, out);
}

static void put_findings(GString *out, const GPtrArray *findings)
{
    if (findings->len > 0)
        put_heading(out, GCZ_TEXT_FINDINGS, '-');
    for (guint i = 0; i < findings->len; i++) {
        const GczFinding *finding = findings->pdata[i];
        g_string_append_printf(out, "%s - %s.\n", gcz_finding_label(finding), finding->title);
        gcz_text_append_wrapped(out, "\t", finding->text);
    }
}

static void put_verdict(GString *out, const GczJudgement *judgement)
{
    put_heading(out, GCZ_TEXT_VERDICT, '-');
    g_string_append_printf(out, GCZ_TEXT_INDEX ": %d\n%s - %s\n", judgement->device->index,
                           gcz_verdict_label(judgement->verdict), judgement->headline);
    g_autofree char *small_print = g_strjoin(" ", judgement->coverage, judgement->history, NULL);
    gcz_text_append_wrapped(out, "\t", small_print);
}

static void put_device(GString *out, const GczReport *report, const GczDevice *device)
{
    g_auto(GczOutline) outline = gcz_outline(report, device, FALSE);
    put_heading(out, GCZ_CUDAZ_TITLE, '=');
    put_cudaz_lines(out, report, device);
    for (GczGroup group = 0; group < GCZ_N_GROUPS; group++) {
        g_autofree char *heading = gcz_text_heading(group);
        put_section(out, heading, &outline, group, group, put_further_row);
    }
    put_curves(out, device);
    put_section(out, GCZ_TEXT_NOTES, &outline, 0, GCZ_N_GROUPS - 1, put_note);
    put_section(out, GCZ_TEXT_SHARES, &outline, 0, GCZ_N_GROUPS - 1, put_share);
    g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
    put_findings(out, judgement->findings);
    put_verdict(out, judgement);

    g_autoptr(GDateTime) date = gcz_report_date(report);
    g_autofree char *when = date != NULL ? g_date_time_format(date, "%a %b %_d %T %Y") : NULL;
    g_string_append_printf(out, "\n" GCZ_CUDAZ_FOOTER ": %s\n\n", when != NULL ? when : "Unknown");
}

void gcz_report_to_text(const GczReport *report, GString *out)
{
    for (guint i = 0; i < report->devices->len; i++)
        put_device(out, report, gcz_report_device(report, i));
}
