/* The memory test. Each pattern is written everywhere before any of it is read, so that it has left
 * the cache, and so that two addresses which reach the same cell overwrite each other. */
#include "check/parts.h"

#include "bench/pattern.h"
#include "model/error.h"

#include <glib/gi18n.h>

/* One launch covers a chunk: 17 ms on the slowest Jetson. */
#define CHUNK (256 * GCZ_MIB)
#define SMALLEST_CHUNK (2 * GCZ_MIB)
#define ROOM_FOR_DISPLAY (512 * GCZ_MIB)
#define ROOM_FOR_DRIVER (64 * GCZ_MIB)
#define BATCH_SECONDS 0.01

typedef struct {
    CUdeviceptr address;
    gsize bytes;
    guint64 offset; /* within all the memory under test */
} Chunk;

typedef struct {
    GczCheck *check;
    GczSession *session;
    GArray *chunks;
    guint64 bytes;
    guint batch; /* chunks between two waits */
    GczKernelArgs pattern;
    double bytes_moved, seconds;
} Test;

#define FIXED_PATTERNS 6

/* Word n holds seed + n * spacing. */
static void choose_pattern(Test *test, guint round)
{
    static const guint32 fixed[FIXED_PATTERNS][2] = {
        {0, 1},                   /* its own address */
        {0xffffffff, 0xffffffff}, /* the complement of that */
        {0, 0},
        {0xffffffff, 0},
        {0x55555555, 0},
        {0xaaaaaaaa, 0},
    };
    test->pattern = gcz_session_args(test->session);
    if (round < FIXED_PATTERNS) {
        test->pattern.seed = fixed[round][0];
        test->pattern.spacing = fixed[round][1];
    } else if (round % 2 == 0) {
        test->pattern.spacing = gcz_hash(test->pattern.seed, 0) | 1;
    } else {
        /* One bit that differs from the rest walks through the word. */
        guint32 bit = 1U << (round / 4 % 32);
        test->pattern.seed = round / 2 % 2 ? bit : ~bit;
        test->pattern.spacing = 0;
    }
}

static GczKernelArgs pattern_of(const Test *test, const Chunk *chunk)
{
    GczKernelArgs args = test->pattern;
    guint64 word = chunk->offset / 4;
    /* The word's number wraps every 16 GiB; adding its high part keeps those apart too. */
    args.seed = gcz_pattern_word(&args, (guint32)(word + (word >> 32)));
    return args;
}

static guint64 bytes_to_test(const GczCheck *check, gsize free_bytes)
{
    const GczLab *lab = check->lab;
    if (lab->gpu->integrated)
        return MIN(free_bytes, gcz_platform_available_memory(lab->host)) / 2;
    g_autoptr(GArray) desktop = gcz_nvml_programs(lab->nvml, FALSE, NULL);
    gboolean has_display =
        (desktop != NULL && desktop->len > 0) ||
        gcz_gpu_attribute(lab->gpu, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, NULL) != 0;
    gsize room = has_display ? ROOM_FOR_DISPLAY : ROOM_FOR_DRIVER;
    return free_bytes - MIN(room, free_bytes);
}

static gboolean allocate(Test *test, GError **error)
{
    size_t free_bytes = 0;
    size_t total = 0;
    if (!GCZ_CUDA(error, MemGetInfo, &free_bytes, &total))
        return FALSE;
    guint64 wanted = bytes_to_test(test->check, free_bytes);
    for (gsize size = CHUNK; size >= SMALLEST_CHUNK;) {
        Chunk chunk = {0, size, test->bytes};
        CUresult result = test->bytes + size <= wanted ? gcz_cuda.MemAlloc(&chunk.address, size)
                                                       : CUDA_ERROR_OUT_OF_MEMORY;
        if (result == CUDA_ERROR_OUT_OF_MEMORY) {
            size /= 2;
            continue;
        }
        if (!gcz_cuda_check(result, "cuMemAlloc", error))
            return FALSE;
        g_array_append_val(test->chunks, chunk);
        test->bytes += size;
    }
    if (test->bytes < MAX(wanted / 10 * 9, 4 * test->session->gpu->l2_bytes + SMALLEST_CHUNK))
        return gcz_fail(error, GCZ_ERROR_UNAVAILABLE, N_("There is not enough free memory."));
    gcz_check_store(test->check, GCZ_ROW(health, memory_tested), (double)test->bytes);
    gcz_check_store(test->check, GCZ_ROW(health, memory_coverage),
                    (double)test->bytes / (double)free_bytes);
    return TRUE;
}

#define WRONG_DATA                                                                                 \
    N_("Device memory gave back something other than what was written. Undo any memory "           \
       "overclock; if it fails again, the card is faulty.")

/* Fails with the first wrong word of `chunk` as evidence, if it has one. */
static gboolean inspect(const Test *test, const Chunk *chunk, GError **error)
{
    GczKernelArgs args = pattern_of(test, chunk);
    g_autofree guint32 *words = g_malloc(SMALLEST_CHUNK);
    for (gsize start = 0; start < chunk->bytes; start += SMALLEST_CHUNK) {
        if (!GCZ_CUDA(error, MemcpyDtoH, words, chunk->address + start, SMALLEST_CHUNK))
            return FALSE;
        for (gsize i = 0; i < SMALLEST_CHUNK / 4; i++) {
            guint32 written = gcz_pattern_word(&args, (guint32)(start / 4 + i));
            if (words[i] == written)
                continue;
            g_set_error(error, GCZ_ERROR, GCZ_ERROR_WRONG_RESULT,
                        "%s\n(offset 0x%" G_GINT64_MODIFIER "x: 0x%08x instead of 0x%08x)",
                        WRONG_DATA, (guint64)(chunk->offset + start + 4 * i), words[i], written);
            return FALSE;
        }
    }
    return TRUE;
}

/* A batch was wrong; a second look that finds nothing does not make it right. */
static gboolean locate_error(const Test *test, const Chunk *chunks, guint count, GError **error)
{
    for (guint i = 0; i < count; i++) {
        g_autoptr(GError) found = NULL;
        if (gcz_pattern_verify(test->session, pattern_of(test, &chunks[i]), chunks[i].address,
                               chunks[i].bytes, NULL) ||
            inspect(test, &chunks[i], &found) ||
            !g_error_matches(found, GCZ_ERROR, GCZ_ERROR_WRONG_RESULT))
            continue;
        g_propagate_error(error, g_steal_pointer(&found));
        return FALSE;
    }
    return gcz_fail(error, GCZ_ERROR_WRONG_RESULT, WRONG_DATA);
}

static gboolean run_batch(Test *test, const Chunk *chunks, guint count, gboolean reading,
                          GError **error)
{
    guint64 bytes = 0;
    if (!gcz_session_begin(test->session, FALSE, error))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        if (!(reading ? gcz_pattern_read
                      : gcz_pattern_write)(test->session, pattern_of(test, &chunks[i]),
                                           chunks[i].address, chunks[i].bytes, 1, error))
            return FALSE;
        bytes += chunks[i].bytes;
    }
    double seconds = 0;
    GczTally tally;
    if (!gcz_session_end(test->session, &seconds, &tally, error))
        return FALSE;
    if (reading && tally.checksum != gcz_pattern_matches(bytes))
        return locate_error(test, chunks, count, error);

    test->bytes_moved += (double)bytes;
    test->seconds += seconds;
    test->batch = (guint)CLAMP(BATCH_SECONDS * test->bytes_moved / test->seconds / CHUNK, 1, 256);
    return gcz_check_look(test->check, error);
}

static gboolean sweep(Test *test, gboolean reading, GError **error)
{
    for (guint first = 0; first < test->chunks->len;) {
        guint count = MIN(test->batch, test->chunks->len - first);
        if (!run_batch(test, &g_array_index(test->chunks, Chunk, first), count, reading, error))
            return FALSE;
        first += count;
    }
    return TRUE;
}

static gboolean run_patterns(Test *test, GError **error)
{
    for (guint round = 0; round <= FIXED_PATTERNS || gcz_check_has_time(test->check); round++) {
        choose_pattern(test, round);
        if (!sweep(test, FALSE, error) || !sweep(test, TRUE, error))
            return FALSE;
        gcz_check_store(test->check, GCZ_ROW(health, memory_patterns), round + 1);
        gcz_check_store(test->check, GCZ_ROW(health, memory_rate),
                        test->bytes_moved / test->seconds);
    }
    return TRUE;
}

gboolean gcz_check_memory(GczCheck *check, GError **error)
{
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    Test test = {check, check->lab->session, chunks, .batch = 1};
    gcz_session_free_buffers(test.session);
    gboolean passed = allocate(&test, error) && run_patterns(&test, error);
    for (guint i = 0; i < chunks->len; i++)
        gcz_cuda.MemFree(g_array_index(chunks, Chunk, i).address);
    return passed;
}
