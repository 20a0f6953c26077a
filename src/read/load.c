#include "read/load.h"

#include "cards/datasheet.h"
#include "cards/model-rows.h"
#include "cards/search.h"
#include "gcz-resources.h"
#include "model/error.h"
#include "platform/files.h"
#include "read/legacy.h"
#include "read/limits.h"
#include "read/readers.h"

#include <glib/gi18n.h>

#define REFERENCES "/org/gcudaz/GCudaZ/references/"

/* Windows saves "Unicode" text as UTF-16, after a mark that says so. */
static char *decode(const char *bytes, gsize size)
{
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    return g_utf8_make_valid(bytes, (gssize)size);
}

/* Rows that only say that the model is unknown are not worth adding to a recording. */
static void add_model(GczValues *values)
{
    gcz_model_set_rows(values);
    if (gcz_values_text(values, GCZ_ID(model, name)) == NULL)
        gcz_values_remove(values, "model.");
}

/* Gives a report what the judge needs and its maker may not have stored. */
static void complete(GczReport *report)
{
    gcz_report_cap_text(report);
    for (guint i = 0; i < report->devices->len; i++) {
        GczDevice *device = gcz_report_device(report, i);
        gcz_legacy_interpret(device);
        if (gcz_values_get(device->values, GCZ_ID(model, name)) == NULL)
            add_model(device->values);
    }
}

static gboolean read_pasted(const char *text, GPtrArray *reports, GError **error)
{
    if (!gcz_refuse_other_output(text, error))
        return FALSE;
    g_autofree char *plain = gcz_text_unwrap(text);
    return gcz_read_text(plain, reports, error) && gcz_read_samples(plain, reports, error);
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
    if (strstr(text, "\"format_version\"") != NULL ? !gcz_read_json(text, reports, error)
                                                   : !read_pasted(text, reports, error))
        return FALSE;
    for (guint i = 0; i < reports->len; i++)
        complete(reports->pdata[i]);
    return reports->len > 0 ||
           gcz_bad_report(error, "%s",
                          _("It holds no report. gcudaz opens its own JSON, HTML and text reports, "
                            "CUDA-Z's text and HTML reports or rows cut from them, and the output "
                            "of deviceQuery and bandwidthTest."));
}

GPtrArray *gcz_reports_parse(const char *bytes, gsize size, GError **error)
{
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_report_unref);
    return parse(bytes, size, reports, error) ? g_steal_pointer(&reports) : NULL;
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

static GPtrArray *load_model(const char *words, GError **error)
{
    const GczCard *card = gcz_cards_choose(words, error);
    if (card == NULL)
        return NULL;
    GPtrArray *reports = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_report_unref);
    g_ptr_array_add(reports, gcz_datasheet_report(card));
    return reports;
}

static GPtrArray *load_stored(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes =
        g_str_has_prefix(path, GCZ_REFERENCE_PREFIX)
            ? read_reference(path + strlen(GCZ_REFERENCE_PREFIX), error)
            : gcz_platform_read(g_str_equal(path, "-") ? NULL : path, GCZ_MAX_REPORT_BYTES, error);
    return bytes == NULL
               ? NULL
               : gcz_reports_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

GPtrArray *gcz_reports_load(const char *path, GError **error)
{
    g_autoptr(GError) problem = NULL;
    GPtrArray *reports = g_str_has_prefix(path, GCZ_MODEL_PREFIX)
                             ? load_model(path + strlen(GCZ_MODEL_PREFIX), &problem)
                             : load_stored(path, &problem);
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
