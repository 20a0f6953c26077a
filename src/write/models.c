#include "write/models.h"

#include "cards/model-rows.h"
#include "model/display.h"
#include "model/error.h"
#include "write/csv-cells.h"
#include "write/document.h"
#include "write/json-values.h"

#include <glib/gi18n.h>

/* So few that each gets a table of all its figures. */
#define MOST_IN_FULL 4

static GczValues *values_of(const GczCard *card)
{
    GczValues *values = gcz_values_new();
    gcz_card_set_rows(card, values);
    return values;
}

static void to_json(const GPtrArray *cards, GString *out)
{
    json_t *models = json_array();
    for (guint i = 0; i < cards->len; i++) {
        g_autoptr(GczValues) values = values_of(cards->pdata[i]);
        json_array_append_new(models, gcz_json_values(values));
    }
    gcz_json_dump(json_pack("{s:o}", "models", models), JSON_INDENT(2) | GCZ_JSON_DIGITS, out);
}

static void put_record(GString *out, const GczCard *card, gboolean as_heading)
{
    g_autoptr(GczValues) values = values_of(card);
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        if (as_heading)
            gcz_csv_text(out, value->id);
        else
            gcz_csv_content(out, value);
    }
    gcz_csv_end(out);
}

static void to_csv(const GPtrArray *cards, GString *out)
{
    put_record(out, gcz_cards, TRUE);
    for (guint i = 0; i < cards->len; i++)
        put_record(out, cards->pdata[i], FALSE);
}

static char *cell(const GczValue *value)
{
    if (value->state != GCZ_STATE_OK)
        return g_strdup("–");
    g_autofree char *shown = gcz_display_value(value);
    /* A figure's caveat is that others of the name have more. */
    return g_strconcat(value->reason != NULL ? "≥ " : "", shown, NULL);
}

static void add_line(GczBlock *table, const GczValues *values)
{
    static const GczRow *const rows[] = {
        GCZ_ROW(model, name),
        GCZ_ROW(model, kind),
        GCZ_ROW(model, compute_capability),
        GCZ_ROW(model, multiprocessors),
        GCZ_ROW(model, memory),
        GCZ_ROW(model, bandwidth),
        GCZ_ROW(model, boost_clock),
        GCZ_ROW(model, power),
    };
    g_auto(GStrv) cells = g_new0(char *, G_N_ELEMENTS(rows) + 1);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        cells[i] = cell(gcz_values_get(values, rows[i]->id));
    gcz_table_add_row(table, (const char *const *)cells);
}

static void add_in_full(GPtrArray *document, const GczValues *values)
{
    const char *name = gcz_values_text(values, GCZ_ID(model, name));
    GczBlock *table = gcz_document_add_table(document, name, GCZ_CELLS("", ""));
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        g_autofree char *label = gcz_row_label(value->id);
        g_autofree char *shown = cell(value);
        if (!g_str_equal(value->id, GCZ_ID(model, name)))
            gcz_table_add_row(table, GCZ_CELLS(label, shown));
    }
}

static GPtrArray *to_document(const GPtrArray *cards)
{
    GPtrArray *document = gcz_document_new();
    gcz_document_add(document, GCZ_BLOCK_TITLE, _("Card Models"), NULL);
    GczBlock *list =
        gcz_document_add_table(document, NULL,
                               GCZ_CELLS(_("Model"), _("Made For"), _("Capability"), _("SMs"),
                                         _("Memory"), _("Bandwidth"), _("Boost"), _("Power")));
    for (guint i = 0; i < cards->len; i++) {
        g_autoptr(GczValues) values = values_of(cards->pdata[i]);
        add_line(list, values);
        if (cards->len <= MOST_IN_FULL)
            add_in_full(document, values);
    }
    return document;
}

char *gcz_format_models(const GczFormat *format, const GPtrArray *cards, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (format == &gcz_formats[GCZ_FORMAT_JSON]) {
        to_json(cards, out);
    } else if (format == &gcz_formats[GCZ_FORMAT_CSV]) {
        to_csv(cards, out);
    } else if (format->write_document != NULL) {
        g_autoptr(GPtrArray) document = to_document(cards);
        format->write_document(document, out);
    } else {
        gcz_fail_with(error, GCZ_ERROR_USAGE, _("Models cannot be listed as %s."), format->name);
        return NULL;
    }
    return g_string_free(g_steal_pointer(&out), FALSE);
}
