/* Quitting and restarting. */
#pragma once

#include "gui/state.h"

/* Ends the main loop, after asking if that would cut a check, an export or a log short. */
void gcz_leave(GczUiState *state, gboolean to_restart);
