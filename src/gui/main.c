#include "app/restart.h"
#include "app/start.h"
#include "cli/cli.h"
#include "config.h"
#include "gui/open.h"
#include "gui/shortcuts.h"
#include "gui/window.h"
#include "model/error.h"
#include "platform/libraries.h"
#include "platform/process.h"
#include "read/load.h"

#include <glib/gi18n.h>

#define EXIT_USAGE 2

typedef struct {
    char *device;  /* to show first */
    char *report;  /* to open */
    char *carried; /* a report left by the process that restarted into this one */
    GczUiState *state;
    GtkWidget *window;
} Program;

static void complain(const char *message)
{
    g_autofree char *translated = gcz_translate(message);
    g_printerr("gcudaz: %s\n", translated);
}

static void load_style(void)
{
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, "/org/gcudaz/GCudaZ/style.css");
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    gtk_window_set_default_icon_name(GCZ_APP_ID);
    gcz_follow_dark_preference();
}

/* A signal asks nobody. */
static gboolean on_interrupt(gpointer application)
{
    g_application_quit(application);
    return G_SOURCE_CONTINUE;
}

static void on_activate(GtkApplication *application, Program *program)
{
    load_style();
    gcz_shortcuts_install(application);
    program->window = gcz_window_new(application, program->state);
    gcz_platform_on_interrupt(on_interrupt, application);
    if (program->report != NULL)
        gcz_open(program->state, program->report, FALSE);
    g_autoptr(GczReport) carried =
        program->carried != NULL ? gcz_app_take_carried(program->carried) : NULL;
    if (carried != NULL)
        gcz_ui_show_recording(program->state, carried);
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
        {"device", 'd', 0, G_OPTION_ARG_FILENAME, &program->device, N_("The GPU to show first"),
         "INDEX|UUID"},
        {"verbose", 0, 0, G_OPTION_ARG_NONE, &verbose, N_("Log every sample to standard error")},
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, N_("Show the version")},
        {GCZ_CARRY_OPTION, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &program->carried},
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
        gcz_fail(&error, GCZ_ERROR_USAGE, _("The window opens one report at a time."));
    if (error != NULL) {
        complain(error->message);
        return EXIT_USAGE;
    }
    if (version) {
        g_autofree char *text = gcz_app_version();
        g_print("%s", text);
        return EXIT_SUCCESS;
    }
    if (verbose)
        gcz_app_be_verbose();
    program->report = g_strdup(files != NULL ? files[0] : (sample ? GCZ_SAMPLE : NULL));
    return -1;
}

/* Every GPU's results; without a GPU, the open report. May be NULL. */
static GczReport *report_to_carry(const GczUiState *state)
{
    if (gcz_work_count_gpus(&state->work) > 0)
        return gcz_work_report(&state->work, GCZ_EVERY_GPU);
    return state->recording != NULL ? gcz_report_ref(state->recording) : NULL;
}

static void on_late_message(GczUiState *state, GtkMessageType type, const char *message)
{
    if (type != GTK_MESSAGE_INFO)
        complain(message);
}

/* Returns only if the program is to end, and can. */
static void shut_down(Program *program, const char *executable, int result)
{
    g_autoptr(GczUiState) state = program->state;
    if (program->window != NULL)
        gtk_widget_hide(program->window);
    gdk_display_flush(gdk_display_get_default());
    g_signal_connect(state, "message", G_CALLBACK(on_late_message), NULL);
    gcz_work_finish(&state->work);
    g_autoptr(GczReport) carried = state->restarts ? report_to_carry(state) : NULL;
    gboolean stopped = gcz_ui_close(state);
    g_clear_pointer(&program->window, gtk_widget_destroy);
    if (state->restarts && executable != NULL) {
        g_autoptr(GError) error = NULL;
        gcz_app_restart(executable, carried, &error);
        complain(error->message);
    }
    if (!stopped)
        gcz_platform_leave(result);
}

static int run_window(Program *program)
{
    g_autofree char *executable = gcz_platform_executable();
    g_debug("window: starting");
    g_set_prgname(GCZ_APP_ID);
    g_set_application_name("gcudaz");
    /* gcz_app_init() has set it. */
    gtk_disable_setlocale();
    if (!gtk_init_check(NULL, NULL)) {
        complain(N_("There is no display to open a window on. gcudaz-cli needs none."));
        return EXIT_FAILURE;
    }
    /* The driver starts on its own thread while the window is built. */
    program->state = gcz_ui_state_new(program->device);
    g_autoptr(GtkApplication) application =
        gtk_application_new(GCZ_APP_ID, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), program);
    int result = g_application_run(G_APPLICATION(application), 0, NULL);
    shut_down(program, executable, result);
    return result;
}

int main(int argc, char **argv)
{
    g_auto(GStrv) given = gcz_app_init(argv);
    g_auto(GStrv) arguments = gcz_cli_respell(given);
    if (gcz_cli_is_wanted(arguments))
        return gcz_cli_run(arguments);

    static Program program;
    int result = parse_arguments(&program, arguments);
    return result >= 0 ? result : run_window(&program);
}
