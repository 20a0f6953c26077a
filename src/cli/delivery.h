/* How results and complaints leave the command line. Main thread. */
#pragma once

#include "cli/options.h"

/* Prints a message, each line of it translated if it is one of ours, to standard error. */
void gcz_complain(const char *message);

/* Prints UTF-8 `text` as it is to standard error, in the terminal's encoding. */
void gcz_tell(const char *text);

/* Complains, and returns the exit code that `error` calls for. */
GczExit gcz_exit_for(const GError *error);

/* Complains of each output that could not be written now, and returns FALSE if there is one. */
gboolean gcz_can_deliver(const GczOptions *options);

/* Takes `text`, and writes it to the output. Complains and returns FALSE if that fails. */
gboolean gcz_deliver(const GczOutput *output, char *text);

/* To every output, even after one has failed. */
gboolean gcz_deliver_report(const GczOptions *options, const GczReport *report);
