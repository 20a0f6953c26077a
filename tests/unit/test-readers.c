/* Seeded properties of the readers, over reports of many cards. */
#include "bench-rig.h"
#include "model/cudaz-layout.h"
#include "read/load.h"
#include "write/format.h"

#include <jansson.h>
#include <math.h>

#define ROUNDS 60

static GczReport *random_report(GRand *random)
{
    static const char *const cards[] = {"h100",    "a100,a100", "nano", "k40",
                                        "rtx5090", "future",    "mig",  "gtx1050ti"};
    static const char *const troubles[] = {"",          "corrupt=fp64", "load=100", "fail=nvml:9",
                                           "limits=44", "link_gbs=0.17"};
    g_autofree char *settings = g_strdup_printf(
        "gpus=%s;%s;free_mib=%d;launch_us=50;noise=%de-3;MULTIPROCESSOR_COUNT=%d;PCI_BUS_ID=%d",
        cards[g_rand_int_range(random, 0, G_N_ELEMENTS(cards))],
        troubles[g_rand_int_range(random, 0, G_N_ELEMENTS(troubles))],
        g_rand_int_range(random, 1, 100), g_rand_int_range(random, 0, 50),
        g_rand_int_range(random, 1, 200), g_rand_int_range(random, 0, 250));
    g_test_message("%s", settings);
    g_autoptr(Rig) rig = rig_new(settings);
    rig_run(rig,
            (GczJob){gcz_job_once, GCZ_EVERY_GPU, .curves = g_rand_int_range(random, 0, 4) == 0});
    g_autoptr(GczReport) report = rig_report(rig);
    return gcz_report_freeze(report, GCZ_ALL_DEVICES);
}

static GPtrArray *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    GPtrArray *reports = gcz_reports_parse(text, strlen(text), &error);
    g_assert_no_error(error);
    return reports;
}

static void test_json_round_trips(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GczReport) report = random_report(random);
        g_autofree char *json = gcz_format_report(&gcz_formats[GCZ_FORMAT_JSON], report);
        g_autoptr(GPtrArray) read = parse(json);
        /* Without the stored text, everything must come from what the reader understood. */
        g_clear_pointer(&((GczReport *)read->pdata[0])->stored, g_bytes_unref);
        g_autofree char *again = gcz_format_report(&gcz_formats[GCZ_FORMAT_JSON], read->pdata[0]);
        json_t *written = json_loads(json, JSON_DECODE_INT_AS_REAL, NULL);
        json_t *rewritten = json_loads(again, JSON_DECODE_INT_AS_REAL, NULL);
        g_assert_true(json_equal(written, rewritten));
        json_decref(written);
        json_decref(rewritten);
        for (int format = GCZ_FORMAT_TEXT; format <= GCZ_FORMAT_HTML; format++) {
            g_autofree char *before = gcz_format_report(&gcz_formats[format], report);
            g_autofree char *after = gcz_format_report(&gcz_formats[format], read->pdata[0]);
            g_assert_cmpstr(before, ==, after);
        }
    }
}

static char *replace_all(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

/* A blog runs spaces together, and this computer's kernel version may have two in a row. */
static char *words_of(const GczValue *value)
{
    return value->text != NULL ? replace_all(value->text, " +", " ") : NULL;
}

/* Every value of `found` that claims to be known is the one in `original`, to the digits of text.
 */
static void assert_nothing_misread(const GczValues *found, const GczValues *original)
{
    for (guint i = 0; i < found->list->len; i++) {
        const GczValue *value = found->list->pdata[i];
        const GczValue *expected = gcz_values_get(original, value->id);
        if (value->state != GCZ_STATE_OK)
            continue;
        g_assert_cmpint(expected->state, ==, GCZ_STATE_OK);
        g_assert_cmpint(value->kind, ==, expected->kind);
        g_autofree char *words = words_of(value);
        g_autofree char *expected_words = words_of(expected);
        g_assert_cmpstr(words, ==, expected_words);
        g_assert_cmpmem(value->sizes, sizeof value->sizes, expected->sizes, sizeof value->sizes);
        g_assert_false(fabs(value->number - expected->number) > 1e-5 * expected->number);
    }
}

static char *mangle(const char *text, guint how)
{
    static const char *const ways[][2] = {
        {"^$x", ""},    {"\n", "\r\n"},   {"^\t", ""},
        {"\\s+", " "},  {"^", "> "},      {"\t", "\xc2\xa0\xc2\xa0"},
        {"\n", "\n\n"}, {"\n", "<br />"},
    };
    const char *const *way = ways[how % G_N_ELEMENTS(ways)];
    g_autofree char *changed = replace_all(text, way[0], way[1]);
    return g_strconcat("\ufeffHello, my Name is below. Is Device to Device: 5 GB/s low?\n[code]",
                       changed, "[/code] Pitch: in! Thanks", NULL);
}

static void test_text_reads_back_however_it_was_pasted(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (guint round = 0; round < ROUNDS; round++) {
        g_autoptr(GczReport) report = random_report(random);
        g_autofree char *text = gcz_format_report(&gcz_formats[GCZ_FORMAT_TEXT], report);
        g_autofree char *pasted = mangle(text, round);
        g_autoptr(GPtrArray) read = parse(pasted);
        g_assert_cmpuint(read->len, ==, 1);
        const GczReport *again = read->pdata[0];
        g_assert_cmpuint(again->devices->len, ==, report->devices->len);
        for (guint d = 0; d < again->devices->len; d++) {
            const GczValues *original = gcz_report_device(report, d)->values;
            const GczValues *found = gcz_report_device(again, d)->values;
            assert_nothing_misread(found, original);
            assert_nothing_misread(again->system, report->system);
            for (guint i = 0; i < original->list->len; i++) {
                const GczValue *value = original->list->pdata[i];
                const GczValue *back = gcz_values_get(found, value->id);
                if (back == NULL && value->state != GCZ_STATE_OK && gcz_cudaz_has_row(value->id))
                    continue;
                if (back == NULL)
                    g_error("%s was lost", value->id);
                g_assert_cmpint(back->state, ==, value->state);
                g_assert_cmpint(back->marks, ==, value->marks);
                g_assert_cmpint(back->tags, ==, value->tags);
                g_assert_cmpint(isnan(gcz_value_share(back)), ==, isnan(gcz_value_share(value)));
            }
        }
    }
}

static void test_cut_anywhere_is_never_misread(gconstpointer name)
{
    g_autofree char *text = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", name, NULL), &text,
                                      &size, NULL));
    g_autoptr(GPtrArray) whole = parse(text);
    guint refused = 0;
    for (gsize cut = 0; cut < size; cut++) {
        g_autoptr(GPtrArray) part = gcz_reports_parse(text, cut, NULL);
        refused += part == NULL;
        if (part != NULL)
            assert_nothing_misread(gcz_report_device((GczReport *)part->pdata[0], 0)->values,
                                   gcz_report_device((GczReport *)whole->pdata[0], 0)->values);
    }
    g_assert_cmpuint(refused, >, size / 20);
}

static void test_damage_gives_an_error_or_a_report(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < ROUNDS / 3; round++) {
        g_autoptr(GczReport) report = random_report(random);
        g_autofree char *text =
            gcz_format_report(&gcz_formats[round % 2 ? GCZ_FORMAT_JSON : GCZ_FORMAT_TEXT], report);
        gint32 size = (gint32)strlen(text);
        for (int damage = 0; damage < 40; damage++) {
            g_autofree char *damaged = g_strdup(text);
            damaged[g_rand_int_range(random, 0, size)] = (char)g_rand_int_range(random, 0, 256);
            g_autoptr(GError) error = NULL;
            g_autoptr(GPtrArray) read = gcz_reports_parse(damaged, (gsize)size, &error);
            g_autofree char *shown =
                read != NULL
                    ? gcz_format_report(&gcz_formats[damage % GCZ_N_FORMATS], read->pdata[0])
                    : g_strdup(error->message);
            g_assert_true(g_utf8_validate(shown, -1, NULL));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/readers/json", test_json_round_trips);
    g_test_add_func("/readers/text", test_text_reads_back_however_it_was_pasted);
    g_test_add_data_func("/readers/cut/0.5", "cudaz-0.5.txt", test_cut_anywhere_is_never_misread);
    g_test_add_data_func("/readers/cut/0.11", "cudaz-0.11.txt", test_cut_anywhere_is_never_misread);
    g_test_add_data_func("/readers/cut/html", "cudaz-0.11.html",
                         test_cut_anywhere_is_never_misread);
    g_test_add_data_func("/readers/cut/ours", "example.txt", test_cut_anywhere_is_never_misread);
    g_test_add_data_func("/readers/cut/json", "example.json", test_cut_anywhere_is_never_misread);
    g_test_add_func("/readers/damage", test_damage_gives_an_error_or_a_report);
    return g_test_run();
}
