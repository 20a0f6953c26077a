/* The model's values as JSON, for every output that has them. Results are new references. */
#pragma once

#include "model/value.h"

#include <jansson.h>

/* For output that is not read back. Reports get all 17 digits, so that they lose nothing. */
#define GCZ_JSON_DIGITS JSON_REAL_PRECISION(15)

/* Each is NULL where there is nothing to say. Setting a member to NULL leaves it out. */
json_t *gcz_json_number(double number);
json_t *gcz_json_text(const char *text);
json_t *gcz_json_unit(GczUnit unit);
json_t *gcz_json_content(const GczValue *value);

json_t *gcz_json_values(const GczValues *values);

/* Takes `root`, and ends it with a line break. */
void gcz_json_dump(json_t *root, size_t flags, GString *out);
