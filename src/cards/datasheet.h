/* A model of the catalogue in the shape of a report. Any thread. */
#pragma once

#include "cards/catalogue.h"
#include "model/report.h"

/* Its rates are those at the rated clock, and have GCZ_MARK_DATASHEET. Caller frees. */
GczReport *gcz_datasheet_report(const GczCard *card);
