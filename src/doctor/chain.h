/* The state of one diagnosis, and the links that it has so far. */
#pragma once

#include "model/finding.h"
#include "platform/machine.h"

typedef struct {
    const GPtrArray *gpus; /* NULL if CUDA did not start */
    GczSetup setup;
    char *module_version;
    GczFact module_is_open;
    int init_error;  /* of cuInit; 0 if it worked or was never reached */
    gboolean blind;  /* the driver sees no GPU, so anything about the machine may be the cause */
    gboolean loaded; /* libcuda is */
    GPtrArray *links;
} GczChain;

/* A link with a `remedy` is broken. Takes `evidence`. */
void gcz_chain_add(GczChain *chain, const char *id, const char *title, char *evidence,
                   const char *remedy);
void gcz_chain_sound(GczChain *chain, const char *id, const char *title, const char *evidence);

/* A link that is amiss, but does not by itself keep CUDA from working. Takes `evidence`. */
void gcz_chain_amiss(GczChain *chain, const char *id, const char *title, char *evidence);

/* The first broken link of a diagnosis, or NULL. */
const GczFinding *gcz_diagnosis_fault(const GPtrArray *diagnosis);
