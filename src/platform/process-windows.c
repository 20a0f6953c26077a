#include "platform/process.h"

#include "platform/handles-windows.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

/* The C library's own splitting of the command line, which no header declares. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand, int *mode);

static gint interrupts;
static int impatient_exit_code;
static UINT former_code_page;

/* The window's program has no console, but borrows the one that it was started from. */
static void join_console(void)
{
    gboolean has_output = GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
    gboolean has_errors = GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
    if (!AttachConsole(ATTACH_PARENT_PROCESS))
        return;
    if (!has_output)
        (void)freopen("CONOUT$", "w", stdout);
    if (!has_errors)
        (void)freopen("CONOUT$", "w", stderr);
}

/* The console outlives us. */
static void restore_console(void)
{
    (void)fflush(NULL);
    if (former_code_page != 0)
        SetConsoleOutputCP(former_code_page);
}

static GLogWriterOutput log_to_errors(GLogLevelFlags level, const GLogField *fields, gsize count,
                                      gpointer unused)
{
    const char *domain = NULL;
    for (gsize i = 0; i < count; i++)
        domain = g_str_equal(fields[i].key, "GLIB_DOMAIN") ? fields[i].value : domain;
    if (!g_log_writer_default_would_drop(level, domain)) {
        g_autofree char *line = g_log_writer_format_fields(level, fields, count, FALSE);
        (void)fprintf(stderr, "%s\n", line);
    }
    return G_LOG_WRITER_HANDLED;
}

/* Windows 11 moves a program whose window is hidden to slow cores and coarse timers. */
static void refuse_throttling(void)
{
    enum {
        EXECUTION_SPEED = 1,
        TIMER_RESOLUTION = 4
    };
    /* One at a time, since Windows 10 refuses the second. */
    for (ULONG control = EXECUTION_SPEED; control <= TIMER_RESOLUTION + EXECUTION_SPEED;
         control += TIMER_RESOLUTION) {
        struct {
            ULONG version, control, state;
        } throttling = {1, control, 0};
        SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &throttling,
                              sizeof throttling);
    }
}

/* Neither of Windows' shells expands wildcards; each program does. */
static GStrv read_command_line(void)
{
    int count = 0;
    int mode = 0;
    wchar_t **words = NULL;
    wchar_t **environment = NULL;
    __wgetmainargs(&count, &words, &environment, TRUE, &mode);
    GStrv arguments = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        char *word = gcz_narrow(words[i]);
        arguments[i] = word != NULL ? word : g_strdup("\uFFFD");
    }
    return arguments;
}

GStrv gcz_platform_start(char *const *argv)
{
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    /* Or GLib would start gdbus.exe, and search the folders above ours for it. */
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    refuse_throttling();
    join_console();
    former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(restore_console);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* This C library would buffer it, unless it is a console. */
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    g_log_set_writer_func(log_to_errors, NULL, NULL);
    return read_command_line();
}

/* On a thread of its own. */
static BOOL WINAPI note_interrupt(DWORD event)
{
    if (g_atomic_int_add(&interrupts, 1) >= 2)
        gcz_platform_leave(impatient_exit_code);
    /* When the console closes, Windows ends the process as soon as this returns. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void gcz_platform_catch_interrupts(int exit_code)
{
    impatient_exit_code = exit_code;
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

gboolean gcz_platform_is_interrupted(void)
{
    return g_atomic_int_get(&interrupts) > 0;
}

/* A window must not end with the console that it happened to be started from. */
void gcz_platform_on_interrupt(GSourceFunc quit, gpointer data)
{
    restore_console();
    former_code_page = 0;
    FreeConsole();
}

gboolean gcz_platform_is_terminal(FILE *stream)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Windows cannot replace a process. The words are file names and options, so none holds a quote. */
void gcz_platform_execute(char *const *argv, GError **error)
{
    g_autofree char *joined = g_strjoinv("\" \"", (char **)argv);
    g_autofree char *line = g_strconcat("\"", joined, "\"", NULL);
    g_autofree wchar_t *program = gcz_wide(argv[0]);
    g_autofree wchar_t *command = gcz_wide(line);
    STARTUPINFOW start = {sizeof start};
    PROCESS_INFORMATION started;
    if (CreateProcessW(program, command, NULL, NULL, FALSE, 0, NULL, NULL, &start, &started))
        gcz_platform_leave(0);
    gcz_fail_with_last_error(error);
}

void gcz_platform_leave(int exit_code)
{
    restore_console();
    /* ExitProcess would still call into every library. */
    TerminateProcess(GetCurrentProcess(), (UINT)exit_code);
    abort();
}
