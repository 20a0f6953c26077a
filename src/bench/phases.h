/* How the GPUs of one job share the machine. Each runs on its own unless it calls one of these,
 * and all of them must call the same ones in the same order. With one GPU none of them waits.
 *
 * A GPU whose job function has returned, or that hangs, is no longer waited for. Waiting does not
 * count as silence, and ends with an error when the job is cancelled. */
#pragma once

#include "bench/lab.h"

typedef gboolean GczStep(GczLab *lab, gpointer data, GError **error);

/* How many GPUs the job began with. */
guint gcz_phase_size(const GczLab *lab);

/* Waits until every GPU has come this far. */
gboolean gcz_phase_gather(GczLab *lab, GError **error);

/* Runs `step` while no other GPU, of any job, uses the host link in a phase. GPUs take turns as
 * they come, so this one need not be called in the same order everywhere. */
gboolean gcz_phase_alone(GczLab *lab, GczStep *step, gpointer data, GError **error);

/* Whether gcz_phase_alone() would have to wait now. */
gboolean gcz_phase_link_is_taken(const GczLab *lab);

/* Starts `step` on all GPUs at once, with the host link to themselves. Each then repeats `filler`,
 * which should be short, until the last has finished its step. */
gboolean gcz_phase_together(GczLab *lab, GczStep *step, GczStep *filler, gpointer data,
                            GError **error);

/* Runs on the thread of `lab`, whose context is current, while the GPU of `peer` rests. It may
 * activate `peer`, and use the buffers that its own thread made before the phase. A failure ends
 * the lab's pairs, so fail only when cancelled or lost. */
typedef gboolean GczPairStep(GczLab *lab, GczSession *peer, gpointer data, GError **error);

/* Runs `step` from this GPU to each other one that has a session, one pair at a time in the whole
 * machine, and returns when all have had their turns. */
gboolean gcz_phase_pairs(GczLab *lab, GczPairStep *step, gpointer data, GError **error);
