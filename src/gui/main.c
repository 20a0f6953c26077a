#include "app/start.h"
#include "cli/cli.h"
#include "cli/commands.h"
#include "config.h"
#include "gui/sharing.h"
#include "read/load.h"
#include "write/file.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>

typedef struct {
    GczWindow window;
    char *report;  /* to open */
    char *carried; /* a report left by the process that restarted into this one */
} Program;

static void load_style(void)
{
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, "/org/gcudaz/GCudaZ/style.css");
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    gtk_window_set_default_icon_name(GCZ_APP_ID);
    gcz_follow_dark_preference();
}

static void on_activate(GtkApplication *application, Program *program)
{
    GczWindow *window = &program->window;
    load_style();
    gcz_window_init(window, application);
    g_unix_signal_add(SIGINT, G_SOURCE_FUNC(gcz_window_quit), window);
    g_unix_signal_add(SIGTERM, G_SOURCE_FUNC(gcz_window_quit), window);
    if (program->report != NULL)
        gcz_sharing_open(window, program->report, FALSE);
    g_autoptr(GPtrArray) carried =
        program->carried != NULL ? gcz_reports_load(program->carried, NULL) : NULL;
    if (carried != NULL) {
        gcz_window_show_recording(window, gcz_report_ref(carried->pdata[0]));
        (void)g_unlink(program->carried);
    }
}

/* Returns an exit code, or -1 to go on to the window. */
static int parse_arguments(Program *program, char *const *arguments)
{
    gboolean sample = FALSE;
    gboolean verbose = FALSE;
    gboolean version = FALSE;
    g_auto(GStrv) files = NULL;
    const GOptionEntry entries[] = {
        {"sample", 0, 0, G_OPTION_ARG_NONE, &sample,
         N_("Open the sample report, recorded on an H100")},
        {"device", 'd', 0, G_OPTION_ARG_FILENAME, &program->window.wanted_device,
         N_("The GPU to show first"), "INDEX|UUID"},
        {"verbose", 0, 0, G_OPTION_ARG_NONE, &verbose, N_("Log every sample to standard error")},
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, N_("Show the version")},
        {"carry", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &program->carried},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "[REPORT]"},
        {NULL},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(
        context, _("What your CUDA GPU is, how fast it really runs, and whether that is normal."));
    g_option_context_set_description(
        context, _("“gcudaz -cli” is the same as gcudaz-cli, and needs no display."));
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_auto(GStrv) words = g_strdupv((char **)arguments);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse_strv(context, &words, &error) && files != NULL &&
        g_strv_length(files) + sample > 1)
        gcz_usage_error(&error, "%s", _("The window opens one report at a time."));
    if (error != NULL) {
        gcz_complain(error->message);
        return GCZ_EXIT_USAGE;
    }
    if (version) {
        g_autofree char *text = gcz_app_version();
        g_print("%s", text);
        return GCZ_EXIT_OK;
    }
    if (verbose)
        gcz_app_be_verbose();
    program->report = g_strdup(files != NULL ? files[0] : (sample ? GCZ_SAMPLE : NULL));
    if (program->window.wanted_device == NULL)
        program->window.wanted_device = g_strdup("");
    return -1;
}

/* The path of a file with what the window shows, or NULL if it shows nothing. */
static char *leave_report(const GczWindow *window)
{
    char *path = NULL;
    int file =
        gcz_window_device(window) != NULL ? g_file_open_tmp("gcudaz-XXXXXX.json", &path, NULL) : -1;
    if (file < 0)
        return NULL;
    g_close(file, NULL);
    g_autoptr(GczReport) report = gcz_sharing_report(window, FALSE);
    g_autofree char *text = gcz_format_report(&gcz_formats[GCZ_FORMAT_JSON], report);
    gcz_file_write(path, text, NULL);
    return path;
}

static void restart(const char *executable, const char *carried)
{
    execl(executable, executable, carried != NULL ? "--carry" : NULL, carried, NULL);
    gcz_complain(g_strerror(errno));
}

static int run_window(Program *program)
{
    GczWindow *window = &program->window;
    g_autofree char *executable = gcz_platform_executable();
    g_debug("window: starting");
    g_set_prgname(GCZ_APP_ID);
    g_set_application_name("gcudaz");
    if (!gtk_init_check(NULL, NULL)) {
        gcz_complain(N_("There is no display to open a window on. gcudaz-cli needs none."));
        return GCZ_EXIT_FAILED;
    }
    /* The driver starts on its own thread while the window is built. */
    gcz_controller_init(&window->controller, gcz_window_on_news, window);
    g_autoptr(GtkApplication) application =
        gtk_application_new(GCZ_APP_ID, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), program);
    int result = g_application_run(G_APPLICATION(application), 0, NULL);

    g_autofree char *carried = window->restarts ? leave_report(window) : NULL;
    gcz_window_clear(window);
    gboolean stopped = gcz_controller_clear(&window->controller);
    if (window->restarts && executable != NULL)
        restart(executable, carried);
    if (!stopped)
        _exit(result);
    return result;
}

int main(int argc, char **argv)
{
    gcz_app_init();
    g_auto(GStrv) arguments = gcz_cli_respell(argv);
    if (gcz_cli_is_wanted(arguments))
        return gcz_cli_run(arguments);

    static Program program;
    int result = parse_arguments(&program, arguments);
    return result >= 0 ? result : run_window(&program);
}
