/* Reports coming into the window. They are read on a thread, and a failure becomes a message. */
#pragma once

#include "gui/state.h"

/* Shows the report at `path`, or compares what is on screen with it. NULL asks for a file. */
void gcz_open(GczUiState *state, const char *path, gboolean to_compare);
void gcz_open_pasted(GczUiState *state);
void gcz_open_drops(GczUiState *state, GtkWidget *target);
