/* What both programs do before they look at their arguments. */
#pragma once

#include <glib.h>

/* Sets the locale, finds the translations, and keeps failed writes from being signals. Returns the
 * arguments as GLib wants them, which the caller frees. Call first. */
GStrv gcz_app_init(char *const *argv);

/* What --version prints. Caller frees. */
char *gcz_app_version(void);

void gcz_app_be_verbose(void);

/* The folder of the installed or built data that lies at `installed` or `built`, relative to the
 * prefix or to the build folder, so that the programs run from wherever they are. Caller frees. */
char *gcz_app_find_data(const char *installed, const char *built);
