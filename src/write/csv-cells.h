/* The cells of a CSV record, the same in every locale. */
#pragma once

#include "model/value.h"

/* NULL and NAN give an empty cell. */
void gcz_csv_text(GString *out, const char *text);
void gcz_csv_number(GString *out, double number);
void gcz_csv_content(GString *out, const GczValue *value);
/* After the last cell of a record. */
void gcz_csv_end(GString *out);
