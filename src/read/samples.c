/* Finds the output of deviceQuery and bandwidthTest by its words alone, whatever became of the line
 * breaks. Runs make one report until a GPU comes again. */
#include "read/samples.h"

#include "read/limits.h"
#include "read/readers.h"

#include <glib/gi18n.h>

/* deviceQuery quotes the name; bandwidthTest's ends where its next line begins. */
#define QUOTED_NAME "Device (\\d{1,4}) ?: ?(?:\"|“)(.{1,200}?)(?:\"|”)"
#define BARE_NAME                                                                                  \
    "Device (\\d{1,4}) ?: (.{1,200}?)(?= (?:(?:Quick|Range|Shmoo) Mode|Device \\d+:|"              \
    "(?:Host|Device) to (?:Host|Device) Bandwidth|bandwidthTest-))"

static GczDevice *numbered(const GczReport *report, int index)
{
    for (guint i = 0; i < report->devices->len; i++) {
        if (gcz_report_device(report, i)->index == index)
            return gcz_report_device(report, i);
    }
    return NULL;
}

/* Whether it has rows of bandwidthTest's, or else of deviceQuery's. */
static gboolean has_rows(const GczDevice *device, gboolean of_copies)
{
    for (guint i = 0; i < device->values->list->len; i++) {
        const char *id = ((const GczValue *)device->values->list->pdata[i])->id;
        if (g_str_has_prefix(id, "copy.") == of_copies && !g_str_equal(id, GCZ_ID(core, name)))
            return TRUE;
    }
    return FALSE;
}

/* One program's lines on a GPU join the other's. */
static void read_name(GczSampleReader *reader)
{
    g_auto(GStrv) found = gcz_sample_take(reader, QUOTED_NAME);
    gboolean is_bare = found == NULL;
    if (is_bare && (found = gcz_sample_take(reader, BARE_NAME)) == NULL)
        return;
    int index = (int)g_ascii_strtoll(found[1], NULL, 10);
    const char *name = g_strstrip(found[2]);
    reader->device = numbered(gcz_sample_report(reader), index);
    if (reader->device == NULL || has_rows(reader->device, is_bare) ||
        g_strcmp0(name, gcz_values_text(reader->device->values, GCZ_ID(core, name))) != 0)
        gcz_sample_add_device(reader, index, reader->device != NULL);
    gcz_values_set(reader->device->values, gcz_value_new_text(GCZ_ROW(core, name), name));
}

static gboolean read_lines(GczSampleReader *reader, GError **error)
{
    while (reader->at < reader->end) {
        const char *start = reader->at;
        guint reports = reader->reports->len;
        if (g_str_has_prefix(start, "Result = "))
            reader->device = NULL;
        if (g_str_has_prefix(start, "Device "))
            read_name(reader);
        if ((reader->at == start && !gcz_device_query_read(reader, error)) ||
            (reader->at == start && !gcz_bandwidth_test_read(reader, error)) ||
            (reader->reports->len > reports && !gcz_reports_within_limits(reader->reports, error)))
            return FALSE;
        if (reader->at == start) {
            while (g_ascii_isalnum(*reader->at))
                reader->at++;
            reader->at += reader->at == start;
        }
    }
    return TRUE;
}

static void move_to_system(GczValues *values, GczValues *system)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        if (gcz_row_is_system(gcz_row_find(value->id)))
            gcz_values_set(system, gcz_value_ref(value));
    }
    gcz_values_remove(values, "system.");
}

static void finish_report(GczReport *report)
{
    gboolean queried = FALSE;
    gboolean timed = FALSE;
    for (guint d = report->devices->len; d-- > 0;) {
        GczDevice *device = gcz_report_device(report, d);
        /* A name or a property alone may be somebody's words. */
        if (device->values->list->len < 2 && !has_rows(device, TRUE)) {
            g_ptr_array_remove_index(report->devices, d);
            continue;
        }
        queried |= has_rows(device, FALSE);
        timed |= has_rows(device, TRUE);
        move_to_system(device->values, report->system);
        gcz_device_query_review(device->values);
        gcz_bandwidth_test_review(device->values);
    }
    const char *program = queried ? GCZ_DEVICE_QUERY ", " GCZ_BANDWIDTH_TEST : GCZ_BANDWIDTH_TEST;
    gcz_values_set(report->system, gcz_value_new_text(GCZ_ROW(system, program),
                                                      timed ? program : GCZ_DEVICE_QUERY));
}

/* Without bullets and the marks of comments, either. */
static char *with_single_spaces(const char *plain)
{
    GString *text = g_string_new(NULL);
    for (const char *at = plain; *at != '\0';) {
        gsize length = strcspn(at, " \t\n");
        if (strspn(at, "#*-") < length && !(length == strlen("•") && g_str_has_prefix(at, "•")))
            g_string_append_c(g_string_append_len(text, at, (gssize)length), ' ');
        at += MAX(length, 1);
    }
    return g_string_free(text, FALSE);
}

gboolean gcz_read_samples(const char *plain, GPtrArray *reports, GError **error)
{
    g_autofree char *text = with_single_spaces(plain);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_report_unref);
    g_autoptr(GHashTable) regexes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref);
    g_ptr_array_add(found, gcz_report_new());
    if (!read_lines(&(GczSampleReader){found, NULL, text, text + strlen(text), regexes}, error))
        return FALSE;
    for (guint i = 0; i < found->len; i++) {
        GczReport *report = found->pdata[i];
        finish_report(report);
        if (report->devices->len > 0)
            g_ptr_array_add(reports, gcz_report_ref(report));
    }
    if (reports->len == 0 && strstr(text, "cudaGetDeviceCount returned") != NULL)
        return gcz_bad_report(error, "%s",
                              _("The program that printed it found no GPU. To learn why, run "
                                "“gcudaz-cli doctor” on that computer."));
    return gcz_reports_within_limits(reports, error);
}
