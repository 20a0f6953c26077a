/* Whether a comparison may pass in a script. Pure; any thread. */
#pragma once

#include "judge/comparison.h"

typedef struct {
    double least_percent; /* of the baseline's speed; 0 for any */
    gboolean strict;      /* every verdict must be normal */
} GczGate;

/* A translated sentence for each reason to fail, so none for a pass. A fault, a lost GPU and a lost
 * row fail any gate; one that asks for nothing is no gate. Caller frees. */
GPtrArray *gcz_gate_objections(GczGate gate, const GczComparison *comparison);
