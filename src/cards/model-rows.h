/* The catalogue's figures as values. Any thread. */
#pragma once

#include "cards/catalogue.h"
#include "model/value.h"

/* Sets every "model." row from the properties in `values`, whether read or stored. */
void gcz_model_set_rows(GczValues *values);

/* For a GPU that was just read: also gives an integrated one its model's peak bandwidth. */
void gcz_model_complete(GczValues *values);

/* Sets every "model." row to the figures of `card`. */
void gcz_card_set_rows(const GczCard *card, GczValues *values);
