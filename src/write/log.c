#include "write/log.h"

#include "model/display.h"
#include "model/text.h"
#include "write/file.h"
#include "write/log-lines.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define COLUMN_WIDTH 13
#define JSON_LINE_START "{\"time\":"

struct GczLog {
    int file;
    char *path; /* NULL for standard output */
    GczFormatId format;
    const char **ids;
    GString *pending; /* the header, until the first line goes with it */
};

gboolean gcz_log_has_format(const GczFormat *format)
{
    GczFormatId id = (GczFormatId)(format - gcz_formats);
    return id == GCZ_FORMAT_TEXT || id == GCZ_FORMAT_CSV || id == GCZ_FORMAT_JSON;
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

static void put_table_header(const char *const *ids, GString *out)
{
    g_string_append(out, "time     gpu");
    for (; *ids != NULL; ids++)
        put_cell(out, *ids, heading_of(*ids));
    g_string_append_c(out, '\n');
}

static void put_table_line(const char *const *ids, gint64 wall_time, int device,
                           const GczValues *values, GString *out)
{
    g_autofree char *time = gcz_log_time(wall_time);
    g_string_append_printf(out, "%.8s %3d", strchr(time, 'T') + 1, device);
    for (; *ids != NULL; ids++) {
        const GczValue *value = gcz_values_get(values, *ids);
        g_autofree char *text =
            gcz_value_is_trusted(value) ? gcz_display_value(value) : g_strdup("-");
        put_cell(out, *ids, text);
    }
    g_string_append_c(out, '\n');
}

static gboolean fail(const GczLog *log, int code, const char *cause, GError **error)
{
    g_autofree char *message = gcz_cannot_write(log->path != NULL ? log->path : "-",
                                                cause != NULL ? cause : g_strerror(code));
    g_set_error_literal(error, G_FILE_ERROR, (int)g_file_error_from_errno(code), message);
    return FALSE;
}

/* Lines added to any other CSV or JSON, such as a report, would ruin it. An earlier CSV log has the
 * header already. */
static gboolean continue_log(GczLog *log, GError **error)
{
    const char *expected = log->format == GCZ_FORMAT_CSV ? log->pending->str : JSON_LINE_START;
    g_autofree char *start = g_malloc0(strlen(expected) + 1);
    gssize count = log->path != NULL ? pread(log->file, start, strlen(expected), 0) : 0;
    if (count <= 0)
        return TRUE;
    if (!g_str_equal(start, expected))
        return fail(log, EEXIST, _("It holds something other than a log with these columns."),
                    error);
    g_string_truncate(log->pending, 0);
    return TRUE;
}

GczLog *gcz_log_open(const char *path, const GczFormat *format, const char *const *ids,
                     GError **error)
{
    GczLog *log = g_new(GczLog, 1);
    *log = (GczLog){path != NULL ? g_open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)
                                 : STDOUT_FILENO};
    int problem = errno;
    log->path = g_strdup(path);
    log->format = (GczFormatId)(format - gcz_formats);
    log->ids = g_memdup2(ids, (g_strv_length((char **)ids) + 1) * sizeof *ids);
    log->pending = g_string_new(NULL);
    if (log->format == GCZ_FORMAT_TEXT)
        put_table_header(ids, log->pending);
    if (log->format == GCZ_FORMAT_CSV)
        gcz_log_csv_header(ids, log->pending);

    if (log->file < 0 ? fail(log, problem, NULL, error)
                      : log->format == GCZ_FORMAT_TEXT || continue_log(log, error))
        return log;
    gcz_log_close(log);
    return NULL;
}

gboolean gcz_log_write(GczLog *log, gint64 wall_time, int device, const GczValues *values,
                       GError **error)
{
    GString *line = log->pending;
    if (log->format == GCZ_FORMAT_TEXT)
        put_table_line(log->ids, wall_time, device, values, line);
    else
        (log->format == GCZ_FORMAT_CSV ? gcz_log_csv_line : gcz_log_json_line)(
            log->ids, wall_time, device, values, line);

    gsize written = 0;
    gssize count = 0;
    while (written < line->len &&
           (count = write(log->file, line->str + written, line->len - written)) > 0)
        written += (gsize)count;
    int problem = errno;
    gboolean whole = written == line->len;
    g_string_truncate(line, 0);
    if (!whole && written > 0 && log->path != NULL &&
        ftruncate(log->file, lseek(log->file, 0, SEEK_END) - (off_t)written) != 0)
        problem = errno;
    return whole || fail(log, problem, NULL, error);
}

void gcz_log_close(GczLog *log)
{
    if (log->path != NULL && log->file >= 0)
        g_close(log->file, NULL);
    g_string_free(log->pending, TRUE);
    g_free(log->ids);
    g_free(log->path);
    g_free(log);
}
