#include "check/memory.h"

#include "check/residence.h"
#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

/* A kernel numbers the words of a chunk in 32 bits. */
#define LARGEST_CHUNK (16 * GCZ_GIB)
#define SMALLEST_CHUNK (2 * GCZ_MIB)
/* Where memory is paged, a chunk is placed, timed and given up as a whole. The smallest that is
 * worth timing outlasts a launch's overhead. */
#define PAGED_CHUNKS 16
#define LARGEST_PAGED_CHUNK GCZ_GIB
#define SMALLEST_PAGED_CHUNK (64 * GCZ_MIB)
#define FIRST_SLICE (64 * GCZ_MIB)
#define ROOM_FOR_DISPLAY (512 * GCZ_MIB)
#define ROOM_FOR_DRIVER (64 * GCZ_MIB)
#define AMPERE 80
#define DAMAGE_BYTES (GCZ_MOST_STRETCHES * sizeof(GczDamage))

#define WRONG_DATA N_("Device memory gave back something other than what was written.")

static guint64 bytes_to_test(const GczLab *lab, gsize free_bytes)
{
    if (lab->gpu->integrated)
        return MIN(free_bytes, gcz_platform_available_memory(lab->host)) / 2;
    g_autoptr(GArray) desktop = gcz_nvml_programs(lab->nvml, FALSE, NULL);
    gboolean has_display =
        (desktop != NULL && desktop->len > 0) ||
        gcz_gpu_attribute(lab->gpu, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, NULL) != 0;
    gsize room = has_display ? ROOM_FOR_DISPLAY : ROOM_FOR_DRIVER;
    /* Near its limit Windows begins to page. */
    if (lab->gpu->is_paged)
        room = MAX(ROOM_FOR_DISPLAY, free_bytes / 10);
    return free_bytes - MIN(room, free_bytes);
}

/* Paged chunks are all alike, so that their rates can be compared. */
static gsize chunk_size(const GczGpu *gpu, guint64 *wanted)
{
    if (!gpu->is_paged)
        return LARGEST_CHUNK;
    gsize least = MAX(SMALLEST_PAGED_CHUNK, GCZ_PAST_L2 * gpu->l2_bytes);
    guint64 count = MAX(MIN(PAGED_CHUNKS, *wanted / least), *wanted / LARGEST_PAGED_CHUNK + 1);
    gsize size = *wanted / count & ~(SMALLEST_CHUNK - 1);
    *wanted = size * count;
    return size;
}

static gboolean allocate_chunks(GczMemoryTest *memory, const GczGpu *gpu, guint64 wanted,
                                GError **error)
{
    for (gsize size = chunk_size(gpu, &wanted); size >= SMALLEST_CHUNK;) {
        GczChunk chunk = {.bytes = MIN(size, wanted - memory->bytes) & ~(SMALLEST_CHUNK - 1),
                          .offset = memory->bytes};
        CUresult result = chunk.bytes > 0 ? gcz_cuda.MemAlloc(&chunk.device, chunk.bytes)
                                          : CUDA_ERROR_OUT_OF_MEMORY;
        if (result == CUDA_ERROR_OUT_OF_MEMORY) {
            size = chunk.bytes / 2;
            continue;
        }
        if (!gcz_cuda_check(result, "cuMemAlloc", error))
            return FALSE;
        g_array_append_val(memory->chunks, chunk);
        memory->bytes += chunk.bytes;
    }
    return TRUE;
}

static gboolean allocate(GczCheck *check, GczMemoryTest *memory, GError **error)
{
    size_t free_bytes = 0;
    size_t total = 0;
    CUdeviceptr damage = 0;
    if (!GCZ_CUDA(error, MemAlloc, &damage, DAMAGE_BYTES))
        return FALSE;
    memory->damage = damage;
    if (!GCZ_CUDA(error, MemsetD32Async, damage, 0, DAMAGE_BYTES / 4,
                  check->lab->session->stream) ||
        !GCZ_CUDA(error, MemGetInfo, &free_bytes, &total) ||
        !allocate_chunks(memory, check->lab->gpu, bytes_to_test(check->lab, free_bytes), error))
        return FALSE;
    if (memory->bytes < GCZ_PAST_L2 * check->lab->gpu->l2_bytes + SMALLEST_CHUNK)
        return gcz_fail(error, GCZ_ERROR_UNAVAILABLE, N_("There is not enough free memory."));

    GczEvidence *evidence = check->evidence;
    evidence->stretch_bytes = (memory->bytes / GCZ_MOST_STRETCHES / GCZ_MIB + 1) * GCZ_MIB;
    evidence->stretches = (guint)((memory->bytes - 1) / evidence->stretch_bytes + 1);
    memory->free_bytes = free_bytes + check->scratch.bytes;
    return TRUE;
}

/* From Ampere on, tensor cores draw the most power for the fewest instructions. */
static GczUnitProbe *sweep_of(GczCheck *check, GError **error)
{
    const GczTensorVariant *variant = gcz_tensor_variant_for("fp16", AMPERE);
    return check->lab->gpu->capability >= AMPERE && gcz_check_has_tensor_cores(check)
               ? gcz_probe_get(check, gcz_unit_tensor_fp16, GCZ_USE_SWEEP, variant, error)
               : gcz_probe_get(check, gcz_unit_fp32, GCZ_USE_SWEEP, NULL, error);
}

/* Before anything is read, so that the computer's own memory cannot fail the card. */
static gboolean give_up_paged_chunks(GczCheck *check, GError **error)
{
    GczFill fill = gcz_fill_plain(0);
    for (int i = 0; check->lab->gpu->is_paged && i < GCZ_PASSES_TO_GIVE_UP; i++) {
        if (!gcz_memory_pass(check, (GczPass){.write = &fill}, &(GczWorkDone){0}, error))
            return FALSE;
    }
    return TRUE;
}

GczMemoryTest *gcz_memory_get(GczCheck *check, GError **error)
{
    /* The kernel is loaded while there is room for it. */
    if (check->memory != NULL || sweep_of(check, error) == NULL)
        return check->memory;
    GczMemoryTest *memory = g_new(GczMemoryTest, 1);
    *memory = (GczMemoryTest){g_array_new(FALSE, FALSE, sizeof(GczChunk))};
    if (!allocate(check, memory, error)) {
        gcz_memory_free(memory);
        return NULL;
    }
    check->memory = memory;
    return give_up_paged_chunks(check, error) ? memory : NULL;
}

void gcz_memory_free(GczMemoryTest *memory)
{
    for (guint i = 0; i < memory->chunks->len; i++)
        gcz_cuda.MemFree(g_array_index(memory->chunks, GczChunk, i).device);
    if (memory->damage != 0)
        gcz_cuda.MemFree(memory->damage);
    g_array_unref(memory->chunks);
    g_free(memory);
}

/* What one launch covers. */
typedef struct {
    GczChunk *chunk;
    gsize start, bytes; /* within the chunk */
} Slice;

/* A word's number wraps every 16 GiB; adding its high part keeps those apart too. */
static GczFill fill_of(GczFill fill, const Slice *slice)
{
    guint64 word = slice->chunk->offset / 4;
    fill.first += (guint32)(word + (word >> 32) + slice->start / 4) * fill.spacing;
    return fill;
}

static gboolean collect_damage(GczCheck *check, GError **error)
{
    GczEvidence *evidence = check->evidence;
    GczDamage damage[GCZ_MOST_STRETCHES];
    if (!GCZ_CUDA(error, MemcpyDtoH, damage, check->memory->damage, sizeof damage))
        return FALSE;
    g_autoptr(GError) why = NULL;
    for (guint i = 0; i < evidence->stretches; i++) {
        if (damage[i].words == 0)
            continue;
        gcz_evidence_add_damage(evidence, check->part, i, &damage[i]);
        guint64 offset = i * evidence->stretch_bytes + 4 * (guint64)~damage[i].first_inverted;
        if (why == NULL)
            why = g_error_new(GCZ_ERROR, GCZ_ERROR_WRONG_RESULT,
                              "%s\n(0x%" G_GINT64_MODIFIER "x: 0x%x)", WRONG_DATA, offset,
                              damage[i].bits);
    }
    if (why == NULL)
        return gcz_fail(error, GCZ_ERROR_WRONG_RESULT, WRONG_DATA);
    gcz_check_store(check, GCZ_ROW(health, memory_errors), (double)evidence->wrong_words);
    gcz_check_fail_part(check, why);
    return GCZ_CUDA(error, MemsetD32Async, check->memory->damage, 0, DAMAGE_BYTES / 4,
                    check->lab->session->stream);
}

static void mark_read(GczCheck *check, const GczChunk *chunk)
{
    GczEvidence *evidence = check->evidence;
    guint64 first = chunk->offset;
    guint64 last = first + chunk->bytes - 1;
    for (guint64 i = first / evidence->stretch_bytes; i <= last / evidence->stretch_bytes; i++)
        evidence->stretch_passed[i] |= 1U << check->part;
}

static void aim(GczUnitProbe *sweep, const GczPass *pass, const Slice *slice)
{
    const GczMemoryTest *memory = sweep->check->memory;
    GczProbeArgs *args = &sweep->args;
    sweep->trial.work = pass->turns;
    args->common.target = slice->chunk->device + slice->start;
    args->damage = memory->damage;
    args->first_word = (slice->chunk->offset + slice->start) / 4;
    args->stretch_words = (guint32)(sweep->check->evidence->stretch_bytes / 4);
    args->tiles = (guint32)(slice->bytes / GCZ_SWEEP_TILE_BYTES);
    args->flags = (pass->read ? GCZ_SWEEP_READ : 0) | (pass->write != NULL ? GCZ_SWEEP_WRITE : 0) |
                  (pass->down ? GCZ_SWEEP_DOWN : 0);
    args->before = fill_of(memory->fill, slice);
    args->after = fill_of(pass->write != NULL ? *pass->write : memory->fill, slice);
}

static guint ways_of(const GczPass *pass)
{
    return pass->read && pass->write != NULL ? 2 : 1;
}

static gboolean sweep_slice(GczUnitProbe *sweep, const GczPass *pass, const Slice *slice,
                            GError **error)
{
    GczCheck *check = sweep->check;
    GczSample sample;
    guint64 checksum = 0;
    aim(sweep, pass, slice);
    g_autoptr(GError) problem = NULL;
    gcz_probe_launch(sweep, &sample, &checksum, &problem);
    /* Also from the launch in which the card grew too hot. */
    if (checksum >> 32 != 0 && !collect_damage(check, error))
        return FALSE;
    if (problem != NULL) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return FALSE;
    }
    if (!gcz_verify(checksum, sweep->args.tiles, 32, error))
        return FALSE;
    GczWorkDone *done = &slice->chunk->last;
    double bytes = (double)slice->bytes * ways_of(pass);
    check->memory->rate = bytes / sample.seconds;
    done->seconds += sample.seconds;
    done->operations += sample.amount;
    done->bytes += bytes;
    return TRUE;
}

/* In slices of equal size, none of which outlasts a launch. */
static gboolean sweep_chunk(GczUnitProbe *sweep, const GczPass *pass, GczChunk *chunk,
                            GError **error)
{
    GczMemoryTest *memory = sweep->check->memory;
    Slice slice = {chunk};
    /* Its neighbour's speed says nothing of one that may be in system RAM. */
    if (sweep->check->lab->gpu->is_paged)
        memory->rate = chunk->last.seconds > 0 ? chunk->last.bytes / chunk->last.seconds : 0;
    chunk->last = (GczWorkDone){0};
    for (gsize left = slice.chunk->bytes; left > 0; left -= slice.bytes) {
        double most = memory->rate > 0 ? memory->rate * GCZ_LAUNCH_SECONDS / ways_of(pass)
                                       : (double)FIRST_SLICE;
        double slices = ceil((double)left / most);
        slice.bytes = (gsize)ceil((double)left / slices / SMALLEST_CHUNK) * SMALLEST_CHUNK;
        slice.start = pass->down ? left - slice.bytes : slice.chunk->bytes - left;
        if (!sweep_slice(sweep, pass, &slice, error))
            return FALSE;
    }
    return TRUE;
}

/* Only what was on the card counts. */
static void credit_chunks(GczCheck *check, const GczPass *pass, GczWorkDone *done)
{
    for (guint i = 0; i < check->memory->chunks->len; i++) {
        const GczChunk *chunk = &g_array_index(check->memory->chunks, GczChunk, i);
        if (chunk->doubts > 0)
            continue;
        if (pass->read)
            mark_read(check, chunk);
        done->seconds += chunk->last.seconds;
        done->operations += chunk->last.operations;
        done->bytes += chunk->last.bytes;
    }
}

gboolean gcz_memory_pass(GczCheck *check, GczPass pass, GczWorkDone *done, GError **error)
{
    GczMemoryTest *memory = check->memory;
    GczUnitProbe *sweep = sweep_of(check, error);
    if (sweep == NULL)
        return FALSE;
    /* After a pass that broke off, nothing is known of what it holds. */
    memory->is_filled = FALSE;
    guint count = memory->chunks->len;
    for (guint i = 0; i < count; i++) {
        GczChunk *chunk = &g_array_index(memory->chunks, GczChunk, pass.down ? count - 1 - i : i);
        if (!gcz_chunk_is_given_up(chunk) && !sweep_chunk(sweep, &pass, chunk, error))
            return FALSE;
    }
    if (!gcz_residence_review(check, memory->chunks, ways_of(&pass), memory->free_bytes, error))
        return FALSE;
    credit_chunks(check, &pass, done);
    memory->is_filled = TRUE;
    if (pass.read) {
        gcz_check_store(check, GCZ_ROW(health, memory_patterns), ++memory->patterns);
        gcz_check_store(check, GCZ_ROW(health, memory_errors),
                        (double)check->evidence->wrong_words);
    }
    if (pass.write != NULL) {
        memory->fill = *pass.write;
        memory->filled_at = gcz_check_now(check);
    }
    return TRUE;
}

GczFill gcz_fill_plain(guint n)
{
    static const GczFill fixed[] = {{0, 1}, {0, 0}, {0x55555555, 0}};
    return n < G_N_ELEMENTS(fixed) ? fixed[n] : (GczFill){1U << (n - G_N_ELEMENTS(fixed)) % 32};
}

GczFill gcz_fill_random(GczCheck *check)
{
    guint32 seed = gcz_session_args(check->lab->session).seed;
    return (GczFill){gcz_hash(seed, 0), gcz_hash(seed, 1) | 1, gcz_hash(seed, 2) | 1};
}

GczFill gcz_fill_inverted(GczFill fill)
{
    fill.flip = ~fill.flip;
    return fill;
}
