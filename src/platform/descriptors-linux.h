/* What files-linux.c and appender-linux.c share. Failures leave their cause in errno. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

/* Where output to a path goes. */
typedef struct {
    char *path;     /* with links followed; NULL if `descriptor` is set */
    int descriptor; /* one of this process's that the path stands for, or -1 */
    gboolean exists, is_stream;
    struct stat status;
} GczTarget;

/* A NULL `path` is standard output. `target` must be cleared either way. */
gboolean gcz_target_find(GczTarget *target, const char *path);
void gcz_target_clear(GczTarget *target);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GczTarget, gcz_target_clear)

/* A new descriptor, or -1. A FIFO waits for its reader. */
int gcz_target_open_stream(const GczTarget *target);

gboolean gcz_descriptor_write(int descriptor, const char *bytes, gsize size);

/* Closes it, and returns whether that and what came before (`written`) succeeded. */
gboolean gcz_descriptor_close(int descriptor, gboolean written);

/* Sets `error` from errno and returns FALSE. */
gboolean gcz_fail_with_errno(GError **error);
