/* At most twelve lines. Call them through format.h. */
#pragma once

#include "judge/comparison.h"

void gcz_report_to_summary(const GczReport *report, GString *out);
void gcz_comparison_to_summary(const GczComparison *comparison, GString *out);
