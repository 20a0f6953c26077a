/* The commands, and what they share. Main thread. */
#pragma once

#include "cli/options.h"
#include "engine/worker.h"

/* Ends with a NULL name; the first is the default. */
extern const GczCommand gcz_commands[];

GczExit gcz_command_bench(const GczOptions *options);
GczExit gcz_command_list(const GczOptions *options);
GczExit gcz_command_info(const GczOptions *options);
GczExit gcz_command_watch(const GczOptions *options);
GczExit gcz_command_check(const GczOptions *options);
GczExit gcz_command_doctor(const GczOptions *options);
GczExit gcz_command_show(const GczOptions *options);
GczExit gcz_command_compare(const GczOptions *options);
GczExit gcz_command_models(const GczOptions *options);

/* Prints a message, each line of it translated if it is one of ours, to standard error. */
void gcz_complain(const char *message);

/* Complains, and returns the exit code that `error` calls for. */
GczExit gcz_exit_for(const GError *error);

/* Takes `text`, and writes it to the output. Complains and returns FALSE if that fails. */
gboolean gcz_deliver(const GczOutput *output, char *text);

/* To every output, even after one has failed. */
gboolean gcz_deliver_report(const GczOptions *options, const GczReport *report);

/* The worker, seen from a terminal. */
typedef struct {
    const GczOptions *options;
    GczWorker *worker;
    GczStatus *status;
    int device;
    gboolean interrupted; /* by a signal */
    gboolean shows_progress;
    const char *said; /* the last notice */
} GczTerminal;

/* Waits for the driver. Unless `without_gpu`, it then chooses the device, and complains if there is
 * none. `terminal` must be closed either way. */
GczExit gcz_terminal_open(GczTerminal *terminal, const GczOptions *options, gboolean without_gpu);
void gcz_terminal_close(GczTerminal *terminal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GczTerminal, gcz_terminal_close)

/* Waits up to `seconds` for news from the worker. A signal cancels its job. */
void gcz_terminal_poll(GczTerminal *terminal, double seconds);

/* Runs a job to its end, with progress on a terminal. */
void gcz_terminal_run(GczTerminal *terminal, const GczJob *job);

/* Ends the process with a message if the driver has been silent for longer than the timeout. */
void gcz_terminal_give_up_after(GczTerminal *terminal, double silence);
