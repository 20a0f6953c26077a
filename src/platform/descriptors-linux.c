#include "platform/descriptors-linux.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/vfs.h>
#include <unistd.h>

#define MOST_LINKS 40 /* as in the kernel */

/* A link in /proc, where /dev/stdout leads, stands for an open file and not for its name. */
static gboolean holds_open_files(const char *folder)
{
    struct statfs system;
    return statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

/* Opening one of our own again would lose its position, and fails for a socket. */
static void notice_own_descriptor(GczTarget *target, const char *folder)
{
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *own = realpath("/proc/self/fd", NULL);
    g_autofree char *name = g_path_get_basename(target->path);
    if (real == NULL || g_strcmp0(real, own) != 0)
        return;
    target->descriptor = (int)g_ascii_strtoll(name, NULL, 10);
    g_clear_pointer(&target->path, g_free);
}

gboolean gcz_target_find(GczTarget *target, const char *path)
{
    *target = (GczTarget){g_strdup(path), path != NULL ? -1 : STDOUT_FILENO, TRUE, TRUE};
    if (path == NULL)
        return TRUE;
    for (int links = 0; links < MOST_LINKS; links++) {
        g_autofree char *next = g_file_read_link(target->path, NULL);
        if (next == NULL) {
            target->exists = stat(target->path, &target->status) == 0;
            target->is_stream = target->exists && !S_ISREG(target->status.st_mode);
            if (target->exists && S_ISDIR(target->status.st_mode))
                errno = EISDIR;
            return target->exists ? !S_ISDIR(target->status.st_mode) : errno == ENOENT;
        }
        g_autofree char *folder = g_path_get_dirname(target->path);
        if (holds_open_files(folder)) {
            notice_own_descriptor(target, folder);
            return TRUE;
        }
        /* The kernel refuses to follow a stranger's link in a folder such as /tmp. So must we. */
        if (stat(target->path, &target->status) != 0 && errno != ENOENT)
            return FALSE;
        g_free(target->path);
        target->path = *next == '/' ? g_steal_pointer(&next) : g_build_filename(folder, next, NULL);
    }
    errno = ELOOP;
    return FALSE;
}

void gcz_target_clear(GczTarget *target)
{
    g_free(target->path);
}

int gcz_target_open_stream(const GczTarget *target)
{
    if (target->path != NULL)
        return open(target->path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    (void)fflush(stdout);
    return fcntl(target->descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

gboolean gcz_descriptor_write(int descriptor, const char *bytes, gsize size)
{
    for (gsize written = 0; written < size;) {
        gssize count = write(descriptor, bytes + written, size - written);
        /* Whoever gave us the descriptor may have made it non-blocking. */
        if (count < 0 &&
            (errno != EAGAIN || poll(&(struct pollfd){descriptor, POLLOUT}, 1, -1) < 0))
            return FALSE;
        written += (gsize)MAX(count, 0);
    }
    return TRUE;
}

gboolean gcz_descriptor_close(int descriptor, gboolean written)
{
    int problem = errno;
    gboolean closed = close(descriptor) == 0;
    if (!written)
        errno = problem;
    return written && closed;
}

gboolean gcz_fail_with_errno(GError **error)
{
    int problem = errno;
    g_set_error_literal(error, G_FILE_ERROR, (int)g_file_error_from_errno(problem),
                        g_strerror(problem));
    return FALSE;
}
