/* The formats that are not written from a document. Call them through format.h. */
#pragma once

#include "model/report.h"

void gcz_report_to_text(const GczReport *report, GString *out);
void gcz_report_to_json(const GczReport *report, GString *out);
void gcz_report_to_csv(const GczReport *report, GString *out);
void gcz_report_to_prometheus(const GczReport *report, GString *out);
