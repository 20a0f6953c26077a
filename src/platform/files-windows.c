#include "platform/files.h"

#include "platform/handles-windows.h"

#include <glib/gstdio.h>

#define LONGEST_PATH 32768

GBytes *gcz_platform_read(const char *path, gsize limit, GError **error)
{
    g_auto(GczHandle) file = gcz_handle_open(path, GENERIC_READ, OPEN_EXISTING);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 block[1 << 16];
    gboolean sound = file != INVALID_HANDLE_VALUE;
    for (DWORD count = 1; sound && count > 0 && bytes->len <= limit;) {
        /* A pipe ends by breaking. */
        sound = ReadFile(file, block, sizeof block, &count, NULL) ||
                GetLastError() == ERROR_BROKEN_PIPE;
        if (sound)
            g_byte_array_append(bytes, block, count);
    }
    if (sound)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    gcz_fail_with_last_error(error);
    return NULL;
}

/* Ctrl+C waits while a file is half made. */
static GMutex half_made;

static BOOL WINAPI wait_for_file(DWORD event)
{
    g_mutex_lock(&half_made);
    g_mutex_unlock(&half_made);
    return FALSE;
}

/* With links followed, or NULL. */
static char *true_name(HANDLE file)
{
    g_autofree wchar_t *name = g_new(wchar_t, LONGEST_PATH);
    DWORD length = GetFinalPathNameByHandleW(file, name, LONGEST_PATH, FILE_NAME_NORMALIZED);
    return length > 0 && length < LONGEST_PATH ? gcz_narrow(name) : NULL;
}

typedef enum {
    STAND_IN_WRITTEN,
    STAND_IN_FAILED,
    STAND_IN_IMPOSSIBLE
} StandIn;

/* ReplaceFile keeps the old file's permissions and attributes. It can fail with the old file gone,
 * and moving then finishes the job. */
static gboolean take_place(const char *stand_in, const char *path, gboolean exists)
{
    g_autofree wchar_t *from = gcz_wide(stand_in);
    g_autofree wchar_t *to = gcz_wide(path);
    if (exists && ReplaceFileW(to, from, NULL, 0, NULL, NULL))
        return TRUE;
    return (!exists || GetFileAttributesW(to) == INVALID_FILE_ATTRIBUTES) &&
           MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
}

/* Writes a new file beside `path`, which takes its place unless this is a `trial`. */
static StandIn write_stand_in(const char *path, gboolean exists, const char *bytes, gsize size,
                              gboolean trial)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_strdup_printf(".gcudaz-%08x", g_random_int());
    g_autofree char *name = g_build_filename(folder, base, NULL);
    HANDLE file = gcz_handle_open(name, GENERIC_WRITE, CREATE_NEW);
    if (file == INVALID_HANDLE_VALUE)
        return exists ? STAND_IN_IMPOSSIBLE : STAND_IN_FAILED;
    gboolean written =
        gcz_handle_write(file, bytes, size) && (trial || !exists || FlushFileBuffers(file));
    gcz_handle_close(file);
    if (written && !trial && take_place(name, path, exists))
        return STAND_IN_WRITTEN;
    DWORD problem = GetLastError();
    (void)g_unlink(name);
    SetLastError(problem);
    if (written && trial)
        return STAND_IN_WRITTEN;
    /* A file that another program has open may be written to, but seldom replaced. */
    return written && exists ? STAND_IN_IMPOSSIBLE : STAND_IN_FAILED;
}

/* Sets the room aside first, so that a full disk costs nothing of the old contents. */
static gboolean write_in_place(const char *path, const char *bytes, gsize size)
{
    g_auto(GczHandle) file = gcz_handle_open(path, GENERIC_WRITE, OPEN_EXISTING);
    LARGE_INTEGER old;
    return file != INVALID_HANDLE_VALUE && GetFileSizeEx(file, &old) &&
           gcz_handle_resize(file, MAX(old.QuadPart, (gint64)size)) && gcz_handle_seek(file, 0) &&
           gcz_handle_write(file, bytes, size) && SetEndOfFile(file);
}

static gboolean write_regular(const char *path, const char *bytes, gsize size, gboolean trial)
{
    /* A read-only file stays as it is, though its folder would let us replace it. */
    HANDLE old = gcz_handle_open(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    gboolean exists = old != INVALID_HANDLE_VALUE;
    if (!exists && GetLastError() != ERROR_FILE_NOT_FOUND)
        return FALSE;
    BY_HANDLE_FILE_INFORMATION about;
    g_autofree char *target = exists ? NULL : g_strdup(path);
    if (exists && GetFileInformationByHandle(old, &about) && about.nNumberOfLinks == 1)
        target = true_name(old);
    if (exists)
        CloseHandle(old);

    g_mutex_lock(&half_made);
    SetConsoleCtrlHandler(wait_for_file, TRUE);
    StandIn outcome =
        target != NULL ? write_stand_in(target, exists, bytes, size, trial) : STAND_IN_IMPOSSIBLE;
    gboolean written =
        outcome == STAND_IN_WRITTEN ||
        (outcome == STAND_IN_IMPOSSIBLE && (trial || write_in_place(path, bytes, size)));
    DWORD problem = GetLastError();
    g_mutex_unlock(&half_made);
    SetConsoleCtrlHandler(wait_for_file, FALSE);
    SetLastError(problem);
    return written;
}

static gboolean write_stream(const char *path, const char *bytes, gsize size)
{
    g_auto(GczHandle) stream = gcz_handle_open(path, GENERIC_WRITE, OPEN_EXISTING);
    return stream != INVALID_HANDLE_VALUE && gcz_handle_write(stream, bytes, size);
}

gboolean gcz_platform_write(const char *path, const char *bytes, gsize size, GError **error)
{
    return (gcz_path_is_stream(path) ? write_stream(path, bytes, size)
                                     : write_regular(path, bytes, size, FALSE)) ||
           gcz_fail_with_last_error(error);
}

gboolean gcz_platform_can_write(const char *path, GError **error)
{
    /* Small files fit into the table of a full disk. */
    static const char block[4096];
    return (gcz_path_is_stream(path) ? path != NULL || write_stream(NULL, block, 0)
                                     : write_regular(path, block, sizeof block, TRUE)) ||
           gcz_fail_with_last_error(error);
}

/* The same for all names of one file. For a missing file, its full name without regard to case. */
static char *identity(const char *path)
{
    g_auto(GczHandle) file = gcz_handle_open(path, path != NULL ? 0 : GENERIC_READ, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION about;
    if (file != INVALID_HANDLE_VALUE && GetFileType(file) == FILE_TYPE_DISK &&
        GetFileInformationByHandle(file, &about) && (about.nFileIndexHigh | about.nFileIndexLow))
        return g_strdup_printf("%lx %lx %lx", about.dwVolumeSerialNumber, about.nFileIndexHigh,
                               about.nFileIndexLow);
    if (path == NULL)
        return NULL;
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    return g_utf8_casefold(full, -1);
}

gboolean gcz_platform_replaces(const char *path, const char *other)
{
    if (gcz_path_is_stream(path) || (other != NULL && gcz_path_is_stream(other)))
        return FALSE;
    g_autofree char *one = identity(path);
    g_autofree char *two = identity(other);
    return g_strcmp0(one, two) == 0;
}
