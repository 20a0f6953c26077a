/* The worker, seen from a terminal: signals, progress, and a driver that never answers. */
#include "cli/commands.h"

#include "cli/cli.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define POLL_SECONDS 0.1
#define CLEAR_LINE "\r\033[K"

static volatile sig_atomic_t signals;

static void on_signal(int number)
{
    /* Somebody who asks three times does not want to wait for a clean end. */
    if (++signals >= 3)
        _exit(GCZ_EXIT_FAILED);
}

static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        /* Under nohup, a hang-up stays ignored. */
        if (signal(numbers[i], on_signal) == SIG_IGN && numbers[i] == SIGHUP)
            (void)signal(numbers[i], SIG_IGN);
    }
}

static void clear_progress(const GczTerminal *terminal)
{
    if (terminal->shows_progress)
        (void)fputs(CLEAR_LINE, stderr);
}

void gcz_terminal_give_up_after(GczTerminal *terminal, double silence)
{
    const double patience_after_signal = 3;
    if (silence < (terminal->interrupted ? patience_after_signal : terminal->options->timeout))
        return;
    clear_progress(terminal);
    gcz_complain(
        N_("The NVIDIA driver has stopped answering. Look for “Xid” in the kernel log, and "
           "restart the computer if nvidia-smi hangs too."));
    /* The driver's exit handlers would hang as well. */
    _exit(terminal->status->started ? GCZ_EXIT_FAILED : GCZ_EXIT_NO_GPU);
}

void gcz_terminal_poll(GczTerminal *terminal, double seconds)
{
    GczStatus *status = gcz_worker_poll(terminal->worker, terminal->status, seconds);
    g_clear_pointer(&terminal->status, gcz_status_unref);
    terminal->status = status;
    if (status->progress.notice != NULL && status->progress.notice != terminal->said) {
        terminal->said = status->progress.notice;
        clear_progress(terminal);
        gcz_complain(terminal->said);
    }
    if (signals > 0 && !terminal->interrupted) {
        terminal->interrupted = TRUE;
        gcz_worker_submit(terminal->worker, NULL);
    }
    gcz_terminal_give_up_after(terminal, gcz_worker_silence(terminal->worker));
}

static gboolean uuid_begins(const GczGpu *gpu, const char *name)
{
    const gsize shortest = 8;
    gboolean prefixed = g_str_has_prefix(name, "GPU-") || g_str_has_prefix(name, "MIG-");
    const char *digits = prefixed ? name + strlen("GPU-") : name;
    return strlen(digits) >= (prefixed ? 1 : shortest) &&
           g_ascii_strncasecmp(gpu->uuid, digits, strlen(digits)) == 0;
}

gboolean gcz_cli_choose_device(const GPtrArray *gpus, const char *name, int *device, GError **error)
{
    guint64 index = 0;
    *device = 0;
    if (name == NULL || g_ascii_string_to_unsigned(name, 10, 0, gpus->len - 1, &index, NULL)) {
        *device = (int)index;
        return TRUE;
    }
    if (g_str_equal(name, "all")) {
        *device = GCZ_ALL_DEVICES;
        return TRUE;
    }
    guint matches = 0;
    for (guint i = 0; i < gpus->len; i++) {
        if (uuid_begins(gpus->pdata[i], name) && matches++ == 0)
            *device = (int)i;
    }
    return matches == 1 ||
           gcz_usage_error(error, _("“%s” does not name one GPU. “gcudaz-cli list” shows them."),
                           name);
}

GczExit gcz_terminal_open(GczTerminal *terminal, const GczOptions *options, gboolean without_gpu)
{
    catch_signals();
    *terminal = (GczTerminal){options, gcz_worker_new(&gcz_this_host)};
    do
        gcz_terminal_poll(terminal, POLL_SECONDS);
    while (!terminal->status->started);

    if (terminal->status->gpus == NULL) {
        terminal->device = GCZ_NO_DEVICE;
        if (without_gpu)
            return GCZ_EXIT_OK;
        gcz_complain(terminal->status->fatal->message);
        (void)fprintf(stderr, "%s\n", _("Run “gcudaz-cli doctor” to look for the cause."));
        return GCZ_EXIT_NO_GPU;
    }
    g_autoptr(GError) error = NULL;
    if (!gcz_cli_choose_device(terminal->status->gpus, options->device, &terminal->device, &error))
        return gcz_exit_for(error);
    return terminal->interrupted ? GCZ_EXIT_FAILED : GCZ_EXIT_OK;
}

void gcz_terminal_run(GczTerminal *terminal, const GczJob *job)
{
    const char *type = g_getenv("TERM");
    terminal->shows_progress = isatty(STDERR_FILENO) && g_strcmp0(type, "dumb") != 0;
    guint number = gcz_worker_submit(terminal->worker, job);
    do {
        gcz_terminal_poll(terminal, POLL_SECONDS);
        const GczProgress *progress = &terminal->status->progress;
        if (terminal->shows_progress && progress->activity != NULL)
            (void)fprintf(stderr, CLEAR_LINE "%3.0f%%  %s", 100 * progress->fraction,
                          _(progress->activity));
    } while (!gcz_status_is_past(terminal->status, number));
    clear_progress(terminal);
    terminal->shows_progress = FALSE;
}

void gcz_terminal_close(GczTerminal *terminal)
{
    if (terminal->worker != NULL && !gcz_worker_stop(terminal->worker, terminal->options->timeout))
        gcz_terminal_give_up_after(terminal, terminal->options->timeout);
    g_clear_pointer(&terminal->status, gcz_status_unref);
}
