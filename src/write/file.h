/* Writing a file. Errors name it and are translated. Any thread. */
#pragma once

#include <glib.h>

/* Finds a missing folder or permission ahead of a write, and touches nothing. */
gboolean gcz_file_can_write(const char *path, GError **error);

/* Replaces the file whole or leaves it as it was. */
gboolean gcz_file_write(const char *path, const char *text, GError **error);

/* The message for a file that could not be written. Caller frees. */
char *gcz_cannot_write(const char *path, const char *cause);
