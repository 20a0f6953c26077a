#include "model/rows.h"

#include "model/text.h"

#include <glib/gi18n.h>

const GczRow gcz_rows[] = {
#define ROW(family, name, group, unit, ...)                                                        \
    {#family "." #name, GCZ_GROUP_##group, GCZ_UNIT_##unit, __VA_ARGS__},
#include "model/rows/all.h"
#undef ROW
};

const GczRow gcz_peer_row = {
    "copy.peer_", GCZ_GROUP_COPIES, GCZ_UNIT_BYTE_RATE,
    /* Translators: %s is the number of another GPU. */
    N_("To GPU %s"),
    N_("The driver's copy to another GPU, over NVLink or PCIe. Each pair is measured alone."),
    .bound = GCZ_BOUND_HOST};

static gpointer index_rows(gpointer unused)
{
    GHashTable *by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < GCZ_N_ROWS; i++)
        g_hash_table_insert(by_id, (gpointer)gcz_rows[i].id, (gpointer)&gcz_rows[i]);
    return by_id;
}

const GczRow *gcz_row_find(const char *id)
{
    static GOnce by_id = G_ONCE_INIT;
    return g_str_has_prefix(id, gcz_peer_row.id)
               ? &gcz_peer_row
               : g_hash_table_lookup(g_once(&by_id, index_rows, NULL), id);
}

char *gcz_row_label(const char *id)
{
    const GczRow *row = gcz_row_find(id);
    if (row != &gcz_peer_row)
        return row != NULL ? g_strdup(_(row->label)) : gcz_text_clean(id);
    g_autofree char *index = gcz_text_clean(id + strlen(row->id));
    GString *label = g_string_new(_(row->label));
    g_string_replace(label, "%s", index, 1);
    return g_string_free(label, FALSE);
}
