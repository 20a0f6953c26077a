#include "write/csv-cells.h"

#include "model/text.h"

#include <math.h>

/* Each cell is followed by a comma; gcz_csv_end() turns the last into a line break. */
void gcz_csv_text(GString *out, const char *text)
{
    g_autofree char *clean = g_strstrip(gcz_text_clean(text != NULL ? text : ""));
    g_autoptr(GString) cell = g_string_new(clean);
    /* A spreadsheet would run these as formulas. */
    if (*clean != '\0' && strchr("=+-@", *clean) != NULL)
        g_string_prepend_c(cell, '\'');
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, strpbrk(clean, "\",;") != NULL ? "\"%s\"," : "%s,", cell->str);
}

void gcz_csv_number(GString *out, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (isfinite(number))
        g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.15g", number));
    g_string_append_c(out, ',');
}

void gcz_csv_end(GString *out)
{
    out->str[out->len - 1] = '\n';
}

void gcz_csv_content(GString *out, const GczValue *value)
{
    if (value == NULL || value->state != GCZ_STATE_OK) {
        gcz_csv_text(out, NULL);
    } else if (value->kind == GCZ_KIND_NUMBER) {
        gcz_csv_number(out, value->number);
    } else if (value->kind == GCZ_KIND_BOOLEAN) {
        gcz_csv_text(out, value->number != 0 ? "true" : "false");
    } else if (value->kind == GCZ_KIND_TEXT) {
        gcz_csv_text(out, value->text);
    } else {
        for (guint i = 0; i < value->n_sizes; i++)
            g_string_append_printf(out, "%s%.0f", i > 0 ? " x " : "", value->sizes[i]);
        g_string_append_c(out, ',');
    }
}
