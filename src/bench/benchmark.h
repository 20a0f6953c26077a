/* The table of benchmarks, and what a family of them must provide to the runner.
 * A new benchmark is a row in model/rows/benchmarks.h, a line in benchmarks.c, and its kernel. */
#pragma once

#include "bench/answers.h"
#include "bench/session.h"
#include "model/value.h"

/* A working set this many times the L2 cache times the memory behind it. */
#define GCZ_PAST_L2 4

typedef struct GczBenchmark GczBenchmark;

/* One benchmark being measured on one GPU. */
typedef struct {
    const GczBenchmark *benchmark;
    GczSession *session;
    GczSession *peer;    /* for a copy to another GPU, into the target that it has made */
    double x;            /* for a point of a curve: bytes, or operations per byte. Otherwise 0. */
    const void *variant; /* the family's choice of kernel, unless the caller made one */

    /* Set by the family. */
    CUfunction kernel;
    guint blocks;
    gsize least_bytes, most_bytes;
    const char *instruction;
    const char *caveat;
    gboolean below_peak; /* the kernel cannot reach the hardware's peak */

    /* How much to do in a sample, in the family's own unit, from 1. The runner sets it by time;
     * the family may round it. */
    guint64 work;
    double last_seconds; /* of the latest sample */
} GczTrial;

typedef struct {
    double seconds;
    double amount;   /* operations, bytes or hops */
    double clock_hz; /* measured in the kernel, or NAN */
    double bytes;    /* of the buffer used, or NAN */
} GczSample;

typedef struct {
    /* Finds the kernel and the buffers, or says why this GPU cannot run the benchmark. */
    gboolean (*prepare)(GczTrial *trial, GError **error);
    /* Runs and times `work`, and verifies the result. */
    gboolean (*sample)(GczTrial *trial, GczSample *sample, GError **error);
    double sample_seconds;
    double rest_seconds; /* before each sample */
} GczFamily;

struct GczBenchmark {
    const GczRow *row;
    const GczFamily *family;
    const char *kernel;
    gboolean random; /* operands of full magnitude, as a sustained load needs */
    union {
        struct {
            GczChainKind kind;
            guint turn;
            guint bits;       /* of the checksum that are right */
            guint operations; /* in one instruction */
        } chain;
        struct {
            GczBufferKind from, to;
            gboolean both_ways;
        } copy;
        struct {
            gsize bytes;
            double l2_sizes;      /* instead of `bytes`: this many times the L2 cache */
            GczBufferKind buffer; /* GCZ_N_BUFFERS for shared memory */
        } set;
    };
};

extern const GczBenchmark gcz_benchmarks[];
extern const gsize gcz_n_benchmarks;

const GczBenchmark *gcz_benchmark_find(const char *id);

/* Whether it measures the link or the host, and so must not run beside another GPU's that does. */
gboolean gcz_benchmark_uses_host(const GczBenchmark *benchmark);

/* Outside the table: copies to another GPU, whose ids end in its index, and the two loads. */
extern const GczBenchmark gcz_peer_copy;
extern const GczBenchmark gcz_arithmetic_load;
extern const GczBenchmark gcz_tensor_load;

/* For families. */

/* FALSE, with GCZ_ERROR_WRONG_RESULT, unless the low `bits` of the two agree. */
gboolean gcz_verify(guint64 found, guint64 expected, guint bits, GError **error);

/* Finds the benchmark's kernel, and a grid that fills every SM once. */
gboolean gcz_trial_fill_gpu(GczTrial *trial, GczModule module, const char *name, GError **error);

/* Times `work` turns of that kernel. Leaves the amount to the caller. */
gboolean gcz_trial_run_turns(GczTrial *trial, GczKernelArgs *args, GczSample *sample,
                             guint64 *checksum, GError **error);

/* These bound the trial's working set, and fail if `buffer` cannot hold it. A set smaller than L2
 * is fixed; a larger one may grow to the whole buffer. */
gboolean gcz_trial_size_exactly(GczTrial *trial, const GczBuffer *buffer, gsize bytes,
                                GError **error);
gboolean gcz_trial_size_by_l2(GczTrial *trial, const GczBuffer *buffer, double l2_sizes,
                              GError **error);

/* Reads `work` as a number of 64 KiB and rounds it to whole passes over a size within the trial's
 * bounds. Returns the passes. */
guint gcz_trial_split(GczTrial *trial, gsize *bytes);

double gcz_tally_clock(const GczTally *tally);
