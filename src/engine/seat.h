/* A GPU's thread, and the one policy of what runs on it: its jobs in order, then the load that is
 * wished for, and otherwise nothing. Under the engine's lock. */
#pragma once

#include "engine/private.h"

/* Adds a seat to the engine. One without a GPU starts the driver, and adds the others. */
void gcz_seat_add(GczEngine *engine, const GczGpu *gpu);

/* Once its threads have ended. */
void gcz_seat_free(GczSeat *seat);

/* Queues the part, to which a load yields. */
void gcz_seat_queue(GczPart *part);

/* Takes a copy of `wish`, and stops a load that no longer fits it. */
void gcz_seat_wish(GczSeat *seat, const GczWish *wish);

/* For a thread that the driver does not let go: ends all that runs or waits there. */
void gcz_seat_give_up(GczSeat *seat);
