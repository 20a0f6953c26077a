/* The command line. Both programs link it, since `gcudaz -cli` is the same as `gcudaz-cli`. */
#pragma once

#include <glib.h>

/* `argv` with CUDA-Z's single-dash flags spelt as long options. Caller frees. */
GStrv gcz_cli_respell(char *const *argv);

/* Whether respelt arguments ask for the command line rather than the window. */
gboolean gcz_cli_is_wanted(char *const *arguments);

/* Runs respelt arguments and returns the exit code. If the driver hangs, it ends the process. */
int gcz_cli_run(char *const *arguments);
