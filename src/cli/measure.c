/* The commands that run one job and print what it found. */
#include "cli/commands.h"

#include "bench/jobs.h"
#include "check/check.h"
#include "doctor/diagnosis.h"
#include "judge/judge.h"
#include "model/error.h"
#include "model/text.h"
#include "write/file.h"
#include "write/report-document.h"

#include <glib/gi18n.h>

static const GczOutput *first_output(const GczOptions *options)
{
    return &g_array_index(options->outputs, GczOutput, 0);
}

GczExit gcz_command_list(const GczOptions *options)
{
    g_auto(GczTerminal) terminal = {0};
    GczExit opened = gcz_terminal_open(&terminal, options, FALSE);
    if (opened != GCZ_EXIT_OK)
        return opened;
    /* Scripts written for CUDA-Z read these very words. */
    const GPtrArray *gpus = terminal.status->gpus;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "Available device(s): %u\n", gpus->len);
    for (guint i = 0; i < gpus->len; i++) {
        const GczGpu *gpu = gpus->pdata[i];
        g_autofree char *name = gcz_text_clean(gpu->name);
        g_string_append_printf(text, "\t%u: %s", i, name);
        if (!options->as_cudaz)
            g_string_append_printf(text, "  %s  GPU-%s", gpu->pci_address, gpu->uuid);
        g_string_append_c(text, '\n');
    }
    const char *visible = g_getenv("CUDA_VISIBLE_DEVICES");
    if (visible != NULL) {
        g_autofree char *note =
            g_strdup_printf("CUDA_VISIBLE_DEVICES: %s",
                            _("It is set, so CUDA sees and numbers only the GPUs named there."));
        gcz_complain(note);
    }
    return gcz_deliver(first_output(options), g_string_free(text, FALSE)) ? GCZ_EXIT_OK
                                                                          : GCZ_EXIT_FAILED;
}

/* Says each reason once, with the first thing that failed for it. Takes `what`. */
static void complain_once(GHashTable *said, char *what, const char *reason)
{
    g_autofree char *owned = what;
    g_autofree char *message = g_strdup_printf("%s:\n%s", owned, reason);
    if (g_hash_table_add(said, (gpointer)reason))
        gcz_complain(message);
}

static gboolean complain_of_failures(const GczReport *report)
{
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint d = 0; d < report->devices->len; d++) {
        const GczDevice *device = gcz_report_device(report, d);
        for (guint i = 0; i < device->values->list->len; i++) {
            const GczValue *value = device->values->list->pdata[i];
            if (value->state == GCZ_STATE_FAILED)
                complain_once(said, g_strdup_printf("GPU %d, %s", device->index, value->id),
                              value->reason);
        }
        for (guint i = 0; i < device->curves->len; i++) {
            const GczCurve *curve = device->curves->pdata[i];
            if (curve->failed)
                complain_once(said, g_strdup_printf("GPU %d, %s", device->index, curve->id),
                              curve->reason);
        }
    }
    return g_hash_table_size(said) > 0;
}

static GczExit run_and_report(const GczOptions *options, GczJobFunc *run)
{
    g_auto(GczTerminal) terminal = {0};
    GczExit opened = gcz_terminal_open(&terminal, options, FALSE);
    if (opened != GCZ_EXIT_OK)
        return opened;
    gcz_terminal_run(&terminal, &(GczJob){run, terminal.device, (const char *const *)options->only,
                                          options->curves});
    if (terminal.interrupted) {
        gcz_complain(N_("Interrupted; nothing was written."));
        return GCZ_EXIT_FAILED;
    }

    g_autoptr(GczReport) report = gcz_report_freeze(terminal.status->report, terminal.device);
    gboolean delivered = gcz_deliver_report(options, report);
    gboolean failed = complain_of_failures(report);
    if (terminal.status->outcome != NULL && !failed)
        gcz_complain(terminal.status->outcome->message);
    return delivered && !failed && terminal.status->outcome == NULL ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}

GczExit gcz_command_bench(const GczOptions *options)
{
    return run_and_report(options, gcz_job_once);
}

GczExit gcz_command_info(const GczOptions *options)
{
    return run_and_report(options, gcz_job_describe);
}

/* On a terminal, the verdict and its evidence; in a file or another format, the whole report. */
static char *format_check(const GczOutput *output, const GczReport *report)
{
    if (output->path != NULL || output->format != &gcz_formats[GCZ_FORMAT_TEXT])
        return gcz_format_report(output->format, report);
    g_autoptr(GPtrArray) document = gcz_check_document(report);
    GString *text = g_string_new(NULL);
    gcz_document_to_plain(document, text);
    return g_string_free(text, FALSE);
}

/* A check can take hours, so a mistyped folder must show before it starts. */
static gboolean can_deliver(const GczOptions *options, GError **error)
{
    for (guint i = 0; i < options->outputs->len; i++) {
        const char *path = g_array_index(options->outputs, GczOutput, i).path;
        if (path != NULL && !gcz_file_can_write(path, error))
            return FALSE;
    }
    return TRUE;
}

/* If nothing could be written after all, the verdict is printed rather than lost. */
static gboolean deliver_check(const GczOptions *options, const GczReport *report)
{
    guint delivered = 0;
    for (guint i = 0; i < options->outputs->len; i++) {
        const GczOutput *output = &g_array_index(options->outputs, GczOutput, i);
        delivered += gcz_deliver(output, format_check(output, report)) ? 1 : 0;
    }
    const GczOutput screen = {&gcz_formats[GCZ_FORMAT_TEXT]};
    if (delivered == 0 && first_output(options)->path != NULL)
        gcz_deliver(&screen, format_check(&screen, report));
    return delivered == options->outputs->len;
}

static void name_untested(const GPtrArray *gpus, int device)
{
    for (guint i = 0; device != GCZ_ALL_DEVICES && i < gpus->len; i++) {
        g_autofree char *message =
            g_strdup_printf(_("Not tested: GPU %u, %s. “--device all” tests every GPU."), i,
                            ((const GczGpu *)gpus->pdata[i])->name);
        if ((int)i != device)
            gcz_complain(message);
    }
}

GczExit gcz_command_check(const GczOptions *options)
{
    g_autoptr(GError) error = NULL;
    if (!can_deliver(options, &error))
        return gcz_exit_for(error);
    g_auto(GczTerminal) terminal = {0};
    GczExit opened = gcz_terminal_open(&terminal, options, FALSE);
    if (opened != GCZ_EXIT_OK)
        return opened;
    gcz_terminal_run(&terminal, &(GczJob){gcz_job_check, terminal.device, .force = options->force,
                                          .seconds = options->duration});

    g_autoptr(GczReport) report = gcz_report_freeze(terminal.status->report, terminal.device);
    gboolean passed = deliver_check(options, report);
    for (guint i = 0; i < report->devices->len; i++) {
        const GczDevice *device = gcz_report_device(report, i);
        g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
        GczVerdict verdict = judgement->check;
        g_autofree char *message =
            g_strdup_printf("GPU %d:\n%s", device->index, gcz_check_meaning(verdict));
        if (verdict != GCZ_VERDICT_NORMAL)
            gcz_complain(message);
        passed &= gcz_judgement_passes(judgement, FALSE);
    }
    if (g_error_matches(terminal.status->outcome, GCZ_ERROR, GCZ_ERROR_BUSY))
        gcz_complain(N_("A busy GPU is not checked. “--force” goes ahead anyway."));
    name_untested(terminal.status->gpus, terminal.device);
    return passed ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}

GczExit gcz_command_doctor(const GczOptions *options)
{
    g_auto(GczTerminal) terminal = {0};
    GczExit opened = gcz_terminal_open(&terminal, options, TRUE);
    if (opened != GCZ_EXIT_OK)
        return opened;
    if (terminal.device == GCZ_ALL_DEVICES) {
        g_autoptr(GError) error = NULL;
        gcz_usage_error(&error, "%s", _("This command takes one GPU at a time."));
        return gcz_exit_for(error);
    }
    gcz_terminal_run(&terminal, &(GczJob){gcz_job_diagnose, terminal.device});
    const GPtrArray *diagnosis = terminal.status->diagnosis;
    gboolean delivered = !terminal.interrupted;
    for (guint i = 0; !terminal.interrupted && i < options->outputs->len; i++)
        delivered &= gcz_deliver(&g_array_index(options->outputs, GczOutput, i),
                                 gcz_diagnosis_to_text(diagnosis));
    if (!delivered)
        return GCZ_EXIT_FAILED;
    return gcz_diagnosis_fault(diagnosis) != NULL ? GCZ_EXIT_NO_GPU : GCZ_EXIT_OK;
}
