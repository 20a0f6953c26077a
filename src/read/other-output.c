/* What gcudaz writes and cannot read. It has the labels of a text report, so it must be told apart
 * first, and by its frame, which is the same in every language. */
#include "read/readers.h"

#include <glib/gi18n.h>

static const struct {
    const char *pattern; /* none of them backtracks far */
    const char *cause;
} kinds[] = {
    {"^\\{\\s*+\"comparison_version\"|^model,report,id,|^Comparison\\R==========",
     N_("It is a comparison, not a report. Open the reports that were compared.")},
    {"^(?:\\{\"time\":|time[,;]device[,;]|time     gpu )",
     N_("It is a log of readings, not a report.")},
    {" – gcudaz</title>", N_("It is an HTML page made by gcudaz with no report inside: a "
                             "comparison, or from version 0.1.0.")},
    {"^\"?device\"?[,;]\"?id\"?[,;]",
     N_("It is a CSV table made by gcudaz, which cannot be opened again. Save reports as JSON.")},
    {"^\\| :-- \\| --: \\|",
     N_("It is Markdown made by gcudaz, which cannot be opened again. Save reports as JSON.")},
};

gboolean gcz_refuse_other_output(const char *text, GError **error)
{
    /* A post may have one of these beside a report. */
    if (strstr(text, "Core Information") != NULL)
        return TRUE;
    text += g_str_has_prefix(text, "\ufeff") ? strlen("\ufeff") : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_regex_match_simple(kinds[i].pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0))
            return gcz_bad_report(error, "%s", _(kinds[i].cause));
    }
    return TRUE;
}
