/* Reads what the patterns left in memory before the loads. */
#include "check/parts.h"

#include "check/memory.h"
#include "model/error.h"

#include <glib/gi18n.h>

gboolean gcz_part_retention(GczCheck *check, GError **error)
{
    const GczMemoryTest *memory = gcz_memory_get(check, error);
    if (memory == NULL)
        return FALSE;
    if (!memory->is_filled)
        return gcz_fail(error, GCZ_ERROR_UNAVAILABLE, N_("The memory test did not end."));
    double seconds = gcz_check_now(check) - memory->filled_at;
    if (!gcz_memory_pass(check, (GczPass){.read = TRUE}, &(GczWorkDone){0}, error))
        return FALSE;
    gcz_check_store(check, GCZ_ROW(health, retention_time), seconds);
    return TRUE;
}
