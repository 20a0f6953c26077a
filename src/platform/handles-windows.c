#include "platform/handles-windows.h"

#include <errno.h>
#include <stdio.h>

#define IS_A_FOLDER 336 /* ERROR_DIRECTORY_NOT_SUPPORTED, which MinGW lacks */

static HANDLE copy_standard_handle(DWORD which)
{
    HANDLE self = GetCurrentProcess();
    HANDLE own = GetStdHandle(which);
    HANDLE copy = NULL;
    (void)fflush(stdout);
    SetLastError(ERROR_INVALID_HANDLE);
    return own != INVALID_HANDLE_VALUE &&
                   DuplicateHandle(self, own, self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS)
               ? copy
               : INVALID_HANDLE_VALUE;
}

HANDLE gcz_handle_open(const char *path, DWORD access, DWORD disposition)
{
    if (path == NULL)
        return copy_standard_handle(access == GENERIC_READ ? STD_INPUT_HANDLE : STD_OUTPUT_HANDLE);
    g_autofree wchar_t *name = gcz_wide(path);
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    SetLastError(is_folder ? IS_A_FOLDER : ERROR_INVALID_NAME);
    if (name == NULL || is_folder)
        return INVALID_HANDLE_VALUE;
    return CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       disposition, FILE_ATTRIBUTE_NORMAL, NULL);
}

/* By its name, since opening a pipe to ask would end its reader's input. NUL and CON have the full
 * names \\.\NUL and \\.\CON. */
gboolean gcz_path_is_stream(const char *path)
{
    if (path == NULL)
        return TRUE;
    g_autofree wchar_t *name = gcz_wide(path);
    wchar_t full[MAX_PATH];
    DWORD length = name != NULL ? GetFullPathNameW(name, MAX_PATH, full, NULL) : 0;
    return length > 5 && length < MAX_PATH && wcsncmp(full, L"\\\\.\\", 4) == 0 && full[5] != L':';
}

gboolean gcz_handle_write(HANDLE handle, const char *bytes, gsize size)
{
    for (gsize written = 0; written < size;) {
        DWORD count = 0;
        if (!WriteFile(handle, bytes + written, (DWORD)MIN(size - written, G_MAXINT), &count, NULL))
            return FALSE;
        written += count;
    }
    return TRUE;
}

gboolean gcz_handle_seek(HANDLE handle, gint64 offset)
{
    return SetFilePointerEx(handle, (LARGE_INTEGER){.QuadPart = offset}, NULL, FILE_BEGIN);
}

gboolean gcz_handle_resize(HANDLE handle, gint64 size)
{
    return gcz_handle_seek(handle, size) && SetEndOfFile(handle);
}

static int errno_for(DWORD problem)
{
    switch (problem) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case IS_A_FOLDER:
        return EISDIR;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    default:
        return 0;
    }
}

gboolean gcz_fail_with_last_error(GError **error)
{
    DWORD problem = GetLastError();
    int number = errno_for(problem);
    g_autofree char *message =
        number != 0 ? g_strdup(g_strerror(number)) : g_win32_error_message((int)problem);
    g_set_error_literal(error, G_FILE_ERROR, (int)g_file_error_from_errno(number), message);
    return FALSE;
}
