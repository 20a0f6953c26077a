#include "cli/cli.h"

#include "cli/commands.h"

#include <glib/gi18n.h>

#define WRITES " format output print txt html "

/* The first is the default. */
static const GczCommand commands[] = {
    {"bench", NULL, N_("Properties and benchmarks (the default)"), gcz_command_bench,
     WRITES "device only curves strict expect "},
    {"list", NULL, N_("List the GPUs"), gcz_command_list, ""},
    {"info", NULL, N_("Properties only; leaves the GPU alone"), gcz_command_info,
     WRITES "device expect "},
    {"watch", NULL, N_("Live sensors and rates, a line per interval"), gcz_command_watch,
     " format output device only interval count heavy force "},
    {"check", NULL, N_("Test that the GPU is healthy"), gcz_command_check,
     " format output device duration force strict expect "},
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

GStrv gcz_cli_respell(char *const *argv)
{
    static const char *const flags[] = {"-cli", "-help",  "-version", "-verbose", "-list",
                                        "-dev", "-print", "-txt",     "-html",    NULL};
    static const char *const with_file[] = {"--txt", "--html", "--output", "-o", NULL};
    GStrv arguments = g_strdupv((char **)argv);
    for (guint i = 1;
         arguments[0] != NULL && arguments[i] != NULL && !g_str_equal(arguments[i], "--"); i++) {
        if (!g_strv_contains(flags, argv[i]) || g_strv_contains(with_file, arguments[i - 1]))
            continue;
        g_free(arguments[i]);
        arguments[i] =
            g_str_equal(argv[i], "-dev") ? g_strdup("--device") : g_strconcat("-", argv[i], NULL);
    }
    return arguments;
}

gboolean gcz_cli_is_wanted(char *const *arguments)
{
    static const char *const flags[] = {"--cli", "--list", "--print", "--txt", "--html", NULL};
    for (; *arguments != NULL && !g_str_equal(*arguments, "--"); arguments++) {
        if (g_strv_contains(flags, *arguments))
            return TRUE;
    }
    return FALSE;
}

int gcz_cli_run(char *const *arguments)
{
    g_auto(GczOptions) options = {0};
    g_autoptr(GError) error = NULL;
    if (!gcz_options_parse(&options, commands, arguments, &error))
        return gcz_exit_for(error);
    if (options.command != NULL)
        return options.command->run(&options);
    const GczOutput screen = {&gcz_formats[GCZ_FORMAT_TEXT]};
    return gcz_deliver(&screen, g_steal_pointer(&options.answer)) ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}
