/* The judgement of each GPU that the window can show, made again only when there is new evidence.
 * Main thread. */
#pragma once

#include "gui/work.h"
#include "judge/judge.h"

typedef struct {
    GczJudgement *judgement;
    GczReport *report; /* which it points into */
    GczReport *seen;   /* the GPU's own report at the time, or NULL for a recording */
    guint passes;
} GczVerdictEntry;

/* An array of GczVerdictEntry by position: empty, or for every device of `recording`. */
GArray *gcz_verdicts_new(const GczReport *recording);

/* Brings those of this computer's GPUs up to date. Returns whether any was judged again. */
gboolean gcz_verdicts_follow(GArray *verdicts, const GczWork *work);

#define gcz_verdicts_at(verdicts, position)                                                        \
    ((const GczJudgement *)g_array_index(verdicts, GczVerdictEntry, position).judgement)
