#include "model/error.h"

#include "model/text.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

/* G_DEFINE_QUARK keeps its result without a lock, and every GPU has a thread. */
GQuark gcz_error_quark(void)
{
    return g_quark_from_static_string("gcz_error");
}

GQuark gcz_crash_error_quark(void)
{
    return g_quark_from_static_string("gcz_crash_error");
}

gboolean gcz_fail(GError **error, GczErrorCode code, const char *message)
{
    g_set_error_literal(error, GCZ_ERROR, (int)code, message);
    return FALSE;
}

gboolean gcz_fail_with(GError **error, GczErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *clean = gcz_text_clean(message);
    return gcz_fail(error, code, clean);
}

gboolean gcz_error_is_cancelled(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

char *gcz_translate(const char *message)
{
    return gcz_text_translate_parts(message, "\n", " ");
}
