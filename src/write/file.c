#include "write/file.h"

#include "model/text.h"
#include "platform/files.h"

#include <glib/gi18n.h>

gboolean gcz_cannot_write(const char *path, GError **error)
{
    if (error == NULL)
        return FALSE;
    g_autofree char *cause = (*error)->message;
    g_autofree char *name = path != NULL ? gcz_text_clean(path) : NULL;
    (*error)->message = name != NULL
                            ? g_strdup_printf(_("Cannot write “%s”: %s"), name, cause)
                            : g_strdup_printf(_("Cannot write to standard output: %s"), cause);
    return FALSE;
}

gboolean gcz_file_can_write(const char *path, GError **error)
{
    return gcz_platform_can_write(path, error) || gcz_cannot_write(path, error);
}

gboolean gcz_file_write(const char *path, const char *text, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (gcz_platform_write(path, text, strlen(text), &problem) ||
        g_error_matches(problem, G_FILE_ERROR, G_FILE_ERROR_PIPE))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&problem));
    return gcz_cannot_write(path, error);
}

gboolean gcz_file_replaces(const char *output, const char *other)
{
    return other != NULL && gcz_platform_replaces(output, g_str_equal(other, "-") ? NULL : other);
}
