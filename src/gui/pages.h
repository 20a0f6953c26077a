/* The window's parts. Each is a widget with a file of its own here and in ui/, which reads the
 * state and sends actions. The state must outlive them. */
#pragma once

#include "gui/state.h"

/* The tabs. */
GtkWidget *gcz_core_page_new(GczUiState *state);
GtkWidget *gcz_memory_page_new(GczUiState *state);
GtkWidget *gcz_performance_page_new(GczUiState *state);
GtkWidget *gcz_sensors_page_new(GczUiState *state);
GtkWidget *gcz_health_page_new(GczUiState *state);

/* Part of the last. */
GtkWidget *gcz_check_controls_new(GczUiState *state);

/* Shown in place of the tabs: the rows that a search has found, and why there is no usable GPU. */
GtkWidget *gcz_search_page_new(GczUiState *state);
GtkWidget *gcz_problem_page_new(GczUiState *state);

/* Around every page: the verdicts, what the user should know, and what is running. */
GtkWidget *gcz_verdict_bar_new(GczUiState *state);
GtkWidget *gcz_notices_new(GczUiState *state);
GtkWidget *gcz_activity_bar_new(GczUiState *state);
