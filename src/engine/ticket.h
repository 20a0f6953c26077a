/* A job from its submission to its result. Under the engine's lock. */
#pragma once

#include "engine/private.h"

/* With a part for each of `seats`, not yet queued. */
GczTicket *gcz_ticket_new(GczEngine *engine, const GczJob *job, const GPtrArray *seats);
GczTicket *gcz_ticket_ref(GczTicket *ticket);
void gcz_ticket_unref(GczTicket *ticket);

/* Ends the part with what its seat shows now, unless it has ended before. */
void gcz_part_end(GczPart *part, const GError *error);
void gcz_part_end_as_cancelled(GczPart *part);

/* For a ticket whose parts have all ended. */
GczResult *gcz_ticket_result(const GczTicket *ticket);
