/* The tables of bandwidthTest, and the lines of its --csv. */
#include "read/samples.h"

#include "cards/identity.h"

#include <glib/gi18n.h>

/* As CUDA 8 counts. CUDA 5.5 prints the same table with 2^20, which is 2.4% more. */
#define MEGABYTE 1024000.0
/* In smaller copies, starting one takes over a tenth of the time on a fast card. */
#define LEAST_HOST_BYTES 4e6
#define LEAST_DEVICE_BYTES 32e6

#define TABLE                                                                                      \
    "(Host|Device) to (Host|Device) Bandwidth, (\\d{1,4}) Device\\(s\\),? "                        \
    "(PINNED|PAGEABLE|Pinned|"                                                                     \
    "Paged) [Mm]emory(?: Transfers)?(?: Write-Combined Memory Writes are Enabled)? ?"              \
    "Transfer Size \\(Bytes\\) Bandwidth ?\\(([GM])B/s\\)"
#define POINT " (\\d{4,12}) (\\d{1,9}\\.\\d)(?!\\d)"
#define CSV_LINE                                                                                   \
    "bandwidthTest-([HD])2([HD])(?:-(Pinned|Paged))?, Bandwidth = (\\d{1,9}\\.\\d) ([GM])B/s, "    \
    "Time = \\S+ s, Size = (\\d{1,12}) bytes, NumDevsUsed = (\\d{1,4})"

typedef struct {
    const char *from, *to, *memory, *gpus, *prefix; /* as printed */
    double bytes, rate;
} Copy;

static const GczRow *row_of(const Copy *copy)
{
    gboolean is_pinned = g_ascii_strcasecmp(copy->memory, "pinned") == 0;
    if (*copy->from == 'H')
        return is_pinned ? GCZ_ROW(copy, h2d_pinned) : GCZ_ROW(copy, h2d_pageable);
    if (*copy->to == 'H')
        return is_pinned ? GCZ_ROW(copy, d2h_pinned) : GCZ_ROW(copy, d2h_pageable);
    return GCZ_ROW(copy, d2d);
}

static GczValue *value_of(const Copy *copy)
{
    const GczRow *row = row_of(copy);
    gboolean is_within = row == GCZ_ROW(copy, d2d);
    GczValue *value = gcz_value_new_number(
        row, copy->rate * (*copy->prefix == 'G' ? 1e9 : MEGABYTE) / (is_within ? 2 : 1));
    value->buffer_bytes = copy->bytes;
    if (copy->bytes < (is_within ? LEAST_DEVICE_BYTES : LEAST_HOST_BYTES)) {
        value->marks |= GCZ_MARK_SUSPECT;
        value->reason = g_strdup(N_("The buffer was too small to show the full rate."));
    } else if (is_within) {
        value->reason =
            g_strdup(N_("Half of what bandwidthTest printed, since it counts each byte twice."));
    }
    return value;
}

/* With --device=all, the GPUs that were just named share one figure. */
static void withhold_sum(GczSampleReader *reader, const GczRow *row, guint gpus)
{
    const GczReport *report = gcz_sample_report(reader);
    for (guint i = 0; i < MIN(gpus, report->devices->len); i++) {
        GczValues *values = gcz_report_device(report, report->devices->len - 1 - i)->values;
        if (gcz_values_get(values, row->id) == NULL)
            gcz_values_set(values,
                           gcz_value_new(row->id, row->unit, GCZ_STATE_UNAVAILABLE,
                                         N_("bandwidthTest gave only the sum over several GPUs.")));
    }
}

/* Of several sizes, the largest stays. */
static void keep(GczSampleReader *reader, const Copy *copy)
{
    if (reader->device == NULL)
        gcz_sample_begin_unnamed(reader);
    guint gpus = (guint)g_ascii_strtoull(copy->gpus, NULL, 10);
    const GczValue *known = gcz_values_get(reader->device->values, row_of(copy)->id);
    if (gpus > 1)
        withhold_sum(reader, row_of(copy), gpus);
    else if (known == NULL || !(known->buffer_bytes >= copy->bytes))
        gcz_values_set(reader->device->values, value_of(copy));
}

static gboolean read_table(GczSampleReader *reader, GError **error)
{
    g_auto(GStrv) head = gcz_sample_take(reader, TABLE);
    if (head == NULL)
        return TRUE;
    Copy copy = {head[1], head[2], head[4], head[3], head[5]};
    for (GStrv point; (point = gcz_sample_take(reader, POINT)) != NULL; g_strfreev(point)) {
        copy.bytes = g_ascii_strtod(point[1], NULL);
        copy.rate = g_ascii_strtod(point[2], NULL);
        keep(reader, &copy);
    }
    g_autofree char *label = g_strdup_printf("%s to %s Bandwidth", copy.from, copy.to);
    return copy.bytes > 0 || gcz_sample_refuse(reader, label, error);
}

static void read_csv_line(GczSampleReader *reader)
{
    g_auto(GStrv) line = gcz_sample_take(reader, CSV_LINE);
    if (line != NULL)
        keep(reader, &(Copy){line[1], line[2], line[3], line[7], line[5],
                             g_ascii_strtod(line[6], NULL), g_ascii_strtod(line[4], NULL)});
}

gboolean gcz_bandwidth_test_read(GczSampleReader *reader, GError **error)
{
    if (g_str_has_prefix(reader->at, "Host to ") || g_str_has_prefix(reader->at, "Device to "))
        return read_table(reader, error);
    if (g_str_has_prefix(reader->at, GCZ_BANDWIDTH_TEST "-"))
        read_csv_line(reader);
    return TRUE;
}

void gcz_bandwidth_test_review(GczValues *values)
{
    double moved = 2 * gcz_values_number(values, GCZ_ID(copy, d2d));
    if (!(moved > 0 && moved > gcz_identify(values).most_bandwidth) ||
        moved < gcz_values_bandwidth(values))
        return;
    GczValue *within = (GczValue *)gcz_values_get(values, GCZ_ID(copy, d2d));
    within->marks |= GCZ_MARK_SUSPECT;
    g_free(within->reason);
    within->reason =
        g_strdup(N_("That is more than the memory carries: the buffer fit the cache."));
}
