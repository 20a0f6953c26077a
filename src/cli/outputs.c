#include "cli/outputs.h"

#include "model/error.h"
#include "write/file.h"

#include <glib/gi18n.h>

static void clear_output(gpointer output)
{
    g_free(((GczOutput *)output)->path);
}

GArray *gcz_outputs_new(void)
{
    GArray *outputs = g_array_new(FALSE, FALSE, sizeof(GczOutput));
    g_array_set_clear_func(outputs, clear_output);
    return outputs;
}

/* A date or a number after the last dot promises no format, and nor does "log". */
static gboolean promises_a_format(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_regex_match_simple(".\\.(?!log$)[a-z][a-z0-9]*$", name, G_REGEX_RAW | G_REGEX_CASELESS,
                                0);
}

static const GczFormat *format_of(const char *path, GError **error)
{
    const GczFormat *format = gcz_format_of_file(path);
    if (format != NULL || !promises_a_format(path))
        return format != NULL ? format : &gcz_formats[GCZ_FORMAT_TEXT];
    g_autofree char *known = gcz_formats_describe();
    gcz_fail_with(error, GCZ_ERROR_USAGE,
                  _("The extension of “%s” names no format. Change it, or give --format: %s."),
                  path, known);
    return NULL;
}

static const GczOutput *find_replacing(const GArray *outputs, const char *path)
{
    for (guint i = 0; i < outputs->len; i++) {
        const GczOutput *output = gcz_output_at(outputs, i);
        if (output->path != NULL && gcz_file_replaces(output->path, path))
            return output;
    }
    return NULL;
}

gboolean gcz_outputs_add(GArray *outputs, char *const *paths, const GczFormat *format,
                         GError **error)
{
    for (; paths != NULL && *paths != NULL; paths++) {
        const char *path = g_str_equal(*paths, "-") ? NULL : *paths;
        if (**paths == '\0')
            return gcz_fail(error, GCZ_ERROR_USAGE, _("The name of an output file is empty."));
        if (path != NULL && find_replacing(outputs, path) != NULL)
            return gcz_fail_with(error, GCZ_ERROR_USAGE,
                                 _("“%s” would be written twice. Give each output its own file."),
                                 path);
        GczOutput output = {format != NULL ? format : format_of(*paths, error)};
        if (output.format == NULL)
            return FALSE;
        output.path = g_strdup(path);
        g_array_append_val(outputs, output);
    }
    return TRUE;
}

/* A comparison, another format or one GPU of several all hold less than the report did. */
gboolean gcz_outputs_spare(const GArray *outputs, char *const *inputs, GError **error)
{
    for (; *inputs != NULL; inputs++) {
        const GczOutput *output = find_replacing(outputs, *inputs);
        if (output != NULL)
            return gcz_fail_with(error, GCZ_ERROR_USAGE,
                                 _("Writing “%s” would replace a report that is being read. "
                                   "Choose another name."),
                                 output->path);
    }
    return TRUE;
}

gboolean gcz_output_is_screen(const GczOutput *output)
{
    return output->path == NULL && output->format == &gcz_formats[GCZ_FORMAT_TEXT];
}
