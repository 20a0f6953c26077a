#include "cli/options.h"

#include "app/start.h"
#include "engine/engine.h"
#include "model/check.h"

#include <glib/gi18n.h>
#include <math.h>

/* As typed. Strings are taken as file names, which GLib does not convert from the locale. */
typedef struct {
    char *format, *interval, *duration, *timeout, *fail_below, *count, *pick;
    GStrv output, text_files, html_files, only;
    gboolean cli, list, print, verbose, version, help;
} Typed;

static void clear_typed(Typed *typed)
{
    char *strings[] = {typed->format,     typed->interval, typed->duration, typed->timeout,
                       typed->fail_below, typed->count,    typed->pick};
    GStrv lists[] = {typed->output, typed->text_files, typed->html_files, typed->only};
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, clear_typed)

static char *help_text(const GczCommand *commands, const GOptionEntry *entries)
{
    GString *help = g_string_new(NULL);
    g_string_append_printf(help, "%s\n\n%s\n", _("Usage: gcudaz-cli [COMMAND] [OPTION…]"),
                           _("Commands:"));
    for (const GczCommand *command = commands; command->name != NULL; command++) {
        g_autofree char *usage = g_strjoin(" ", command->name, command->operands, NULL);
        g_string_append_printf(help, "  %-26s%s\n", usage, _(command->summary));
    }
    g_string_append_printf(help, "\n%s\n", _("Options:"));
    for (const GOptionEntry *entry = entries; entry->description != NULL; entry++) {
        g_autofree char *usage = g_strjoin(" ", entry->long_name, entry->arg_description, NULL);
        g_string_append_printf(help, "  --%-24s%s\n", usage, _(entry->description));
    }
    g_string_append_printf(help, "\n%s\n  %s\n\n%s\n", _("CUDA-Z's flags work too:"),
                           "-cli -help -version -verbose -list -dev N -print -txt FILE -html FILE",
                           _("Exit codes: 0 success, 1 failure, 2 wrong usage, 3 no usable GPU."));
    return g_string_free(help, FALSE);
}

static gboolean is_given(const GOptionEntry *entry)
{
    return entry->arg == G_OPTION_ARG_NONE ? *(gboolean *)entry->arg_data
                                           : *(gpointer *)entry->arg_data != NULL;
}

static gboolean takes(const GczCommand *command, const char *option)
{
    g_autofree char *word = g_strconcat(" ", option, " ", NULL);
    return strstr(command->options, word) != NULL || strstr(" cli verbose timeout ", word) != NULL;
}

static gboolean choose_command(GczOptions *options, const GczCommand *commands, const Typed *typed,
                               const GOptionEntry *entries, char **words, GError **error)
{
    const char *name = typed->list ? "list" : words[0];
    const GczCommand *command = commands;
    while (name != NULL && command->name != NULL && !g_str_equal(command->name, name))
        command++;
    if (command->name == NULL)
        return gcz_usage_error(error, _("There is no command “%s”."), name);
    options->operands = g_strdupv(words + (words[0] != NULL && !typed->list));
    if (command->operands == NULL && options->operands[0] != NULL)
        return gcz_usage_error(error, _("“%s” was not expected."), options->operands[0]);

    /* CUDA-Z lets -list override its other flags. */
    for (const GOptionEntry *entry = entries; entry->long_name != NULL && !typed->list; entry++) {
        if (is_given(entry) && !takes(command, entry->long_name))
            return gcz_usage_error(error, _("--%s does not apply to “%s”."), entry->long_name,
                                   command->name);
    }
    options->command = command;
    options->as_cudaz = typed->list;
    return TRUE;
}

/* A decimal comma is refused rather than guessed at, since 1,000 could be either. */
static gboolean read_number(const char *option, const char *text, double least, double most,
                            const char *suffixes, double *number, GError **error)
{
    if (text == NULL)
        return TRUE;
    char *rest = NULL;
    *number = g_ascii_strtod(text, &rest);
    if (rest != text && *rest != '\0' && strchr(suffixes, *rest) != NULL) {
        *number *= *rest == 'h' ? 3600 : (*rest == 'm' ? 60 : 1);
        rest++;
    }
    gboolean whole_if_needed = *suffixes != '\0' || *number == floor(*number);
    if (rest != text && *rest == '\0' && *number >= least && *number <= most && whole_if_needed)
        return TRUE;
    char lowest[G_ASCII_DTOSTR_BUF_SIZE];
    return gcz_usage_error(error, _("--%s takes a number from %s to %.0f, not “%s”."), option,
                           g_ascii_formatd(lowest, sizeof lowest, "%g", least), most, text);
}

static const GczPreset *preset_named(const char *name)
{
    for (int i = 0; i < GCZ_N_PRESETS; i++) {
        if (g_strcmp0(gcz_presets[i].id, name) == 0)
            return &gcz_presets[i];
    }
    return NULL;
}

static gboolean read_numbers(GczOptions *options, const Typed *typed, GError **error)
{
    const double year = 365 * 24 * 3600;
    double count = 0;
    double pick = 0;
    options->interval = 1;
    const GczPreset *preset = preset_named(typed->duration);
    options->duration = (preset != NULL ? preset : &gcz_presets[GCZ_PRESET_STANDARD])->seconds;
    options->timeout = GCZ_PATIENCE;
    if (!read_number("interval", typed->interval, 0.1, 86400, "smh", &options->interval, error) ||
        !read_number("duration", preset == NULL ? typed->duration : NULL, 1, year, "smh",
                     &options->duration, error) ||
        !read_number("timeout", typed->timeout, 3, year, "smh", &options->timeout, error) ||
        !read_number("fail-below", typed->fail_below, 1, 100, "%", &options->fail_below, error) ||
        !read_number("count", typed->count, 1, G_MAXINT, "", &count, error) ||
        !read_number("pick", typed->pick, 1, G_MAXINT, "", &pick, error))
        return FALSE;
    options->count = (int)count;
    options->pick = (int)pick;
    return TRUE;
}

static gboolean names_a_row(const char *pattern, gboolean with_sensors)
{
    const char *const patterns[] = {pattern, NULL};
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        if ((gcz_group_is_measured(row->group) ||
             (with_sensors && row->group == GCZ_GROUP_SENSORS)) &&
            gcz_id_matches(row->id, patterns))
            return TRUE;
    }
    return !with_sensors && gcz_id_matches(gcz_peer_row.id, patterns);
}

/* "copy.h2d" is the stem of two ids, but "tensor.fp16" is a whole one and names only itself. */
static char *pattern_for(const char *word)
{
    gboolean stem =
        strchr(word, '.') != NULL && !g_str_has_suffix(word, "_") && gcz_row_find(word) == NULL;
    return g_strconcat(word, stem ? "_" : "", NULL);
}

static gboolean read_only(GczOptions *options, const Typed *typed, GError **error)
{
    if (typed->only == NULL)
        return TRUE;
    g_autofree char *all = g_strjoinv(",", typed->only);
    options->only = g_strsplit(*all != '\0' ? all : ",", ",", -1);
    for (char **pattern = options->only; *pattern != NULL; pattern++) {
        g_autofree char *word = g_strstrip(*pattern);
        *pattern = pattern_for(word);
        if (!names_a_row(*pattern, takes(options->command, "interval")))
            return gcz_usage_error(
                error,
                _("--only “%s” names no row. Give an id such as compute.fp32, or one "
                  "of compute, tensor, bandwidth, copy and latency."),
                word);
    }
    return TRUE;
}

static gboolean read_outputs(GczOptions *options, const Typed *typed, GError **error)
{
    char *const standard[] = {"-", NULL};
    const GczFormat *format = typed->format != NULL ? gcz_format_named(typed->format) : NULL;
    if (typed->format != NULL && format == NULL) {
        g_autofree char *known = gcz_formats_describe();
        return gcz_usage_error(error, _("There is no format “%s”. Choose one of: %s."),
                               typed->format, known);
    }
    if (typed->list)
        return gcz_outputs_add(options->outputs, standard, NULL, error);
    return gcz_outputs_add(options->outputs, typed->output, format, error) &&
           gcz_outputs_add(options->outputs, typed->text_files, &gcz_formats[GCZ_FORMAT_TEXT],
                           error) &&
           gcz_outputs_add(options->outputs, typed->html_files, &gcz_formats[GCZ_FORMAT_HTML],
                           error) &&
           ((!typed->print && options->outputs->len > 0) ||
            gcz_outputs_add(options->outputs, standard, format, error));
}

static gboolean keeps_to_text(const GczOptions *options, GError **error)
{
    for (guint i = 0; !takes(options->command, "format") && i < options->outputs->len; i++) {
        if (gcz_output_at(options->outputs, i)->format != &gcz_formats[GCZ_FORMAT_TEXT])
            return gcz_usage_error(error, _("“%s” writes only text."), options->command->name);
    }
    return TRUE;
}

#define TEXT(name, letter, target, argument, help)                                                 \
    {                                                                                              \
        name, letter, 0, G_OPTION_ARG_FILENAME, target, help, argument                             \
    }
#define LIST(name, letter, target, argument, help)                                                 \
    {                                                                                              \
        name, letter, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, argument                       \
    }
#define FLAG(name, letter, target, help)                                                           \
    {                                                                                              \
        name, letter, 0, G_OPTION_ARG_NONE, target, help, NULL                                     \
    }

/* The table of options, which fills in `options` and `typed`. Caller frees. */
static GOptionEntry *list_entries(GczOptions *options, Typed *typed)
{
    const GOptionEntry entries[] = {
        TEXT("device", 'd', &options->device, "GPU[,GPU...]",
             N_("The GPUs to use: indices, UUIDs or all (default 0)")),
        TEXT("format", 'f', &typed->format, "FORMAT",
             N_("text, html, json, csv, markdown, prometheus or summary (default: by extension)")),
        LIST("output", 'o', &typed->output, "FILE",
             N_("Write here; may be repeated (default: standard output)")),
        LIST("only", 0, &typed->only, "ID[,ID...]",
             N_("Only these rows: an id, or a prefix such as tensor")),
        FLAG("curves", 0, &options->curves, N_("bench: also measure the curves")),
        TEXT("interval", 0, &typed->interval, "SECONDS",
             N_("watch: the time between lines (default 1)")),
        TEXT("count", 0, &typed->count, "N", N_("watch: stop after this many readings")),
        FLAG("heavy", 0, &options->heavy, N_("watch: load the GPU fully meanwhile")),
        TEXT("duration", 0, &typed->duration, "SECONDS",
             N_("check: how long to run, such as 90, 10m, quick or thorough (default 30)")),
        FLAG("force", 0, &options->force, N_("check, watch: go ahead on a busy GPU")),
        FLAG("strict", 0, &options->strict,
             N_("bench, check, compare: fail unless every verdict is normal")),
        TEXT("expect", 0, &options->expect, "[COUNTx]MODEL",
             N_("info, bench, check: fail unless the machine has these GPUs")),
        FLAG("sample", 0, &options->sample, N_("show: the sample report, recorded on an H100")),
        TEXT("pick", 0, &typed->pick, "N",
             N_("show: which of several reports in the file, from 1")),
        TEXT("fail-below", 0, &typed->fail_below, "PERCENT",
             N_("compare: fail if a row falls below this share of the first")),
        TEXT("timeout", 0, &typed->timeout, "SECONDS",
             N_("Give up on a driver that is silent this long (default 60)")),
        FLAG("verbose", 0, &typed->verbose, N_("Log every sample to standard error")),
        FLAG("version", 0, &typed->version, N_("Show the version")),
        FLAG("help", 'h', &typed->help, N_("Show this help")),
        /* CUDA-Z's, which the help lists in their own spelling. */
        FLAG("cli", 0, &typed->cli, NULL),
        FLAG("list", 0, &typed->list, NULL),
        FLAG("print", 0, &typed->print, NULL),
        LIST("txt", 0, &typed->text_files, NULL, NULL),
        LIST("html", 0, &typed->html_files, NULL, NULL),
        {NULL},
    };
    return memcpy(g_malloc(sizeof entries), entries, sizeof entries);
}

/* `words` are what is left of the arguments without the options. */
static gboolean interpret(GczOptions *options, const GczCommand *commands, const Typed *typed,
                          const GOptionEntry *entries, char **words, GError **error)
{
    /* GLib leaves "--" in place when what follows it begins with a dash. */
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    for (char **word = words + 1; *word != NULL; word++) {
        if (!g_str_equal(*word, "--"))
            g_ptr_array_add(rest, *word);
    }
    g_ptr_array_add(rest, NULL);
    return choose_command(options, commands, typed, entries, (char **)rest->pdata, error) &&
           read_numbers(options, typed, error) && read_only(options, typed, error) &&
           read_outputs(options, typed, error) && keeps_to_text(options, error) &&
           gcz_outputs_spare(options->outputs, options->operands, error) &&
           (options->expect == NULL ||
            gcz_expectation_parse(&options->expectation, options->expect, error));
}

gboolean gcz_options_parse(GczOptions *options, const GczCommand *commands, char *const *arguments,
                           GError **error)
{
    *options = (GczOptions){.outputs = gcz_outputs_new()};
    g_auto(Typed) typed = {0};
    g_autofree GOptionEntry *entries = list_entries(options, &typed);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) words = g_strdupv((char **)arguments);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &words, &problem))
        return gcz_usage_error(error, "%s.", problem->message);
    if (typed.help)
        options->answer = help_text(commands, entries);
    else if (typed.version)
        options->answer = gcz_app_version();
    if (typed.help || typed.version)
        return TRUE;
    if (typed.verbose)
        gcz_app_be_verbose();
    return interpret(options, commands, &typed, entries, words, error);
}

void gcz_options_clear(GczOptions *options)
{
    g_strfreev(options->operands);
    g_strfreev(options->only);
    g_free(options->device);
    g_free(options->expect);
    g_free(options->answer);
    g_clear_pointer(&options->outputs, g_array_unref);
}
