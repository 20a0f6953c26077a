/* The engine, seen from a terminal: signals, progress, and a driver that never answers. */
#pragma once

#include "cli/options.h"
#include "engine/engine.h"

typedef struct {
    const GczOptions *options;
    GczEngine *engine;
    GczStatus *status;
    GczGpuSet gpus;       /* that were chosen */
    gboolean interrupted; /* by a signal */

    /* Private. */
    gboolean shows_progress;
    gboolean said_stuck;
    const char *notices[GCZ_MAX_GPUS]; /* the last one said of each GPU */
} GczTerminal;

typedef GczExit GczTerminalFunc(GczTerminal *terminal);

/* Starts the engine, chooses the GPUs, calls `run` and stops the engine. If there is no GPU, it
 * complains instead unless `without_gpu`. If the driver does not let go, it ends the process. */
GczExit gcz_terminal_serve(const GczOptions *options, gboolean without_gpu, GczTerminalFunc *run);

/* Takes the engine's news, for which it may `wait` a moment, and notices a signal. */
void gcz_terminal_poll(GczTerminal *terminal, gboolean wait);

/* Runs a job to its end, with progress on a terminal. A signal cancels it. Caller frees. */
GczResult *gcz_terminal_run(GczTerminal *terminal, const GczJob *job);

/* Complains of GPU `index`, by number if the machine has several. */
void gcz_terminal_complain(GczTerminal *terminal, guint index, const char *message);
