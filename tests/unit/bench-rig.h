/* Labs on the fake driver and its virtual clocks. A job's first GPU runs on the test's own thread.
 */
#pragma once

#include "bench/jobs.h"
#include "fake.h"
#include "judge/judge.h"

typedef struct Rig Rig;

struct Rig {
    GczLab lab; /* of GPU 0, or without a GPU if there is none */
    GczLab others[GCZ_FAKE_MAX_GPUS - 1];
    GPtrArray *gpus;
    GczHub *hub;
    GczHost host;
    GError *error;           /* of the last job, from its first GPU that has one */
    double stop_at;          /* cancels the job at this virtual time, unless 0 */
    void (*watch)(Rig *rig); /* called whenever GPU 0 publishes, unless NULL */
    gpointer data;
};

/* `settings` as for the fake driver. */
void rig_reset_driver(const char *settings);
Rig *rig_new(const char *settings);
/* Asserts that nothing is left open in the driver. */
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* A job that names no GPU runs on GPU 0. */
gboolean rig_run(Rig *rig, GczJob job);

GczLab *rig_lab(Rig *rig, guint gpu);

/* With every GPU. Caller frees. */
GczReport *rig_report(const Rig *rig);

/* Of GPU 0. */
const GczDevice *rig_device(const Rig *rig);
const GczValue *rig_value(const Rig *rig, const char *id);
double rig_number(const Rig *rig, const char *id);

/* The ids of the findings of at least `severity`, joined by spaces. Caller frees. */
char *rig_findings(const Rig *rig, GczSeverity severity);

GczVerdict rig_check_verdict(const Rig *rig, guint position);

/* Gives the rig a machine of its own, with a file of that `text` at `path`; text that starts with
 * "->" makes a link. */
#ifdef G_OS_UNIX
void rig_put(Rig *rig, const char *path, const char *text);
#else
#define rig_put(...)                                                                               \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_test_skip("POSIX only: it makes up files in /proc, /sys and /dev");                      \
        return;                                                                                    \
    }                                                                                              \
    G_STMT_END
#endif

#define assert_near(found, expected, tolerance)                                                    \
    g_assert_cmpfloat_with_epsilon((found) / (expected), 1, tolerance)
#define ONLY(...) ((const char *const[]){__VA_ARGS__, NULL})
