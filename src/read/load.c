#include "read/load.h"

#include "gcz-resources.h"
#include "model/error.h"
#include "model/text.h"
#include "read/legacy.h"
#include "read/readers.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define REFERENCES "/org/gcudaz/GCudaZ/references/"

/* Windows saves "Unicode" text as UTF-16, after a mark that says so. */
static char *decode(const char *bytes, gsize size)
{
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    return g_utf8_make_valid(bytes, (gssize)size);
}

static gboolean parse(const char *bytes, gsize size, GPtrArray *reports, GError **error)
{
    if (size > GCZ_MAX_REPORT_BYTES)
        return gcz_bad_report(error, "%s", _("It is over 16 MiB, far larger than any report."));
    if (size == 0)
        return gcz_bad_report(error, "%s", _("It is empty."));
    g_autofree char *text = decode(bytes, size);
    if (text == NULL)
        return gcz_bad_report(error, "%s", _("It is damaged UTF-16 text."));
    if (!(strstr(text, "\"format_version\"") != NULL ? gcz_read_json : gcz_read_text)(text, reports,
                                                                                      error))
        return FALSE;
    for (guint i = 0; i < reports->len; i++) {
        const GczReport *report = reports->pdata[i];
        for (guint position = 0; position < report->devices->len; position++)
            gcz_legacy_interpret(gcz_report_device(report, position));
    }
    return reports->len > 0 ||
           gcz_bad_report(error, "%s",
                          _("It holds no report. gcudaz opens its own JSON and text reports, and "
                            "CUDA-Z's text and HTML reports, saved as UTF-8."));
}

GPtrArray *gcz_reports_parse(const char *bytes, gsize size, GError **error)
{
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_report_unref);
    return parse(bytes, size, reports, error) ? g_steal_pointer(&reports) : NULL;
}

static const char *input_file(const char *path)
{
    return g_str_equal(path, "-") ? "/dev/stdin" : path;
}

gboolean gcz_file_replaces(const char *output, const char *path)
{
    GStatBuf written;
    GStatBuf loaded;
    return g_stat(output, &written) == 0 && S_ISREG(written.st_mode) &&
           g_stat(input_file(path), &loaded) == 0 && written.st_dev == loaded.st_dev &&
           written.st_ino == loaded.st_ino;
}

/* Reads one byte past the limit at most, since a pipe or a device may never end. */
static GBytes *read_file(const char *path, GError **error)
{
    FILE *file = g_fopen(input_file(path), "re");
    if (file == NULL) {
        gcz_bad_report(error, "%s", g_strerror(errno));
        return NULL;
    }
    GByteArray *bytes = g_byte_array_new();
    guint8 block[1 << 16];
    for (gsize count = 1; count > 0 && bytes->len <= GCZ_MAX_REPORT_BYTES;) {
        count = fread(block, 1, sizeof block, file);
        g_byte_array_append(bytes, block, (guint)count);
    }
    gboolean whole = !ferror(file) || gcz_bad_report(error, "%s", g_strerror(errno));
    (void)fclose(file);
    g_autoptr(GBytes) read = g_byte_array_free_to_bytes(bytes);
    return whole ? g_steal_pointer(&read) : NULL;
}

static GBytes *read_reference(const char *name, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *path = g_strconcat(REFERENCES, lower, ".json", NULL);
    GBytes *bytes = g_resource_lookup_data(gcz_get_resource(), path, 0, NULL);
    if (bytes == NULL) {
        g_auto(GStrv) names = gcz_reference_names();
        g_autofree char *list = g_strjoinv(", ", names);
        gcz_bad_report(error, _("The references are: %s."), list);
    }
    return bytes;
}

GPtrArray *gcz_reports_load(const char *path, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(GBytes) bytes = g_str_has_prefix(path, GCZ_REFERENCE_PREFIX)
                                  ? read_reference(path + strlen(GCZ_REFERENCE_PREFIX), &problem)
                                  : read_file(path, &problem);
    GPtrArray *reports = bytes == NULL ? NULL
                                       : gcz_reports_parse(g_bytes_get_data(bytes, NULL),
                                                           g_bytes_get_size(bytes), &problem);
    if (problem != NULL)
        gcz_bad_report(error, _("Cannot open “%s”: %s"), path, problem->message);
    return reports;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GStrv gcz_reference_names(void)
{
    GStrv names = g_resource_enumerate_children(gcz_get_resource(), REFERENCES, 0, NULL);
    qsort(names, g_strv_length(names), sizeof *names, by_name);
    for (char **name = names; *name != NULL; name++)
        *strrchr(*name, '.') = '\0';
    return names;
}
