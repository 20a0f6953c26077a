#include "write/file.h"

#include "model/error.h"
#include "model/text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

char *gcz_cannot_write(const char *path, const char *cause)
{
    g_autofree char *name = gcz_text_clean(path);
    return g_strdup_printf(_("Cannot write “%s”: %s"), name, cause);
}

static gboolean cannot_write(GError **error, const char *path, const char *cause)
{
    g_autofree char *message = gcz_cannot_write(path, cause);
    return gcz_fail(error, GCZ_ERROR_FAILED, message);
}

/* A terminal, a pipe or /dev/null must be written to, not replaced. */
static gboolean write_in_place(const char *path, const char *text)
{
    FILE *file = g_fopen(path, "we");
    if (file == NULL)
        return FALSE;
    gboolean written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

gboolean gcz_file_can_write(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return cannot_write(error, path, g_strerror(EISDIR));
    g_autofree char *folder = g_path_get_dirname(path);
    return g_access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder, W_OK) == 0 ||
           cannot_write(error, path, g_strerror(errno));
}

gboolean gcz_file_write(const char *path, const char *text, GError **error)
{
    if (!gcz_file_can_write(path, error))
        return FALSE;
    GStatBuf status;
    gboolean exists = g_stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return write_in_place(path, text) || cannot_write(error, path, g_strerror(errno));

    /* Through a link, replace the file and keep the link. */
    g_autofree char *target = exists ? realpath(path, NULL) : NULL;
    g_autoptr(GError) problem = NULL;
    if (g_file_set_contents_full(target != NULL ? target : path, text, -1,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 exists ? (int)(status.st_mode & 0777) : 0666, &problem))
        return TRUE;
    /* GLib's message names its temporary file, and ends with the cause. */
    const char *cause = g_strrstr(problem->message, ": ");
    return cannot_write(error, path, cause != NULL ? cause + 2 : problem->message);
}
