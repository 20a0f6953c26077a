#include "device/monitor.h"
#include "model/cudaz-layout.h"
#include "model/display.h"
#include "model/outline.h"
#include "model/stats.h"
#include "model/text.h"

#include <math.h>

/* Takes `found`. */
static void assert_text(char *found, const char *expected)
{
    g_assert_cmpstr(found, ==, expected);
    g_free(found);
}

static void test_numbers_for_people(void)
{
    assert_text(gcz_format_number(6.625e13, GCZ_UNIT_FLOP_RATE, 3), "66.2 TFLOP/s");
    assert_text(gcz_format_number(1.96e15, GCZ_UNIT_OP_RATE, 3), "1960 TOP/s");
    assert_text(gcz_format_number(999.96e9, GCZ_UNIT_BYTE_RATE, 3), "1.00 TB/s");
    assert_text(gcz_format_number(99.97e9, GCZ_UNIT_BYTE_RATE, 3), "100 GB/s");
    assert_text(gcz_format_number(1.16e-8, GCZ_UNIT_SECONDS, 3), "11.6 ns");
    assert_text(gcz_format_number(30.25, GCZ_UNIT_SECONDS, GCZ_EXACT_DIGITS), "30.25 s");
    assert_text(gcz_format_number(49152, GCZ_UNIT_BYTES, GCZ_EXACT_DIGITS), "48 KiB");
    assert_text(gcz_format_number(0, GCZ_UNIT_BYTES, GCZ_EXACT_DIGITS), "0 B");
    assert_text(gcz_format_number(2147483647, GCZ_UNIT_NONE, GCZ_EXACT_DIGITS), "2147483647");
    assert_text(gcz_format_number(0.5, GCZ_UNIT_FRACTION, GCZ_EXACT_DIGITS), "50%");
    gcz_units_set_binary(TRUE);
    assert_text(gcz_format_number(12.0 * GCZ_GIB, GCZ_UNIT_BYTE_RATE, 3), "12.0 GiB/s");
    gcz_units_set_binary(FALSE);
}

static void test_digits_follow_the_spread(void)
{
    g_autoptr(GczValue) value = gcz_value_new_number(gcz_row_find("copy.d2d"), 45.678e9);
    value->samples = 5;
    value->spread = 0.0005;
    assert_text(gcz_display_value(value), "45.68 GB/s");
    value->spread = 0.01;
    assert_text(gcz_display_value(value), "45.7 GB/s");
    value->spread = 0.1;
    assert_text(gcz_display_value(value), "46 GB/s");
    assert_text(gcz_display_share(gcz_value_share(value)), "");
}

static void test_cudaz_number_rule(void)
{
    assert_text(gcz_cudaz_number(10.0 * GCZ_GIB, GCZ_UNIT_BYTES), "10240 MiB");
    assert_text(gcz_cudaz_number(12605837312, GCZ_UNIT_BYTES), "11.7401 GiB");
    assert_text(gcz_cudaz_number(4.0 * GCZ_MIB, GCZ_UNIT_BYTES), "4096 KiB");
    assert_text(gcz_cudaz_number(2147483647, GCZ_UNIT_BYTES), "2048 MiB");
    assert_text(gcz_cudaz_number(512, GCZ_UNIT_BYTES), "512 B");
    assert_text(gcz_cudaz_number(7001e6, GCZ_UNIT_HERTZ), "7001 MHz");
    assert_text(gcz_cudaz_number(10501e6, GCZ_UNIT_HERTZ), "10.501 GHz");
    assert_text(gcz_cudaz_number(6171e9, GCZ_UNIT_FLOP_RATE), "6171 Gflop/s");
    assert_text(gcz_cudaz_number(512, GCZ_UNIT_BYTE_RATE), "0.5 KiB/s");
}

static void test_statistics_ignore_a_stray_sample(void)
{
    const double samples[] = {100, 101, 5, 99, 100};
    g_assert_cmpfloat(gcz_median(samples, 5), ==, 100);
    g_assert_cmpfloat(gcz_median(samples, 4), ==, 99.5);
    g_assert_cmpfloat_with_epsilon(gcz_spread(samples, 5), 0.014826, 1e-9);
    g_assert_true(isnan(gcz_median(samples, 0)));
}

static void test_foreign_text_cannot_steer(void)
{
    /* NOLINTNEXTLINE(misc-misleading-bidirectional): that is what must be removed */
    assert_text(gcz_text_clean("a\033[2Jb\n\xc2\x9b\xe2\x80\xaez\xff"), "a [2Jb   z\ufffd");
    g_assert_cmpuint(gcz_text_columns("日本e\xcc\x81"), ==, 5);
}

static void test_prefixes_match_whole_words(void)
{
    const char *const patterns[] = {"tensor", "copy.h2d_", "compute.fp1", NULL};
    g_assert_true(gcz_id_matches("tensor.fp16", patterns));
    g_assert_true(gcz_id_matches("copy.h2d_pinned", patterns));
    g_assert_false(gcz_id_matches("compute.fp16", patterns));
}

static void test_every_row_is_distinct_and_explained(void)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const GczRow *row = gcz_rows; row < gcz_rows + GCZ_N_ROWS; row++) {
        g_assert_true(g_hash_table_add(seen, g_strdup(row->id)));
        g_assert_true(g_hash_table_add(seen, g_strdup_printf("%d %s", row->group, row->label)));
        g_assert_cmpuint(strlen(row->help), >=, 25);
    }
    for (const GczCudazLine *line = gcz_cudaz_layout; line->label != NULL; line++)
        g_assert_true(line->id == NULL || gcz_row_find(line->id) != NULL);
}

static void test_history_is_bounded_and_shows_gaps(void)
{
    g_autoptr(GczValues) sample = gcz_values_new();
    gcz_values_set(sample, gcz_value_new_number(gcz_row_find("sensor.temperature"), 60));
    g_autoptr(GczCurve) history = NULL;
    for (int second = 0; second <= 2000; second++) {
        g_autoptr(GczCurve) before = history;
        history = gcz_history_extend(before, sample, second == 2000 ? 100 : 1, 1);
    }
    g_assert_cmpuint(history->series->len, ==, 1);
    const GczSeries *series = history->series->pdata[0];
    g_assert_cmpuint(series->points->len, ==, 503);
    g_assert_cmpfloat(gcz_series_point(series, 0).x, ==, -600);
    g_assert_true(isnan(gcz_series_point(series, 501).y));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model/numbers", test_numbers_for_people);
    g_test_add_func("/model/digits", test_digits_follow_the_spread);
    g_test_add_func("/model/cudaz-numbers", test_cudaz_number_rule);
    g_test_add_func("/model/statistics", test_statistics_ignore_a_stray_sample);
    g_test_add_func("/model/text", test_foreign_text_cannot_steer);
    g_test_add_func("/model/prefixes", test_prefixes_match_whole_words);
    g_test_add_func("/model/rows", test_every_row_is_distinct_and_explained);
    g_test_add_func("/model/history", test_history_is_bounded_and_shows_gaps);
    return g_test_run();
}
