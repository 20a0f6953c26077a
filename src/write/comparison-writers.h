/* A comparison in each format. Call these through format.h. */
#pragma once

#include "judge/comparison.h"
#include "write/document.h"

/* Caller frees. */
GPtrArray *gcz_comparison_document(const GczComparison *comparison);

void gcz_comparison_to_json(const GczComparison *comparison, GString *out);
void gcz_comparison_to_csv(const GczComparison *comparison, GString *out);
void gcz_comparison_to_prometheus(const GczComparison *comparison, GString *out);
