/* The one way to write a file. A NULL path is standard output. Errors are in G_FILE_ERROR, name the
 * file and are translated. Any thread. */
#pragma once

#include <glib.h>

/* Finds a missing folder, a missing permission or a full disk ahead of a long run, and changes
 * nothing. */
gboolean gcz_file_can_write(const char *path, GError **error);

/* Replaces a regular file whole or leaves it as it was, and keeps its links, mode and owner. A
 * pipe, a device or /dev/stdout is written to; a reader that has seen enough is no error. */
gboolean gcz_file_write(const char *path, const char *text, GError **error);

/* Whether writing `output` would replace `other`, under whatever name: another output, which need
 * not exist yet, or an input, where "-" is standard input. */
gboolean gcz_file_replaces(const char *output, const char *other);

/* Says before the cause in `error` which file could not be written, and returns FALSE. */
gboolean gcz_cannot_write(const char *path, GError **error);
