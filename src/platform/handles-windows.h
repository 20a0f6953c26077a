/* What the files for Windows share. Failures leave their cause in GetLastError(). */
#pragma once

#include <glib.h>
#include <windows.h>

static inline void gcz_handle_close(HANDLE handle)
{
    DWORD problem = GetLastError();
    CloseHandle(handle);
    SetLastError(problem);
}

typedef HANDLE GczHandle;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(GczHandle, gcz_handle_close, INVALID_HANDLE_VALUE)

/* Both give NULL for text that is not Unicode. Caller frees. */
static inline wchar_t *gcz_wide(const char *text)
{
    return g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
}

static inline char *gcz_narrow(const wchar_t *text)
{
    return g_utf16_to_utf8(text, -1, NULL, NULL, NULL);
}

/* Opens a file, pipe or device and shuts nobody else out. A NULL `path` is a copy of standard input
 * if `access` is for reading alone, and otherwise of standard output. */
HANDLE gcz_handle_open(const char *path, DWORD access, DWORD disposition);

/* Whether output to `path` cannot be taken back: standard output, a pipe, a console or a device. */
gboolean gcz_path_is_stream(const char *path);

gboolean gcz_handle_write(HANDLE handle, const char *bytes, gsize size);
gboolean gcz_handle_seek(HANDLE handle, gint64 offset);
gboolean gcz_handle_resize(HANDLE handle, gint64 size);

/* Sets `error` from GetLastError() and returns FALSE. */
gboolean gcz_fail_with_last_error(GError **error);
