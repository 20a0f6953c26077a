/* What a window needs to know of the desktop. Main thread. */
#pragma once

#include "platform/machine.h"

/* Calls `apply` from the main loop with the user's wish for dark windows, and again whenever that
 * changes. Needs the default GApplication to be registered. */
void gcz_platform_follow_dark_mode(void (*apply)(GczFact dark));
