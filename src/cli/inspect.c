/* `gcudaz-cli list` and `doctor`, which make no report. */
#include "cli/commands.h"

#include "cli/terminal.h"
#include "doctor/diagnosis.h"
#include "model/text.h"

#include <glib/gi18n.h>

static GczExit list(GczTerminal *terminal)
{
    const GczOptions *options = terminal->options;
    /* Scripts written for CUDA-Z read these very words. */
    const GPtrArray *gpus = terminal->status->gpus;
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
    return gcz_deliver(gcz_output_at(options->outputs, 0), g_string_free(text, FALSE))
               ? GCZ_EXIT_OK
               : GCZ_EXIT_FAILED;
}

GczExit gcz_command_list(const GczOptions *options)
{
    return gcz_terminal_serve(options, FALSE, list);
}

static GczExit diagnose(GczTerminal *terminal)
{
    const GczOptions *options = terminal->options;
    g_autoptr(GczResult) result = gcz_terminal_run(
        terminal,
        &(GczJob){gcz_job_diagnose, options->device != NULL ? terminal->gpus : GCZ_EVERY_GPU});
    if (terminal->interrupted || result->diagnosis == NULL)
        return GCZ_EXIT_FAILED;
    gboolean delivered = TRUE;
    for (guint i = 0; i < options->outputs->len; i++)
        delivered &= gcz_deliver(gcz_output_at(options->outputs, i),
                                 gcz_diagnosis_to_text(result->diagnosis));
    if (!delivered)
        return GCZ_EXIT_FAILED;
    return gcz_diagnosis_fault(result->diagnosis) != NULL ? GCZ_EXIT_NO_GPU : GCZ_EXIT_OK;
}

GczExit gcz_command_doctor(const GczOptions *options)
{
    return gcz_terminal_serve(options, TRUE, diagnose);
}
