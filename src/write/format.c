#include "write/format.h"

#include "judge/judge.h"
#include "platform/locale.h"
#include "write/comparison-writers.h"
#include "write/report-document.h"
#include "write/summary.h"
#include "write/writers.h"

#include <glib/gi18n.h>

static void report_to_html(const GczReport *report, GString *out)
{
    g_autoptr(GPtrArray) document = gcz_report_document(report);
    g_autofree char *json = gcz_format_report(&gcz_formats[GCZ_FORMAT_JSON], report);
    gcz_document_to_html_with(document, json, out);
}

const GczFormat gcz_formats[] = {
    [GCZ_FORMAT_TEXT] = {"text", N_("Text"), "txt", NULL, TRUE, gcz_report_to_text, NULL,
                         gcz_document_to_plain},
    [GCZ_FORMAT_HTML] = {"html", "HTML", "html", "htm", .write_report = report_to_html,
                         .write_document = gcz_document_to_html},
    [GCZ_FORMAT_JSON] = {"json", "JSON", "json", "jsonl", TRUE, gcz_report_to_json,
                         gcz_comparison_to_json},
    [GCZ_FORMAT_CSV] = {"csv", "CSV", "csv", NULL, TRUE, gcz_report_to_csv, gcz_comparison_to_csv},
    [GCZ_FORMAT_MARKDOWN] = {"markdown", "Markdown", "md", "markdown",
                             .write_document = gcz_document_to_markdown},
    [GCZ_FORMAT_PROMETHEUS] = {"prometheus", "Prometheus", "prom", NULL, TRUE,
                               gcz_report_to_prometheus, gcz_comparison_to_prometheus},
    /* Only by name, since its extension means text. */
    [GCZ_FORMAT_SUMMARY] = {"summary", N_("Summary"), "txt", NULL, FALSE, gcz_report_to_summary,
                            gcz_comparison_to_summary},
};

const GczFormat *gcz_format_named(const char *name)
{
    for (int i = 0; i < GCZ_N_FORMATS; i++) {
        if (g_ascii_strcasecmp(gcz_formats[i].name, name) == 0)
            return &gcz_formats[i];
    }
    return NULL;
}

const GczFormat *gcz_format_of_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot != NULL ? dot + 1 : "", -1);
    for (int i = 0; i < GCZ_N_FORMATS; i++) {
        if (g_str_equal(gcz_formats[i].extension, extension) ||
            g_strcmp0(gcz_formats[i].other_extension, extension) == 0)
            return &gcz_formats[i];
    }
    return NULL;
}

char *gcz_formats_describe(void)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < GCZ_N_FORMATS; i++)
        g_string_append_printf(list, "%s%s (.%s)", i > 0 ? ", " : "", gcz_formats[i].name,
                               gcz_formats[i].extension);
    return g_string_free(list, FALSE);
}

/* Takes `document`. */
static void write_document(const GczFormat *format, GPtrArray *document, GString *out)
{
    format->write_document(document, out);
    g_ptr_array_unref(document);
}

char *gcz_format_report(const GczFormat *format, const GczReport *report)
{
    g_auto(GczEnglish) english = format->english ? gcz_english_begin() : (GczEnglish){0};
    GString *out = g_string_new(NULL);
    g_autoptr(GczReport) judged = gcz_report_with_verdicts(report);
    if (format->write_report != NULL)
        format->write_report(judged, out);
    else
        write_document(format, gcz_report_document(judged), out);
    return g_string_free(out, FALSE);
}

char *gcz_format_comparison(const GczFormat *format, const GczComparison *comparison)
{
    g_auto(GczEnglish) english = format->english ? gcz_english_begin() : (GczEnglish){0};
    GString *out = g_string_new(NULL);
    if (format->write_comparison != NULL)
        format->write_comparison(comparison, out);
    else
        write_document(format, gcz_comparison_document(comparison), out);
    return g_string_free(out, FALSE);
}
