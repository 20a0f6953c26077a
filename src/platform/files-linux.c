#include "platform/files.h"

#include "platform/descriptors-linux.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/xattr.h>
#include <unistd.h>

GBytes *gcz_platform_read(const char *path, gsize limit, GError **error)
{
    int file = path != NULL ? open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC) : dup(STDIN_FILENO);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 block[1 << 16];
    gssize count = 0;
    while (file >= 0 && bytes->len <= limit && (count = read(file, block, sizeof block)) > 0)
        g_byte_array_append(bytes, block, (guint)count);
    if (file >= 0 && gcz_descriptor_close(file, count >= 0))
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    gcz_fail_with_errno(error);
    return NULL;
}

/* A signal that would end the process waits while a file is half made. A mask would not do, since
 * any other thread could take the signal. */
static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static volatile sig_atomic_t waiting_signal;
static GMutex signals_held;

static void note_signal(int number)
{
    waiting_signal = number;
}

static void swap_handlers(void (*from)(int), void (*to)(int))
{
    for (gsize i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        struct sigaction action;
        if (sigaction(fatal_signals[i], NULL, &action) == 0 && action.sa_handler == from)
            sigaction(fatal_signals[i],
                      &(struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART}, NULL);
    }
}

static void hold_signals(void)
{
    g_mutex_lock(&signals_held);
    swap_handlers(SIG_DFL, note_signal);
}

static void release_signals(void)
{
    swap_handlers(note_signal, SIG_DFL);
    if (waiting_signal != 0)
        (void)raise(waiting_signal);
    g_mutex_unlock(&signals_held);
}

/* Whether `file` could be made to differ from the target in nothing but its contents. */
static gboolean make_alike(int file, const GczTarget *target)
{
    const struct stat *old = &target->status;
    return !target->exists || (fchown(file, old->st_uid, old->st_gid) == 0 &&
                               fchmod(file, old->st_mode & ALLPERMS) == 0 &&
                               listxattr(target->path, NULL, 0) == flistxattr(file, NULL, 0));
}

static gboolean is_out_of_room(int problem)
{
    return problem == ENOSPC || problem == EDQUOT || problem == EFBIG;
}

typedef enum {
    STAND_IN_WRITTEN,
    STAND_IN_FAILED,
    STAND_IN_IMPOSSIBLE
} StandIn;

/* Writes a new file beside the target, which takes its place unless this is a `trial`. */
static StandIn write_stand_in(const GczTarget *target, const char *bytes, gsize size,
                              gboolean trial)
{
    if (target->exists && target->status.st_nlink > 1)
        return STAND_IN_IMPOSSIBLE;
    g_autofree char *folder = g_path_get_dirname(target->path);
    g_autofree char *name = g_build_filename(folder, ".gcudaz-XXXXXX", NULL);
    int file = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, target->exists ? 0600 : 0666);
    if (file < 0)
        return target->exists ? STAND_IN_IMPOSSIBLE : STAND_IN_FAILED;

    gboolean alike = make_alike(file, target);
    gboolean written =
        gcz_descriptor_close(file, alike && gcz_descriptor_write(file, bytes, size) &&
                                       (trial || !target->exists || fsync(file) == 0));
    if (written && !trial && rename(name, target->path) == 0)
        return STAND_IN_WRITTEN;
    int problem = errno;
    unlink(name);
    errno = problem;
    if (written && trial)
        return STAND_IN_WRITTEN;
    /* A file that is mounted over, as in a container, cannot be renamed over. */
    return !alike || (written && target->exists) ? STAND_IN_IMPOSSIBLE : STAND_IN_FAILED;
}

/* Sets the room aside first, so that a full disk costs nothing of the old contents. */
static gboolean reserve(int file, const GczTarget *target, gsize size)
{
    struct rlimit limit;
    int problem = size > 0 ? posix_fallocate(file, 0, (off_t)size) : 0;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
        problem = EFBIG;
    if (!is_out_of_room(problem))
        return TRUE;
    if (ftruncate(file, target->status.st_size) == 0)
        errno = problem;
    return FALSE;
}

static gboolean write_regular(const GczTarget *target, const char *bytes, gsize size,
                              gboolean trial)
{
    /* A read-only file stays as it is, though its folder would let us replace it. */
    int file = target->exists ? open(target->path, O_WRONLY | O_CLOEXEC) : -1;
    if (target->exists && file < 0)
        return FALSE;
    hold_signals();
    StandIn outcome = write_stand_in(target, bytes, size, trial);
    gboolean written = outcome == STAND_IN_WRITTEN;
    if (outcome == STAND_IN_IMPOSSIBLE)
        written =
            trial || (reserve(file, target, size) && gcz_descriptor_write(file, bytes, size) &&
                      ftruncate(file, (off_t)size) == 0);
    release_signals();
    return file >= 0 ? gcz_descriptor_close(file, written) : written;
}

static gboolean write_stream(const GczTarget *target, const char *bytes, gsize size)
{
    int stream = gcz_target_open_stream(target);
    return stream >= 0 && gcz_descriptor_close(stream, gcz_descriptor_write(stream, bytes, size));
}

gboolean gcz_platform_write(const char *path, const char *bytes, gsize size, GError **error)
{
    g_auto(GczTarget) target = {0};
    return (gcz_target_find(&target, path) &&
            (target.is_stream ? write_stream(&target, bytes, size)
                              : write_regular(&target, bytes, size, FALSE))) ||
           gcz_fail_with_errno(error);
}

/* Opening a FIFO to try it would end its reader's input. */
static gboolean can_write_stream(const GczTarget *target)
{
    if (target->path != NULL)
        return access(target->path, W_OK) == 0;
    int flags = fcntl(target->descriptor, F_GETFL);
    errno = EBADF;
    return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
}

gboolean gcz_platform_can_write(const char *path, GError **error)
{
    /* Small files fit into the inode of a full disk. */
    static const char block[1024];
    g_auto(GczTarget) target = {0};
    return (gcz_target_find(&target, path) &&
            (target.is_stream ? can_write_stream(&target)
                              : write_regular(&target, block, sizeof block, TRUE))) ||
           gcz_fail_with_errno(error);
}

static gboolean is_same(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

/* The full name that a missing file will have, or NULL. */
static char *future_name(const char *path)
{
    g_auto(GczTarget) target = {0};
    if (!gcz_target_find(&target, path) || target.exists)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(target.path);
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *name = g_path_get_basename(target.path);
    return real != NULL ? g_build_filename(real, name, NULL) : NULL;
}

gboolean gcz_platform_replaces(const char *path, const char *other)
{
    g_auto(GczTarget) target = {0};
    struct stat status;
    if (!gcz_target_find(&target, path) || target.is_stream)
        return FALSE;
    if (target.exists)
        return (other != NULL ? stat(other, &status) : fstat(STDIN_FILENO, &status)) == 0 &&
               is_same(&target.status, &status);
    g_autofree char *name = future_name(path);
    g_autofree char *other_name = future_name(other);
    return name != NULL && g_strcmp0(name, other_name) == 0;
}
