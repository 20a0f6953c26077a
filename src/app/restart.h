/* After a crash CUDA needs a new process. These carry the results over to it. */
#pragma once

#include "model/report.h"

/* The option that names the carried report to the new process. */
#define GCZ_CARRY_OPTION "carry"

/* Replaces the process with a new run of `executable`, and hands it every device of `report`, which
 * may be NULL. Returns only if that failed. */
void gcz_app_restart(const char *executable, const GczReport *report, GError **error);

/* Reads the report that a restart left at `path`, and removes the file. NULL if there is none. */
GczReport *gcz_app_take_carried(const char *path);
