/* What a health check adds to a document. Any thread. */
#pragma once

#include "model/report.h"

/* The device's timeline and maps, if it has them. */
void gcz_document_add_check_charts(GPtrArray *document, const GczDevice *device);

/* For a report of several GPUs: a line for each, the copies between them, and one verdict. */
void gcz_document_add_node(GPtrArray *document, const GczReport *report);
