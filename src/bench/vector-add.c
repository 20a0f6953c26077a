#include "bench/vector-add.h"

#include "bench/benchmark.h"

#define VECTOR_WORDS (16 * GCZ_BLOCK_THREADS)

static gboolean add_vectors(GczSession *session, CUfunction kernel, CUdeviceptr memory,
                            GError **error)
{
    guint32 terms[2][VECTOR_WORDS];
    guint32 sums[VECTOR_WORDS];
    GczKernelArgs args = gcz_session_args(session);
    args.source = memory;
    args.target = memory + sizeof terms[0];
    for (guint32 i = 0; i < 2 * VECTOR_WORDS; i++)
        terms[i / VECTOR_WORDS][i % VECTOR_WORDS] = gcz_hash(args.seed, i);

    double seconds = 0;
    GczGrid grid = {VECTOR_WORDS / GCZ_BLOCK_THREADS, 1, GCZ_BLOCK_THREADS};
    if (!gcz_session_begin(session, FALSE, error) ||
        !GCZ_CUDA(error, MemcpyHtoDAsync, memory, terms, sizeof terms, session->stream) ||
        !gcz_session_launch(session, kernel, grid, &args, error) ||
        !gcz_session_end(session, &seconds, NULL, error) ||
        !GCZ_CUDA(error, MemcpyDtoH, sums, args.target, sizeof sums))
        return FALSE;
    for (guint i = 0; i < VECTOR_WORDS; i++) {
        if (!gcz_verify(sums[i], terms[0][i] + terms[1][i], 32, error))
            return FALSE;
    }
    return TRUE;
}

gboolean gcz_vector_add(GczSession *session, GError **error)
{
    CUdeviceptr memory = 0;
    CUfunction kernel = gcz_session_kernel(session, GCZ_MODULE_MEMORY, "vector_add", error);
    if (kernel == NULL || !GCZ_CUDA(error, MemAlloc, &memory, sizeof(guint32) * 2 * VECTOR_WORDS))
        return FALSE;
    gboolean right = add_vectors(session, kernel, memory, error);
    gcz_cuda.MemFree(memory);
    return right;
}
