#include "cli/delivery.h"

#include "platform/locale.h"
#include "write/file.h"

#include <glib/gi18n.h>
#include <stdio.h>

void gcz_tell(const char *text)
{
    g_autofree char *shown = gcz_platform_to_terminal(text);
    (void)fputs(shown, stderr);
}

void gcz_complain(const char *message)
{
    g_autofree char *translated = gcz_translate(message);
    g_autofree char *line = g_strconcat("gcudaz: ", translated, "\n", NULL);
    gcz_tell(line);
}

GczExit gcz_exit_for(const GError *error)
{
    gcz_complain(error->message);
    if (!g_error_matches(error, GCZ_ERROR, GCZ_ERROR_USAGE))
        return GCZ_EXIT_FAILED;
    g_autofree char *hint = g_strconcat(_("Try “gcudaz-cli --help”."), "\n", NULL);
    gcz_tell(hint);
    return GCZ_EXIT_USAGE;
}

gboolean gcz_can_deliver(const GczOptions *options)
{
    gboolean all = TRUE;
    for (guint i = 0; i < options->outputs->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!gcz_file_can_write(gcz_output_at(options->outputs, i)->path, &error))
            gcz_complain(error->message);
        all &= error == NULL;
    }
    return all;
}

gboolean gcz_deliver(const GczOutput *output, char *text)
{
    g_autofree char *owned = text;
    /* Files and the other formats are UTF-8 wherever they are made. */
    g_autofree char *shown = gcz_output_is_screen(output) ? gcz_platform_to_terminal(owned) : NULL;
    g_autoptr(GError) error = NULL;
    if (!gcz_file_write(output->path, shown != NULL ? shown : owned, &error))
        gcz_complain(error->message);
    return error == NULL;
}

gboolean gcz_deliver_report(const GczOptions *options, const GczReport *report)
{
    gboolean delivered = TRUE;
    for (guint i = 0; i < options->outputs->len; i++) {
        const GczOutput *output = gcz_output_at(options->outputs, i);
        delivered &= gcz_deliver(output, gcz_format_report(output->format, report));
    }
    return delivered;
}
