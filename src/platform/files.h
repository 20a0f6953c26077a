/* Files, whatever they turn out to be. A NULL path is standard input or output. Errors are in
 * G_FILE_ERROR, and give the cause without the file's name. Any thread. */
#pragma once

#include <glib.h>

/* Stops just past `limit` bytes, since a pipe or a device may never end. Caller frees. */
GBytes *gcz_platform_read(const char *path, gsize limit, GError **error);

/* Gives a regular file new contents, or leaves it as it was; it keeps its links, mode and owner.
 * Anything else is written to as a stream. */
gboolean gcz_platform_write(const char *path, const char *bytes, gsize size, GError **error);

/* Finds what would stop that, and changes nothing. */
gboolean gcz_platform_can_write(const char *path, GError **error);

/* Whether writing `path` would replace the file `other`, which need not exist yet. */
gboolean gcz_platform_replaces(const char *path, const char *other);

/* A file that grows, and that other programs may add to, empty or move away meanwhile. One thread
 * at a time. */
typedef struct GczAppender GczAppender;

GczAppender *gcz_appender_open(const char *path, GError **error);
void gcz_appender_close(GczAppender *appender);

/* Keeps other appenders out until gcz_appender_end(), and returns the first few thousand bytes of
 * the file as valid UTF-8, or for a stream what was first written to it. After an error, which is
 * NULL, there is nothing to end. Caller frees. */
char *gcz_appender_begin(GczAppender *appender, GError **error);

/* Adds `lines`, which may be empty, on a line of their own. A file gets all of them or none. */
gboolean gcz_appender_end(GczAppender *appender, const char *lines, GError **error);
