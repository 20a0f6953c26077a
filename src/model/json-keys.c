#include "model/json-keys.h"

const GczJsonKey gcz_json_numbers[] = {
    {"peak", offsetof(GczValue, peak)},
    {"spread", offsetof(GczValue, spread)},
    {"samples", offsetof(GczValue, samples)},
    {"clock_hz", offsetof(GczValue, clock_hz)},
    {"buffer_bytes", offsetof(GczValue, buffer_bytes)},
    {NULL},
};

const GczJsonKey gcz_json_strings[] = {
    {"instruction", offsetof(GczValue, instruction)},
    {"operands", offsetof(GczValue, operands)},
    {"reason", offsetof(GczValue, reason)},
    {NULL},
};

const GczJsonKey gcz_json_marks[] = {
    {"disturbed", GCZ_MARK_DISTURBED},
    {"sustained", GCZ_MARK_SUSTAINED},
    {"suspect", GCZ_MARK_SUSPECT},
    {"datasheet", GCZ_MARK_DATASHEET},
    {NULL},
};
