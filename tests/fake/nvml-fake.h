/* What the files of the fake NVML share. */
#pragma once

#include "state.h"

#include "driver/nvml-abi.h"

#define DECLARE(name, parameters) int nvml##name parameters;
GCZ_NVML_SYMBOLS(DECLARE)

struct nvmlDevice_st {
    int gpu;
    gboolean is_slice;
};

/* NAN is "not supported". */
int fake_answer(double number, unsigned *result);
int fake_answer_long(double number, unsigned long long *result);
