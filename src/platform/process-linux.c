#include "platform/process.h"

#include <errno.h>
#include <glib-unix.h>
#include <signal.h>
#include <unistd.h>

static const int requests_to_end[] = {SIGINT, SIGTERM, SIGHUP};

static gint interrupts;
static int impatient_exit_code;

GStrv gcz_platform_start(char *const *argv)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    g_log_writer_default_set_use_stderr(TRUE);
    return g_strdupv((char **)argv);
}

/* Under nohup, a hang-up stays ignored. */
static gboolean is_to_be_ignored(int number)
{
    struct sigaction now;
    return number == SIGHUP && sigaction(number, NULL, &now) == 0 && now.sa_handler == SIG_IGN;
}

static void note_interrupt(int number)
{
    /* Somebody who asks three times does not want to wait for a clean end. */
    if (g_atomic_int_add(&interrupts, 1) >= 2)
        _exit(impatient_exit_code);
}

void gcz_platform_catch_interrupts(int exit_code)
{
    /* Without SA_RESTART, so that a write to a full pipe comes back. */
    const struct sigaction action = {.sa_handler = note_interrupt};
    impatient_exit_code = exit_code;
    for (gsize i = 0; i < G_N_ELEMENTS(requests_to_end); i++) {
        if (!is_to_be_ignored(requests_to_end[i]))
            sigaction(requests_to_end[i], &action, NULL);
    }
}

gboolean gcz_platform_is_interrupted(void)
{
    return g_atomic_int_get(&interrupts) > 0;
}

void gcz_platform_on_interrupt(GSourceFunc quit, gpointer data)
{
    for (gsize i = 0; i < G_N_ELEMENTS(requests_to_end); i++) {
        if (!is_to_be_ignored(requests_to_end[i]))
            g_unix_signal_add(requests_to_end[i], quit, data);
    }
}

gboolean gcz_platform_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void gcz_platform_execute(char *const *argv, GError **error)
{
    execv(argv[0], argv);
    int cause = errno;
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(cause), g_strerror(cause));
}

void gcz_platform_leave(int exit_code)
{
    (void)fflush(stdout);
    _exit(exit_code);
}
