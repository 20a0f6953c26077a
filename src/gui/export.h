/* Reports and logs going out of the window. Each is of what was on screen when it was asked for,
 * whatever the user does meanwhile, and ends with a message. */
#pragma once

#include "gui/state.h"

/* To a file that the user chooses, or to the clipboard. What has not been measured yet is first. */
void gcz_export(GczUiState *state, const GczFormat *format, gboolean to_clipboard);
void gcz_export_text(GczUiState *state, const char *text);

/* Asks for a file, and logs the sensors of the GPU on screen to it. */
void gcz_export_log(GczUiState *state);

/* Compares the device on screen with `baseline`, which is taken, after measuring it if need be. */
void gcz_export_comparison(GczUiState *state, GczEntry *baseline);
