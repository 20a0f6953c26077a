#include "write/log-lines.h"

#include "model/display.h"
#include "model/text.h"
#include "write/csv-cells.h"
#include "write/json-values.h"

#define COLUMN_WIDTH 13

/* ISO 8601 in local time, to the millisecond. */
static char *local_time(gint64 wall_time)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(wall_time / G_USEC_PER_SEC);
    g_autofree char *format =
        g_strdup_printf("%%FT%%T.%03d%%:z", (int)(wall_time % G_USEC_PER_SEC / 1000));
    return g_date_time_format(time, format);
}

static const char *heading_of(const char *id)
{
    const GczRow *row = gcz_row_find(id);
    if (row->column != NULL)
        return row->column;
    return row->group == GCZ_GROUP_SENSORS ? strchr(id, '.') + 1 : id;
}

static void put_cell(GString *out, const char *id, const char *text)
{
    gsize width = MAX(COLUMN_WIDTH, strlen(heading_of(id)));
    g_string_append_printf(out, " %*s%s", (int)(width - MIN(width, gcz_text_columns(text))), "",
                           text);
}

void gcz_log_table_header(const char *const *ids, GString *out)
{
    g_string_append(out, GCZ_LOG_TABLE_START);
    for (; *ids != NULL; ids++)
        put_cell(out, *ids, heading_of(*ids));
    g_string_append_c(out, '\n');
}

void gcz_log_table_line(const char *const *ids, gint64 wall_time, int device,
                        const GczValues *values, GString *out)
{
    g_autofree char *time = local_time(wall_time);
    g_string_append_printf(out, "%.8s %3d", strchr(time, 'T') + 1, device);
    for (; *ids != NULL; ids++) {
        const GczValue *value = gcz_values_get(values, *ids);
        g_autofree char *text =
            gcz_value_is_trusted(value) ? gcz_display_value(value) : g_strdup("-");
        put_cell(out, *ids, text);
    }
    g_string_append_c(out, '\n');
}

void gcz_log_csv_header(const char *const *ids, GString *out)
{
    g_string_append(out, GCZ_LOG_CSV_START);
    for (; *ids != NULL; ids++)
        gcz_csv_text(out, *ids);
    gcz_csv_end(out);
}

void gcz_log_csv_line(const char *const *ids, gint64 wall_time, int device, const GczValues *values,
                      GString *out)
{
    g_autofree char *time = local_time(wall_time);
    gcz_csv_text(out, time);
    gcz_csv_number(out, device);
    for (; *ids != NULL; ids++) {
        const GczValue *value = gcz_values_get(values, *ids);
        gcz_csv_content(out, gcz_value_is_trusted(value) ? value : NULL);
    }
    gcz_csv_end(out);
}

void gcz_log_json_line(const char *const *ids, gint64 wall_time, int device,
                       const GczValues *values, GString *out)
{
    g_autofree char *time = local_time(wall_time);
    json_t *line = json_pack("{s:s, s:i}", "time", time, "device", device);
    for (; *ids != NULL; ids++) {
        const GczValue *value = gcz_values_get(values, *ids);
        json_object_set_new(line, *ids,
                            gcz_value_is_trusted(value) ? gcz_json_content(value) : json_null());
    }
    gcz_json_dump(line, JSON_COMPACT | GCZ_JSON_DIGITS, out);
}
