/* A regular file is opened afresh for every addition, so that a log follows its name when it is
 * rotated. A stream stays open, and only for writing, so that a reader's leaving is noticed. */
#include "platform/files.h"

#include "platform/descriptors-linux.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define HEAD_BYTES 8192

struct GczAppender {
    char *path; /* NULL for a stream */
    int descriptor;
    char *first_lines; /* that a stream was given, or NULL */
};

GczAppender *gcz_appender_open(const char *path, GError **error)
{
    g_auto(GczTarget) target = {0};
    int stream = -1;
    if (!gcz_target_find(&target, path) ||
        (target.is_stream && (stream = gcz_target_open_stream(&target)) < 0)) {
        gcz_fail_with_errno(error);
        return NULL;
    }
    GczAppender *appender = g_new(GczAppender, 1);
    *appender = (GczAppender){target.is_stream ? NULL : g_strdup(path), stream};
    return appender;
}

void gcz_appender_close(GczAppender *appender)
{
    if (appender->path == NULL)
        close(appender->descriptor);
    g_free(appender->path);
    g_free(appender->first_lines);
    g_free(appender);
}

char *gcz_appender_begin(GczAppender *appender, GError **error)
{
    if (appender->path == NULL)
        return g_strdup(appender->first_lines != NULL ? appender->first_lines : "");
    int file = open(appender->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file >= 0) {
        /* Not flock(), which a script that runs us may hold. Some file systems have no locks. */
        (void)fcntl(file, F_OFD_SETLKW, &(struct flock){.l_type = F_WRLCK});
        appender->descriptor = file;
        char head[HEAD_BYTES];
        gssize count = pread(file, head, sizeof head, 0);
        if (count >= 0)
            return g_utf8_make_valid(head, count);
        gcz_descriptor_close(file, FALSE);
    }
    gcz_fail_with_errno(error);
    return NULL;
}

static gboolean add_to_file(int file, const char *lines)
{
    off_t size = lseek(file, 0, SEEK_END);
    char last = '\n';
    if (size < 0 || (size > 0 && pread(file, &last, 1, size - 1) < 0))
        return FALSE;
    g_autofree char *text = g_strconcat(last != '\n' ? "\n" : "", lines, NULL);
    if (gcz_descriptor_write(file, text, strlen(text)))
        return TRUE;
    int problem = errno;
    if (ftruncate(file, size) == 0)
        errno = problem;
    return FALSE;
}

gboolean gcz_appender_end(GczAppender *appender, const char *lines, GError **error)
{
    int file = appender->descriptor;
    if (appender->path != NULL)
        return gcz_descriptor_close(file, *lines == '\0' || add_to_file(file, lines)) ||
               gcz_fail_with_errno(error);
    if (appender->first_lines == NULL && *lines != '\0')
        appender->first_lines = g_strdup(lines);
    return gcz_descriptor_write(file, lines, strlen(lines)) || gcz_fail_with_errno(error);
}
