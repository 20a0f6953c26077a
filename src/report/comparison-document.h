/* A comparison as a document. */
#pragma once

#include "report/comparison.h"
#include "report/document.h"

/* Caller frees. */
GPtrArray *gcz_comparison_document(const GczComparison *comparison);
