/* The small text files of /proc and /sys, for the Linux files of this folder. Each function takes
 * the path or text that it is given, so that calls nest. Results are the caller's. */
#pragma once

#include <glib.h>

#define GCZ_PCI_DEVICES "sys/bus/pci/devices"
#define GCZ_PATH(host, ...) g_build_filename((host)->root, __VA_ARGS__, NULL)

/* The file's text without outer white space, or NULL. */
char *gcz_sysfs_text(char *path);

/* What the one group of `pattern` matches in the file, or NULL. */
char *gcz_sysfs_find(char *path, const char *pattern);
gboolean gcz_sysfs_matches(char *path, const char *pattern);

/* Decimal, or hexadecimal after "0x". `text` may be NULL. */
guint64 gcz_sysfs_number(char *text, guint64 otherwise);

gboolean gcz_sysfs_exists(char *path);

/* The full paths of what the folder holds, sorted; none if there is no folder. */
GPtrArray *gcz_sysfs_list(char *path);

/* Whether the file `name` in `folder` starts with `prefix`. Takes nothing. */
gboolean gcz_sysfs_starts(const char *folder, const char *name, const char *prefix);
