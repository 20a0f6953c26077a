/* Every list, in the order shown within a group. The includer defines ROW(family, name, group,
 * unit, label, help, further members of GczRow). */
#include "model/rows/fields.h"

#include "model/rows/model.h"

#include "model/rows/benchmarks.h"

#define CONDITION(name, ...) ROW(run, name, CONDITIONS, __VA_ARGS__)
#include "model/rows/conditions.h"
#undef CONDITION
ROW(run, duration, CONDITIONS, SECONDS, N_("Duration"),
    N_("The time over which the new errors were counted."))
ROW(run, outcome, CONDITIONS, NONE, N_("Outcome"),
    N_("Why the work on this GPU was cut short. It is listed only then."))

#include "model/rows/sensors.h"

#include "model/rows/check.h"

#define CONDITION(name, ...) ROW(health, name, CHECK_CONDITIONS, __VA_ARGS__)
#include "model/rows/conditions.h"
#undef CONDITION

#include "model/rows/history.h"
