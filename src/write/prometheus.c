/* Prometheus's text format, as node_exporter's textfile collector reads it. One malformed or
 * repeated line makes it drop the whole file, so names come only from our own row lists. */
#include "write/comparison-writers.h"
#include "write/writers.h"

#include "judge/judge.h"
#include "model/text.h"

#include <math.h>

/* NULL for a unit that no metric has. */
static const char *const unit_suffixes[GCZ_N_UNITS] = {
    [GCZ_UNIT_NONE] = "",
    [GCZ_UNIT_BYTES] = "_bytes",
    [GCZ_UNIT_HERTZ] = "_hertz",
    [GCZ_UNIT_BYTE_RATE] = "_bytes_per_second",
    [GCZ_UNIT_FLOP_RATE] = "_operations_per_second",
    [GCZ_UNIT_OP_RATE] = "_operations_per_second",
    [GCZ_UNIT_SECONDS] = "_seconds",
    [GCZ_UNIT_CELSIUS] = "_celsius",
    [GCZ_UNIT_WATTS] = "_watts",
    [GCZ_UNIT_FRACTION] = "_ratio",
    [GCZ_UNIT_FLOP_PER_JOULE] = "_operations_per_joule",
};

/* The format wants all the samples of a metric together, whichever GPU they are of. */
typedef struct {
    GPtrArray *blocks;   /* of GString: a metric's lines */
    GHashTable *by_name; /* the same */
    GHashTable *series;  /* each name with its labels, once written */
    GString *gpu;        /* the labels of the GPU at hand */
} Metrics;

static Metrics metrics_new(void)
{
    return (Metrics){
        g_ptr_array_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), g_string_new(NULL)};
}

/* Frees `metrics`. */
static void metrics_finish(Metrics *metrics, GString *out)
{
    for (guint i = 0; i < metrics->blocks->len; i++) {
        g_autoptr(GString) block = metrics->blocks->pdata[i];
        g_string_append(out, block->str);
    }
    g_ptr_array_unref(metrics->blocks);
    g_hash_table_unref(metrics->by_name);
    g_hash_table_unref(metrics->series);
    g_string_free(metrics->gpu, TRUE);
}

static GString *block_of(Metrics *metrics, const char *name, const char *help)
{
    GString *block = g_hash_table_lookup(metrics->by_name, name);
    if (block == NULL) {
        block = g_string_new(NULL);
        g_string_printf(block, "# HELP gcudaz_%s %s\n# TYPE gcudaz_%s gauge\n", name, help, name);
        g_ptr_array_add(metrics->blocks, block);
        g_hash_table_insert(metrics->by_name, g_strdup(name), block);
    }
    return block;
}

/* Nothing for a NULL `text`. */
static void append_label(GString *labels, const char *name, const char *text)
{
    if (text == NULL)
        return;
    g_autofree char *clean = gcz_text_clean(text);
    g_autoptr(GString) escaped = g_string_new(clean);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_append_printf(labels, "%s%s=\"%s\"", labels->len > 0 ? "," : "", name, escaped->str);
}

#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A sample of the GPU at hand, unless `number` is unknown. `more` is NULL or LABELS(name, text,
 * ...). */
static void put(Metrics *metrics, const char *name, const char *help, double number,
                const char *const *more)
{
    g_autoptr(GString) labels = g_string_new(metrics->gpu->str);
    for (; more != NULL && *more != NULL; more += 2)
        append_label(labels, more[0], more[1]);
    if (isfinite(number) &&
        g_hash_table_add(metrics->series, g_strconcat(name, " ", labels->str, NULL)))
        g_string_append_printf(block_of(metrics, name, help), "gcudaz_%s{%s} %.15g\n", name,
                               labels->str, number);
}

static void put_judgement(Metrics *metrics, const GczJudgement *judgement)
{
    for (GczVerdict verdict = GCZ_VERDICT_NORMAL; verdict < GCZ_N_VERDICTS; verdict++)
        put(metrics, "verdict", "1 for the verdict that the GPU was given, 0 for the others.",
            verdict == judgement->verdict, LABELS("verdict", gcz_verdict_name(verdict)));
    for (guint i = 0; i < judgement->findings->len; i++) {
        const GczFinding *finding = judgement->findings->pdata[i];
        put(metrics, "finding", "1 for each finding, which the report explains.", 1,
            LABELS("severity", gcz_severity_name(finding->severity), "id", finding->id));
    }
}

/* Benchmarks share a metric for each unit. Every other row is a metric of its own. */
static void put_number(Metrics *metrics, const GczRow *row, const GczValue *value)
{
    gboolean is_benchmark = gcz_group_is_measured(row->group);
    g_autofree char *name =
        g_strconcat(is_benchmark ? "benchmark" : row->id, unit_suffixes[row->unit], NULL);
    g_autofree char *help = is_benchmark ? g_strdup("What the benchmark with this id measured.")
                                         : g_strconcat(row->label, ". ", row->help, NULL);
    put(metrics, g_strdelimit(name, ".", '_'), help, value->number,
        is_benchmark ? LABELS("id", value->id) : NULL);
}

/* Measurements, sensors and history; not properties. */
static gboolean is_metric(const GczRow *row, const GczValue *value)
{
    if (row == NULL || row->unit != value->unit || unit_suffixes[row->unit] == NULL)
        return FALSE;
    GczPage page = gcz_group_page(row->group);
    return page != GCZ_PAGE_CORE && page != GCZ_PAGE_MEMORY &&
           (value->kind == GCZ_KIND_NUMBER || value->kind == GCZ_KIND_BOOLEAN);
}

static void put_values(Metrics *metrics, const GczValues *values, const GczExpected *expected)
{
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        const GczRow *row = gcz_row_find(value->id);
        /* Another program's load would pass for a slow GPU. */
        if (!is_metric(row, value) || gcz_values_undisturbed(values, value->id) == NULL)
            continue;
        put_number(metrics, row, value);
        put(metrics, "share_of_normal_ratio",
            "The rate with this id over what the model should reach.",
            gcz_expected_share(expected, value), LABELS("id", value->id));
    }
}

/* `source` names the report among several, or is NULL. */
static void put_device(Metrics *metrics, const GczReport *report, const GczDevice *device,
                       const char *source)
{
    g_string_printf(metrics->gpu, "gpu=\"%d\"", device->index);
    append_label(metrics->gpu, "name", gcz_values_text(device->values, GCZ_ID(core, name)));
    append_label(metrics->gpu, "pci_address",
                 gcz_values_text(device->values, GCZ_ID(core, pci_address)));
    append_label(metrics->gpu, "report", source);

    put(metrics, "info", "1, with the software that measured the GPU.", 1,
        LABELS("driver", gcz_values_text(report->system, GCZ_ID(system, driver)), "program",
               gcz_values_text(report->system, GCZ_ID(system, program))));
    g_autoptr(GDateTime) date = gcz_report_date(report);
    put(metrics, "report_timestamp_seconds", "When the report was made, in Unix time.",
        date != NULL ? (double)g_date_time_to_unix(date) : NAN, NULL);
    g_autoptr(GczJudgement) judgement = gcz_judge(report, device);
    put_judgement(metrics, judgement);
    put_values(metrics, device->values, &judgement->expected);
}

void gcz_report_to_prometheus(const GczReport *report, GString *out)
{
    Metrics metrics = metrics_new();
    for (guint i = 0; i < report->devices->len; i++)
        put_device(&metrics, report, gcz_report_device(report, i), NULL);
    metrics_finish(&metrics, out);
}

void gcz_comparison_to_prometheus(const GczComparison *comparison, GString *out)
{
    Metrics metrics = metrics_new();
    for (guint i = 0; i < comparison->entries->len; i++) {
        const GczEntry *entry = comparison->entries->pdata[i];
        put_device(&metrics, entry->report, entry->device, entry->name);
    }
    metrics_finish(&metrics, out);
}
