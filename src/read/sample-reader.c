/* What the readers of both programs work with. */
#include "read/samples.h"

#include "read/limits.h"
#include "read/readers.h"

#define LONGEST_LINE 300

GStrv gcz_sample_take(GczSampleReader *reader, const char *pattern)
{
    GRegex *regex = g_hash_table_lookup(reader->regexes, pattern);
    if (regex == NULL) {
        regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_DOTALL, 0, NULL);
        g_hash_table_insert(reader->regexes, (gpointer)pattern, regex);
    }
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(regex, reader->at, MIN(reader->end - reader->at, LONGEST_LINE), 0, 0,
                            &match, NULL))
        return NULL;
    GStrv groups = g_match_info_fetch_all(match);
    reader->at += strlen(groups[0]);
    return groups;
}

gboolean gcz_sample_refuse(const GczSampleReader *reader, const char *label, GError **error)
{
    const char *at = reader->at + strspn(reader->at, ": ");
    g_autofree char *found = g_strchomp(g_utf8_make_valid(at, MIN(reader->end - at, 30)));
    return gcz_refuse_value(label, found, reader->end - at <= 30, error);
}

GczReport *gcz_sample_report(const GczSampleReader *reader)
{
    return reader->reports->pdata[reader->reports->len - 1];
}

void gcz_sample_add_device(GczSampleReader *reader, int index, gboolean afresh)
{
    if (afresh || gcz_sample_report(reader)->devices->len == GCZ_MAX_GPUS_IN_REPORT)
        g_ptr_array_add(reader->reports, gcz_report_new());
    reader->device = gcz_report_add_device(gcz_sample_report(reader), index);
}

void gcz_sample_begin_unnamed(GczSampleReader *reader)
{
    int index = 0;
    for (guint i = 0; i < gcz_sample_report(reader)->devices->len; i++)
        index = MAX(index, gcz_report_device(gcz_sample_report(reader), i)->index + 1);
    gcz_sample_add_device(reader, index, FALSE);
}
