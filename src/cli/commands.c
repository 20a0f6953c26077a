#include "cli/commands.h"

#include "cli/cli.h"
#include "model/error.h"
#include "write/file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

#define WRITES " format output print txt html "

const GczCommand gcz_commands[] = {
    {"bench", NULL, N_("Properties and benchmarks (the default)"), gcz_command_bench,
     WRITES "device only curves "},
    {"list", NULL, N_("List the GPUs"), gcz_command_list, ""},
    {"info", NULL, N_("Properties only; leaves the GPU alone"), gcz_command_info, WRITES "device "},
    {"watch", NULL, N_("Live sensors and rates, a line per interval"), gcz_command_watch,
     " format output device only interval count heavy force "},
    {"check", NULL, N_("Test that the GPU is healthy"), gcz_command_check,
     " format output device duration force "},
    {"doctor", NULL, N_("Find out why CUDA does or does not work here"), gcz_command_doctor,
     " output device "},
    {"show", "REPORT", N_("Print or convert a saved report"), gcz_command_show,
     WRITES "device sample pick "},
    {"compare", "REPORT REPORT...", N_("Compare two reports, or find the outliers among many"),
     gcz_command_compare, " format output device only fail-below strict "},
    {"models", "[WORD...]", N_("List the card models that gcudaz knows"), gcz_command_models,
     " format output "},
    {NULL},
};

void gcz_complain(const char *message)
{
    g_autofree char *translated = gcz_translate(message);
    (void)fprintf(stderr, "gcudaz: %s\n", translated);
}

GczExit gcz_exit_for(const GError *error)
{
    gcz_complain(error->message);
    if (!g_error_matches(error, GCZ_ERROR, GCZ_ERROR_USAGE))
        return GCZ_EXIT_FAILED;
    (void)fprintf(stderr, "%s\n", _("Try “gcudaz-cli --help”."));
    return GCZ_EXIT_USAGE;
}

/* A reader that has seen enough, as `head` has, is no failure. */
static gboolean flush_standard_output(void)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
        return TRUE;
    g_autofree char *message =
        g_strdup_printf(_("Cannot write to standard output: %s"), g_strerror(errno));
    gcz_complain(message);
    clearerr(stdout);
    return FALSE;
}

gboolean gcz_deliver(const GczOutput *output, char *text)
{
    g_autofree char *owned = text;
    if (output->path == NULL) {
        (void)fputs(owned, stdout);
        return flush_standard_output();
    }
    g_autoptr(GError) error = NULL;
    if (!gcz_file_write(output->path, owned, &error))
        gcz_complain(error->message);
    return error == NULL;
}

gboolean gcz_deliver_report(const GczOptions *options, const GczReport *report)
{
    gboolean delivered = TRUE;
    for (guint i = 0; i < options->outputs->len; i++) {
        const GczOutput *output = &g_array_index(options->outputs, GczOutput, i);
        delivered &= gcz_deliver(output, gcz_format_report(output->format, report));
    }
    return delivered;
}

int gcz_cli_run(char *const *arguments)
{
    /* Both show up as errors of the write instead. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    g_auto(GczOptions) options = {0};
    g_autoptr(GError) error = NULL;
    if (!gcz_options_parse(&options, arguments, &error))
        return gcz_exit_for(error);
    if (options.command == NULL)
        return flush_standard_output() ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
    return options.command->run(&options);
}
