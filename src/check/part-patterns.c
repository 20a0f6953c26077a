/* Memory alone, at the bus's full rate: each plain pattern and its complement is written and read
 * back. It leaves random data behind, for the test of retention. */
#include "check/parts.h"

#include "check/memory.h"

static gboolean write_and_read(GczCheck *check, GczFill fill, GczWorkDone *done, GError **error)
{
    return gcz_memory_pass(check, (GczPass){.write = &fill}, done, error) &&
           gcz_memory_pass(check, (GczPass){.read = TRUE}, done, error);
}

gboolean gcz_part_patterns(GczCheck *check, GError **error)
{
    if (gcz_memory_get(check, error) == NULL)
        return FALSE;
    GczWorkDone done = {0};
    for (guint n = 0; n == 0 || gcz_check_has_time(check); n++) {
        GczFill fill = gcz_fill_plain(n);
        /* The first pass of all also pays for mapping the memory. */
        if (!write_and_read(check, fill, n == 0 ? &(GczWorkDone){0} : &done, error) ||
            !write_and_read(check, gcz_fill_inverted(fill), &done, error))
            return FALSE;
    }
    gcz_check_store_rate(check, GCZ_ROW(health, memory_rate), done.bytes / done.seconds,
                         GCZ_ID(memory, peak_bandwidth));
    GczFill lasting = gcz_fill_random(check);
    return gcz_memory_pass(check, (GczPass){.write = &lasting}, &done, error);
}
