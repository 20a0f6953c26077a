#include "write/log-lines.h"

#include "write/csv-cells.h"
#include "write/json-values.h"

char *gcz_log_time(gint64 wall_time)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(wall_time / G_USEC_PER_SEC);
    g_autofree char *format =
        g_strdup_printf("%%FT%%T.%03d%%:z", (int)(wall_time % G_USEC_PER_SEC / 1000));
    return g_date_time_format(time, format);
}

void gcz_log_csv_header(const char *const *ids, GString *out)
{
    g_string_append(out, "time,device,");
    for (; *ids != NULL; ids++)
        gcz_csv_text(out, *ids);
    gcz_csv_end(out);
}

void gcz_log_csv_line(const char *const *ids, gint64 wall_time, int device, const GczValues *values,
                      GString *out)
{
    g_autofree char *time = gcz_log_time(wall_time);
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
    g_autofree char *time = gcz_log_time(wall_time);
    json_t *line = json_pack("{s:s, s:i}", "time", time, "device", device);
    for (; *ids != NULL; ids++) {
        const GczValue *value = gcz_values_get(values, *ids);
        json_object_set_new(line, *ids,
                            gcz_value_is_trusted(value) ? gcz_json_content(value) : json_null());
    }
    gcz_json_dump(line, JSON_COMPACT | GCZ_JSON_DIGITS, out);
}
