/* Models as people name them: "4090", "h100 sxm", "RTX 3060 12GB". Pure functions; any thread. */
#pragma once

#include "cards/catalogue.h"
#include "model/report.h"

/* The variants that have all of `words` in their name, note, chip, architecture, kind or memory;
 * failing that, those that have words which begin so. No words give all. Fails if there are none.
 * Caller frees the array. */
GPtrArray *gcz_cards_search(const char *words, GError **error);

/* The one variant that `words` name, as an expectation's would. Fails with GCZ_ERROR_USAGE, listing
 * any candidates by names that choose them. */
const GczCard *gcz_cards_choose(const char *words, GError **error);

/* What a machine should have, as in "8xH100". */
typedef struct {
    guint count;
    const char *model; /* points into the parsed text */
} GczExpectation;

/* Reads [COUNTx]MODEL. Fails with GCZ_ERROR_USAGE. */
gboolean gcz_expectation_parse(GczExpectation *expectation, const char *text, GError **error);

/* Whether `report` has at least that many. "H100" is any H100, but "RTX 4090" is no 4090 D or
 * laptop's. A GPU that falls short of its name does not count, and a MIG slice or vGPU only if the
 * words name it. The error says, in the calling thread's language, what there is instead. */
gboolean gcz_expectation_check(const GczExpectation *expectation, const GczReport *report,
                               GError **error);
