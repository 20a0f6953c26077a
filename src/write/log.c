#include "write/log.h"

#include "platform/files.h"
#include "platform/locale.h"
#include "write/file.h"
#include "write/log-lines.h"

#include <glib/gi18n.h>

struct GczLog {
    GczAppender *appender;
    char *path;
    const struct Style *style;
    GStrv ids;
    gboolean begun;
};

/* The sensors that logs have had from the first. */
static const GczRow *const first_sensors[] = {
    GCZ_ROW(sensor, load_rate),     GCZ_ROW(sensor, load_efficiency),
    GCZ_ROW(sensor, sm_clock),      GCZ_ROW(sensor, memory_clock),
    GCZ_ROW(sensor, temperature),   GCZ_ROW(sensor, power),
    GCZ_ROW(sensor, power_limit),   GCZ_ROW(sensor, load),
    GCZ_ROW(sensor, memory_load),   GCZ_ROW(sensor, memory_used),
    GCZ_ROW(sensor, fan),           GCZ_ROW(sensor, link_received),
    GCZ_ROW(sensor, link_sent),     GCZ_ROW(sensor, link_generation),
    GCZ_ROW(sensor, link_width),    GCZ_ROW(sensor, link_replays),
    GCZ_ROW(sensor, ecc_corrected), GCZ_ROW(sensor, ecc_uncorrected),
    GCZ_ROW(sensor, programs),      GCZ_ROW(sensor, limits),
};

static gboolean is_later_sensor(const char *id)
{
    const GczRow *row = gcz_row_find(id);
    for (gsize i = 0; i < G_N_ELEMENTS(first_sensors); i++) {
        if (first_sensors[i] == row)
            return FALSE;
    }
    return row->group == GCZ_GROUP_SENSORS;
}

static gboolean has_id(char *const *ids, const char *id)
{
    return g_strv_contains((const char *const *)ids, id);
}

/* The log takes the file's columns if they are its own, but for sensors that the version which
 * began the file did not have. */
static gboolean continue_csv(GczLog *log, const char *head)
{
    if (!g_str_has_prefix(head, GCZ_LOG_CSV_START))
        return FALSE;
    head += strlen(GCZ_LOG_CSV_START);
    g_autofree char *names = g_strndup(head, strcspn(head, "\r\n"));
    g_auto(GStrv) columns = g_strsplit(names, ",", -1);
    for (char **column = columns; *column != NULL; column++) {
        if (!has_id(log->ids, *column))
            return FALSE;
    }
    for (char **id = log->ids; *id != NULL; id++) {
        if (!has_id(columns, *id) && !is_later_sensor(*id))
            return FALSE;
    }
    g_strfreev(log->ids);
    log->ids = g_steal_pointer(&columns);
    return *log->ids != NULL;
}

static gboolean continue_json(GczLog *log, const char *head)
{
    return g_str_has_prefix(head, GCZ_LOG_JSON_START);
}

/* A table may follow any plain text, such as a script's remarks, but nothing with a structure. */
static gboolean continue_table(GczLog *log, const char *head)
{
    if (g_str_has_prefix(head, GCZ_LOG_TABLE_START))
        return TRUE;
    const GczFormat *named = log->path != NULL ? gcz_format_of_file(log->path) : NULL;
    return (named == NULL || named == &gcz_formats[GCZ_FORMAT_TEXT]) &&
           !g_regex_match_simple("^\\s*(?:[{<]|(?:time,)?device,)|[\\x01-\\x06]", head, 0, 0);
}

static const struct Style {
    gboolean (*continues)(GczLog *log, const char *head);
    void (*put_header)(const char *const *ids, GString *out);
    void (*put_line)(const char *const *ids, gint64 wall_time, int device, const GczValues *values,
                     GString *out);
    gboolean is_table; /* for people, so each run has a header of its own */
} styles[GCZ_N_FORMATS] = {
    [GCZ_FORMAT_TEXT] = {continue_table, gcz_log_table_header, gcz_log_table_line, TRUE},
    [GCZ_FORMAT_CSV] = {continue_csv, gcz_log_csv_header, gcz_log_csv_line},
    [GCZ_FORMAT_JSON] = {continue_json, NULL, gcz_log_json_line},
};

gboolean gcz_log_has_format(const GczFormat *format)
{
    return styles[format - gcz_formats].put_line != NULL;
}

/* Without `values`, it only looks at the file. */
static gboolean append(GczLog *log, gint64 wall_time, int device, const GczValues *values,
                       GError **error)
{
    const struct Style *style = log->style;
    g_autofree char *head = gcz_appender_begin(log->appender, error);
    if (head == NULL)
        return FALSE;
    gboolean fits = *head == '\0' || style->continues(log, head);
    g_autoptr(GString) lines = g_string_new(NULL);
    if (fits && values != NULL) {
        const char *const *ids = (const char *const *)log->ids;
        if (style->put_header != NULL && (*head == '\0' || (style->is_table && !log->begun)))
            style->put_header(ids, lines);
        style->put_line(ids, wall_time, device, values, lines);
        log->begun = TRUE;
    }
    g_autofree char *shown =
        log->path == NULL && style->is_table ? gcz_platform_to_terminal(lines->str) : NULL;
    if (!gcz_appender_end(log->appender, shown != NULL ? shown : lines->str, error))
        return FALSE;
    if (!fits)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                            _("It holds something other than a log with these columns."));
    return fits;
}

GczLog *gcz_log_open(const char *path, const GczFormat *format, const char *const *ids,
                     GError **error)
{
    g_autoptr(GczLog) log = g_new(GczLog, 1);
    *log = (GczLog){gcz_appender_open(path, error), g_strdup(path), &styles[format - gcz_formats],
                    g_strdupv((char **)ids)};
    if (log->appender != NULL && append(log, 0, 0, NULL, error))
        return g_steal_pointer(&log);
    gcz_cannot_write(path, error);
    return NULL;
}

gboolean gcz_log_write(GczLog *log, gint64 wall_time, int device, const GczValues *values,
                       GError **error)
{
    return append(log, wall_time, device, values, error) || gcz_cannot_write(log->path, error);
}

void gcz_log_close(GczLog *log)
{
    g_clear_pointer(&log->appender, gcz_appender_close);
    g_strfreev(log->ids);
    g_free(log->path);
    g_free(log);
}
