/* Tells the right records of a launch from the wrong ones. Pure functions; any thread. */
#pragma once

#include "kernels/probe-abi.h"

#include <stdbool.h>

typedef struct {
    GczDigest stream; /* that of most records; those with the right anchor count first */
    bool anchored;    /* some record has the right anchor */
    bool unanimous;   /* all were written, with the same digests */
} GczVote;

GczVote gcz_vote(const GczRecord *records, unsigned count, GczDigest anchor);

/* The bits of the results in which `record` is known to be wrong; 0 only if it is right. */
uint64_t gcz_wrong_bits(const GczRecord *record, GczDigest anchor, GczDigest stream);
