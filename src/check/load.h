/* What the parts that run a full load share. The GPU's thread. */
#pragma once

#include "check/probe.h"

/* The load that draws the most power on this GPU. */
GczUnitProbe *gcz_load_heaviest(GczCheck *check, GError **error);

/* Takes a rate that the runner measured on `load`, and stores it with its peak. FALSE for NULL. */
gboolean gcz_load_store(GczUnitProbe *load, GczValue *rate);
