/* `gcudaz-cli info`, `bench` and `check`, which run one job, report on it and judge it. */
#include "cli/commands.h"

#include "bench/jobs.h"
#include "check/check.h"
#include "cli/terminal.h"
#include "judge/judge.h"
#include "model/text.h"
#include "write/report-document.h"

#include <glib/gi18n.h>

/* Says each reason once, with the first thing that failed for it. */
static void complain_once(GHashTable *said, int index, const char *id, const char *reason)
{
    g_autofree char *message = g_strdup_printf("GPU %d, %s:\n%s", index, id, reason);
    if (g_hash_table_add(said, (gpointer)reason))
        gcz_complain(message);
}

/* But for the reason that ended the job, which is said apart. */
static gboolean complain_of_rows(const GczDevice *device, const GError *ending)
{
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    if (ending != NULL)
        g_hash_table_add(said, ending->message);
    for (guint i = 0; i < device->values->list->len; i++) {
        const GczValue *value = device->values->list->pdata[i];
        if (value->state == GCZ_STATE_FAILED)
            complain_once(said, device->index, value->id, value->reason);
    }
    for (guint i = 0; i < device->curves->len; i++) {
        const GczCurve *curve = device->curves->pdata[i];
        if (curve->failed)
            complain_once(said, device->index, curve->id, curve->reason);
    }
    return g_hash_table_size(said) > 0;
}

/* Says what is amiss with the GPU at `position`, and returns whether the command may succeed. */
static gboolean judge_gpu(GczTerminal *terminal, const GczResult *result, guint position,
                          gboolean is_check)
{
    const GczDevice *device = gcz_report_device(result->report, position);
    const GczEnding *ending = &result->endings[position];
    guint index = (guint)device->index;
    gboolean rows_failed = !is_check && complain_of_rows(device, ending->error);
    if (ending->end == GCZ_END_BUSY)
        gcz_terminal_complain(terminal, index,
                              N_("A busy GPU is not checked. “--force” goes ahead anyway."));
    else if (ending->end > GCZ_END_BUSY)
        gcz_terminal_complain(terminal, index, ending->error->message);

    g_autoptr(GczJudgement) judgement = gcz_judge(result->report, device);
    gboolean passes = gcz_judgement_passes(judgement, terminal->options->strict);
    const char *label = is_check ? gcz_verdict_check_label(judgement->verdict)
                                 : gcz_verdict_label(judgement->verdict);
    g_autofree char *verdict = g_strdup_printf("%s. %s", _(label), judgement->headline);
    gboolean explained = ending->end >= GCZ_END_BUSY && judgement->verdict == GCZ_VERDICT_UNJUDGED;
    if ((!passes && !explained) || judgement->verdict == GCZ_VERDICT_WARNING)
        gcz_terminal_complain(terminal, index, verdict);
    return passes && !rows_failed && ending->end == GCZ_END_DONE;
}

static gboolean judge_gpus(GczTerminal *terminal, const GczResult *result, gboolean is_check)
{
    gboolean passed = TRUE;
    for (guint i = 0; i < result->n_endings; i++)
        passed &= judge_gpu(terminal, result, i, is_check);
    return passed;
}

/* --expect speaks of the whole machine, whichever GPUs were chosen. */
static gboolean is_as_expected(GczTerminal *terminal, GError **error)
{
    if (terminal->options->expect == NULL)
        return TRUE;
    g_autoptr(GczResult) result =
        gcz_terminal_run(terminal, &(GczJob){gcz_job_describe, GCZ_EVERY_GPU});
    return terminal->interrupted ||
           gcz_expectation_check(&terminal->options->expectation, result->report, error);
}

static GczExit run_and_report(GczTerminal *terminal, GczJobFunc *run)
{
    const GczOptions *options = terminal->options;
    g_autoptr(GError) unexpected = NULL;
    is_as_expected(terminal, &unexpected);
    g_autoptr(GczResult) result =
        gcz_terminal_run(terminal, &(GczJob){run, terminal->gpus,
                                             (const char *const *)options->only, options->curves});
    if (terminal->interrupted) {
        gcz_complain(N_("Interrupted; nothing was written."));
        return GCZ_EXIT_FAILED;
    }
    gboolean delivered = gcz_deliver_report(options, result->report);
    gboolean passed = judge_gpus(terminal, result, FALSE);
    if (unexpected != NULL)
        return gcz_exit_for(unexpected);
    return delivered && passed ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}

static GczExit describe(GczTerminal *terminal)
{
    return run_and_report(terminal, gcz_job_describe);
}

static GczExit measure(GczTerminal *terminal)
{
    return run_and_report(terminal, gcz_job_once);
}

/* On the screen, the verdict and its evidence; in a file or another format, the whole report. */
static char *format_check(const GczOutput *output, const GczReport *report)
{
    if (!gcz_output_is_screen(output))
        return gcz_format_report(output->format, report);
    g_autoptr(GPtrArray) document = gcz_check_document(report);
    GString *text = g_string_new(NULL);
    gcz_document_to_plain(document, text);
    return g_string_free(text, FALSE);
}

/* If nothing could be written after all, the verdict is printed rather than lost. */
static gboolean deliver_check(const GczOptions *options, const GczReport *report)
{
    guint delivered = 0;
    for (guint i = 0; i < options->outputs->len; i++) {
        const GczOutput *output = gcz_output_at(options->outputs, i);
        delivered += gcz_deliver(output, format_check(output, report)) ? 1 : 0;
    }
    const GczOutput screen = {&gcz_formats[GCZ_FORMAT_TEXT]};
    if (delivered == 0 && gcz_output_at(options->outputs, 0)->path != NULL)
        gcz_deliver(&screen, format_check(&screen, report));
    return delivered == options->outputs->len;
}

static void name_untested(const GczTerminal *terminal)
{
    const GPtrArray *gpus = terminal->status->gpus;
    for (guint i = 0; i < gpus->len; i++) {
        g_autofree char *name = gcz_text_clean(((const GczGpu *)gpus->pdata[i])->name);
        g_autofree char *message =
            g_strdup_printf(_("Not tested: GPU %u, %s. “--device all” tests every GPU."), i, name);
        if (!(terminal->gpus & GCZ_GPU(i)))
            gcz_complain(message);
    }
}

static GczExit check(GczTerminal *terminal)
{
    const GczOptions *options = terminal->options;
    g_autoptr(GError) unexpected = NULL;
    /* Said at once, since a check can take hours. */
    if (!is_as_expected(terminal, &unexpected))
        gcz_complain(unexpected->message);
    g_autoptr(GczResult) result =
        gcz_terminal_run(terminal, &(GczJob){gcz_job_check, terminal->gpus, .force = options->force,
                                             .seconds = options->duration});
    gboolean delivered = deliver_check(options, result->report);
    gboolean passed = judge_gpus(terminal, result, TRUE);
    name_untested(terminal);
    if (unexpected != NULL)
        return gcz_exit_for(unexpected);
    return delivered && passed ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}

GczExit gcz_command_info(const GczOptions *options)
{
    return gcz_terminal_serve(options, FALSE, describe);
}

GczExit gcz_command_bench(const GczOptions *options)
{
    return gcz_can_deliver(options) ? gcz_terminal_serve(options, FALSE, measure) : GCZ_EXIT_FAILED;
}

GczExit gcz_command_check(const GczOptions *options)
{
    return gcz_can_deliver(options) ? gcz_terminal_serve(options, FALSE, check) : GCZ_EXIT_FAILED;
}
