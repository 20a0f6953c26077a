#include "cli/terminal.h"

#include "app/devices.h"
#include "cli/delivery.h"
#include "platform/process.h"

#include <glib/gi18n.h>

/* News ends a poll at once; only a signal waits this long to be noticed. */
#define POLL_SECONDS 0.1
#define PATIENCE_AFTER_SIGNAL 5
#define CLEAR_LINE "\r\033[K"

static void clear_progress(const GczTerminal *terminal)
{
    if (terminal->shows_progress)
        gcz_tell(CLEAR_LINE);
}

void gcz_terminal_complain(GczTerminal *terminal, guint index, const char *message)
{
    g_autofree char *named = g_strdup_printf("GPU %u:\n%s", index, message);
    clear_progress(terminal);
    terminal->said_stuck |= g_str_has_prefix(message, gcz_stuck_message);
    gcz_complain(terminal->status->gpus->len > 1 ? named : message);
}

void gcz_terminal_poll(GczTerminal *terminal, gboolean wait)
{
    g_autoptr(GczStatus) before = terminal->status;
    terminal->status = gcz_engine_poll(terminal->engine, before, wait ? POLL_SECONDS : 0);
    terminal->interrupted = gcz_platform_is_interrupted();
    for (guint i = 0; terminal->status->gpus != NULL && i < terminal->status->gpus->len; i++) {
        const char *notice = terminal->status->gpu[i].progress.notice;
        if (notice == NULL || notice == terminal->notices[i])
            continue;
        terminal->notices[i] = notice;
        gcz_terminal_complain(terminal, i, notice);
    }
}

static void show_progress(const GczTerminal *terminal, guint job)
{
    GczProgress progress = gcz_status_progress(terminal->status, job);
    if (!terminal->shows_progress || progress.activity == NULL)
        return;
    g_autofree char *line =
        g_strdup_printf(CLEAR_LINE "%3.0f%%  %s", 100 * progress.fraction, _(progress.activity));
    gcz_tell(line);
}

GczResult *gcz_terminal_run(GczTerminal *terminal, const GczJob *job)
{
    terminal->shows_progress = gcz_platform_is_terminal(stderr);
    guint number = gcz_engine_submit(terminal->engine, job);
    GczResult *result = NULL;
    while (result == NULL) {
        gcz_terminal_poll(terminal, TRUE);
        show_progress(terminal, number);
        if (terminal->interrupted)
            gcz_engine_cancel(terminal->engine, number);
        result = gcz_engine_result(terminal->engine, number);
    }
    clear_progress(terminal);
    terminal->shows_progress = FALSE;
    return result;
}

static GczExit choose_and_run(GczTerminal *terminal, gboolean without_gpu, GczTerminalFunc *run)
{
    do
        gcz_terminal_poll(terminal, TRUE);
    while (!terminal->status->started && !terminal->interrupted);
    const GczStatus *status = terminal->status;
    if (terminal->interrupted)
        return GCZ_EXIT_FAILED;
    if (g_error_matches(status->problem, GCZ_ERROR, GCZ_ERROR_STUCK))
        return GCZ_EXIT_NO_GPU;
    if (status->gpus == NULL && !without_gpu) {
        gcz_complain(status->problem->message);
        g_autofree char *hint =
            g_strconcat(_("Run “gcudaz-cli doctor” to look for the cause."), "\n", NULL);
        gcz_tell(hint);
        return GCZ_EXIT_NO_GPU;
    }
    g_autoptr(GError) error = NULL;
    if (status->gpus != NULL &&
        !gcz_app_choose_gpus(status->gpus, terminal->options->device, &terminal->gpus, &error))
        return gcz_exit_for(error);
    return run(terminal);
}

GczExit gcz_terminal_serve(const GczOptions *options, gboolean without_gpu, GczTerminalFunc *run)
{
    gcz_platform_catch_interrupts(GCZ_EXIT_FAILED);
    GczTerminal terminal = {options,
                            gcz_engine_new(&(GczEngineSetup){&gcz_this_host, options->timeout})};
    GczExit result = choose_and_run(&terminal, without_gpu, run);
    gcz_status_unref(terminal.status);
    /* The engine's own patience ends the longer wait. */
    if (gcz_engine_stop(terminal.engine, terminal.interrupted ? PATIENCE_AFTER_SIGNAL : G_MAXINT))
        return result;
    if (!terminal.said_stuck)
        gcz_complain(gcz_stuck_message);
    gcz_platform_leave(MAX(result, GCZ_EXIT_FAILED));
}
