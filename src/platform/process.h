/* How the process starts and ends, and signals. Main thread. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Prepares the standard streams: messages go to standard error, and a closed pipe or a file that is
 * too large is an error of the write. Returns the arguments, which the caller frees. Call first. */
GStrv gcz_platform_start(char *const *argv);

/* From now on a request to end (Ctrl+C, kill, a hang-up) is only noted. The third ends the process
 * with `exit_code`. */
void gcz_platform_catch_interrupts(int exit_code);
gboolean gcz_platform_is_interrupted(void);

/* Instead, calls `quit` from the main loop for such a request. */
void gcz_platform_on_interrupt(GSourceFunc quit, gpointer data);

/* Whether `stream` is a terminal on which a line can be rewritten. */
gboolean gcz_platform_is_terminal(FILE *stream);

/* Replaces the process. Returns only if that failed. */
void gcz_platform_execute(char *const *argv, GError **error);

/* Ends the process without running exit handlers, which a hung driver would block. */
G_NORETURN void gcz_platform_leave(int exit_code);
