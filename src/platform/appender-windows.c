/* A regular file is opened afresh for every addition, so that it can be moved away in between. */
#include "platform/files.h"

#include "platform/handles-windows.h"

#define HEAD_BYTES 8192

struct GczAppender {
    char *path; /* NULL for a stream */
    HANDLE handle;
    char *first_lines; /* that a stream was given, or NULL */
};

GczAppender *gcz_appender_open(const char *path, GError **error)
{
    gboolean is_stream = gcz_path_is_stream(path);
    HANDLE stream = is_stream ? gcz_handle_open(path, GENERIC_WRITE, OPEN_EXISTING) : NULL;
    if (stream == INVALID_HANDLE_VALUE) {
        gcz_fail_with_last_error(error);
        return NULL;
    }
    GczAppender *appender = g_new(GczAppender, 1);
    *appender = (GczAppender){is_stream ? NULL : g_strdup(path), stream};
    return appender;
}

void gcz_appender_close(GczAppender *appender)
{
    if (appender->path == NULL)
        CloseHandle(appender->handle);
    g_free(appender->path);
    g_free(appender->first_lines);
    g_free(appender);
}

/* A lock keeps readers out too, so it is on a byte that no file reaches. */
static OVERLAPPED locked_byte(void)
{
    return (OVERLAPPED){.OffsetHigh = G_MAXINT32};
}

static void release(HANDLE file)
{
    DWORD problem = GetLastError();
    OVERLAPPED place = locked_byte();
    UnlockFileEx(file, 0, 1, 0, &place);
    CloseHandle(file);
    SetLastError(problem);
}

char *gcz_appender_begin(GczAppender *appender, GError **error)
{
    if (appender->path == NULL)
        return g_strdup(appender->first_lines != NULL ? appender->first_lines : "");
    HANDLE file = gcz_handle_open(appender->path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
    if (file != INVALID_HANDLE_VALUE) {
        OVERLAPPED place = locked_byte();
        LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
        appender->handle = file;
        char head[HEAD_BYTES];
        DWORD count = 0;
        if (ReadFile(file, head, sizeof head, &count, NULL))
            return g_utf8_make_valid(head, count);
        release(file);
    }
    gcz_fail_with_last_error(error);
    return NULL;
}

static gboolean add_to_file(HANDLE file, const char *lines)
{
    LARGE_INTEGER size;
    char last = '\n';
    DWORD count = 0;
    if (!GetFileSizeEx(file, &size) || !gcz_handle_seek(file, MAX(size.QuadPart - 1, 0)) ||
        (size.QuadPart > 0 && !ReadFile(file, &last, 1, &count, NULL)))
        return FALSE;
    g_autofree char *text = g_strconcat(last != '\n' ? "\n" : "", lines, NULL);
    if (gcz_handle_write(file, text, strlen(text)))
        return TRUE;
    DWORD problem = GetLastError();
    gcz_handle_resize(file, size.QuadPart);
    SetLastError(problem);
    return FALSE;
}

gboolean gcz_appender_end(GczAppender *appender, const char *lines, GError **error)
{
    if (appender->path != NULL) {
        gboolean added = *lines == '\0' || add_to_file(appender->handle, lines);
        release(appender->handle);
        return added || gcz_fail_with_last_error(error);
    }
    if (appender->first_lines == NULL && *lines != '\0')
        appender->first_lines = g_strdup(lines);
    return gcz_handle_write(appender->handle, lines, strlen(lines)) ||
           gcz_fail_with_last_error(error);
}
