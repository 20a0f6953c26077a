/* Everything that the user can ask for, as the window's "win." actions. */
#pragma once

#include "gui/state.h"

/* Adds them to `window`, and keeps each one's state and availability in step with `state`. */
void gcz_actions_install(GczUiState *state, GtkApplicationWindow *window);
