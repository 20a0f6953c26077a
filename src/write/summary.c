/* A report or a comparison in a few plain lines, for a chat. */
#include "write/summary.h"

#include "judge/judge.h"
#include "model/display.h"
#include "model/outline.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_LINES 12

static void G_GNUC_PRINTF(2, 3) add_line(GPtrArray *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(lines, gcz_text_clean(line));
}

/* Lines come in the order of their weight, and those without `room` are only counted. */
static void put_lines(const GPtrArray *lines, guint room, GString *out)
{
    guint shown = lines->len <= room ? lines->len : room - 1;
    for (guint i = 0; i < shown; i++)
        g_string_append_printf(out, "%s\n", (const char *)lines->pdata[i]);
    if (shown == lines->len)
        return;
    /* Translators: counts the lines that a summary leaves out. */
    g_string_append_printf(out, _("… and %u more"), lines->len - shown);
    g_string_append_c(out, '\n');
}

static void add_facts(GPtrArray *lines, const GczReport *report, const GczDevice *device)
{
    static const char *const ids[] = {GCZ_ID(core, architecture), GCZ_ID(core, cuda_cores),
                                      GCZ_ID(memory, total), GCZ_ID(system, driver)};
    g_autoptr(GString) facts = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        const GczValue *value = gcz_report_value(report, device, ids[i]);
        g_autofree char *label = gcz_row_label(ids[i]);
        g_autofree char *shown = gcz_display_value(value);
        if (gcz_value_is_trusted(value))
            g_string_append_printf(facts, "%s%s: %s", facts->len > 0 ? " · " : "", label, shown);
    }
    if (facts->len > 0)
        add_line(lines, "%s", facts->str);
}

/* The first of `ids` that has a figure, or that failed. */
static void add_figure(GPtrArray *lines, const GczJudgement *judgement, const char *const *ids)
{
    for (; *ids != NULL; ids++) {
        const GczValue *value = gcz_values_get(judgement->device->values, *ids);
        if (value == NULL || !(gcz_value_is_trusted(value) || value->state == GCZ_STATE_FAILED))
            continue;
        g_autofree char *label = gcz_row_label(*ids);
        g_autofree char *shown = gcz_display_value(value);
        double share = gcz_expected_share(&judgement->expected, value);
        if (value->marks & GCZ_MARK_DISTURBED)
            add_line(lines, "%s: %s. %s", label, shown, _("Another program was using the GPU."));
        else if (!isnan(share))
            /* Translators: a row's name, its rate, and that over what the model should reach. */
            add_line(lines, _("%s: %s (%.0f%% of expected)"), label, shown, 100 * share);
        else
            add_line(lines, "%s: %s", label, shown);
        return;
    }
}

static void add_gpu(GPtrArray *lines, const GczReport *report, const GczJudgement *judgement)
{
    static const char *const figures[][4] = {
        {GCZ_ID(compute, fp32), GCZ_ID(health, arithmetic_burst)},
        {GCZ_ID(tensor, fp16), GCZ_ID(health, tensor_burst)},
        {GCZ_ID(bandwidth, read), GCZ_ID(copy, d2d), GCZ_ID(health, memory_rate)},
        {GCZ_ID(copy, h2d_pinned), GCZ_ID(health, link_rate)},
    };
    g_autofree char *name = gcz_device_name(judgement->device);
    add_line(lines, "%s", name);
    add_facts(lines, report, judgement->device);
    add_line(lines, "%s: %s", _(gcz_verdict_label(judgement->verdict)), judgement->headline);
    if (judgement->check != GCZ_VERDICT_NONE)
        add_line(lines, "%s: %s", _("Health check"), _(gcz_verdict_check_label(judgement->check)));
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
        add_figure(lines, judgement, figures[i]);
    for (guint i = 0; i < judgement->findings->len; i++) {
        const GczFinding *finding = judgement->findings->pdata[i];
        if (finding->severity != GCZ_SEVERITY_NOTE)
            add_line(lines, "%s: %s. %s", gcz_finding_label(finding), finding->title,
                     finding->text);
    }
}

static void add_verdict(GPtrArray *lines, const char *which, const GczJudgement *judgement)
{
    g_autofree char *name = gcz_device_name(judgement->device);
    const char *label = _(gcz_verdict_label(judgement->verdict));
    if (judgement->verdict == GCZ_VERDICT_NORMAL)
        add_line(lines, "%s, %s: %s", which, name, label);
    else
        add_line(lines, "%s, %s: %s. %s", which, name, label, judgement->headline);
}

void gcz_report_to_summary(const GczReport *report, GString *out)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) judgements = gcz_judge_all(report);
    if (judgements->len == 1)
        add_gpu(lines, report, judgements->pdata[0]);
    else
        add_line(lines, _("Report on %u GPUs"), judgements->len);
    for (guint i = 0; judgements->len > 1 && i < judgements->len; i++) {
        const GczJudgement *judgement = judgements->pdata[i];
        g_autofree char *which = g_strdup_printf("GPU %d", judgement->device->index);
        add_verdict(lines, which, judgement);
    }
    put_lines(lines, MOST_LINES - 1, out);
    g_autofree char *origin = gcz_report_describe_origin(report);
    g_string_append_printf(out, "%s\n", origin);
}

/* From the worst down to `best`. */
static void add_verdicts(GPtrArray *lines, const GPtrArray *entries, GczVerdict best)
{
    for (GczVerdict verdict = GCZ_VERDICT_FAULT; verdict >= best; verdict--) {
        for (guint e = 0; e < entries->len; e++) {
            const GczEntry *entry = entries->pdata[e];
            if (entry->verdict != verdict)
                continue;
            g_autoptr(GczJudgement) judgement = gcz_judge(entry->report, entry->device);
            add_verdict(lines, entry->label, judgement);
        }
    }
}

static double weight_of(const GczDifference *row)
{
    if (isnan(row->ratio))
        return row->outcome == GCZ_OUTCOME_LOST ? INFINITY : 0;
    return row->outcome == GCZ_OUTCOME_SAME ? 0 : fabs(log(row->ratio));
}

static int heaviest_first(gconstpointer left, gconstpointer right)
{
    return (weight_of(left) < weight_of(right)) - (weight_of(left) > weight_of(right));
}

static void add_differences(GPtrArray *lines, const GPtrArray *groups)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(GczDifference));
    for (guint g = 0; g < groups->len; g++) {
        const GczCohort *cohort = groups->pdata[g];
        g_array_append_vals(rows, cohort->rows->data, cohort->rows->len);
    }
    g_array_sort(rows, heaviest_first);
    for (guint i = 0; i < rows->len && weight_of(&g_array_index(rows, GczDifference, i)) > 0; i++) {
        const GczDifference *row = &g_array_index(rows, GczDifference, i);
        g_autofree char *label = gcz_row_label(row->id);
        g_autofree char *baseline = gcz_display_value(row->baseline);
        g_autofree char *value = gcz_display_value(row->value);
        add_line(lines, "%s, %s: %s → %s%s%s", row->entry->label, label, baseline, value,
                 row->caveat != NULL ? ". " : "", row->caveat != NULL ? _(row->caveat) : "");
    }
}

void gcz_comparison_to_summary(const GczComparison *comparison, GString *out)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *entries = comparison->entries;
    guint normal = 0;
    for (guint e = 0; e < entries->len; e++)
        normal += ((const GczEntry *)entries->pdata[e])->verdict == GCZ_VERDICT_NORMAL;
    g_autofree char *count = g_strdup_printf(_("%u of the %u GPUs."), normal, entries->len);
    if (entries->len > 2)
        add_line(lines, "%s: %s", _(gcz_verdict_label(GCZ_VERDICT_NORMAL)), count);
    add_verdicts(lines, entries, entries->len > 2 ? GCZ_VERDICT_UNJUDGED : GCZ_VERDICT_NORMAL);
    for (guint i = 0; i < comparison->missing->len; i++)
        g_ptr_array_add(lines,
                        gcz_missing_describe(&g_array_index(comparison->missing, GczMissing, i)));
    for (guint i = 0; i < comparison->unreadable->len; i++)
        add_line(lines, _("Left out: %s."), (const char *)comparison->unreadable->pdata[i]);
    add_differences(lines, comparison->groups);
    put_lines(lines, MOST_LINES, out);
}
