/* A libFuzzer target: whatever the readers accept must also survive every writer and a comparison.
 * tests/fuzz/run builds and runs it. */
#include "judge/gate.h"
#include "read/load.h"
#include "write/format.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) reports = gcz_reports_parse((const char *)data, size, &error);
    g_assert_true((reports == NULL) == (error != NULL));
    if (reports == NULL)
        return 0;

    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_entry_free);
    for (guint i = 0; i < 2 + size % 3; i++) {
        const GczReport *report = reports->pdata[i % reports->len];
        g_ptr_array_add(entries, gcz_entry_new("entry", report, i % report->devices->len));
    }
    g_autoptr(GczComparison) comparison = gcz_compare(entries, size % 2, NULL);
    g_ptr_array_unref(gcz_gate_objections((GczGate){90, TRUE}, comparison));
    for (int i = 0; i < GCZ_N_FORMATS; i++) {
        g_autofree char *report = gcz_format_report(&gcz_formats[i], reports->pdata[0]);
        g_autofree char *compared = gcz_format_comparison(&gcz_formats[i], comparison);
        g_assert_true(g_utf8_validate(report, -1, NULL) && g_utf8_validate(compared, -1, NULL));
    }
    return 0;
}
