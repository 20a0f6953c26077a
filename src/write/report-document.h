/* A report as a document: for each GPU a summary and the findings, then its pages. */
#pragma once

#include "model/report.h"
#include "write/document.h"

/* Caller frees. */
GPtrArray *gcz_report_document(const GczReport *report);

/* Only the health check of each GPU. Caller frees. */
GPtrArray *gcz_check_document(const GczReport *report);
